"""A log's lines, grouped into messages."""

import re
from collections.abc import Callable, Iterable, Iterator

Opening = Callable[[str], re.Match[str] | None]  # matches a line that opens a message

_MOST_LINES = 100  # of one message


def entries(lines: Iterable[str], opening: Opening) -> Iterator[tuple[re.Match[str], list[str]]]:
    """Each line that opens a message, with the lines up to the next."""
    current, rest = None, list[str]()
    for line in lines:
        if found := opening(line):
            if current:
                yield current, rest
            current, rest = found, []
        elif len(rest) < _MOST_LINES:
            rest.append(line)
    if current:
        yield current, rest
