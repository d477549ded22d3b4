"""The text of HTML mails and pages, without what is marked as quoted, signed or code."""

import re
from typing import Any

_SKIPPED_TAGS = {"head", "style", "script", "code", "pre", "blockquote"}
_BLOCK_TAGS = {"p", "div", "li", "td", "tr", "hr", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6"}
_SKIPPED = re.compile(
    r"gmail_(?:quote|attr|signature)|moz-(?:cite-prefix|signature|forward-container)|yahoo_quoted"
    r"|protonmail_(?:quote|signature)|signature|display: ?none",
    re.IGNORECASE,
)
# Outlook marks only where the earlier mail begins.
_REST_IS_QUOTED = re.compile(r"divRplyFwdMsg|appendonsend|OLK_SRC_BODY|mail-editor-reference")


def parse_markup(markup: str) -> Any:
    """The lxml root. The parser loads nothing, and drops what is nested very deep."""
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(markup.encode(errors="replace") or b" ", parser)
    return etree.Element("html") if root is None else root


def own_text(root: Any) -> str:
    """A line for each line that is shown. A quotation leaves a line with only `>` in its place."""
    from lxml import etree

    pieces = [""]
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if element.tag in _BLOCK_TAGS and not pieces[-1].endswith("\n"):
            pieces.append("\n")
        text = element.tail if element is not root else None
        if event == "start":
            marks = " ".join(element.get(name, "") for name in ("class", "id", "style"))
            if _REST_IS_QUOTED.search(marks):
                break
            text = element.text
            if element.tag in _SKIPPED_TAGS or _SKIPPED.search(marks):
                walk.skip_subtree()
                text = None
            if element.tag in ("br", "blockquote"):
                pieces.append("\n" if element.tag == "br" else "\n>\n")
        if text and (text.strip() or not pieces[-1].endswith("\n")):
            pieces.append(re.sub(r"\s+", " ", text))
    return "".join(pieces)
