"""Writing a translation as Markdown that parses the way its source does."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from assistant.documents.formats.markdown import mdx
from assistant.documents.formats.markdown.dialects import KEYWORDS
from assistant.documents.formats.markdown.parser import Parser, Span
from assistant.documents.prose.phrase import UnfitError
from assistant.documents.prose.pieces import Kind, Piece, literal
from assistant.documents.skeleton import Rendering

EMPHASIS = ("em", "strong", "s")

_SIGNS = re.compile(r"[\\`*_\[\]<&~$|#]")
_MDX_SIGNS = re.compile(rf"{_SIGNS.pattern}|[{{}}]")
_BLOCK_START = re.compile(r"\A(?:[-+=>:!?]|\d{1,9}(?=[.)]))")


def signs_of(parser: Parser) -> re.Pattern[str]:
    """The characters that may start inline markup."""
    return _MDX_SIGNS if parser.is_mdx else _SIGNS


def shape_of(spans: list[Span]) -> Counter[str]:
    """How much markup there is of each kind. Emphasis may be written as HTML."""
    kinds = (span.type for span in spans if span.type != "text_special")
    return Counter("html_inline" if k.rpartition("_")[0] in EMPHASIS else k for k in kinds)


@dataclass(slots=True)
class Writer:
    parser: Parser
    shape: Counter[str]
    plain_signs: frozenset[str]  # that the source has as text, unescaped
    starts_line: bool

    def __call__(self, pieces: list[Piece], out: Rendering) -> str:
        new = "".join(piece.text for piece in pieces if piece.kind is Kind.NEW)
        if not new:
            return out.join(pieces)
        pieces = _with_tight_emphasis(pieces)
        for attempt in self._attempts(pieces, new):
            with suppress(mdx.UnclosedError):
                if self._parses_alike(written := out.join(attempt)):
                    return written
        raise UnfitError("The translation cannot be written without changing the Markdown.")

    def _attempts(self, pieces: list[Piece], new: str) -> Iterator[list[Piece]]:
        """Ways to write it, the most readable first."""
        signs = signs_of(self.parser)
        texts = (piece.text for piece in pieces if piece.kind is Kind.NEW)
        opens_tag = self.parser.is_mdx and any(re.search("<(?! )", text) for text in texts)
        is_safe = any(map(str.isalnum, new)) and not opens_tag
        if is_safe and self.plain_signs.issuperset(signs.findall(new)):
            yield pieces
        yield _escaped(pieces, signs, self.starts_line)
        unwrapped = [literal(" ") if piece.kind is Kind.WRAP else piece for piece in pieces]
        escaped = _escaped(unwrapped, signs, self.starts_line)
        yield [
            p._replace(raw=str(p.raw).replace("_", "*")) if _is_emphasis(p) else p for p in escaped
        ]
        yield [_as_html(piece) if _is_emphasis(piece) else piece for piece in escaped]

    def _parses_alike(self, written: str) -> bool:
        has_signs = self.shape or signs_of(self.parser).search(written)
        if has_signs and shape_of(self.parser.spans(written)) != self.shape:
            return False
        if not self.starts_line:
            return not written.endswith(" #")
        is_plain = all(line[:1].isalpha() for line in written.split("\n"))
        if is_plain and not written.startswith(KEYWORDS):
            return True
        if written.startswith((": ", "~ ")):  # it would define the paragraph above
            return False
        return self.parser.is_one_paragraph(written)


def _is_emphasis(piece: Piece) -> bool:
    return piece.kind in (Kind.OPEN, Kind.CLOSE) and piece.text.startswith("*")


def _as_html(piece: Piece) -> Piece:
    return piece._replace(raw=f"<{'/' * (piece.kind is Kind.CLOSE)}{piece.text[1:]}>")


def _escaped(pieces: list[Piece], signs: re.Pattern[str], starts_line: bool) -> list[Piece]:
    def escape_start(start: re.Match[str]) -> str:
        return f"{start[0]}\\" if start[0].isdigit() else f"\\{start[0]}"

    escaped = []
    for piece in pieces:
        if piece.kind is Kind.NEW:
            text = re.sub(rf"{signs.pattern}|!\Z|\A\(", r"\\\g<0>", piece.text)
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
