"""A linear model of a masked text's words and punctuation, one to three at a time."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from zlib import crc32

import numpy as np
import regex

from styleprofile.languages import UNSPACED
from styleprofile.translationese.masking import NAME, TOPIC

LONGEST = 3

TOKEN = regex.compile(rf"[{UNSPACED}]|\p{{L}}[\p{{L}}\p{{M}}']*|\S")
_ADDED_SPACE = regex.compile(rf"(?<=[{UNSPACED}]) | (?=[{UNSPACED}])")
_PLAIN_WORDS = regex.compile(rf"(?!.*\b(?:{NAME}|{TOPIC})\b)[\p{{L}}\p{{M}}' ]{{4,}}")


def terms(masked: str) -> Counter[str]:
    tokens = TOKEN.findall(masked)
    return Counter(
        " ".join(tokens[start : start + length])
        for length in range(1, LONGEST + 1)
        for start in range(len(tokens) - length + 1)
    )


def hashed(found: Iterable[str]) -> np.ndarray:
    """Terms are stored as hashes, so that a detector holds no phrase of its training text."""
    return np.array([crc32(term.encode(errors="replace")) for term in found], np.uint32)


@dataclass(frozen=True)
class Wording:
    keys: np.ndarray  # of the known terms, sorted
    emphasis: np.ndarray
    weights: np.ndarray
    bias: float

    def score(self, masked: str) -> float:
        """Above zero for the second label."""
        return float(self._pushes(terms(masked)).sum()) + self.bias

    def cues(self, masked: str, label: bool, most: int = 6) -> tuple[str, ...]:
        """The words and phrases of the text that speak most for `label`."""
        found = terms(masked)
        pushes = self._pushes(found) * (1 if label else -1)
        cues: list[str] = []
        for push, term in sorted(zip(pushes, found, strict=True), reverse=True):
            if push <= 0 or len(cues) == most:
                break
            repeats = any(f" {cue} " in f" {term} " or f" {term} " in f" {cue} " for cue in cues)
            if _PLAIN_WORDS.fullmatch(term) and not repeats:
                cues.append(term)
        return tuple(_ADDED_SPACE.sub("", cue) for cue in cues)

    def _pushes(self, found: Counter[str]) -> np.ndarray:
        keys = hashed(found)
        at = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        values = (self.keys[at] == keys) * self.emphasis[at] * (1 + np.log(list(found.values())))
        return self.weights[at] * values / (np.linalg.norm(values) or 1)
