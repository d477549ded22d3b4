"""The YAML or TOML at the top of a Markdown file, in which only a few values are prose."""

import json
import re
from collections.abc import Iterator

from assistant.documents.prose.pieces import Part, has_letter, literal, pick_out
from assistant.documents.prose.verbatim import PROSE
from assistant.documents.skeleton import Rendering, Skeleton, escaping
from assistant.documents.source import Edit, Source

_LONE_RETURN = re.compile(r"\r(?!\n)")
_OPENING = re.compile(r"(---|\+\+\+)[ \t]*\r?\n(?:#.*\n|\r?\n)*+[\w\"'-]+[^:=\n]{0,40}[:=]")
_FOLD = r"\r?\n[ ]++(?=[^\s\#])"
_VALUE = re.compile(
    rf"""^(?P<key>title|subtitle|description|summary|excerpt)[ ]*+[:=][ ]*+
    (?:"(?P<double>(?:[^"\\\r\n]|\\["\\]|{_FOLD})*+)"(?!")
      | '(?P<single>(?!'')(?:[^'\r\n]|''|{_FOLD})*+)'
      | (?:{_FOLD}(?!.*:\s))?(?P<plain>[^\s!-/:-@\[-`{{-~](?:\S|[ ]++(?=[^\s\#])|[ ]*+{_FOLD})*+)
            (?!(?:[ \r]*+\n)++[ \t]++[^\s\#])
      | [>|][-+\d]{{0,2}}[ ]*+(?:\#.*+)?(?P<block>(?:(?:[ \r]*+\n)++[ ]++\S[^\r\n]*+)++)
      | (?P<other>.*+(?:\n[ \t].*+)*+))""",
    re.MULTILINE | re.VERBOSE,
)
_FOLDS = re.compile(rf"(?<! ) *+{_FOLD}")
_BLOCK_LINE_ENDS = re.compile(
    r"(?<! )(?:(?P<WALL>(?: *+(?:\r\n?+|\n)){2,}+ *+| *+[\r\n]++ *+[-*] )"
    r"|(?P<WRAP> *+[\r\n]++ *+))"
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
        place = source.place(match.start())
        start = match.start(style) - (style in _ESCAPES)
        raw = source.text[start : match.end()]
        if style == "block":  # any text may stand in it as it is
            pieces = pick_out(pick_out([literal(raw)], _BLOCK_LINE_ENDS), PROSE)
            yield start, match.end(), skeleton.prose(pieces, place, escaping(str))
        elif style != "other":
            value = _FOLDS.sub(" ", match[style])
            value = _ESCAPES[style].sub(r"\1", value) if style in _ESCAPES else value
            prose = skeleton.prose(pick_out([literal(value)], PROSE), place, escaping(str))
            yield start, match.end(), _scalar(prose, raw)
        elif raw.startswith(('"""', "'''")) or has_letter(raw.partition("#")[0]):
            skeleton.warnings.append(
                f"The {match['key']} at {place} was not translated. "
                "Write it as one line in quotation marks, with no escapes."
            )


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
