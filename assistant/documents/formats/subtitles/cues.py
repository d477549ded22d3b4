"""The cues of SRT and WebVTT, and their lines cut into words and what stands around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from assistant.documents.prose.pieces import Kind, Piece, literal, partners, pick_out, text_of
from assistant.documents.source import Source
from assistant.documents.tagged.tokens import text_pieces
from assistant.errors import InputError

_TIME = r"-?\d{1,9}(?::\d{1,2}){1,2}(?:[,.:]\d{1,9})?"
_TIMING = re.compile(rf"[ \t]*+({_TIME})[ \t]*+-{{1,2}}>[ \t]*+({_TIME})")
_METADATA = re.compile(r'\s*+\{\s*+(?:"|\Z)')  # JSON, for a script
_LINE = re.compile(r"([^\r\n]*+)(?:\r\n?|\n|\Z)")
_TAGS = re.compile(
    r"(?P<ANCHOR><\d[\d:.]{1,20}>)|(?P<CODE>\{\\[^{}]{0,200}\}|\{[yY]:\w+\}|<rt>[^<]{0,99}(?:</rt>)?)"
    r"|(?P<BREAK><(?i:br) ?/?>|\\N)|(?P<WORD>\\h)"
    r"|<(?P<OPEN>[A-Za-z]{1,9})(?:[ .][^<>]{0,200})?>|</(?P<CLOSE>[A-Za-z]{1,9})>"
)
# A speaker's dash or a song's notes, at the edge of a line or beside a tag.
_MARKS = re.compile(
    r"-->|(?P<CODE>(?<![^\ufffc]) ?(?:[-–—]|>>|[♪♫]{1,9}|#(?!\w)) ?"
    r"| ?(?:[♪♫]{1,9}|(?<= )#)(?=[\s\ufffc]{0,20}\Z))"
)


@dataclass(slots=True, eq=False)
class Line:
    cue: "Cue"
    before: list[Piece]  # tags, a dash or a note
    words: list[Piece]
    after: list[Piece]
    end: str


@dataclass(slots=True, eq=False)
class Cue:
    number: int  # counted from 1, whatever the file says
    begins: float  # in seconds
    ends: float
    start: int  # of its text
    end: int
    lines: list[Line]


def read_cues(source: Source, is_vtt: bool) -> Iterator[Cue]:
    lines = list(_LINE.finditer(source.text))
    timings = [(at, time) for at, line in enumerate(lines) if (time := _TIMING.match(line[1]))]
    if is_vtt:  # which allows "->" in a note
        timings = [(at, time) for at, time in timings if "-->" in time[0]]
    for above, line in pairwise(lines):
        if "-->" in line[1] and above[1].strip().isdecimal() and not _TIMING.match(line[1]):
            raise InputError(
                f"The times at {source.place(line.start())} of {source.name} cannot be read. "
                "Mend them and try again."
            )
    stops = [at for at, _ in timings[1:]] + [len(lines)]
    for number, ((at, time), stop) in enumerate(zip(timings, stops, strict=False), 1):
        body = lines[at + 1 : stop]
        if is_vtt:  # a blank line ends the cue; a note or the next cue's id follows
            body = body[: next((i for i, line in enumerate(body) if not line[1]), len(body))]
        elif stop < len(lines) and body and body[-1][1].strip(" \t\ufeff").isdecimal():
            body.pop()
        body = [line for line in body if line[1].strip()]
        if body and not _METADATA.match(body[0][1]):
            cue = Cue(
                number, _seconds(time[1]), _seconds(time[2]), body[0].start(), body[-1].end(1), []
            )
            ends = [source.text[a.end(1) : b.start()] for a, b in pairwise(body)] + [""]
            cue.lines = _lines(cue, [line[1] for line in body], ends, is_vtt)
            yield cue


def _seconds(time: str) -> float:
    *larger, seconds = time.replace(",", ".").split(":")[:3]
    return float(seconds) + sum(int(part) * 60**at for at, part in enumerate(larger[::-1], 1))


def _lines(cue: Cue, texts: list[str], ends: list[str], is_vtt: bool) -> list[Line]:
    rows = [_pieces(text, is_vtt) for text in texts]
    pieces = [piece for row in rows for piece in row]
    others = partners(pieces)
    spans, offset = [], 0
    for row in rows:
        spoken = [offset + at for at, piece in enumerate(row) if text_of([piece]).strip()]
        first, last = (spoken[0], spoken[-1] + 1) if spoken else (offset, offset)
        spans.append((offset, first, last, offset + len(row)))
        offset += len(row)
    # A tag at the edge of a line belongs to the words if its partner stands among words.
    among_words = {at for _, first, last, _ in spans for at in range(first, last)}
    lines = []
    for (start, first, last, stop), end in zip(spans, ends, strict=True):
        tied = [at for at in range(start, stop) if others.get(at) in among_words]
        first, last = min([first, *tied]), max([last, *(at + 1 for at in tied)])
        lines.append(Line(cue, pieces[start:first], pieces[first:last], pieces[last:stop], end))
    return lines


def _pieces(text: str, is_vtt: bool) -> list[Piece]:
    words = text.strip()
    indent, _, trailing = text.partition(words)
    pieces: list[Piece] = []
    for piece in pick_out([literal(words)], _TAGS):
        pieces += text_pieces(piece.text) if is_vtt and piece.kind is Kind.TEXT else [piece]
    return [Piece(Kind.CODE, indent), *pick_out(pieces, _MARKS), Piece(Kind.CODE, trailing)]
