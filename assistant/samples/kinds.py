"""Which reader a source needs."""

import re
from collections.abc import Iterator

from assistant.archives import Archive
from assistant.errors import InputError
from assistant.samples.message import Message
from assistant.samples.readers import (
    docx,
    logs,
    mail,
    slack,
    table,
    telegram,
    text,
    transcript,
    whatsapp,
)
from assistant.samples.readers.records import records
from assistant.samples.source import Source

KINDS = "text, Markdown, DOCX, CSV, mail, or a WhatsApp, Telegram or Slack export"

_MARKDOWN = (".md", ".markdown")
_TABLES = (".csv", ".tsv", ".tab")
_MAIL = (".mbox", ".mbx", ".eml", ".emlx")
_PAGES = (".html", ".htm")
SUFFIXES = (".txt", ".text", ".docx", ".json", ".zip", *_MARKDOWN, *_TABLES, *_MAIL)
_OTHER_FORMAT = re.compile(r"\s*(?:%PDF-|\{\\rtf|<\?xml|<!doctype html|<html)", re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*(?:\{\s*"|\]\s*$))')


def messages_in(source: Source, users: slack.Users) -> Iterator[Message]:
    """Content decides before the name does: exports get renamed, and pasted text has none."""
    if source.suffix == ".docx":
        return _in_docx(source)
    if source.suffix == ".json" or _JSON.match(source.head):
        return _in_json(source, users)
    if telegram.recognises_page(source):
        return telegram.read_page(source)
    if source.suffix in _PAGES or _OTHER_FORMAT.match(source.head):
        raise unknown_kind(source.name)
    if source.suffix in _MAIL or mail.recognises(source):
        return mail.read(source)
    if source.suffix in _TABLES or table.recognises(source):
        return table.read(source)
    if whatsapp.recognises(source):
        return whatsapp.read(source)
    if logs.recognises(source):
        return logs.read(source)
    if transcript.recognises(source):
        return transcript.read(source)
    logs.refuse_unknown(source)
    if source.suffix in _MARKDOWN:
        from assistant.samples.readers import markdown

        return markdown.read(source)
    return text.read(source)


def unknown_kind(name: str) -> InputError:
    return InputError(f"{name} is not of a kind that can be read. Give {KINDS}.")


def _in_docx(source: Source) -> Iterator[Message]:
    with Archive(source.whole(), source.name) as archive:
        yield from docx.read(archive)


def _in_json(source: Source, users: slack.Users) -> Iterator[Message]:
    known = False
    for record in records(source):
        if telegram.is_message(record):
            known, message = True, telegram.message(record)
        elif slack.is_message(record):
            known, message = True, slack.message(record, users)
        else:
            continue
        if message:
            yield message
    if not known and not slack.DAY_FILE.fullmatch(source.name):
        raise InputError(f"{source.name} holds no Telegram or Slack messages. Give {KINDS}.")
