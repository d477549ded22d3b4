"""Facebook's and Instagram's messages as JSON, and Messenger's own export of encrypted chats."""

import re
from contextlib import suppress
from typing import Any

from assistant.samples.cleaning import LINK, own_words, tidy
from assistant.samples.message import Author, Message
from assistant.samples.readers.records import Record, text_of
from assistant.samples.source import Source

_CHAT_FILE = re.compile(r".+_\d+\.json")
_EVENT_TYPES = ("call", "subscribe", "unsubscribe", "payment", "plan", "placeholder")
# Most notices are stored just as messages are, in the language of the account.
_NOTICE = re.compile(
    r"You (?:sent an attachment|shared a story|unsent a message"
    r"|(?:started|missed|joined) (?:an?|the|your) (?:video |audio )?(?:call|chat)(?: from .+)?"
    r"|(?:set|cleared) (?:the|your|his|her|their)(?: own)? (?:nickname|quick reaction|emoji).*"
    r"|changed the (?:theme to .+|group photo)|named the group .+|left the group)\."
    r"|.{1,80} wasn't notified about this message .+"
    r"|Liked a message|(?:\S+ r|R)eacted \S+ to your message|(?:Video chat|Audio call) ended"
    r"|You (?:are now connected on Messenger|can now message and call each other).*"
)


def is_chat_file(source: Source) -> bool:
    return bool(_CHAT_FILE.fullmatch(source.name)) and '"participants"' in source.head


def is_message(record: Record) -> bool:
    keys = record.fields.keys()
    return {"sender_name", "timestamp_ms"} <= keys or {"senderName", "timestamp", "text"} <= keys


def message(record: Record) -> Message | None:
    fields = record.fields
    if "sender_name" in fields:
        name, text = _unescaped(fields["sender_name"]), _unescaped(fields.get("content"))
    else:
        name, text = text_of(fields["senderName"]), text_of(fields["text"])
    if not (name := tidy(name)) or _is_event(fields):
        return None
    is_notice = (
        _NOTICE.fullmatch(text.strip())
        or (text.startswith(f"{name.split()[0]} ") and text.endswith("."))  # "Ana hat … gesendet."
        or (fields.get("share") and not LINK.search(text))  # a typed link would be in the text
    )
    return Message("" if is_notice else own_words(text), Author("Facebook or Instagram", name))


def _is_event(fields: dict[str, Any]) -> bool:
    unsent = fields.get("is_unsent") or fields.get("isUnsent")
    kind = text_of(fields.get("type")).lower()
    return bool(unsent) or "call_duration" in fields or kind in _EVENT_TYPES


def _unescaped(value: Any) -> str:
    """These exports write each byte of UTF-8 as a character: é is "\\u00c3\\u00a9"."""
    with suppress(UnicodeError):  # another tool has mended it already
        return text_of(value).encode("latin-1").decode()
    return text_of(value)
