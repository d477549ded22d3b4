"""Chat logs with a time on each message: LINE's, iMessage's, and those that cannot be read."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from assistant.errors import InputError
from assistant.samples.cleaning import own_words, tidy
from assistant.samples.message import CHAT, Author, Message
from assistant.samples.readers.entries import entries
from assistant.samples.source import Source

_TIME = (
    r"(?:(?:午前|午後|上午|下午|오전|오후|[AP]M) ?)?\d\d?:\d\d(?::\d\d(?:[.,]\d{1,6})?)?"
    r"(?:\s?[AaPp]\.?[Mm]\b\.?)?(?:Z| ?[+-]\d\d:?\d\d| UTC| GMT)?"
)
_MONTH = r"[^\W\d]{3,10}\.?"
_WEEKDAY = r"(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?"
_DATE = (
    rf"(?:{_WEEKDAY},? )?(?:\d{{1,4}}[./年년-] ?\d\d?[./月월-] ?\d{{1,4}}[.日일]?"
    rf"|(?:{_MONTH} \d\d?|\d\d?\.? {_MONTH}),? \d{{4}})"
)
_DATED = rf"{_DATE}(?:T|,?\s{{1,3}}(?:at |um |à )?){_TIME}"
_STAMP = rf"(?:{_DATED}|{_TIME})"
_NAME = r"[^\W\da-z][\w.'’-]{0,24}(?: [^\W\da-z][\w.'’-]{0,24}){0,2}"

_IN_COLUMNS = re.compile(rf"{_STAMP}\t(?P<name>[^\t]{{0,80}})(?:\t(?P<text>.*)|$)")
_STAMP_LINE = re.compile(rf"\s*+{_DATED}(?: \([^()]{{1,120}}\))?\s*$")
_SENDER = re.compile(
    r"\+?\d[\d ()-]{3,20}|\S{1,64}@\S{1,64}|[^\s,!?:]{1,30}(?: [^\s,!?:]{1,30}){0,3}"
)
_STAMPED = re.compile(
    rf"\W{{0,3}}{_STAMP}(?![\d:])(?! [a-z]+ )"  # but not "10:30 works for me"
    rf"|\W{{0,3}}{_DATED}|[^\s:]{{1,30}}(?: [^\s:]{{1,30}}){{0,2}} ?[(\[]{_STAMP}[)\]]"
    rf"|{_NAME}[\s,|:–—-]{{1,4}}(?:{_DATED}|{_TIME}\s*(?:$|[:|\t]))"
)
# What the apps write for a sticker, a call, an attachment, a reaction or an edit.
_LINE_MARK = re.compile(r"\[[^\[\]]{1,30}\](?:$| (?:https?:|\S+\.\w{2,4}$))|☎")
_IMESSAGE_MARK = re.compile(
    r"(?:Tapbacks|Reactions):$|(?:Loved|Liked|Disliked|Laughed at|Emphasized|Questioned) [“\"]"
    r"|This message (?:responded to|was deleted)|Sent with [A-Z]|Sticker from |Edited .{1,60} later"
    r"|(?:.*/)?[Aa]ttachments/|\S+\.(?i:heic|jpe?g|png|gif|mov|mp4|caf|pdf)$"
)
_OWNER = "Me"
_FEWEST_STAMPS = 3
_MOST_LINES_A_STAMP = 5


def recognises(source: Source) -> bool:
    lines = source.first_lines
    return _has_columns(lines) or _has_senders_below_stamps(lines)


def read(source: Source) -> Iterator[Message]:
    reader = _in_columns if _has_columns(source.first_lines) else _below_stamps
    return reader(source.lines())


def refuse_unknown(source: Source) -> None:
    """A log in any other layout would be enrolled with its times, and with everyone's words."""
    lines = source.first_lines
    stamped = sum(bool(_STAMPED.match(line)) for line in lines)
    if stamped >= max(_FEWEST_STAMPS, len(lines) / _MOST_LINES_A_STAMP):
        raise InputError(
            f"{source.name} looks like a log with time stamps, in a layout that does not show who "
            "wrote what. Save it as CSV with the columns author and text, or give only your own "
            "messages, one a line and without their times."
        )


def is_stamp(line: str) -> bool:
    return _STAMP_LINE.match(line) is not None


def _has_columns(lines: list[str]) -> bool:
    rows = [row for row in map(_IN_COLUMNS.match, lines) if row and row["name"] and row["text"]]
    named = sum(any(map(str.isalpha, row["name"])) or not row["name"].isascii() for row in rows)
    is_titled = bool(lines) and lines[0].startswith("[LINE]")
    return named >= (1 if is_titled else max(2, len(lines) / _MOST_LINES_A_STAMP))


def _has_senders_below_stamps(lines: list[str]) -> bool:
    """In a diary, what follows the dates is neither short nor the same again."""
    below = [after.strip() for line, after in pairwise(lines) if is_stamp(line)]
    are_names = len(below) > 1 and all(map(_SENDER.fullmatch, below))
    return are_names and (_OWNER in below or len(set(below)) <= len(below) * 0.7)


def _in_columns(lines: Iterable[str]) -> Iterator[Message]:
    """Time, name and text between tabs. A message of several lines is in quotation marks."""
    for row, rest in entries(map(str.rstrip, lines), _IN_COLUMNS.match):
        name, text = tidy(row["name"]), row["text"]
        if not name or not text or _LINE_MARK.match(text):
            continue
        last = max((n for n, line in enumerate(rest, 1) if line.endswith('"')), default=0)
        if last and text.startswith('"'):
            text = "\n".join([text, *rest[:last]])[1:-1].replace('""', '"')
        yield Message(own_words(text), Author("chat", name))


def _below_stamps(lines: Iterable[str]) -> Iterator[Message]:
    """The date, the sender and the text, each on a line. Replies and reactions are indented."""
    for _, rest in entries(lines, _STAMP_LINE.match):
        name = tidy(rest[0]) if rest else ""
        if not name:
            continue
        typed = []
        for line in map(str.strip, rest[1:]):
            if re.match(_DATED, line) or line in ("Tapbacks:", "Reactions:"):
                break  # an announcement, an edit's history or other people's reactions
            if not _IMESSAGE_MARK.match(line):
                typed.append(line)
        yield Message(own_words("\n".join(typed)), Author("chat", name), CHAT, name == _OWNER)
