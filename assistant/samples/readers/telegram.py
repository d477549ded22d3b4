"""Telegram Desktop's exports: one chat or a whole account, as JSON or HTML."""

from collections.abc import Iterator
from typing import Any

from assistant.samples.cleaning import own_words, tidy
from assistant.samples.message import CHAT, Author, Message
from assistant.samples.readers.html import own_text, parse_markup
from assistant.samples.readers.records import Record, object_of, text_of
from assistant.samples.source import Source

_NOT_WORDED = {"link", "code", "pre", "blockquote", "bot_command", "email", "phone", "bank_card"}
_UNWORDED_LINKS = """//a[@href = text() or substring-after(@href, ":") = text()
    or contains(@onclick, "ShowBotCommand")]"""
_NOT_THEIRS = ("forwarded_from", "saved_from", "via_bot")


def is_message(record: Record) -> bool:
    return {"type", "date", "text"} <= record.fields.keys()


def message(record: Record) -> Message | None:
    fields = record.fields
    if (
        fields["type"] == "service"
        or "from" not in fields
        or any(key in fields for key in _NOT_THEIRS)
    ):
        return None
    sender = text_of(fields.get("from_id"))
    number = sender.removeprefix("user").removeprefix("channel")
    name = tidy(text_of(fields.get("from"))) or sender or "Deleted account"
    author = Author("Telegram", name, (sender, number) if sender else ())
    parts = fields.get("text")
    text = "".join(map(_words, parts)) if isinstance(parts, list) else text_of(parts)
    return Message(own_words(text), author, CHAT, _is_exporter(number, record))


def recognises_page(source: Source) -> bool:
    return source.head.lstrip().startswith("<") and 'class="history"' in source.head


def read_page(source: Source) -> Iterator[Message]:
    name = ""
    page = parse_markup(source.whole_text())
    for link in page.xpath(_UNWORDED_LINKS):
        link.text = None
    for body in page.xpath('//div[contains(@class, "default")]/div[@class="body"]'):
        # A run of messages by one person names them only once.
        for heading in body.xpath('div[@class="from_name"]'):
            name = "" if "via @" in "".join(heading.itertext()) else tidy(heading.text or "")
        if name:
            for text in body.xpath('div[@class="text"]'):  # a forward's text lies deeper
                yield Message(own_words(own_text(text)), Author("Telegram", name))


def _words(part: Any) -> str:
    if not isinstance(part, dict):
        return text_of(part)
    return "" if text_of(part.get("type")) in _NOT_WORDED else text_of(part.get("text"))


def _is_exporter(number: str, record: Record) -> bool:
    if owner := object_of(record.root.get("personal_information")).get("user_id"):
        return number == text_of(owner)
    # A chat between two has the other person's id.
    other = text_of(record.holder.get("id"))
    return record.holder.get("type") == "personal_chat" and other not in ("", number)
