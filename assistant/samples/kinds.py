"""Which reader a source needs."""

import re
from collections.abc import Iterator

from assistant.errors import InputError
from assistant.files.archives import Archive
from assistant.samples.message import Message
from assistant.samples.readers import (
    discord,
    docx,
    logs,
    mail,
    meta,
    slack,
    table,
    telegram,
    text,
    transcript,
    whatsapp,
)
from assistant.samples.readers.records import records
from assistant.samples.source import Source

KINDS = (
    "text, Markdown, DOCX, CSV, mail, a WhatsApp, Telegram, Slack or Discord export, "
    "or Facebook's or Instagram's messages as JSON"
)

_MARKDOWN = (".md", ".markdown")
_TABLES = (".csv", ".tsv", ".tab")
_MAIL = (".mbox", ".mbx", ".eml", ".emlx")
_NO_WRITING = (".html", ".htm", ".js", ".jsonl", ".ndjson", ".po", ".pot")
SUFFIXES = (".txt", ".text", ".docx", ".json", ".zip", *_MARKDOWN, *_TABLES, *_MAIL)
_OTHER_FORMAT = re.compile(r"(?i)\s*(?:%PDF-|\{\\rtf|<\?xml|<!doctype html|<html|window\.YTD\.)")
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*(?:\{\s*"|\]\s*$))')


def messages_in(source: Source, users: slack.Users) -> Iterator[Message]:
    """Content decides before the name does: exports get renamed, and pasted text has none."""
    if source.suffix == ".docx":
        with Archive(source.whole(), source.name) as archive:
            return messages_in_docx(archive)
    if telegram.recognises_page(source):
        return telegram.read_page(source)
    if source.suffix in _NO_WRITING or _OTHER_FORMAT.match(source.head):
        raise unknown_kind(source.name)
    if source.suffix == ".json" or _JSON.match(source.head):
        return _in_json(source, users)
    if source.suffix in _MAIL or mail.recognises(source):
        return mail.read(source)
    if source.suffix in _TABLES or table.recognises(source):
        return table.read(source)
    if conversation := _in_conversation(source):
        return conversation
    if source.suffix in _MARKDOWN:
        from assistant.samples.readers import markdown

        return markdown.read(source)
    return text.read(source)


def messages_in_docx(archive: Archive) -> Iterator[Message]:
    """People paste chats and mails into Word, too."""
    if not (body := docx.find_body(archive)):
        raise unknown_kind(archive.name)
    source = Source.of_text("\n".join(docx.paragraphs(archive, body)), archive.name)
    if mail.recognises(source):
        return mail.read(source)
    return _in_conversation(source) or text.read(source, may_be_wrapped=False)


def unknown_kind(name: str) -> InputError:
    return InputError(f"{name} is not of a kind that can be read. Give {KINDS}.")


def _in_conversation(source: Source) -> Iterator[Message] | None:
    """None for text by one person. A log in an unknown layout is refused."""
    if discord.recognises_log(source):
        return discord.read_log(source)
    for reader in (whatsapp, logs, transcript):
        if reader.recognises(source):
            return reader.read(source)
    logs.refuse_unknown(source)
    return None


def _in_json(source: Source, users: slack.Users) -> Iterator[Message]:
    known = False
    for record in records(source):
        if telegram.is_message(record):
            known, message = True, telegram.message(record)
        elif slack.is_message(record):
            known, message = True, slack.message(record, users)
        elif discord.is_message(record):
            known, message = True, discord.message(record)
        elif meta.is_message(record):
            known, message = True, meta.message(record)
        else:
            continue
        if message:
            yield message
    is_an_empty_list = "".join(source.head.split()) == "[]"  # a quiet day or channel
    if not (known or is_an_empty_list or slack.DAY_FILE.fullmatch(source.name)):
        raise InputError(f"{source.name} holds no messages that can be read. Give {KINDS}.")
