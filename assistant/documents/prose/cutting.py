"""Cutting a translation into lines or cues in the proportions of its source."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from assistant.documents.prose.pieces import Kind, Piece, text_of

_SPACE = r"(?<![«„(\s]) ++(?![?!:;»%])"
_UNSPACED = r"\u3041-\u30ff\u4e00-\u9fff"
_SPACES = re.compile(_SPACE)
_SPACES_OR_CHARACTERS = re.compile(
    rf"{_SPACE}|(?<=[{_UNSPACED}、。，！？])(?=[{_UNSPACED}])(?![ーっゃゅょッャュョ])"
)
_PAUSES = tuple(",;:.!?…、。，！？")
_PULL_OF_A_PAUSE = 0.4  # as a share of a line's length
_GAPS_TRIED = 12


class _Gap(NamedTuple):
    position: int  # in what a reader sees
    piece: int
    start: int
    end: int
    after_pause: bool


def cut_like(
    pieces: Sequence[Piece], lines: Sequence[str], *, inside_unspaced: bool = False
) -> list[list[Piece]] | None:
    """`pieces` in as many parts as `lines`, cut at spaces; None if there are too few of them."""
    if len(lines) == 1:
        return [list(pieces)]
    gaps = _gaps(pieces, _SPACES_OR_CHARACTERS if inside_unspaced else _SPACES)
    if len(gaps) < len(lines) - 1:
        return None
    parts: list[list[Piece]] = [[]]
    chosen = _choose(gaps, lines, len(text_of(pieces)))[::-1]
    for index, piece in enumerate(pieces):
        done = 0
        while chosen and chosen[-1].piece == index:
            gap = chosen.pop()
            parts[-1].append(piece._replace(text=piece.text[done : gap.start]))
            parts.append([])
            done = gap.end
        parts[-1].append(piece._replace(text=piece.text[done:]) if done else piece)
    return parts


def _gaps(pieces: Sequence[Piece], pattern: re.Pattern[str]) -> list[_Gap]:
    gaps, position, before = [], 0, ""
    for index, piece in enumerate(pieces):
        text = text_of([piece])
        if piece.kind is Kind.NEW:
            for match in pattern.finditer(text):
                last = text[match.start() - 1] if match.start() else before
                gaps.append(_Gap(position + match.start(), index, *match.span(), last in _PAUSES))
        position += len(text)
        before = text[-1:] or before
    return [gap for gap in gaps if gap.position and gap.position + gap.end - gap.start < position]


def _choose(gaps: list[_Gap], lines: Sequence[str], length: int) -> list[_Gap]:
    ends = list(accumulate(len(line) + 1 for line in lines))
    scale = (length + 1) / ends[-1]
    chosen, first = [], 0
    for number, (line, end) in enumerate(zip(lines[:-1], ends, strict=False)):
        ideal = end * scale - 1
        pull = _PULL_OF_A_PAUSE * length / len(lines) if line.endswith(_PAUSES) else 0
        last = len(gaps) - (len(lines) - 1 - number)  # leaves a gap for each later line
        near = bisect_left(gaps, ideal, first, last, key=lambda gap: gap.position)
        _, best = min(
            (abs(gaps[index].position - ideal) - pull * gaps[index].after_pause, index)
            for index in range(max(first, near - _GAPS_TRIED), min(last, near + _GAPS_TRIED) + 1)
        )
        chosen.append(gaps[best])
        first = best + 1
    return chosen
