"""A language's words, with the company that they keep and what the embedder makes of them."""

import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from styleprofile.embedders.local import local_embedder
from styleprofile.stylometry import lexical, prose
from styleprofile.training.stylometry.texts import Writing

Seeds = dict[str, list[str]]  # by pole

_SEEDS = Path(__file__).parent / "seeds"
_PASSAGE_WORDS = 60
_MOST_WORDS = 28_000
_COMPANY_WIDTH = 100
_NAME_FROM = 0.7  # the share of uses with a capital


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]  # the most frequent first
    passages: sparse.csc_array  # [passages, words]: whether the word is in it
    meaning: np.ndarray
    company: np.ndarray
    spelling: sparse.csr_array
    is_neutral: np.ndarray  # function words and names


def read_seeds(lang: str) -> Seeds:
    poles = tomllib.loads((_SEEDS / f"{lang}.toml").read_text("utf-8"))
    return {pole: words.split() for pole, words in poles.items()}


def build(writings: Sequence[Writing], lang: str, seeds: Seeds) -> Vocabulary:
    passages = [passage for writing in writings for passage in _passages(writing, lang)]
    counts = Counter(word for passage in passages for word in passage)
    frequent = [word for word, _ in counts.most_common(_MOST_WORDS)]
    words = list(dict.fromkeys([*frequent, *(word for pole in seeds.values() for word in pole)]))
    rows = {word: row for row, word in enumerate(words)}
    held = _indicators([[rows[w] for w in passage if w in rows] for passage in passages], len(rows))
    capitalised = _capitalised(writings)
    function_words = import_module(f"spacy.lang.{lang}.stop_words").STOP_WORDS
    is_name = [lang != "de" and capitalised.get(word, 0) >= _NAME_FROM for word in words]
    return Vocabulary(
        words=words,
        passages=held.tocsc(),
        meaning=meanings(words),
        company=_company(held),
        spelling=spellings(words),
        is_neutral=np.array(is_name) | [len(w) < 3 or w in function_words for w in words],
    )


def meanings(words: Sequence[str]) -> np.ndarray:
    """Each word alone in the embedder: its early layers know form, and its last one sense."""
    layers = [
        [reading.states[layer][1:-1].mean(axis=0) for layer in (0, 6, -1)]
        for reading in local_embedder().read_all(words)
    ]
    centred = np.array(layers) - np.mean(layers, axis=0)
    return normalize(np.hstack([normalize(layer) for layer in centred.swapaxes(0, 1)]))


def spellings(words: Sequence[str]) -> sparse.csr_array:
    """The rows with which `Lexicon.by_spelling` is multiplied."""
    buckets = _indicators([lexical.spelling(word) for word in words], lexical.SPELLING_BUCKETS)
    return sparse.csr_array(normalize(buckets))


def _passages(writing: Writing, lang: str) -> Iterator[dict[str, None]]:
    passage: dict[str, None] = {}
    for line in writing.lines:
        passage |= dict.fromkeys(prose.words(line, lang))
        if len(passage) >= _PASSAGE_WORDS:
            yield passage
            passage = {}
    yield passage


def _capitalised(writings: Sequence[Writing]) -> dict[str, float]:
    """How often each word has a capital in the middle of a sentence."""
    upper: Counter[str] = Counter()
    uses: Counter[str] = Counter()
    for line in (line for writing in writings for line in writing.lines):
        inner = [b.strip(",.;:!?") for a, b in pairwise(line.split()) if a.isalpha()]
        uses.update(map(str.lower, inner))
        upper.update(word.lower() for word in inner if word.istitle())
    return {word: count / uses[word] for word, count in upper.items()}


def _company(passages: sparse.csr_array) -> np.ndarray:
    """Latent semantic analysis. Its first dimension is mere frequency."""
    _, strengths, words = randomized_svd(
        normalize(passages, axis=0), _COMPANY_WIDTH + 1, n_iter=3, random_state=0
    )
    return normalize(words[1:].T * strengths[1:])


def _indicators(rows: Sequence[Sequence[int]], width: int) -> sparse.csr_array:
    ends = np.cumsum([0, *map(len, rows)])
    columns = np.array([column for row in rows for column in row], np.int32)
    ones = np.ones(len(columns), np.float32)
    return sparse.csr_array((ones, columns, ends.astype(np.int32)), shape=(len(rows), width))
