"""Discord: its own data package, and DiscordChatExporter's CSV, JSON and text."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from assistant.samples.cleaning import own_words, tidy
from assistant.samples.message import Author, Message
from assistant.samples.names import plain
from assistant.samples.readers.entries import entries
from assistant.samples.readers.records import Record, object_of, text_of
from assistant.samples.readers.stamps import is_date_and_time
from assistant.samples.source import Source

PACKAGE_MESSAGES = ("messages.json", "messages.csv")  # in a folder for each channel

_NOTICE = re.compile(
    r"(?:Pinned a message|Joined the server|Left the group|Changed the channel icon"
    r"|Started a (?:thread|call(?: that lasted .{1,40})?)|(?:Added|Removed) a recipient"
    r"|Added .{1,80} to the group|Removed .{1,80} from the group)\.|Changed the channel name[:.].*"
)
_SERVER_EMOJI = re.compile(r"(?<![\w<]):[A-Za-z]\w{1,31}:(?!\w)")
_QUOTE_OF_THE_REST = re.compile(r"(?ms)^>>> .*")
_LOG_TITLE = re.compile(r"={20,}\nGuild: ")
_LOG_HEADING = re.compile(r"\[(?P<stamp>[^\]]{9,40})\] (?P<name>.{1,80}?)(?: \(pinned\))?$")
_LOG_EXTRAS = re.compile(r"\{[A-Z][A-Za-z ]{3,20}\}$|={20,}$")  # as {Embed}; the closing count


def recognises_header(header: Sequence[str]) -> bool:
    cells = {plain(cell[:40]) for cell in header}
    return {"authorid", "content"} <= cells or {"contents", "attachments"} <= cells


def is_message(record: Record) -> bool:
    keys = record.fields.keys()
    return {"author", "content", "timestamp"} <= keys or {"Timestamp", "Contents"} <= keys


def message(record: Record) -> Message | None:
    fields = record.fields
    if "Contents" in fields:  # the data package holds only its owner's messages
        return Message(words(text_of(fields["Contents"])))
    sender = object_of(fields.get("author"))
    names = (sender.get(key) for key in ("nickname", "name", "username", "id"))
    known_as = [name for name in map(tidy, map(text_of, names)) if name]
    if not known_as or sender.get("isBot") or sender.get("bot"):
        return None
    author = Author("Discord", known_as[0], tuple(reversed(known_as)))
    return Message(words(text_of(fields.get("content"))), author)


def recognises_log(source: Source) -> bool:
    return bool(_LOG_TITLE.match("\n".join(map(str.strip, source.first_lines[:2]))))


def read_log(source: Source) -> Iterator[Message]:
    for heading, rest in entries(map(str.strip, source.lines()), _log_heading):
        typed = takewhile(lambda line: not _LOG_EXTRAS.match(line), rest)
        yield Message(words("\n".join(typed).strip()), Author("Discord", tidy(heading["name"])))


def words(content: str) -> str:
    if _NOTICE.fullmatch(content):
        return ""
    return own_words(_SERVER_EMOJI.sub("", _QUOTE_OF_THE_REST.sub("", content)))


def _log_heading(line: str) -> re.Match[str] | None:
    heading = _LOG_HEADING.match(line)
    return heading if heading and is_date_and_time(heading["stamp"]) else None
