"""What the benchmarks of the four levels share: each text's measures, and kernels made of them."""

import argparse
import gzip
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg import solve
from sklearn.feature_extraction.text import TfidfTransformer

from benchmarks import common
from styleprofile.stylometry import parsers, prose, syntactic
from styleprofile.stylometry.analysis import analyze
from styleprofile.stylometry.grammar import GRAMMARS
from styleprofile.stylometry.measures import MEASURES

LEVELS = ("lexical", "surface", "syntactic")
_DENSE_FROM = 0.03  # the share of texts with a feature from which BLAS beats a sparse product


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = common.parser(description)
    arguments.add_argument("--cache", type=Path, required=True, help="a folder that keeps parses")
    return arguments


def measured(name: str, texts: Sequence[str], cache: Path) -> list[dict[str, Any]]:
    """For each text, its `values` and, sentence by sentence, its `tokens`: word, tag and label."""
    path = cache / f"{name}.json.gz"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(json.dumps(list(map(_measure, texts))).encode(), 1))
    return json.loads(gzip.decompress(path.read_bytes()))


def level_kernels(records: Sequence[dict[str, Any]]) -> dict[str, np.ndarray]:
    """Products of each level's standardised measures; each measure adds 1 to the diagonal."""
    kernels = {}
    for level in LEVELS:
        names = [name for name, measure in MEASURES.items() if measure.level == level]
        values = np.array([[r["values"].get(name, np.nan) for name in names] for r in records])
        values = values[:, ~np.isnan(values).all(axis=0)]
        scaled = (values - np.nanmean(values, axis=0)) / (np.nanstd(values, axis=0) + 1e-9)
        columns = np.nan_to_num(scaled).clip(-4, 4).astype(np.float32)
        kernels[level] = columns @ columns.T
    return kernels


def ablations(
    baseline: np.ndarray, levels: dict[str, np.ndarray], weight: float
) -> Iterator[tuple[str, np.ndarray]]:
    """The rows of the paper's ablation, each with its kernel."""
    yield "Character n-grams", baseline
    for level, kernel in levels.items():
        yield f"+ {level}", baseline + weight * kernel
    yield "+ all three", baseline + weight * sum(levels.values())


def ngram_kernel(counts: sparse.csr_matrix, known: np.ndarray) -> np.ndarray:
    """Cosines of TF-IDF vectors, with the vocabulary and IDF of the `known` texts."""
    frequency = counts[known].getnnz(axis=0)
    counts, frequency = counts[:, frequency > 1], frequency[frequency > 1]
    vectors = TfidfTransformer(sublinear_tf=True).fit(counts[known]).transform(counts)
    is_common = frequency > _DENSE_FROM * known.sum()
    dense, rare = vectors[:, is_common].toarray(), vectors[:, ~is_common]
    return (dense @ dense.T + (rare @ rare.T).toarray()).astype(np.float32)


def out_of_fold(
    kernel: np.ndarray, targets: np.ndarray, folds: np.ndarray, penalty: float
) -> np.ndarray:
    """For each row, what kernel ridge regression fitted on the other folds predicts."""
    inverse = np.linalg.inv(kernel + 1 + penalty * np.eye(len(kernel), dtype=kernel.dtype))
    dual, predicted = inverse @ targets, targets.copy()
    for fold in np.unique(folds):
        held = np.flatnonzero(folds == fold)
        predicted[held] -= np.linalg.solve(inverse[np.ix_(held, held)], dual[held])
    return predicted


def held_out(
    kernel: np.ndarray, targets: np.ndarray, is_train: np.ndarray, penalty: float
) -> np.ndarray:
    """For the other rows, what kernel ridge regression fitted on the training rows predicts."""
    among = kernel[is_train][:, is_train] + 1
    among[np.diag_indices_from(among)] += penalty
    return (kernel[~is_train][:, is_train] + 1) @ solve(among, targets[is_train], assume_a="pos")


def _measure(text: str) -> dict[str, Any]:
    if not prose.has_letter(text):
        return {"values": {}, "tokens": []}
    sentences = [s for line in prose.sentences_by_line(prose.paragraphs(text), "en") for s in line]
    parsed = list(parsers.parse(sentences, parsers.find("en")))
    structures = [syntactic.structure(sentence, GRAMMARS["en"]) for sentence in parsed]
    return {
        "values": analyze(text, "en", parse=False).values | syntactic.shares(structures),
        "tokens": [[(word.text, word.tag_, word.dep_) for word in sentence] for sentence in parsed],
    }
