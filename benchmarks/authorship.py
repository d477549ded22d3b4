"""Authorship attribution on CCAT10, CCAT50 and the IMDb62 sample, with the paper's ablation.

Every row but the last is kernel ridge regression. The views and settings were chosen on the
training half of CCAT10, and the SVM on that of CCAT50, holding out each author's articles in runs.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.stats import binomtest
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.svm import SVC

from benchmarks import levels
from benchmarks.common import print_table, rows

SETS = {"CCAT10": "ccat50", "CCAT50": "ccat50", "IMDb62": "imdb62_sample"}

_SAVED = "Fewer errors, last row against first"
_SVM = "The same, with an SVM"
_COMMON_WORDS = 300
_DELTA_FEATURES = 2500
_PLAIN_PENALTY, _PLAIN_LEVEL_WEIGHT = 0.03, 0.003
_OUR_PENALTY, _OUR_LEVEL_WEIGHT = 1.0, 0.3


def views(texts: Sequence[str], records: Sequence[dict[str, Any]]) -> Iterator[tuple[str, Any]]:
    """Each way to see the texts: a string for each, cut into words or characters, and the n."""
    tokens = [[token for sentence in record["tokens"] for token in sentence] for record in records]
    spread = Counter(word for text in tokens for word in {token[0] for token in text})
    common = {word for word, _ in spread.most_common(_COMMON_WORDS)}

    def joined(spell: Callable[..., str]) -> Iterator[str]:
        return (" ".join(spell(*token) for token in text) for text in tokens)

    yield "characters", (texts, "char", 4)
    yield "words", (joined(lambda word, _tag, _label: word), "word", 2)
    yield "masked", (joined(lambda word, tag, _label: word if word in common else tag), "word", 3)
    yield "parse", (joined(lambda _word, tag, label: f"{tag}/{label}"), "word", 3)
    shapes = (re.sub(r"\d", "0", re.sub("[a-z]+", "a", re.sub("[A-Z]", "A", t))) for t in texts)
    yield "shapes", (shapes, "char", 5)


def counted(name: str, texts: Sequence[str], cache: Path) -> tuple[dict[str, Any], list[Any]]:
    """The n-gram counts of each view, and the measures."""
    records = levels.measured(name, texts, cache)
    counts = {}
    for view, (strings, unit, longest) in views(texts, records):
        path = cache / f"{name}-{view}.npz"
        if not path.exists():
            counter = HashingVectorizer(
                analyzer=unit, ngram_range=(1, longest), token_pattern=r"\S+", lowercase=False,
                n_features=2**22, alternate_sign=False, norm=None, dtype=np.float32,
            )  # fmt: skip
            sparse.save_npz(path, counter.transform(strings), compressed=False)
        counts[view] = sparse.load_npz(path)
    return counts, [{"values": record["values"]} for record in records]


def delta_kernel(counts: sparse.csr_matrix, known: np.ndarray) -> np.ndarray:
    """Cosine Delta: the most widespread features, each standardised over the `known` texts."""
    widespread = np.argsort(-counts[known].getnnz(axis=0), kind="stable")[:_DELTA_FEATURES]
    shares = np.sqrt(normalize(counts[:, widespread].toarray(), "l1"))
    vectors = normalize(StandardScaler().fit(shares[known]).transform(shares))
    return vectors @ vectors.T


def systems(counts: dict[str, Any], records: list[Any], known: np.ndarray) -> Iterator[Any]:
    """The name, kernel and penalty of each row."""

    def of_unit_variance(kernel: np.ndarray) -> np.ndarray:
        among = kernel[known][:, known]
        return kernel / (among.diagonal().mean() - among.mean())

    characters, words = (levels.ngram_kernel(counts[v], known) for v in ("characters", "words"))
    by_level = levels.level_kernels(records)
    for name, kernel in levels.ablations(characters, by_level, _PLAIN_LEVEL_WEIGHT):
        yield name, kernel, _PLAIN_PENALTY
    ours = of_unit_variance(characters) + of_unit_variance(words)
    ours += _OUR_LEVEL_WEIGHT * of_unit_variance(sum(by_level.values()))
    ours += sum(delta_kernel(matrix, known) for matrix in counts.values())
    yield "+ all three, words and Delta", ours, _OUR_PENALTY


def outcomes(name: str, data: Path, cache: Path) -> dict[str, np.ndarray]:
    """For each system, whether it named the author of each test text."""
    texts = rows(data, f"papers/{SETS[name]}")
    counts, records = counted(SETS[name], [text["text"] for text in texts], cache)
    kept = np.flatnonzero([name != "CCAT10" or text["in_ccat10"] for text in texts])
    texts, records = ([whole[row] for row in kept] for whole in (texts, records))
    authors = np.array([text["author"] for text in texts])
    targets = (authors[:, None] == np.unique(authors)).astype(np.float32)
    # Frequencies read no label, so on IMDb those of the whole sample serve all ten folds.
    known = np.array([text.get("split") != "test" for text in texts])
    right = {}
    for system, kernel, penalty in systems({v: m[kept] for v, m in counts.items()}, records, known):
        if known.all():
            folds = np.array([text["fold"] for text in texts])
            scores, truth = levels.out_of_fold(kernel, targets, folds, penalty), targets
        else:
            scores, truth = levels.held_out(kernel, targets, known, penalty), targets[~known]
        right[system] = scores.argmax(axis=1) == truth.argmax(axis=1)
    if not known.all():  # ten folds of 62 SVMs would treble the run
        right[_SVM] = by_svm(kernel, targets, known).argmax(axis=1) == truth.argmax(axis=1)
    return right


def by_svm(kernel: np.ndarray, targets: np.ndarray, is_train: np.ndarray) -> np.ndarray:
    """For the test rows, the margin of each author against the rest."""
    train, test = (kernel[part][:, is_train].astype(float) for part in (is_train, ~is_train))
    machines = (SVC(kernel="precomputed").fit(train, column) for column in targets[is_train].T)
    return np.column_stack([machine.decision_function(test) for machine in machines])


def cell(right: np.ndarray, baseline: np.ndarray) -> str:
    """The accuracy, starred where McNemar's test tells it from the baseline's at p < .01."""
    gained, changed = int((right & ~baseline).sum()), int((right != baseline).sum())
    differs = changed > 0 and binomtest(gained, changed).pvalue < 0.01
    return f"{100 * right.mean():.1f}" + "*" * bool(differs)


def main() -> None:
    arguments = levels.parser(__doc__)
    arguments.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    options = arguments.parse_args()
    table: dict[str, dict[str, str]] = defaultdict(dict)
    for name in options.sets:
        right = outcomes(name, options.data, options.cache)
        baseline, *_, last = right.values()
        saved = 1 - (~last).sum() / (~baseline).sum()
        table[_SAVED][name] = f"{saved:.0%}"
        for system, found in right.items():
            table[system][name] = cell(found, baseline)
    labels = sorted(table, key=lambda label: label == _SAVED)
    body = [[label, *(table[label].get(name, "") for name in options.sets)] for label in labels]
    print_table(["Accuracy, %", *options.sets], body)


if __name__ == "__main__":
    main()
