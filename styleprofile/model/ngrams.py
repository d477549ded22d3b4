"""The written surface of texts as hashed keys, and tables that count those keys."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

# Every character has one key of each kind, for what ends at it or holds it.
KINDS = (
    *("1 character", "2 characters", "3 characters", "4 characters", "5 characters"),
    *("word", "2 words", "3 short words", "2 shapes", "4 shapes", "length"),
)
CLASSES = ("lower", "upper", "digit", "unspaced", "space", "punctuation", "symbol", "edge")
_LOWER, _UPPER, _DIGIT, _UNSPACED, _SPACE, _PUNCTUATION, _SYMBOL, _EDGE = range(len(CLASSES))
_BY_CATEGORY = {"L": _LOWER, "M": _LOWER, "N": _DIGIT, "Z": _SPACE, "P": _PUNCTUATION, "C": _EDGE}
_SHORT_WORD = 4
_ODD = np.uint32(0x9E3779B1)


@dataclass(frozen=True)
class Grams:
    """Texts end to end, each between a start and an end mark."""

    keys: np.ndarray  # [characters, kinds]
    classes: np.ndarray  # [characters]
    lengths: np.ndarray  # [texts]


@dataclass(frozen=True)
class Table:
    """Values by key. A key that is missing has zeros."""

    keys: np.ndarray  # sorted
    values: np.ndarray

    def look_up(self, keys: np.ndarray) -> np.ndarray:
        if not len(self.keys):
            return np.zeros((*keys.shape, *self.values.shape[1:]), self.values.dtype)
        at = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        found = self.values[at]
        found[self.keys[at] != keys] = 0
        return found

    def where(self, kept: np.ndarray) -> "Table":
        return Table(self.keys[kept], self.values[kept])

    def times(self, factor: float) -> "Table":
        return Table(self.keys, self.values * np.float32(factor))


def total(tables: Sequence[Table]) -> Table:
    """The sum of the tables."""
    keys = np.concatenate([table.keys for table in tables])
    values = np.concatenate([table.values for table in tables])
    order = np.argsort(keys, kind="stable")
    starts = np.flatnonzero(_changes(keys[order]))
    return Table(keys[order[starts]], np.add.reduceat(values[order], starts))


def count(grams: Grams) -> Table:
    """In how many of the texts each key occurs."""
    text = np.repeat(np.arange(len(grams.lengths), dtype=np.uint64), grams.lengths)
    pairs = np.sort(grams.keys.astype(np.uint64) << np.uint64(32) | text[:, None], axis=None)
    keys = (pairs[_changes(pairs)] >> np.uint64(32)).astype(np.uint32)
    starts = np.flatnonzero(_changes(keys))
    return Table(keys[starts], np.diff(starts, append=len(keys)).astype(np.float32))


def hashed(texts: Sequence[str]) -> Grams:
    marked = "".join(f"\2{text}\3" for text in texts)
    lengths = np.array([len(text) + 2 for text in texts])
    characters = _code_points(marked)
    classes = _code_points(marked.translate(_CLASS)).astype(np.uint8)
    opens_text = np.zeros(len(marked), bool)
    opens_text[np.cumsum(lengths) - lengths] = True

    # A token is a word, a number or any other one character, with the space before it.
    run = np.where(classes == _UPPER, _LOWER, classes)
    continues = ~_changes(run) & (run <= _DIGIT)
    continues[1:] |= (run[:-1] == _SPACE) & (run[1:] != _SPACE)
    starts = np.flatnonzero(~continues)
    token = np.cumsum(~continues) - 1
    spaces = run == _SPACE
    place = np.arange(len(marked)) - (starts + spaces[starts])[token]
    letters = _mix(_code_points(marked.translate(_FOLDED)) + (place << 21).astype(np.uint32))
    words = np.add.reduceat(letters * ~spaces, starts, dtype=np.uint32)
    outline = _mix(np.where(classes <= _UNSPACED, classes + np.uint32(1 << 21), characters))
    shapes = np.add.reduceat(outline * (_changes(classes) | ~continues), starts, dtype=np.uint32)
    is_short = np.maximum.reduceat(place, starts) < _SHORT_WORD

    first = opens_text[starts]
    of_tokens = [
        *_runs(words, first, 2),
        _runs(np.where(is_short, words, shapes), first, 3)[-1],
        *_runs(shapes, first, 4)[1::2],
    ]
    columns = [
        *_runs(_mix(characters), opens_text, 5),
        *(column[token] for column in of_tokens),
        np.repeat((2 * np.log2(lengths)).astype(np.uint32), lengths),
    ]
    kinds = np.arange(1, len(KINDS) + 1, dtype=np.uint32) * _ODD
    return Grams(_mix(np.stack(columns, axis=1) + kinds), classes, lengths)


def _runs(values: np.ndarray, opens_text: np.ndarray, longest: int) -> list[np.ndarray]:
    """Hashes of the last 1, 2, ... values at each place, within its own text."""
    runs = [values]
    for _ in range(longest - 1):
        before = np.zeros_like(values)
        before[1:] = runs[-1][:-1]
        before[opens_text] = 0
        runs.append(before * _ODD + values)
    return runs


def _mix(values: np.ndarray) -> np.ndarray:
    values = (values ^ values >> 16) * np.uint32(0x85EBCA6B)
    values = (values ^ values >> 13) * np.uint32(0xC2B2AE35)
    return values ^ values >> 16


def _changes(values: np.ndarray) -> np.ndarray:
    changed = np.ones(len(values), bool)
    changed[1:] = values[1:] != values[:-1]
    return changed


def _code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


class _Classes(dict[int, int]):
    def __missing__(self, code: int) -> int:
        character = chr(code)
        found = _BY_CATEGORY.get(unicodedata.category(character)[0], _SYMBOL)
        if character.isupper():
            found = _UPPER
        elif found == _LOWER and unicodedata.east_asian_width(character) == "W":
            found = _UNSPACED
        return self.setdefault(code, found)


class _Folded(dict[int, str]):
    """Lower case that keeps a text's length, which `str.lower` does not."""

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, chr(code).lower()[0])


_CLASS, _FOLDED = _Classes(), _Folded()
