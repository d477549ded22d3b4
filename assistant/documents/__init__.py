"""Documents: a file is cut into units of prose, and their translations are spliced back in.

`formats/` has a reader for each format. It cuts the text of a `source.Source` into pieces, which
`prose/` turns into segments with markers, and leaves all else in a `skeleton.Skeleton`. `tagged/`
(HTML and XML) and `messages/` (a program's strings) serve several formats.
"""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from assistant.documents.base import Document, Options, Rendered, Unit
from assistant.errors import InputError
from assistant.files.archives import read_file

__all__ = ["STRING_SUFFIXES", "SUFFIXES", "Document", "Options", "Rendered", "Unit", "read"]

_MODULES = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown", ".mdx"),
    "subtitles": (".srt", ".vtt"),
    "html": (".html", ".htm", ".xhtml"),
    "po": (".po", ".pot"),
    "json": (".json", ".jsonc", ".arb"),
    "csv": (".csv", ".tsv"),
    "xliff": (".xlf", ".xliff"),
    "docx": (".docx",),
    "epub": (".epub",),
}
_MODULE_FOR = {suffix: module for module, suffixes in _MODULES.items() for suffix in suffixes}
_BILINGUAL = ("text", "markdown", "subtitles", "epub")
SUFFIXES = tuple(_MODULE_FOR)
# These hold strings for a program or a table, and no running text.
STRING_SUFFIXES = tuple(each for kind in ("po", "json", "csv", "xliff") for each in _MODULES[kind])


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
