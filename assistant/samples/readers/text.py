"""Plain text: one line a message, hard-wrapped paragraphs, or a long line for each paragraph."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from assistant.samples.cleaning import blank_quotes_and_code, is_worded, tidy
from assistant.samples.message import LINE, PROSE, Message
from assistant.samples.readers.logs import is_stamp
from assistant.samples.readers.mail_body import is_attribution
from assistant.samples.source import Source
from assistant.wrapping import count_sentences, unwrap, wrap_width

_LINES_JUDGED = 500


def read(source: Source) -> Iterator[Message]:
    lines = blank_quotes_and_code(source.lines())
    return messages_in("" if is_attribution(line) or is_stamp(line) else line for line in lines)


def messages_in(lines: Iterable[str]) -> Iterator[Message]:
    """The messages in lines whose layout the first few hundred show."""
    rest = map(tidy, lines)
    first = list(islice(rest, _LINES_JUDGED))
    width = wrap_width(first)
    texts = unwrap(chain(first, rest), width) if width else chain(first, rest)
    whole_up_to = PROSE if width or _are_paragraphs(first) else LINE
    return (Message(text, None, whole_up_to) for text in texts if is_worded(text))


def _are_paragraphs(lines: Sequence[str]) -> bool:
    """Whether most of the text stands in lines that are too much for one message."""
    long = sum(len(line) for line in lines if count_sentences(line) >= _too_many_sentences(line))
    return long > sum(map(len, lines)) / 2


def _too_many_sentences(line: str) -> int:
    return 2 if len(line) > 400 else 3 if len(line) > 200 else 4
