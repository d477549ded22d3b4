"""A user's file, or a pipe, as running text."""

import io
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from functools import partial
from pathlib import Path, PurePath

from assistant import documents
from assistant.documents.formats import text as plain_text
from assistant.errors import InputError
from assistant.samples.readers import mail, whatsapp
from assistant.samples.source import Source
from assistant.segments import markup
from styleprofile.stylometry.prose import has_letter

STDIN = Path("-")
MOST_CHARACTERS = 3_000_000
_MOST_BYTES = 4 * MOST_CHARACTERS
_ZIPPED = (".docx", ".epub")  # their size says little: most of it can be pictures
_PAGES = (".html", ".htm")
_PROSE = (".txt", ".text", ".md", ".markdown", ".mdx", *_PAGES, *_ZIPPED)
_EXPORTS = ("", ".txt", ".mbox", ".eml")
_ANY_TARGET = documents.Options(to="en")


def name_of(path: Path) -> str:
    return "stdin" if path == STDIN else str(path)


def read_text(path: Path) -> str:
    """The prose of a document, with a blank line between paragraphs."""
    text = _prose(path)
    if not has_letter(text):
        raise InputError(f"{name_of(path)} holds no words. Give at least one sentence.")
    return text


def read_texts(paths: Iterable[Path]) -> list[str]:
    """The prose of each file named, and of each document in the folders named."""
    texts: list[str] = []
    for path in paths:
        inside = [f for f in sorted(path.rglob("*")) if f.suffix.lower() in _PROSE and f.is_file()]
        if path.is_dir() and not inside:
            raise InputError(f"{path} holds no text. Put {', '.join(_PROSE)} files in it.")
        texts += filter(None, map(_prose, inside)) if inside else [read_text(path)]
    return texts


def _prose(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix in _ZIPPED:
        return _joined(documents.read(path, _ANY_TARGET), path)
    content = _content(path)
    source = Source(PurePath(name_of(path)), partial(io.BytesIO, content))
    if suffix == ".zip" or (suffix in _EXPORTS and _is_export(source)):
        raise InputError(
            f"{name_of(path)} looks like a chat or mail export, perhaps of several writers. Enrol "
            "one with `ownvoice enroll NAME FILE --author A`, then use that profile or its lines."
        )
    # Parsing so much would take seconds. A web page may be mostly scripts, so it has its chance.
    may_be_long = len(content) > MOST_CHARACTERS and suffix not in _PAGES
    if may_be_long and len(source.whole_text()) > MOST_CHARACTERS:
        raise _too_long(path)
    if suffix in documents.SUFFIXES:
        return _joined(documents.read(path, _ANY_TARGET), path)
    return _joined(plain_text.read(content, source.name, _ANY_TARGET), path)


def _content(path: Path) -> bytes:
    with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as file:
        content = file.read(_MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise _too_long(path)
    return content


def _joined(document: documents.Document, path: Path) -> str:
    text = "\n\n".join(" ".join(markup.plain(unit.segment.text).split()) for unit in document.units)
    if len(text) > MOST_CHARACTERS:
        raise _too_long(path)
    return text


def _is_export(source: Source) -> bool:
    return whatsapp.recognises(source) or mail.recognises(source)


def _too_long(path: Path) -> InputError:
    return InputError(
        f"{name_of(path)} is over the limit of {MOST_CHARACTERS:,} characters. Give a part of it."
    )
