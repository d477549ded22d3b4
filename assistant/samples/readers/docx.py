"""Word documents: the body's paragraphs, without headings, quotations, code or deleted text."""

import re
from collections.abc import Iterator
from typing import Any

from assistant.files.archives import Archive, parse_xml

_BODY = re.compile(r"word/document\d*\.xml")  # Word on the web may number it
_STYLES = "word/styles.xml"

# Word stores the names of its own styles in English, in every language.
_NOT_PROSE = re.compile(
    r"heading|title|\btoc|quot|block text|caption|code|preformatted|verbatim|signature"
    r"|bibliography",
    re.IGNORECASE,
)
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A text box has paragraphs of its own, and `rt` is a reading printed above a word.
_NOT_IN_THE_LINE = ("pPr", "moveFrom", "txbxContent", "oMath", "rt")
_PLACEHOLDER = "{*}sdtPr/{*}showingPlcHdr"  # such as "Click or tap here to enter text."


def find_body(archive: Archive) -> str | None:
    return next(filter(_BODY.fullmatch, archive.names), None)


def paragraphs(archive: Archive, body: str) -> Iterator[str]:
    left_out = _styles_left_out(archive)
    document = parse_xml(archive.read(body), archive.name)
    for control in list(document.iter("{*}sdt")):
        if control.find(_PLACEHOLDER) is not None:
            control.clear()
    for paragraph in document.iter("{*}p"):
        style = _attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")
        if style not in left_out and not _NOT_PROSE.match(style):
            yield "".join(_pieces(paragraph))


def _styles_left_out(archive: Archive) -> set[str]:
    """The ids of the styles that are not for prose, and of those based on one."""
    styles = parse_xml(archive.read(_STYLES), archive.name) if _STYLES in archive else ()

    def ids(child: str, fits: Any) -> set[str]:
        found = (s for s in styles if fits(_attribute(s.find(f"{{*}}{child}"), "val")))
        return {_attribute(style, "styleId") for style in found} - {""}

    named = ids("name", _NOT_PROSE.search)
    return named | ids("basedOn", named.__contains__)


def _pieces(element: Any) -> Iterator[str]:
    for child in element.iterchildren("{*}*"):
        name = child.tag.rpartition("}")[2]
        if name == "t":
            yield child.text or ""
        elif name in _CHARACTERS:
            yield _CHARACTERS[name]
        elif name not in _NOT_IN_THE_LINE and not _is_hidden(child):
            yield from _pieces(child)


def _is_hidden(run: Any) -> bool:
    vanish = run.find("{*}rPr/{*}vanish")
    return vanish is not None and _attribute(vanish, "val") not in ("0", "false", "off")


def _attribute(element: Any, name: str) -> str:
    """By its local name, which is the same in both of the standard's namespaces."""
    attributes = element.items() if element is not None else ()
    return next((value for key, value in attributes if key.endswith(f"}}{name}")), "")
