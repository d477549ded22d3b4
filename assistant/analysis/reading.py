"""A user's file as running text."""

from collections.abc import Iterable
from pathlib import Path

from assistant import documents, markup
from assistant.archives import read_file
from assistant.documents.formats import text as plain_text
from assistant.errors import InputError
from assistant.samples.readers import mail, whatsapp
from assistant.samples.source import Source
from styleprofile.stylometry.prose import has_letter

MOST_CHARACTERS = 3_000_000
_MOST_BYTES = 4 * MOST_CHARACTERS
_ZIPPED = (".docx", ".epub")  # their size says little: most of it can be pictures
_PROSE = (".txt", ".text", ".md", ".markdown", ".mdx", ".html", ".htm", *_ZIPPED)
_EXPORTS = ("", ".txt", ".mbox", ".eml")
_ANY_TARGET = documents.Options(to="en")


def read_text(path: Path) -> str:
    """The prose of a document, with a blank line between paragraphs."""
    text = _prose(path)
    if not has_letter(text):
        raise InputError(f"{path} holds no words. Name a file with at least one sentence.")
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
    if suffix not in _ZIPPED and path.stat().st_size > _MOST_BYTES:
        raise _too_long(path)
    if suffix == ".zip" or (suffix in _EXPORTS and _is_export(Source.of_file(path))):
        raise InputError(
            f"{path} looks like a chat or mail export, perhaps of several writers. Enrol one "
            "with `ownvoice enroll NAME FILE --author A`, then use that profile or its lines."
        )
    if suffix in documents.SUFFIXES:
        document = documents.read(path, _ANY_TARGET)
    else:
        document = plain_text.read(read_file(path), path.name, _ANY_TARGET)
    text = "\n\n".join(" ".join(markup.plain(unit.segment.text).split()) for unit in document.units)
    if len(text) > MOST_CHARACTERS:
        raise _too_long(path)
    return text


def _is_export(source: Source) -> bool:
    return whatsapp.recognises(source) or mail.recognises(source)


def _too_long(path: Path) -> InputError:
    return InputError(
        f"{path} is over the limit of {MOST_CHARACTERS:,} characters. Give a part of it."
    )
