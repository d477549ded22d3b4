"""Markdown's inline content as pieces, and translations written so that they parse the same way."""

import html
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from assistant.archives import MAX_DEPTH, check_depth
from assistant.documents.formats.markdown import parser
from assistant.documents.prose.phrase import UnfitError
from assistant.documents.prose.pieces import Kind, Part, Piece, literal, paired, pick_out, spelled
from assistant.documents.prose.verbatim import PROSE
from assistant.documents.skeleton import Prose, Rendering, Skeleton, escaping
from assistant.documents.tagged.hypertext import Hypertext
from assistant.documents.tagged.tokens import tokens

_SIGN = re.compile(r"[\\`*_\[\]<&~$|#]")
_TO_ESCAPE = re.compile(rf"{_SIGN.pattern}|!\Z|\A\(")
_BLOCK_START = re.compile(r"\A(?:[-+=>:!?]|\d{1,9}(?=[.)]))")
_ESCAPES = re.compile(r"(\\[!-/:-@\[-`{-~]|&#?\w{1,32};)")
_LINE_ENDS = re.compile(r"(?<! )(?:(?P<BREAK> {2,}+\n *+)|(?P<WRAP> ?\n *+))")
# Common extensions that the parser reads as text.
_EXTENSIONS = re.compile(
    r"(?P<WALL>\{[#.:][^{}\n]{0,200}\}|^\[TOC\]"
    r"|(?<!\S)\^[A-Za-z0-9-]{1,80}$|^[\w-]{1,40}::(?= )"  # a block's id, a field's name
    r"|\n(?=(?:.{1,40}\n){0,3}:[ \t])(?::[ \t]++)?)"  # several terms above one definition
    r"|\[\[[^\[\]\n]{1,200}\]\]|(?<!\w):[a-z][a-z0-9_+-]{1,40}:(?!\w)|(?<=\])\[[\w .-]{1,80}\]",
    re.MULTILINE,
)
_TITLE = re.compile(r"""\s(["'])((?:[^"'\\]|\\.|(?!\1)["']){1,999})\1\s*\)\Z""")
_TOO_MANY_BRACKETS = re.compile(rf"(?:\[[^\[\]]*+){{{MAX_DEPTH + 1}}}")
_FRAGMENT = re.compile(r"\]\(#([^\s)]+)")
_EMPHASIS = ("em", "strong", "s")
_KINDS = {"hardbreak": Kind.BREAK, "footnote_ref": Kind.CODE}


@dataclass
class Inlines:
    """Reads the inline content of one document. `anchor` follows a heading to its new name."""

    skeleton: Skeleton
    env: dict[str, Any]
    anchor: Callable[[str], Part]

    def add(self, content: str, place: str, *, starts_line: bool) -> Prose:
        if _TOO_MANY_BRACKETS.search(content):
            check_depth(MAX_DEPTH + 1, self.skeleton.name)
        spans = parser.spans(content, self.env) if _SIGN.search(content) else []
        pieces = list(self._pieces(content, spans, place))
        for pattern in (_EXTENSIONS, _LINE_ENDS, PROSE):
            pieces = pick_out(pieces, pattern)
        signs = frozenset(_SIGN.findall("".join(p.text for p in pieces if p.raw == p.text)))
        writer = _Writer(self.env, _shape(spans), signs, starts_line)
        return self.skeleton.prose(paired(pieces, Kind.CODE), place, writer)

    def _pieces(self, content: str, spans: list[parser.Span], place: str) -> Iterator[Piece]:
        hypertext = Hypertext(self.skeleton, lambda _: place)
        closed = {name.lower() for name in re.findall(r"</(\w+)", content)}
        done = opened = 0
        for start, end, kind in [*spans, (len(content), len(content), "")]:
            raw = content[start:end]
            if kind == "image_close":
                description = self._label(content[done:start], place)
                tail = self._tail(raw, content[done:start], place)
                yield Piece(Kind.WORD, ("![", description, tail))
            elif text := content[done:start]:
                yield literal(text) if hypertext.is_translating else Piece(Kind.WORD, text, text)
            if kind == "link_open":
                opened = end
                yield Piece(Kind.OPEN, raw, "a")
            elif kind == "link_close":
                yield Piece(Kind.CLOSE, self._tail(raw, content[opened:start], place), "a")
            elif kind == "html_inline":
                tag = next(tokens(raw))
                is_unclosed = tag.name.lower() not in (*closed, "img", "br", "input")
                yield from [Piece(Kind.CODE, raw)] if is_unclosed else hypertext.pieces(tag)
            elif raw and not kind.startswith("image"):
                yield _markup(kind, raw)
            done = end

    def _tail(self, raw: str, label: str, place: str) -> Part:
        """What follows the text of a link."""
        if raw in ("]", "][]"):  # the text was the reference's name too
            return f"][{label}]"
        parts: list[Part] = []
        done = 0
        if fragment := _FRAGMENT.match(raw):
            parts += ["](#", self.anchor(fragment[1])]
            done = fragment.end()
        if title := _TITLE.search(raw, done):
            parts += [raw[done : title.start(2)], self._label(title[2], place, title[1])]
            done = title.end(2)
        return [*parts, raw[done:]]

    def _label(self, raw: str, place: str, quote: str = "") -> Part:
        """An image's description or a link's title."""
        special = re.compile(rf"[\\&{quote}]") if quote else _SIGN
        pieces = pick_out(spelled(raw, _ESCAPES, _unescape), _LINE_ENDS)
        write = escaping(lambda text: special.sub(r"\\\g<0>", text))
        return self.skeleton.prose(pick_out(pieces, PROSE), place, write)


def _markup(kind: str, raw: str) -> Piece:
    name, _, side = kind.rpartition("_")
    if name in _EMPHASIS:
        return Piece(Kind.OPEN if side == "open" else Kind.CLOSE, raw, f"*{name}")
    if kind == "text_special":
        return Piece(Kind.TEXT, raw, _unescape(raw))
    return Piece(_KINDS.get(kind, Kind.WORD), raw, raw.strip("`"))


def _unescape(raw: str) -> str:
    if raw.startswith("&"):
        return html.unescape(raw)
    return raw if raw[1:].isalnum() else raw[1:]


def _shape(spans: list[parser.Span]) -> Counter[str]:
    """How much markup there is of each kind. Emphasis may be written as HTML."""
    kinds = (span.type for span in spans if span.type != "text_special")
    return Counter("html_inline" if k.rpartition("_")[0] in _EMPHASIS else k for k in kinds)


@dataclass(slots=True)
class _Writer:
    env: dict[str, Any]
    shape: Counter[str]
    signs: frozenset[str]  # that the source has as text, unescaped
    starts_line: bool

    def __call__(self, pieces: list[Piece], out: Rendering) -> str:
        new = "".join(piece.text for piece in pieces if piece.kind is Kind.NEW)
        if not new:
            return out.join(pieces)
        pieces = _with_tight_emphasis(pieces)
        for attempt in self._attempts(pieces, new):
            if self._parses_alike(written := out.join(attempt)):
                return written
        raise UnfitError("The translation cannot be written without changing the Markdown.")

    def _attempts(self, pieces: list[Piece], new: str) -> Iterator[list[Piece]]:
        """Ways to write it, the most readable first."""
        if self.signs.issuperset(_SIGN.findall(new)) and any(map(str.isalnum, new)):
            yield pieces
        yield _escaped(pieces, self.starts_line)
        unwrapped = [literal(" ") if piece.kind is Kind.WRAP else piece for piece in pieces]
        escaped = _escaped(unwrapped, self.starts_line)
        yield [
            p._replace(raw=str(p.raw).replace("_", "*")) if _is_emphasis(p) else p for p in escaped
        ]
        yield [_as_html(piece) if _is_emphasis(piece) else piece for piece in escaped]

    def _parses_alike(self, written: str) -> bool:
        has_signs = self.shape or _SIGN.search(written)
        if has_signs and _shape(parser.spans(written, self.env)) != self.shape:
            return False
        if not self.starts_line:
            return not written.endswith(" #")
        if all(line[:1].isalpha() for line in written.split("\n")):
            return True
        if written.startswith((": ", "~ ")):  # it would define the paragraph above
            return False
        found = parser.blocks(written, {})
        return (
            [token.type for token in found[:1]] == ["paragraph_open"]
            and len(found) == 3
            and found[1].content == written.strip()
        )


def _is_emphasis(piece: Piece) -> bool:
    return piece.kind in (Kind.OPEN, Kind.CLOSE) and piece.text.startswith("*")


def _as_html(piece: Piece) -> Piece:
    return piece._replace(raw=f"<{'/' * (piece.kind is Kind.CLOSE)}{piece.text[1:]}>")


def _escaped(pieces: list[Piece], starts_line: bool) -> list[Piece]:
    def escape_start(start: re.Match[str]) -> str:
        return f"{start[0]}\\" if start[0].isdigit() else f"\\{start[0]}"

    escaped = []
    for piece in pieces:
        if piece.kind is Kind.NEW:
            text = _TO_ESCAPE.sub(r"\\\g<0>", piece.text)
            piece = piece._replace(
                text=_BLOCK_START.sub(escape_start, text) if starts_line else text
            )
        escaped.append(piece)
        starts_line = piece.kind in (Kind.WRAP, Kind.BREAK) or (starts_line and piece.is_blank)
    return escaped


def _with_tight_emphasis(pieces: list[Piece]) -> list[Piece]:
    """Markdown has no emphasis that starts or ends with a space, so such spaces move outside."""
    split: list[Piece] = []
    for piece in pieces:
        if piece.kind is Kind.NEW:
            parts = piece.text.partition(piece.text.strip() or " ")
            split += [Piece(Kind.NEW, "", part) for part in parts if part]
        else:
            split.append(piece)
    tight: list[Piece] = []
    for piece in split:
        at = len(tight)
        if piece.is_blank:
            while at and tight[at - 1].kind is Kind.OPEN and _is_emphasis(tight[at - 1]):
                at -= 1
        elif piece.kind is Kind.CLOSE and _is_emphasis(piece):
            while at and tight[at - 1].is_blank:
                at -= 1
        if at or not piece.is_blank:
            tight.insert(at, piece)
    return tight
