"""Pieces: a stretch of a document cut into text and markup, the same way for every format."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from assistant.files.archives import MAX_DEPTH

if TYPE_CHECKING:
    from assistant.documents.skeleton import Rendering

# Output: as it stands in the file, or worked out from the translations.
Part: TypeAlias = "str | Sequence[Part] | Callable[[Rendering], str]"

_LETTER = re.compile(r"[^\W\d_]")
_OBJECT = "\ufffc"


class Kind(Enum):
    TEXT = auto()  # the source's; `raw` is `text` itself, or one entity or escape that spells it
    NEW = auto()  # a translation's, yet to be escaped
    WRAP = auto()  # a line end that reads as a space, and may move
    WORD = auto()  # stays as it is, but is a word of the sentence: code, a placeholder
    CODE = auto()  # stays as it is, and is not read: an image, a note's mark
    ANCHOR = auto()  # code that must keep its order: a bookmark, a time
    BREAK = auto()  # a line end or tab that is meant
    WALL = auto()  # no sentence crosses it
    OPEN = auto()  # pairs with the CLOSE that has the same `text`
    CLOSE = auto()


class Piece(NamedTuple):
    kind: Kind
    raw: Part
    text: str = ""

    @property
    def is_text(self) -> bool:
        return self.kind is Kind.TEXT or self.kind is Kind.WRAP or self.kind is Kind.NEW

    @property
    def is_blank(self) -> bool:
        return self.is_text and not self.text.strip()


def literal(text: str) -> Piece:
    return Piece(Kind.TEXT, text, text)


def spelled(raw: str, escapes: re.Pattern[str], unescape: Callable[[str], str]) -> list[Piece]:
    """Text in which each match of `escapes`, a pattern of one group, spells something else."""
    return [
        Piece(Kind.TEXT, part, unescape(part)) if index % 2 else literal(part)
        for index, part in enumerate(escapes.split(raw))
        if part
    ]


def text_of(pieces: Iterable[Piece]) -> str:
    """What a reader sees."""
    return "".join(piece.text for piece in pieces if piece.is_text or piece.kind is Kind.WORD)


def has_letter(text: str) -> bool:
    return _LETTER.search(text) is not None


class Strand:
    """Pieces as one string that can be searched and cut. Markup counts as one character."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        texts = [piece.text or _OBJECT if piece.is_text else _OBJECT for piece in pieces]
        self._pieces = pieces
        self._starts = [0, *accumulate(map(len, texts))]
        self.text = "".join(texts)

    def cut(self, start: int, end: int) -> list[Piece]:
        found = []
        index = bisect_right(self._starts, start) - 1
        while start < end and index < len(self._pieces) and self._starts[index] < end:
            piece, offset = self._pieces[index], self._starts[index]
            if piece.kind is Kind.TEXT and piece.raw == piece.text:
                found.append(literal(piece.text[max(start - offset, 0) : end - offset]))
            elif offset >= start:
                found.append(piece)
            index += 1
        return found


def pick_out(pieces: Sequence[Piece], pattern: re.Pattern[str]) -> list[Piece]:
    """`pieces`, with the text that `pattern` finds turned into markup.

    A match is a WORD, unless its last group is named after another kind. The group of an OPEN or
    CLOSE is its name.
    """
    strand = Strand(pieces)
    picked, done = [], 0
    for match in pattern.finditer(strand.text):
        covered = strand.cut(*match.span())
        if not all(piece.is_text for piece in covered):
            continue
        kind = Kind[match.lastgroup or "WORD"]
        text = " " if kind is Kind.WRAP else match[match.lastgroup or 0]
        raw = "".join(str(piece.raw) for piece in covered)
        picked += [*strand.cut(done, match.start()), Piece(kind, raw, text)]
        done = match.end()
    return picked + strand.cut(done, len(strand.text)) if done else list(pieces)


def partners(pieces: Sequence[Piece]) -> dict[int, int]:
    """For each OPEN and CLOSE of a well-nested pair, the index of the other."""
    found = {}
    opened: list[int] = []
    names: Counter[str] = Counter()
    for index, piece in enumerate(pieces):
        if piece.kind is Kind.OPEN:
            opened.append(index)
            names[piece.text] += 1
        elif piece.kind is Kind.CLOSE and names[piece.text]:
            while (name := pieces[start := opened.pop()].text) != piece.text:
                names[name] -= 1
            names[name] -= 1
            found[start], found[index] = index, start
    return found


def paired(pieces: Sequence[Piece], orphan: Kind) -> list[Piece]:
    """`pieces`, in which an OPEN or CLOSE that has no partner has become an `orphan`."""
    result = list(pieces)
    if not any(piece.kind is Kind.OPEN or piece.kind is Kind.CLOSE for piece in pieces):
        return result
    others = partners(pieces)
    depth = 0
    for index, piece in enumerate(pieces):
        if piece.kind is Kind.OPEN or piece.kind is Kind.CLOSE:
            depth += index in others and piece.kind is Kind.OPEN
            if index not in others or depth > MAX_DEPTH:
                result[index] = Piece(orphan, piece.raw)
            depth -= index in others and piece.kind is Kind.CLOSE
    return result
