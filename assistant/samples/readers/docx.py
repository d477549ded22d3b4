"""Word documents: the body's paragraphs, without headings, quotations, code or deleted text."""

import re
from collections.abc import Iterator
from typing import Any

from assistant.archives import Archive, parse_xml
from assistant.samples.message import Message
from assistant.samples.readers.text import messages_in

BODY = "word/document.xml"
_STYLES = "word/styles.xml"

# Word stores the names of its own styles in English, in every language.
_NOT_PROSE = re.compile(
    r"heading|title|toc|quot|block text|caption|code|preformatted|verbatim|signature|bibliography",
    re.IGNORECASE,
)
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read(archive: Archive) -> Iterator[Message]:
    return messages_in(_lines(archive))


def _lines(archive: Archive) -> Iterator[str]:
    styles = parse_xml(archive.read(_STYLES), archive.name) if _STYLES in archive else ()
    names = {_attribute(s, "styleId"): _attribute(s.find("{*}name"), "val") for s in styles}
    for paragraph in parse_xml(archive.read(BODY), archive.name).iter("{*}p"):
        style = _attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")
        if not _NOT_PROSE.search(names.get(style) or style):
            for line in "".join(_pieces(paragraph)).split("\n"):
                yield from (line, "")


def _pieces(element: Any) -> Iterator[str]:
    for child in element.iterchildren("{*}*"):
        name = child.tag.rpartition("}")[2]
        if name == "t":
            yield child.text or ""
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name not in ("pPr", "moveFrom", "txbxContent"):  # a text box has its own paragraphs
            yield from _pieces(child)


def _attribute(element: Any, name: str) -> str:
    """By its local name, which is the same in both of the standard's namespaces."""
    attributes = element.items() if element is not None else ()
    return next((value for key, value in attributes if key.endswith(f"}}{name}")), "")
