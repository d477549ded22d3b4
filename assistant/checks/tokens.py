"""A text as the embedder reads it: each token's states, and what kind of word it is."""

import textwrap
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import accumulate, pairwise

import numpy as np
import regex

from assistant.checks.text import Text
from assistant.checks.weights import shipped
from styleprofile import languages
from styleprofile.embedders.local import MAX_TOKENS, Reading, local_embedder

# Those that the embedder was taught. In others its verdict on meaning is no ground for a fault.
_TAUGHT = (
    "ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko lt lv mk mn mr ms "
    "my nb nl no pl pt ro ru sk sl sq sr sv th tr uk ur vi zh"
)
LANGUAGES = frozenset(_TAUGHT.split())
LAYERS = (6, 8, 10)
PROBED_LAYER = 8
PROBES = ("name", "negation")

_MAYBE_NAME = 0.5
_SENTENCE_END = regex.compile(r"(?<!\b(?:\w|mrs?|ms|dr|st|vs|nr))[.!?](?= +\w)|[。！？](?=\w)")
_LONGEST_WORD = 60
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_READ_WHOLE = 128  # tokens; the embedder was taught on nothing longer


class Tokens:
    def __init__(self, readings: Sequence[Reading]) -> None:
        self._readings = readings
        # The start and end marks are dropped, unless a text has nothing else to be compared by.
        self._inner = slice(1, -1) if len(readings[0].ids) > 2 else slice(None)
        self.ids = np.concatenate([reading.ids[self._inner] for reading in readings])

    def __len__(self) -> int:
        return len(self.ids)

    def states(self, layer: int) -> np.ndarray:
        parts = [reading.states[layer][self._inner] for reading in self._readings]
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    @cached_property
    def meaning(self) -> np.ndarray:
        """The embedding of the whole text, of unit length."""
        total = sum(reading.states[-1].sum(axis=0) for reading in self._readings)
        return total / np.linalg.norm(total)

    @cached_property
    def probes(self) -> np.ndarray:
        """[tokens, PROBES]: the chance that each token belongs to such a word."""
        weights = shipped("probes")
        return 1 / (1 + np.exp(-self.states(PROBED_LAYER) @ weights["slopes"] - weights["offsets"]))

    def chances(self, probe: str) -> np.ndarray:
        return self.probes[:, PROBES.index(probe)]

    @cached_property
    def names(self) -> frozenset[str]:
        """The words that may be names, in lower case."""
        flagged = np.flatnonzero(self.chances("name") > _MAYBE_NAME).tolist()
        if not flagged:
            return frozenset()
        spelling, ends = self._spelling
        starts = {spelling.rfind(" ", 0, ends[token]) + 1 for token in flagged}
        words = (spelling[start : start + _LONGEST_WORD].partition(" ")[0] for start in starts)
        return frozenset(part for word in words for part in _LETTERS.findall(word))

    @cached_property
    def sentences(self) -> list[slice]:
        """The tokens of each sentence, as far as its final marks tell."""
        spelling, ends = self._spelling
        stops = [bisect_left(ends, found.end()) + 1 for found in _SENTENCE_END.finditer(spelling)]
        return [slice(*span) for span in pairwise([0, *stops, len(self)])]

    def find(self, words: str) -> slice:
        """The tokens of the first occurrence of `words`, in any case. It may be empty."""
        spelling, _ = self._spelling
        wanted = " ".join(unicodedata.normalize("NFKC", words).lower().split())
        start = spelling.find(f" {wanted} ") + 1 or spelling.find(f" {wanted}") + 1
        start = start or spelling.find(wanted)
        if start < 0 or not wanted:
            return slice(0, 0)
        return self._covering(start, start + len(wanted))

    def matches(self, pattern: regex.Pattern[str]) -> list[tuple[str, range]]:
        """Each match of `pattern` in the text in lower case, and the places of its tokens."""
        spelling, _ = self._spelling
        places = range(len(self))
        return [(one[0], places[self._covering(*one.span())]) for one in pattern.finditer(spelling)]

    def _covering(self, start: int, end: int) -> slice:
        _, ends = self._spelling
        return slice(bisect_left(ends, start + 1), bisect_left(ends, end) + 1)

    @cached_property
    def _spelling(self) -> tuple[str, list[int]]:
        """The text in lower case, and where each token ends in it."""
        pieces = list(map(piece, self.ids.tolist()))
        return "".join(pieces), list(accumulate(map(len, pieces)))


@cache
def piece(token: int) -> str:
    """A token as text in lower case. A space opens a word."""
    (spelt,) = local_embedder().pieces(np.array([token]))
    return spelt.lower().replace("▁", " ").replace("’", "'")


def read(source: Text, candidates: Sequence[Text]) -> list[Tokens]:
    """The tokens of the source and then of each candidate, from one pass of the embedder."""
    long_source = _exceeds(source.in_full, _READ_WHOLE)
    cut = [
        _sentences(text)
        if long_source or _exceeds(text.in_full, MAX_TOKENS - 1)
        else [text.in_full]
        for text in (source, *candidates)
    ]
    readings = iter(local_embedder().read([part for parts in cut for part in parts]))
    return [Tokens([next(readings) for _ in parts]) for parts in cut]


def _exceeds(text: str, tokens: int) -> bool:
    return len(text) >= tokens and len(local_embedder().tokenize(text)) > tokens


def _sentences(text: Text) -> list[str]:
    parts = []
    # Stripped, they are the very texts that the style model reads, and one pass serves both.
    for sentence in map(str.strip, languages.sentences(text.in_full, text.lang)):
        too_long = _exceeds(sentence, MAX_TOKENS - 1)
        parts += textwrap.wrap(sentence, MAX_TOKENS - 3) if too_long else [sentence]
    return parts or [""]
