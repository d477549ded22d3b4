"""The YAML or TOML at the top of a Markdown file, in which only a few values are prose."""

import json
import re
from collections.abc import Iterator

from assistant.documents.pieces import Part, literal, pick_out
from assistant.documents.skeleton import Rendering, Skeleton, escaping
from assistant.documents.source import Edit, Source
from assistant.documents.verbatim import PROSE

_LONE_RETURN = re.compile(r"\r(?!\n)")
_OPENING = re.compile(r"(---|\+\+\+)[ \t]*\r?\n(?:#.*\n|\r?\n)*+[\w\"'-]+[^:=\n]{0,40}[:=]")
_VALUE = re.compile(
    r"""^(?:title|subtitle|description|summary|excerpt)[ ]*[:=][ ]*
    (?:"(?P<double>(?:[^"\\\r\n]|\\["\\])*+)" | '(?P<single>(?:[^'\r\n]|'')*+)'
      | (?P<plain>[^\W_](?:[^\s]|[ ]+(?=[^\s\#]))*+)(?![ \r]*\n[ \t]))""",
    re.MULTILINE | re.VERBOSE,
)
_ESCAPES = {"double": re.compile(r"\\(.)"), "single": re.compile("'(')")}
_NEEDS_QUOTES = re.compile(r"(?i)\A[\W\d_]|: | #|:\Z|\A(?:y|n|yes|no|on|off|true|false|null)\Z")


def length(text: str) -> int:
    """Where the front matter ends; 0 if there is none."""
    text = _LONE_RETURN.sub("\n", text)
    opening = _OPENING.match(text)
    if not opening:
        return 0
    closing = re.compile(rf"^(?:{re.escape(opening[1])}|\.\.\.)[ \t]*(?:\r?\n|\Z)", re.MULTILINE)
    found = closing.search(text, 3)
    return found.end() if found else 0


def edits(skeleton: Skeleton, source: Source, end: int) -> Iterator[Edit]:
    for match in _VALUE.finditer(_LONE_RETURN.sub("\n", source.text[:end])):
        style = match.lastgroup or "plain"
        value = match[style] if style == "plain" else _ESCAPES[style].sub(r"\1", match[style])
        pieces = pick_out([literal(value)], PROSE)
        prose = skeleton.prose(pieces, source.place(match.start()), escaping(str))
        start = match.start(style) - (style != "plain")
        yield start, match.end(), _scalar(prose, source.text[start : match.end()])


def _scalar(prose: Part, raw: str) -> Part:
    def write(out: Rendering) -> str:
        text = out.if_changed(prose)
        if text is None:
            return raw
        if raw[0] == "'" and "'" not in text:
            return f"'{text}'"
        is_plain = raw[0] not in "\"'" and not _NEEDS_QUOTES.search(text)
        return text if is_plain else json.dumps(text, ensure_ascii=False)

    return write
