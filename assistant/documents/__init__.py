"""Documents: a file is cut into units of prose, and their translations are spliced back in."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from assistant.archives import read_file
from assistant.documents.base import Document, Options, Rendered, Unit
from assistant.errors import InputError

__all__ = ["SUFFIXES", "Document", "Options", "Rendered", "Unit", "read"]

_MODULES = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown"),
    "subtitles": (".srt", ".vtt"),
    "html": (".html", ".htm", ".xhtml"),
    "po": (".po", ".pot"),
    "json": (".json", ".arb"),
    "csv": (".csv", ".tsv"),
    "xliff": (".xlf", ".xliff"),
    "docx": (".docx",),
    "epub": (".epub",),
}
_MODULE_FOR = {suffix: module for module, suffixes in _MODULES.items() for suffix in suffixes}
_BILINGUAL = ("text", "markdown", "subtitles", "epub")
SUFFIXES = tuple(_MODULE_FOR)


def read(path: Path, options: Options) -> Document:
    module = _MODULE_FOR.get(path.suffix.lower())
    if module is None:
        raise InputError(
            f"{path.name} is not of a kind that can be translated. "
            f"Save it as one of {', '.join(SUFFIXES)}."
        )
    reader = import_module(f"{__name__}.formats.{module}")
    bilingual = options.bilingual and module in _BILINGUAL
    document = reader.read(read_file(path), path.name, replace(options, bilingual=bilingual))
    if options.bilingual and not bilingual:
        document.warnings.append("This format has no bilingual form, so it holds one language.")
    return document
