"""The formats of Word's runs as pairs around words, and new runs for a translation."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from assistant.documents import locales
from assistant.documents.prose.pieces import Kind, Piece, paired
from assistant.documents.skeleton import Rendering
from assistant.documents.tagged.tokens import escape
from styleprofile.languages import base

_AFTER_LANGUAGE = re.compile(r"<(?:\w+:)?(?:eastAsianLayout|specVanish|oMath|rPrChange)\b|<w14:|\Z")

Formatted = tuple[Piece, str]  # with the content of its run's properties


def with_format_pairs(items: list[Formatted]) -> tuple[str, list[Piece]]:
    """The paragraph's usual format, and its pieces with a pair around text in any other.

    The `text` of each OPEN and CLOSE becomes the format of what is inside.
    """
    pieces = paired([piece for piece, _ in items], Kind.WALL)
    owners, stack = [], [-1]
    amounts: dict[int, Counter[str]] = {-1: Counter()}
    for index, (piece, (_, style)) in enumerate(zip(pieces, items, strict=True)):
        if piece.kind is Kind.OPEN:
            stack.append(index)
            amounts[index] = Counter()
        elif piece.kind is Kind.TEXT:
            amounts[stack[-1]][style] += len(piece.text)
        owners.append(stack.pop() if piece.kind is Kind.CLOSE else stack[-1])
    # Plain text is the usual format wherever there is some, so that the pairs mark the emphasis.
    usual = {
        owner: min(c, key=lambda s: (bool(s), -c[s]), default="") for owner, c in amounts.items()
    }
    result: list[Piece] = []
    current: str | None = None  # the format of the pair that is open
    waiting: list[Piece] = []  # markup that may yet turn out to be inside it
    for piece, (_, style), owner in zip(pieces, items, owners, strict=True):
        if piece.kind in (Kind.CODE, Kind.ANCHOR):
            waiting.append(piece)
            continue
        wanted = style if piece.kind is Kind.TEXT and style != usual[owner] else None
        result += [Piece(Kind.CLOSE, "", current)] if current not in (None, wanted) else []
        result += waiting
        result += [Piece(Kind.OPEN, "", wanted)] if wanted not in (None, current) else []
        is_pair = piece.kind in (Kind.OPEN, Kind.CLOSE)
        result.append(piece._replace(text=usual[owner]) if is_pair else piece)
        current, waiting = wanted, []
    result += [Piece(Kind.CLOSE, "", current)] if current is not None else []
    return usual[-1], result + waiting


@dataclass(slots=True)
class RunWriter:
    prefix: str
    usual: str
    to: str

    def __call__(self, pieces: list[Piece], out: Rendering) -> str:
        styles = [self.usual]
        parts: list[tuple[str | None, str]] = []  # text with its format, or XML with None
        for piece in pieces:
            if piece.kind is Kind.OPEN:
                styles.append(piece.text)
            elif piece.kind is Kind.CLOSE:
                styles.pop()
            if written := out.join([piece], escape):
                parts.append((None if "<" in written else styles[-1], written))
        is_translated = any(piece.kind is Kind.NEW for piece in pieces)
        runs = []
        for style, group in groupby(parts, key=lambda part: part[0]):
            written = "".join(text for _, text in group)
            runs.append(written if style is None else self._run(written, style, is_translated))
        return "".join(runs)

    def _run(self, text: str, style: str, is_translated: bool) -> str:
        w = self.prefix
        if is_translated and w:
            language = f"<{w}lang {w}{_proofing(self.to)}/>"
            style = _AFTER_LANGUAGE.sub(lambda later: language + later[0], style, count=1)
        properties = f"<{w}rPr>{style}</{w}rPr>" if style else ""
        return f'<{w}r>{properties}<{w}t xml:space="preserve">{text}</{w}t></{w}r>'


def _proofing(tag: str) -> str:
    """The attribute that tells Word's spelling checker the language, which needs a region."""
    is_east_asian = base(tag) in ("ja", "ko", "zh")
    name = "bidi" if locales.direction(tag) == "rtl" else "eastAsia" if is_east_asian else "val"
    return f'{name}="{locales.with_region(tag)}"'
