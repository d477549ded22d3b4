"""From seed words to a score for every word: normalised PMI, then label propagation."""

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

from styleprofile.stylometry.lexical import POLES, Lexicon
from styleprofile.training.stylometry.vocabulary import Seeds, Vocabulary

# For each axis, the score of each pole's seeds. Where a word has two, the later one holds.
_SEED_SCORES: dict[str, dict[str, float]] = {
    "literary": {
        "concrete": 0, "objective": 0, "formal": 0.3, "informal": -0.6,
        "literary": 1, "colloquial": -1,
    },
    "abstract": {"abstract": 1, "concrete": -1},
    "subjective": {"abstract": 0, "concrete": -0.2, "subjective": 1, "objective": -1},
    "formal": {"concrete": 0, "literary": 0.7, "colloquial": -1, "formal": 1, "informal": -0.7},
}  # fmt: skip
_EVERYDAY_WORDS = 500  # the most frequent are taken as neutral, except in concreteness
_NEIGHBOURS = 15
_CANDIDATES = 12_000  # besides the seeds, only words this frequent serve as neighbours
_STEPS = 20
_FROM_NEIGHBOURS = 0.4
_PENALTY = 0.3
_SEED_WEIGHT = 5.0


def induce(vocabulary: Vocabulary, seeds: Seeds) -> Lexicon:
    known = labels(vocabulary, seeds)
    styles = style_vectors(vocabulary, seeds)
    graph = neighbours(np.hstack([vocabulary.meaning, 0.5 * vocabulary.company]), known)
    scores = propagate(graph, regress(vocabulary, styles, known), known, _FROM_NEIGHBOURS)
    is_seed = ~np.isnan(known).all(axis=1)
    scores[vocabulary.is_neutral[:, None] & np.isnan(known)] = 0
    weights = np.where(is_seed, _SEED_WEIGHT, ~vocabulary.is_neutral)
    guesser = Ridge(1.0, fit_intercept=False).fit(vocabulary.spelling, scores, weights)
    rows = {word: row for row, word in enumerate(vocabulary.words)}
    return Lexicon(rows, scores, guesser.coef_.T)


def labels(vocabulary: Vocabulary, seeds: Seeds) -> np.ndarray:
    """The seeds' scores on each axis, and NaN for every other word."""
    known = np.full((len(vocabulary.words), len(POLES)), np.nan, np.float32)
    for column, axis in enumerate(POLES):
        for pole, score in _SEED_SCORES[axis].items():
            known[_rows(vocabulary, seeds[pole]), column] = score
    return known


def style_vectors(vocabulary: Vocabulary, seeds: Seeds) -> np.ndarray:
    """Each word's normalised PMI with the seeds of each pole: positive poles, then opposites."""
    held = vocabulary.passages
    chance = held.sum(axis=0) / held.shape[0]
    columns = []
    for pole in (*POLES, *POLES.values()):
        rows = _rows(vocabulary, seeds[pole])
        both = (held.T @ held[:, rows]).tocoo()
        joint, seed = both.data / held.shape[0], rows[both.col]
        npmi = np.log(joint / (chance[both.row] * chance[seed])) / -np.log(joint)
        raw = np.bincount(both.row, npmi.clip(0) * (both.row != seed), len(chance))
        columns.append(raw / (raw.mean() or 1))
    return normalize(np.stack(columns, axis=1)).astype(np.float32)


def regress(vocabulary: Vocabulary, styles: np.ndarray, known: np.ndarray) -> np.ndarray:
    """First scores, by kernel ridge regression on the seeds. A small corpus gives PMI too few
    meetings with rare words, so their sense, company, frequency and spelling count beside it."""
    known = known.copy()
    marked = [axis != "abstract" for axis in POLES]
    known[:_EVERYDAY_WORDS, marked] = np.nan_to_num(known[:_EVERYDAY_WORDS, marked])
    seeds = np.flatnonzero(~np.isnan(known).all(axis=1))
    meaning, company, spelling = vocabulary.meaning, vocabulary.company, vocabulary.spelling
    frequency = np.log1p(vocabulary.passages.sum(axis=0))
    kernel = (  # weighted so as to predict left-out seeds best
        np.exp(meaning @ meaning[seeds].T - 1) * 2
        + 0.15 * company @ company[seeds].T
        + 0.1 * styles @ styles[seeds].T
        + 0.5 * np.exp(-np.square(frequency[:, None] - frequency[seeds]) / 4)
        + (spelling @ spelling[seeds].T).toarray()
    )
    scores = []
    for column in known[seeds].T:
        given = ~np.isnan(column)
        among = kernel[seeds[given]][:, given] + _PENALTY * np.eye(given.sum())
        scores.append(kernel[:, given] @ np.linalg.solve(among, column[given]).astype(np.float32))
    return np.stack(scores, axis=1)


def neighbours(vectors: np.ndarray, known: np.ndarray) -> sparse.csr_array:
    """The nearest-neighbour graph, each row of which sums to one."""
    is_seed = ~np.isnan(known).all(axis=1)
    candidates = np.flatnonzero(is_seed | (np.arange(len(vectors)) < _CANDIDATES))
    vectors = normalize(vectors)
    pool = vectors[candidates].T
    nearest, weights = [], []
    for rows in np.array_split(np.arange(len(vectors)), len(vectors) // 2000 + 1):
        cosines = np.where(rows[:, None] == candidates, -1, vectors[rows] @ pool)
        best = np.argpartition(cosines, -_NEIGHBOURS, axis=1)[:, -_NEIGHBOURS:]
        nearest.append(candidates[best])
        weights.append(np.take_along_axis(cosines, best, axis=1).clip(0) ** 4)
    starts = np.arange(len(vectors) + 1) * _NEIGHBOURS
    edges = (np.vstack(weights).ravel(), np.vstack(nearest).ravel(), starts)
    return normalize(sparse.csr_array(edges, shape=(len(vectors),) * 2), "l1")


def propagate(
    graph: sparse.csr_array, first: np.ndarray, known: np.ndarray, from_neighbours: float
) -> np.ndarray:
    """Each word moves towards its neighbours, again and again; the seeds stay where they are."""
    scores = first = np.where(np.isnan(known), first, known)
    for _ in range(_STEPS):
        mixed = from_neighbours * (graph @ scores) + (1 - from_neighbours) * first
        scores = np.where(np.isnan(known), mixed, known)
    return scores


def _rows(vocabulary: Vocabulary, words: list[str]) -> np.ndarray:
    wanted = set(words)
    return np.flatnonzero([word in wanted for word in vocabulary.words])
