"""Which reader a source needs, and which sources in a folder or zip are worth reading."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from assistant.archives import Archive
from assistant.errors import EXPECTED, InputError
from assistant.samples.message import Message
from assistant.samples.readers import docx, mail, slack, table, telegram, text, transcript, whatsapp
from assistant.samples.readers.records import records
from assistant.samples.source import Source

KINDS = "text, Markdown, DOCX, CSV, mail, or a WhatsApp, Telegram or Slack export"

_MARKDOWN = (".md", ".markdown")
_TABLES = (".csv", ".tsv", ".tab")
_MAIL = (".mbox", ".mbx", ".eml", ".emlx")
_PAGES = (".html", ".htm")
_READ_IN_FOLDERS = (".txt", ".text", ".docx", ".json", ".zip", *_MARKDOWN, *_TABLES, *_MAIL)
_MAILBOX = re.compile(r"[^.]*|\d{9,}\..*")  # Thunderbird's and Apple's files, and a maildir's
_TELEGRAM = re.compile(r"result\.json|messages\d*\.html")
_WHATSAPP_MEDIA = re.compile(r"-WA\d{4}|^\d{8}-")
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
    if transcript.recognises(source):
        return transcript.read(source)
    if source.suffix in _MARKDOWN:
        from assistant.samples.readers import markdown

        return markdown.read(source)
    return text.read(source)


def unknown_kind(name: str) -> InputError:
    return InputError(f"{name} is not of a kind that can be read. Give {KINDS}.")


def worth_reading(sources: Sequence[Source], *, zipped: bool) -> list[Source]:
    """Without the files that came attached to an exported chat, which may be anybody's."""
    exports: dict[PurePath, bool] = {}  # by folder: whether only WhatsApp chats count in it
    with_media = {s.path.parent for s in sources if _WHATSAPP_MEDIA.search(s.name)}
    slack_folders = {s.path.parent.parent for s in sources if slack.DAY_FILE.fullmatch(s.name)}
    for source in sources:
        folder = source.path.parent
        is_slack = source.name in slack.USER_LISTS and folder in slack_folders
        if is_slack or _TELEGRAM.fullmatch(source.name):
            exports[folder] = False
        elif zipped or folder in with_media or source.path.stem in ("_chat", folder.name):
            exports |= {folder: True} if _is_whatsapp(source) else {}

    def counts(source: Source) -> bool:
        export = next((folder for folder in source.path.parents if folder in exports), None)
        if _TELEGRAM.fullmatch(source.name) or slack.DAY_FILE.fullmatch(source.name):
            return True
        if export is not None:
            return exports[export] and _is_whatsapp(source)
        return source.suffix in _READ_IN_FOLDERS or _is_mailbox(source)

    return list(filter(counts, sources))


def _is_whatsapp(source: Source) -> bool:
    try:
        return source.suffix == ".txt" and whatsapp.recognises(source)
    except EXPECTED:
        return False


def _is_mailbox(source: Source) -> bool:
    try:
        return bool(_MAILBOX.fullmatch(source.name)) and mail.recognises(source)
    except EXPECTED:
        return False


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
