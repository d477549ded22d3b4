"""Markdown's inline content as pieces."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from assistant.documents.formats.markdown import mdx
from assistant.documents.formats.markdown.parser import Parser, Span
from assistant.documents.formats.markdown.writer import EMPHASIS, Writer, shape_of, signs_of
from assistant.documents.prose.pieces import Kind, Part, Piece, literal, paired, pick_out, spelled
from assistant.documents.prose.verbatim import PROSE
from assistant.documents.skeleton import Prose, Skeleton, escaping
from assistant.documents.tagged.hypertext import Hypertext
from assistant.documents.tagged.tokens import tokens
from assistant.files.archives import MAX_DEPTH, check_depth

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
_TITLE = re.compile(r"""\s(["'])((?:[^"'\\]|\\.|(?!\1)["']){1,999})\1\s*\)\Z""", re.ASCII)
_TOO_MANY_BRACKETS = re.compile(rf"(?:\[[^\[\]]*+){{{MAX_DEPTH + 1}}}")
_FRAGMENT = re.compile(r"\]\(#([^\s)]+)")
_KINDS = {"hardbreak": Kind.BREAK, "footnote_ref": Kind.CODE}


@dataclass
class Inlines:
    """Reads the inline content of one document. `anchor` follows a heading to its new name."""

    skeleton: Skeleton
    parser: Parser
    anchor: Callable[[str], Part]

    def add(
        self, content: str, place: str, *, starts_line: bool = False, in_image: bool = False
    ) -> Prose:
        if _TOO_MANY_BRACKETS.search(content):
            check_depth(MAX_DEPTH + 1, self.skeleton.name)
        signs = signs_of(self.parser)
        spans = self.parser.spans(content) if signs.search(content) else []
        pieces = list(self._pieces(content, spans, place, in_image))
        for pattern in (_EXTENSIONS, _LINE_ENDS, PROSE):
            pieces = pick_out(pieces, pattern)
        text = "" if in_image else "".join(p.text for p in pieces if p.raw == p.text)
        writer = Writer(self.parser, shape_of(spans), frozenset(signs.findall(text)), starts_line)
        return self.skeleton.prose(paired(pieces, Kind.CODE), place, writer)

    def _pieces(
        self, content: str, spans: list[Span], place: str, in_image: bool
    ) -> Iterator[Piece]:
        hypertext = Hypertext(self.skeleton, lambda _: place)
        closed = {name.lower() for name in re.findall(r"</(\w+)", content)}
        done = opened = 0
        for start, end, kind in [*spans, (len(content), len(content), "")]:
            raw = content[start:end]
            if kind == "image_close":
                label = content[done:start]
                words = label if in_image else self.add(label, place, in_image=True)
                yield Piece(Kind.WORD, ("![", words, self._tail(raw, label, place)))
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
            elif kind == "jsx":
                yield mdx.piece(raw, hypertext)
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
            parts += [raw[done : title.start(2)], self._title(title[2], place, title[1])]
            done = title.end(2)
        return [*parts, raw[done:]]

    def _title(self, raw: str, place: str, quote: str) -> Part:
        special = re.compile(rf"[\\&{quote}]")
        pieces = pick_out(spelled(raw, _ESCAPES, _unescape), _LINE_ENDS)
        write = escaping(lambda text: special.sub(r"\\\g<0>", text))
        return self.skeleton.prose(pick_out(pieces, PROSE), place, write)


def _markup(kind: str, raw: str) -> Piece:
    name, _, side = kind.rpartition("_")
    if name in EMPHASIS:
        return Piece(Kind.OPEN if side == "open" else Kind.CLOSE, raw, f"*{name}")
    if kind == "text_special":
        return Piece(Kind.TEXT, raw, _unescape(raw))
    return Piece(_KINDS.get(kind, Kind.WORD), raw, raw.strip("`"))


def _unescape(raw: str) -> str:
    if raw.startswith("&"):
        return html.unescape(raw)
    return raw[1:] if _ESCAPES.fullmatch(raw) else raw
