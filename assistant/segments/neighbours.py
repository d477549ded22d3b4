"""What stands around a piece of a longer text, as context for the model."""

from collections.abc import Sequence

from assistant.request import Passage
from assistant.segments import markup

_LONGEST_NEIGHBOUR = 400


def before(pieces: Sequence[str], place: int) -> tuple[Passage, ...]:
    earlier = pieces[max(0, place - 2) : place]
    return tuple(Passage("before", markup.plain(text)[-_LONGEST_NEIGHBOUR:]) for text in earlier)


def after(pieces: Sequence[str], place: int) -> tuple[Passage, ...]:
    later = pieces[place + 1 : place + 2]
    return tuple(Passage("after", markup.plain(text)[:_LONGEST_NEIGHBOUR]) for text in later)
