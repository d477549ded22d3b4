"""The lexical level: where the words of a text lie between four pairs of poles."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from styleprofile.files import write_atomically
from styleprofile.languages import BEST_TESTED
from styleprofile.stylometry import prose
from styleprofile.stylometry.shipped import WEIGHTS

# Each axis is named after its positive pole.
POLES = {
    "literary": "colloquial",
    "abstract": "concrete",
    "subjective": "objective",
    "formal": "informal",
}
LEANS_FROM = 0.4  # a word nearer to zero belongs to neither pole
FEWEST_LEANING = 5
SPELLING_BUCKETS = 2**15

_STEPS = 127  # scores are stored as int8
_LONGEST_WORD = 40
_MOST_EXAMPLES = 5


@dataclass(frozen=True)
class Lexicon:
    """Scores from -1 to 1 on each axis: listed for known words, guessed from others' spelling."""

    rows: dict[str, int]
    listed: np.ndarray  # [words, axes]
    by_spelling: np.ndarray  # [buckets, axes]

    def scores(self, words: Sequence[str]) -> np.ndarray:
        rows = np.array([self.rows.get(word, -1) for word in words], int)
        scores = self.listed[rows]
        for place in np.flatnonzero(rows < 0).tolist():
            buckets = spelling(words[place])
            scores[place] = self.by_spelling[buckets].sum(axis=0) / np.sqrt(len(buckets))
        return scores.clip(-1, 1)

    def write(self, folder: Path, lang: str) -> None:
        tensors = {
            "words": np.frombuffer(zlib.compress("\n".join(self.rows).encode(), 9), np.uint8),
            "listed": _quantised(self.listed),
            "by_spelling": _quantised(self.by_spelling),
        }
        write_atomically(_path(folder, lang), save(tensors))


def spelling(word: str) -> list[int]:
    """The buckets of the word's character n-grams."""
    marked = f"<{word[:_LONGEST_WORD]}>"
    grams = {
        marked[at : at + size] for size in (2, 3, 4, 5) for at in range(len(marked) - size + 1)
    }
    return [zlib.crc32(gram.encode()) % SPELLING_BUCKETS for gram in sorted(grams)]


@cache
def lexicon(lang: str, folder: Path = WEIGHTS) -> Lexicon | None:
    if lang not in BEST_TESTED:
        return None
    tensors = load_file(_path(folder, lang))
    words = zlib.decompress(tensors["words"].tobytes()).decode().split("\n")
    listed, by_spelling = (tensors[name] / np.float32(_STEPS) for name in ("listed", "by_spelling"))
    return Lexicon({word: row for row, word in enumerate(words)}, listed, by_spelling)


def measure(
    sentences: Iterable[str], lexicon: Lexicon, lang: str
) -> tuple[dict[str, float | None], dict[str, list[str]]]:
    """Each axis's share of the words at either of its poles, and each pole's telling words."""
    used = Counter(word for sentence in sentences for word in prose.words(sentence, lang))
    words = list(used)
    is_listed = np.array([word in lexicon.rows for word in words], bool)
    # A guess counts once and is no example, because many unlisted words are names.
    times = np.where(is_listed, list(used.values()), 1)
    shares: dict[str, float | None] = {}
    examples = {}
    for (axis, opposite), scores in zip(POLES.items(), lexicon.scores(words).T, strict=True):
        counts = []
        for pole, lean in ((axis, scores), (opposite, -scores)):
            counts.append(int(times[lean >= LEANS_FROM].sum()))
            telling = np.flatnonzero((lean >= LEANS_FROM) & is_listed)
            order = np.argsort(-(lean**3 * np.log1p(times))[telling], kind="stable")
            examples[pole] = [words[place] for place in telling[order[:_MOST_EXAMPLES]]]
        shares[axis] = counts[0] / sum(counts) if sum(counts) >= FEWEST_LEANING else None
    return shares, examples


def _quantised(scores: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(np.round(scores.clip(-1, 1) * _STEPS), np.int8)


def _path(folder: Path, lang: str) -> Path:
    return folder / f"lexicon-{lang}.safetensors"
