"""The pieces of a longer text: which language each is in, and what stands around it."""

import math
from collections import Counter
from collections.abc import Sequence

from assistant import markup
from assistant.request import Passage, Request
from styleprofile import languages
from styleprofile.habits.catalogue import VERBATIM

_JUDGED_TOGETHER = 500
_TOO_SHORT_TO_MIX = 60  # characters
_CLEAR_LEAD = 15.0  # in the detector's log-likelihood
_LONGEST_NEIGHBOUR = 400


def languages_of(pieces: Sequence[str], request: Request) -> list[str]:
    """The language of each piece. It is the target's only on clear evidence: such a piece stays."""
    if request.source_lang or not pieces:
        return [request.source_lang or ""] * len(pieces)
    size = math.ceil(len(pieces) / math.ceil(len(pieces) / _JUDGED_TOGETHER))
    lines = [VERBATIM.sub("", markup.plain(piece)) for piece in pieces]
    groups = (lines[start : start + size] for start in range(0, len(lines), size))
    return [lang for group in groups for lang in _languages_of(group, request)]


def before(pieces: Sequence[str], place: int) -> tuple[Passage, ...]:
    earlier = pieces[max(0, place - 2) : place]
    return tuple(Passage("before", markup.plain(text)[-_LONGEST_NEIGHBOUR:]) for text in earlier)


def after(pieces: Sequence[str], place: int) -> tuple[Passage, ...]:
    later = pieces[place + 1 : place + 2]
    return tuple(Passage("after", markup.plain(text)[:_LONGEST_NEIGHBOUR]) for text in later)


def _languages_of(lines: list[str], request: Request) -> list[str]:
    target, whole = languages.base(request.to), " ".join(lines)
    if len(whole) < _TOO_SHORT_TO_MIX:
        likely = {"en", *(request.profile.languages if request.profile else ())} - {target}
        found = [languages.detect(whole, sorted(likely))] * len(lines)
    else:
        found = languages.detect_lines(lines)
    for index, line in enumerate(lines):
        # A lone foreign line takes its neighbours' language, and would be left untranslated.
        if found[index] == target and _is_in(line, own := languages.detect(line), over=target):
            found[index] = own
    others = Counter(lang for lang in found if lang != target)
    if not others and (target == "en" or _is_in(whole, target, over="en")):
        return found
    usual = max(others, key=others.__getitem__, default="en")
    rivals = (usual if lang == target else lang for lang in found)
    return [
        target if _is_in(line, target, over=rival) else rival
        for line, rival in zip(lines, rivals, strict=True)
    ]


def _is_in(text: str, lang: str, *, over: str) -> bool:
    scores = languages.likelihoods(text)
    lead = scores.get(lang, -math.inf) - scores.get(over, -math.inf)
    return lead > _CLEAR_LEAD and languages.detect(text) == lang
