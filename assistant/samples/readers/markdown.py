"""Markdown: its paragraphs and list items, without markup, code, quotes, headings or tables."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from assistant.samples.cleaning import without_links
from assistant.samples.message import Message
from assistant.samples.readers.text import messages_in
from assistant.samples.source import Source
from assistant.segments.wrapping import wrap_width

_MARKS = re.compile(r"^\[[ xX]\] |\[\^[^\]\s]{1,40}\]:?")  # task boxes and footnotes
_TOML_FRONT_MATTER = re.compile(r"(?ms)\A\+\+\+[ \r]*$.*?^\+\+\+[ \r]*$")
_MANY_LINES = 8


def read(source: Source) -> Iterator[Message]:
    return messages_in(_lines(source.whole_text()))


def _lines(markdown: str) -> Iterator[str]:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(front_matter_plugin)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False)
    quoted, before = 0, ""
    for token in parser.parse(_TOML_FRONT_MATTER.sub("", markdown.lstrip())):
        quoted += token.nesting if token.tag == "blockquote" else 0
        if before == "paragraph_open" and not quoted:
            for line in _paragraph(token):
                yield from (without_links(_MARKS.sub("", line)), "")
        before = token.type


def _paragraph(inline: Token) -> list[str]:
    # A long run of lines that were not wrapped is a list of messages, whatever Markdown says.
    written = inline.content.split("\n")
    one_a_line = len(written) >= _MANY_LINES and not wrap_width(written)
    breaks = {"softbreak": "\n" if one_a_line else " ", "hardbreak": "\n"}
    pieces = (
        t.content if t.type == "text" else breaks.get(t.type, "") for t in inline.children or ()
    )
    return "".join(pieces).split("\n")
