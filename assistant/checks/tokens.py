"""A text as the embedder reads it: each token's states, and what kind of word it is."""

import textwrap
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import accumulate, chain, islice, pairwise

import numpy as np
import regex

from assistant.checks.text import Text
from assistant.checks.weights import shipped
from styleprofile import languages
from styleprofile.embedders.local import MAX_TOKENS, Reading, local_embedder
from styleprofile.model.sentences import LONGEST

# Those that the embedder was taught. In others its verdict on meaning is no ground for a fault.
_TAUGHT = (
    "ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko lt lv mk mn mr ms "
    "my nb nl no pl pt ro ru sk sl sq sr sv th tr uk ur vi zh"
)
LANGUAGES = frozenset(_TAUGHT.split())
LAYERS = (6, 8, 10)
PROBES = ("name", "negation")

_PROBED_LAYER = 8
_MAYBE_NAME = 0.5
_SENTENCE_END = regex.compile(r"(?<!\b(?:\w|mrs?|ms|dr|st|vs|nr))[.!?](?= +\w)|[。！？](?=\w)")
_LONGEST_WORD = 60
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_READ_WHOLE = 128  # tokens; the embedder was taught on nothing longer
_PARTS_AT_ONCE = 128


class Tokens:
    def __init__(self, readings: Iterable[Reading]) -> None:
        """From the readings of a text's parts. Their other layers are let go, to save memory."""
        ids, states, sums = [], [], []
        for reading in readings:
            ids.append(reading.ids)
            states.append([reading.states[layer] for layer in LAYERS])
            sums.append(reading.states[-1].sum(axis=0))
        # The start and end marks are dropped, unless a text has nothing else to be compared by.
        inner = slice(1, -1) if any(len(part) > 2 for part in ids) else slice(None)
        self.ids = np.concatenate([part[inner] for part in ids])
        # [LAYERS, tokens, width]
        self.states = np.concatenate([np.stack(part)[:, inner] for part in states], axis=1)
        total = np.sum(sums, axis=0)
        self.meaning = total / np.linalg.norm(total)  # the embedding of the whole text

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def probed(self) -> np.ndarray:
        return self.states[LAYERS.index(_PROBED_LAYER)]

    @cached_property
    def probes(self) -> np.ndarray:
        """[tokens, PROBES]: the chance that each token belongs to such a word."""
        weights = shipped("probes")
        return 1 / (1 + np.exp(-self.probed @ weights["slopes"] - weights["offsets"]))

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
    # From this length the style model reads by sentence, and its pass can be shared. In these
    # languages that also finds more mistakes; in others it faults more sound translations.
    tested = {text.lang for text in (source, *candidates)} <= set(languages.BEST_TESTED)
    long_source = (tested and len(source.plain) > LONGEST) or _exceeds(source.in_full, _READ_WHOLE)
    cut = [
        _sentences(text)
        if long_source or _exceeds(text.in_full, MAX_TOKENS - 1)
        else [text.in_full]
        for text in (source, *candidates)
    ]
    parts = list(chain(*cut))
    windows = (parts[at : at + _PARTS_AT_ONCE] for at in range(0, len(parts), _PARTS_AT_ONCE))
    readings = chain.from_iterable(map(local_embedder().read, windows))
    return [Tokens(islice(readings, len(own))) for own in cut]


def _exceeds(text: str, tokens: int) -> bool:
    return len(text) >= tokens and len(local_embedder().tokenize(text)) > tokens


def _sentences(text: Text) -> list[str]:
    """Without the spaces around them, as the style model reads them."""
    parts = []
    for sentence in map(str.strip, languages.sentences(text.in_full, text.lang)):
        too_long = _exceeds(sentence, MAX_TOKENS - 1)
        parts += textwrap.wrap(sentence, MAX_TOKENS - 3) if too_long else [sentence]
    return parts or [""]
