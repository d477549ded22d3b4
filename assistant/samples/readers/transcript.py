"""Conversations copied from a screen, where a name stands before or above each message."""

import re
from collections import Counter
from collections.abc import Iterator

from assistant.samples.cleaning import own_words, tidy
from assistant.samples.message import Author, Message
from assistant.samples.readers.entries import Opening, entries
from assistant.samples.readers.stamps import is_date_and_time
from assistant.samples.source import Source

_TIME = r"\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?"
_NAME = r"(?P<name>[^\W\d][^\s:,*\[\]<>]{0,24}(?:\s[^\s:,*\[\]<>]{1,24}){0,3})"
_LABEL = rf"(?:\*\*)?{_NAME}(?:\*\*)?\s?[:：](?:\*\*)?"
# "Ana: text" and "[10:15] <ana> text"
_BEFORE = re.compile(rf"(?:\[?{_TIME}\]? )?{_LABEL}(?:\s|(?<=：))")
_NICKNAME_BEFORE = re.compile(rf"(?:\[?{_TIME}\]? )?<(?P<name>[^\s<>]{{1,30}})> ")
# Telegram's "Ana, [06.05.2025 08:18]", Slack's "Ana  [8:18 AM]" and Discord's "Ana — Today at 8:18"
_ABOVE_WITH_TIME = re.compile(
    rf"{_NAME}(?:, \[(?P<stamp>[^\]]{{9,40}})\]:?|  \[?{_TIME}\]?| — .{{0,24}}{_TIME})\s*$"
)
_ABOVE = re.compile(rf"(?:> )?{_LABEL}\s*$")
# The share of all lines that must bear a name. A recipe's "Method:" recurs too, but more rarely.
_LEAST_SHARE = {_BEFORE: 0.5, _NICKNAME_BEFORE: 0.5, _ABOVE: 0.2}
_NEARLY_ALL = 0.85  # for "bo: try this", which is also how one person addresses others on IRC
_FORWARDED = re.compile(r"\[Forwarded from ")
_APP_NOTE = re.compile(r"\[(?:In reply to .*| .* )\]$")


def recognises(source: Source) -> bool:
    return _layout(source.first_lines) is not None


def read(source: Source) -> Iterator[Message]:
    opening = _layout(source.first_lines) or _BEFORE.match
    for heading, rest in entries(source.lines(), opening):
        lines = [line for line in (heading.string[heading.end() :], *rest) if line]
        if lines and not _FORWARDED.match(lines[0]):
            text = "\n".join(line for line in lines if not _APP_NOTE.match(line))
            yield Message(own_words(text), Author("chat", tidy(heading["name"])))


def _layout(lines: list[str]) -> Opening | None:
    if sum(map(bool, map(_name_and_time, lines))) >= 2 and any(map(_name_and_time, lines[:3])):
        return _name_and_time
    for pattern, share in _LEAST_SHARE.items():
        turns = Counter(found["name"] for found in map(pattern.match, lines) if found)
        if "From" in turns:  # these are the headers of mails
            continue
        recur = 1 < len(turns) <= turns.total() * 0.7
        may_be_addressed = pattern is _BEFORE and any(n.islower() for n, _ in turns.most_common(2))
        if recur and turns.total() >= (_NEARLY_ALL if may_be_addressed else share) * len(lines):
            return pattern.match
    return None


def _name_and_time(line: str) -> re.Match[str] | None:
    heading = _ABOVE_WITH_TIME.match(line)
    if heading and heading["stamp"] and not is_date_and_time(heading["stamp"]):
        return None
    return heading
