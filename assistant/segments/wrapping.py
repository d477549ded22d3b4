"""Telling hard-wrapped paragraphs from lines that each stand alone, as in a list or a chat.

Lines come without the spaces around them, and an empty one parts two blocks.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

import regex

from styleprofile.languages import UNSPACED

LIST_MARKER = re.compile(r"(?:[-*•–]|\d{1,2}[.)]) +")
USUAL_WIDTHS = range(55, 101)
LONG_LINE = 40

_UNSPACED = rf"{UNSPACED}、-〿ー・，！？"  # with those scripts' marks
_FIRST_WORD = regex.compile(rf"[^\s{_UNSPACED}]*")
_SPACELESS = regex.compile(rf"[{_UNSPACED}]")
_LETTERED_ITEM = re.compile(r"(?:[a-z]|[ivx]{2,4})[.)] ")
_FINISHED = re.compile(r"""[.!?…:。！？：؟।]["'”’»«)\]」』*_ ]{0,4}\Z""")
_SENTENCE_END = re.compile(r"""[.!?…؟।]["'”’»)\]]*+(?: |$)|[。！？]""")

_WIDTHS = range(25, 141)
_LIKELY_WIDTHS = range(LONG_LINE, 121)
_FULL = 0.88  # of the width: formatters that even out their lines stop short of it
_LINES_A_SENTENCE = 8
_FEW_BREAKS = 3
_LONGEST_PARAGRAPH = 20_000  # characters


def ends_sentence(text: str) -> bool:
    return _FINISHED.search(text.rstrip()[-5:]) is not None


def count_sentences(line: str) -> int:
    """A quick estimate, which takes abbreviations for sentence ends."""
    return len(_SENTENCE_END.findall(line)) + (not ends_sentence(line))


def paragraphs(block: Sequence[str], shortest: int = LONG_LINE) -> Iterator[slice]:
    """Which lines of one block belong together.

    Besides lines that are full, one of `shortest` characters runs on if it stops in mid-sentence.
    """
    width = wrap_width(block)
    start = 0
    for index, (line, after) in enumerate(pairwise(block), 1):
        runs_on = after[0].islower() and not _is_chatty(block[start]) and not ends_sentence(line)
        if not ((width and _is_full(line, after, width)) or (runs_on and len(line) >= shortest)):
            yield slice(start, index)
            start = index
    yield slice(start, len(block))


def wrap_width(lines: Sequence[str]) -> int | None:
    """The column at which `lines` were wrapped; None if each stands alone."""
    blocks = [list(block) for filled, block in groupby(lines, bool) if filled]
    breaks = [pair for block in blocks for pair in pairwise(block)]
    if not breaks:
        return None
    lengths = sorted(len(line) for line, _ in breaks)
    width = lengths[len(lengths) * 9 // 10]
    if width not in (_WIDTHS if len(breaks) > _FEW_BREAKS else _LIKELY_WIDTHS):
        return None
    if len(breaks) == 1 and (width not in USUAL_WIDTHS or len(breaks[0][1]) > width / _FULL):
        return None
    continuations = [
        after for line, after in breaks if _is_full(line, after, width) and not ends_sentence(line)
    ]
    if len(continuations) < len(breaks) / 2 or _are_verses(continuations):
        return None
    # Messages can be of one length too, but then no paragraph ever comes to its end.
    closed = sum(len(block) for block in blocks if _is_closed(block[-1]))
    ends = len(blocks) + sum(len(_SENTENCE_END.findall(line)) for line in lines)
    filled = len(breaks) + len(blocks)
    run_on = closed >= filled / 2 or len(blocks) > 1 or _mostly_continue(breaks)
    return width if run_on and ends * _LINES_A_SENTENCE >= filled else None


def unwrap(lines: Iterable[str], width: int) -> Iterator[str]:
    """The paragraphs of a stream of lines that were wrapped at `width`."""
    paragraph = last = ""
    for line in lines:
        if last and line and _is_full(last, line, width) and len(paragraph) < _LONGEST_PARAGRAPH:
            spaceless = _SPACELESS.match(last[-1]) and _SPACELESS.match(line)
            paragraph += line if spaceless else f" {line}"
        else:
            if paragraph:
                yield paragraph
            paragraph = line
        last = line
    if paragraph:
        yield paragraph


def _is_closed(line: str) -> bool:
    return ends_sentence(line) or ";" in line[-5:]  # an item may end in "; and"


def _is_full(line: str, after: str, width: int) -> bool:
    """Whether the next line's first word had no room on this one."""
    word = _FIRST_WORD.match(after)
    assert word
    pushed_down = len(line) + 1 + word.end() > width * _FULL
    return pushed_down and len(line) <= width * 1.25 and not LIST_MARKER.match(after)


def _is_chatty(line: str) -> bool:
    """Whether a text opens in lower case, so that a small letter later on says nothing."""
    return line[0].islower() and not _LETTERED_ITEM.match(line)


def _are_verses(continuations: Sequence[str]) -> bool:
    """Whether each line opens with a capital, too often for names and nouns to explain it."""
    capitalised = (line[0].isupper() and not line.isupper() for line in continuations)
    return len(continuations) > _FEW_BREAKS and all(capitalised)


def _mostly_continue(breaks: Sequence[tuple[str, str]]) -> bool:
    """Whether lines start in lower case although sentences start with a capital."""
    lower = sum(after[0].islower() for _, after in breaks)
    return not _is_chatty(breaks[0][0]) and lower > len(breaks) / 2
