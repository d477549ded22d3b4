"""Telling hard-wrapped paragraphs from one line a message, and joining them again."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

import regex

from assistant.samples.source import LONGEST_MESSAGE

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}、。，！？"
_FIRST_WORD = regex.compile(rf"[^\s{_UNSPACED}]*")
_SPACELESS = regex.compile(rf"[{_UNSPACED}]")
_CLOSERS = r"""["'”’»)\]]*+"""
_FINISHED = regex.compile(rf"[.!?…。！？]{_CLOSERS}$")
_SENTENCE_END = regex.compile(rf"[.!?…]{_CLOSERS}(?: |$)|[。！？]")
LIST_MARKER = regex.compile(r"(?:[-*•–]|\d{1,2}[.)]) +")

_WIDTHS = range(25, 141)
USUAL_WIDTHS = range(55, 101)
_FULL = 0.88  # of the width: formatters that even out their lines stop short of it
_LINES_A_SENTENCE = 8


def wrap_width(lines: Sequence[str]) -> int | None:
    """The column at which tidy `lines` were wrapped; None if each is a message of its own."""
    blocks = [list(block) for filled, block in groupby(lines, bool) if filled]
    breaks = [pair for block in blocks for pair in pairwise(block)]
    if not breaks:
        return None
    lengths = sorted(len(line) for line, _ in breaks)
    width = lengths[len(lengths) * 9 // 10]
    mid_sentence = sum(
        _is_full(line, after, width) and not _FINISHED.search(line) for line, after in breaks
    )
    usual = width in (_WIDTHS if len(breaks) > 3 else USUAL_WIDTHS)
    if not usual or mid_sentence < len(breaks) / 2:
        return None
    # Messages can be of one length too, but then no paragraph ever comes to its end.
    closed = sum(len(block) for block in blocks if _FINISHED.search(block[-1]))
    ends = len(blocks) + sum(len(_SENTENCE_END.findall(line)) for line in lines)
    filled = len(breaks) + len(blocks)
    run_on = closed >= filled / 2 or len(blocks) > 1 or _mostly_continue(breaks, ends)
    return width if run_on and ends * _LINES_A_SENTENCE >= filled else None


def unwrap(lines: Iterable[str], width: int) -> Iterator[str]:
    """The paragraphs of tidy lines that were wrapped at `width`."""
    paragraph = last = ""
    for line in lines:
        if last and line and _is_full(last, line, width) and len(paragraph) < LONGEST_MESSAGE:
            spaceless = _SPACELESS.match(last[-1]) and _SPACELESS.match(line)
            paragraph += line if spaceless else f" {line}"
        else:
            if paragraph:
                yield paragraph
            paragraph = line
        last = line
    if paragraph:
        yield paragraph


def count_sentences(line: str) -> int:
    """A quick estimate, which takes abbreviations for sentence ends."""
    return len(_SENTENCE_END.findall(line)) + (not _FINISHED.search(line))


def _is_full(line: str, after: str, width: int) -> bool:
    """Whether the next line's first word had no room on this one."""
    pushed_down = len(line) + 1 + _FIRST_WORD.match(after).end() > width * _FULL
    return pushed_down and len(line) <= width * 1.25 and not LIST_MARKER.match(after)


def _mostly_continue(breaks: Sequence[tuple[str, str]], ends: int) -> bool:
    """Whether lines start in lower case although sentences start with a capital."""
    lower = sum(after[0].islower() for _, after in breaks)
    return breaks[0][0][0].isupper() and lower > len(breaks) / 2 and ends > 1
