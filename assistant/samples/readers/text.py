"""Plain text: one line a message, hard-wrapped paragraphs, or a long line for each paragraph."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from assistant.errors import InputError
from assistant.samples.cleaning import blank_quotes_and_code, is_worded, tidy
from assistant.samples.message import LINE, PROSE, Message
from assistant.samples.readers.logs import is_stamp
from assistant.samples.readers.mail_quotes import find_earlier_mail, is_attribution
from assistant.samples.readers.whatsapp import opens_message
from assistant.samples.source import Source
from assistant.segments.wrapping import count_sentences, unwrap, wrap_width

_LINES_JUDGED = 500


class RestLeftOutError(InputError):
    """The messages so far stand, and the user is told why there are no more."""


def read(source: Source, *, may_be_wrapped: bool = True) -> Iterator[Message]:
    end = find_earlier_mail([tidy(line) for line in source.head.split("\n")])
    lines = blank_quotes_and_code(islice(source.lines(), end))
    own = ("" if _is_a_heading(line) else line for line in lines)
    yield from messages_in(own if may_be_wrapped else (x for line in own for x in (line, "")))
    if end is not None:
        raise RestLeftOutError(
            f"{source.name} was not read from line {end + 1} on, where a mail begins that may be "
            "somebody else's. To have the rest read, take out that mail or its heading."
        )


def messages_in(lines: Iterable[str]) -> Iterator[Message]:
    """The messages in lines whose layout the first few hundred show."""
    rest = map(tidy, lines)
    first = list(islice(rest, _LINES_JUDGED))
    width = wrap_width(first)
    texts = unwrap(chain(first, rest), width) if width else chain(first, rest)
    whole_up_to = PROSE if width or _are_paragraphs(first) else LINE
    return (Message(text, None, whole_up_to) for text in texts if is_worded(text))


def _is_a_heading(line: str) -> bool:
    """What dates or opens a message, be it a diary's entry or something pasted in."""
    has_colon = ":" in line or "：" in line
    return has_colon and (is_attribution(line) or is_stamp(line) or opens_message(line))


def _are_paragraphs(lines: Sequence[str]) -> bool:
    """Whether most of the text stands in lines that are too much for one message."""
    long = sum(len(line) for line in lines if count_sentences(line) >= _too_many_sentences(line))
    return long > sum(map(len, lines)) / 2


def _too_many_sentences(line: str) -> int:
    return 2 if len(line) > 400 else 3 if len(line) > 200 else 4
