"""Plain text: a unit is a line, or the lines of a hard-wrapped paragraph."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from assistant.documents.base import Options
from assistant.documents.prose.pieces import (
    Kind,
    Part,
    Piece,
    has_letter,
    literal,
    pick_out,
)
from assistant.documents.prose.verbatim import PROSE
from assistant.documents.skeleton import Rendering, Skeleton, escaping
from assistant.documents.source import Source, split_lines
from assistant.segments import wrapping

_MARGIN = re.compile(
    r"(?P<indent>[\s>]*+)"
    r"(?P<bullet>(?:(?:[-*+•◦▪‣·–—]|#{1,6}|\(?(?:\d{1,3}(?:\.\d{1,3})*[.)]|[a-z]\)|[ivx]{2,4}[.)])"
    r"|\[[ xX]\])\s++)*+)"
)
_COLUMN_GAP = re.compile(r"(?<![ \t])(?P<WALL> *+\t[ \t]*+| {4,}+)")
_FIELD = re.compile(r"[A-Z][\w-]{1,20}: ")
_AS_IS = escaping(str)


class _Line(NamedTuple):
    number: int
    indent: str
    bullet: str
    words: str
    end: str  # with the spaces before it

    @property
    def raw(self) -> str:
        return self.indent + self.bullet + self.words + self.end


def read(content: bytes, name: str, options: Options) -> Skeleton:
    source = Source(content, name, options.encoding)
    skeleton = Skeleton(name, options)
    parts: list[Part] = []
    for _, group in groupby(_lines(source.text), key=lambda line: bool(line.words)):
        block = list(group)
        part = [_add(skeleton, paragraph) for paragraph in _paragraphs(block)]
        parts.append(_below_source(block, part, source.newline) if options.bilingual else part)
    skeleton.assemble = source.saving(parts)
    return skeleton


def _lines(text: str) -> Iterator[_Line]:
    for number, (line, end) in enumerate(split_lines(text), 1):
        margin = _MARGIN.match(line)
        assert margin
        words = line[margin.end() :].rstrip()
        after = line[margin.end() + len(words) :]
        yield _Line(number, margin["indent"], margin["bullet"], words, after + end)


def _paragraphs(block: list[_Line]) -> Iterator[list[_Line]]:
    start = 0
    for index, (above, line) in enumerate(pairwise(block), 1):
        if not _may_continue(above, line):
            yield from _unwrap(block[start:index])
            start = index
    yield from _unwrap(block[start:])


def _may_continue(above: _Line, line: _Line) -> bool:
    return (
        not line.bullet
        and above.indent.count(">") == line.indent.count(">")
        and all(has_letter(each.words) or each.words[:1].isdigit() for each in (above, line))
        and not any(_COLUMN_GAP.search(each.words) for each in (above, line))
        and not (_FIELD.match(above.words) and _FIELD.match(line.words))
    )


def _unwrap(lines: list[_Line]) -> Iterator[list[_Line]]:
    hangs = bool(lines[0].bullet) and len(lines[-1].indent) > len(lines[0].indent)
    # The line ends are put back afterwards, so in plain prose even a short line may run on.
    shortest = 0 if hangs or wrapping.ends_sentence(lines[-1].words) else wrapping.LONG_LINE
    block = [line.bullet + line.words for line in lines]
    return (lines[span] for span in wrapping.paragraphs(block, shortest))


def _add(skeleton: Skeleton, lines: list[_Line]) -> Part:
    first = lines[0]
    if not first.words:
        return first.raw
    pieces = [literal(first.words)]
    for above, line in pairwise(lines):
        pieces += [Piece(Kind.WRAP, above.end + line.indent, " "), literal(line.words)]
    pieces = pick_out(pick_out(pieces, _COLUMN_GAP), PROSE)
    prose = skeleton.prose(pieces, f"line {first.number}", _AS_IS)
    return first.indent + first.bullet, prose, lines[-1].end


def _below_source(block: list[_Line], part: Part, newline: str) -> Part:
    original = "".join(line.raw for line in block)
    gap = newline if original.endswith(("\r", "\n")) else newline * 2

    def write(out: Rendering) -> str:
        translation = out.if_changed(part)
        return original + gap + translation if translation else original

    return write
