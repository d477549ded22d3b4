"""Conversations copied from a screen, where a name stands before or above each message."""

import re
from collections import Counter
from collections.abc import Iterator

from assistant.samples.cleaning import own_words, tidy
from assistant.samples.message import Author, Message
from assistant.samples.readers.stamps import is_date_and_time
from assistant.samples.source import Source

_TIME = r"\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?"
_NAME = r"[^\W\d][^\s:,\[\]<>]{0,24}(?: [^\s:,\[\]<>]{1,24}){0,3}"
# "Ana: text" and "[10:15] <ana> text"
_BEFORE = re.compile(rf"(?:\[?{_TIME}\]? )?(?:(?P<name>{_NAME}) ?:|<(?P<nick>[^\s<>]{{1,30}})>) ")
# Telegram's "Ana, [06.05.2025 08:18]", Slack's "Ana  [8:18 AM]" and Discord's "Ana — Today at 8:18"
_ABOVE = re.compile(
    rf"(?P<name>{_NAME})"
    rf"(?:, \[(?P<stamp>[^\]]{{9,40}})\]:?|  \[?{_TIME}\]?| — .{{0,24}}{_TIME})\s*$"
)
_FORWARDED = re.compile(r"\[Forwarded from ")
_APP_NOTE = re.compile(r"\[(?:In reply to .*| .* )\]$")
_MOST_LINES = 100  # of one message


def recognises(source: Source) -> bool:
    lines = [line for line in source.head.split("\n") if line.strip()]
    if sum(map(bool, map(_name_above, lines))) >= 2 and any(map(_name_above, lines[:3])):
        return True
    speakers = Counter(m["name"] or m["nick"] for line in lines if (m := _BEFORE.match(line)))
    regulars = [turns for turns in speakers.values() if turns > 1]
    return len(regulars) > 1 and sum(regulars) >= 0.85 * len(lines)


def read(source: Source) -> Iterator[Message]:
    headed = any(map(_name_above, source.head.split("\n")))
    name, lines = "", list[str]()
    for line in source.lines():
        before = None if headed else _BEFORE.match(line)
        speaker = before["name"] or before["nick"] if before else _name_above(line)
        if speaker:
            yield from _message(name, lines)
            name, lines = speaker, [line[before.end() :]] if before else []
        elif len(lines) < _MOST_LINES and not _APP_NOTE.match(line):
            lines.append(line)
    yield from _message(name, lines)


def _name_above(line: str) -> str | None:
    heading = _ABOVE.match(line)
    if heading and (not heading["stamp"] or is_date_and_time(heading["stamp"])):
        return heading["name"]
    return None


def _message(name: str, lines: list[str]) -> Iterator[Message]:
    if name and lines and not _FORWARDED.match(lines[0]):
        yield Message(own_words("\n".join(lines)), Author("chat", tidy(name)))
