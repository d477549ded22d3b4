"""Authorship attribution on CCAT10, CCAT50 and the IMDb62 sample, with the paper's ablation.

Every row is kernel ridge regression. Settings are chosen on CCAT's training half, with each
author's articles held out in runs of ten; IMDb takes those of CCAT50, so no test fold has a say.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.stats import binomtest
from sklearn.feature_extraction.text import HashingVectorizer

from benchmarks import levels
from benchmarks.common import print_table, rows

Kernels = dict[str, np.ndarray]

_COMMON_WORDS = 300
_EDGE = 150  # characters


@dataclass(frozen=True)
class Settings:
    penalty: float
    level_weight: float
    view_weights: dict[str, float]


def views(texts: Sequence[str], records: Sequence[dict[str, Any]]) -> Iterator[tuple[str, Any]]:
    """Each way to see the texts: a string for each, cut into words or characters, and the n."""
    tokens = [[token for sentence in record["tokens"] for token in sentence] for record in records]
    spread = Counter(word for text in tokens for word in {token[0] for token in text})
    common = {word for word, _ in spread.most_common(_COMMON_WORDS)}

    def joined(spell: Callable[..., str]) -> list[str]:
        return [" ".join(spell(*token) for token in text) for text in tokens]

    yield "characters", (texts, "char", 4)
    yield "words", (joined(lambda word, _tag, _label: word), "word", 2)
    yield "masked", (joined(lambda word, tag, _label: word if word in common else tag), "word", 3)
    yield "parse", (joined(lambda _word, tag, label: f"{tag}/{label}"), "word", 3)
    shapes = [re.sub(r"\d", "0", re.sub("[a-z]+", "a", re.sub("[A-Z]", "A", t))) for t in texts]
    yield "shapes", (shapes, "char", 5)
    yield "opening", ([text[:_EDGE] for text in texts], "char", 4)
    yield "ending", ([text[-_EDGE:] for text in texts], "char", 4)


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


def systems(grams: Kernels, by_level: Kernels, settings: Settings) -> Iterator[tuple[str, Any]]:
    yield from levels.ablations(grams["characters"], by_level, settings.level_weight)
    mixed = sum(weight * grams[view] for view, weight in settings.view_weights.items())
    yield "Ours: all three and seven views", mixed + settings.level_weight * sum(by_level.values())


def choose(grams: Kernels, by_level: Kernels, authors: np.ndarray, folds: np.ndarray) -> Settings:
    """One setting after another, each by the margin of the right author on held-out folds."""
    targets = one_hot(authors)

    def merit(kernel: np.ndarray, penalty: float) -> float:
        scores = levels.out_of_fold(kernel, targets, folds, penalty)
        margins = scores[targets == 1] - (scores - 9 * targets).max(axis=1)
        return float(np.tanh(margins / margins.std() * 3).mean())

    base, styles = grams["characters"], sum(by_level.values())
    penalty = max((0.03, 0.1, 0.3), key=lambda penalty: merit(base, penalty))
    weight = max((0.0003, 0.001, 0.003), key=lambda weight: merit(base + weight * styles, penalty))
    kernel, view_weights = base + weight * styles, {"characters": 1.0}
    for view in list(grams)[1:]:
        best = max((0, 0.1, 0.3, 1), key=lambda share: merit(kernel + share * grams[view], penalty))
        kernel, view_weights[view] = kernel + best * grams[view], best
    return Settings(penalty, weight, view_weights)


def one_hot(authors: np.ndarray) -> np.ndarray:
    return (authors[:, None] == np.unique(authors)).astype(np.float32)


def ccat(articles: list[Any], counts: dict[str, Any], records: list[Any]) -> tuple[Any, Settings]:
    authors = np.array([article["author"] for article in articles])
    is_train = np.array([article["split"] == "train" for article in articles])
    grams = {view: levels.ngram_kernel(matrix, is_train) for view, matrix in counts.items()}
    by_level = levels.level_kernels(records)
    ids = np.array([int(article["id"]) for article in articles])
    runs = np.lexsort((ids[is_train], authors[is_train])).argsort() % 50 // 10
    inner = [{n: k[is_train][:, is_train] for n, k in part.items()} for part in (grams, by_level)]
    settings = choose(*inner, authors[is_train], runs)
    targets = one_hot(authors)
    right = {
        name: levels.held_out(kernel, targets, is_train, settings.penalty).argmax(axis=1)
        == targets[~is_train].argmax(axis=1)
        for name, kernel in systems(grams, by_level, settings)
    }
    return right, settings


def imdb(data: Path, cache: Path, settings: Settings) -> dict[str, np.ndarray]:
    reviews = rows(data, "papers/imdb62_sample")
    counts, records = counted("imdb62_sample", [review["text"] for review in reviews], cache)
    targets = one_hot(np.array([review["author"] for review in reviews]))
    folds = np.array([review["fold"] for review in reviews])
    # IDF reads no label, so one vocabulary serves all ten folds.
    grams = {view: levels.ngram_kernel(matrix, folds >= 0) for view, matrix in counts.items()}
    return {
        name: levels.out_of_fold(kernel, targets, folds, settings.penalty).argmax(axis=1)
        == targets.argmax(axis=1)
        for name, kernel in systems(grams, levels.level_kernels(records), settings)
    }


def cell(right: np.ndarray, baseline: np.ndarray) -> str:
    """The accuracy, starred where McNemar's test tells it from the baseline's at p < .01."""
    gained, changed = int((right & ~baseline).sum()), int((right != baseline).sum())
    return f"{100 * right.mean():.1f}" + "*" * bool(
        changed and binomtest(gained, changed).pvalue < 0.01
    )


def main() -> None:
    options = levels.parser(__doc__).parse_args()
    articles = rows(options.data, "papers/ccat50")
    counts, records = counted("ccat50", [article["text"] for article in articles], options.cache)
    ten = np.flatnonzero([article["in_ccat10"] for article in articles])
    results = {}
    for name, kept in (("CCAT10", ten), ("CCAT50", np.arange(len(articles)))):
        results[name], settings = ccat(
            [articles[row] for row in kept],
            {view: matrix[kept] for view, matrix in counts.items()},
            [records[row] for row in kept],
        )
        print(f"{name}: {settings}", flush=True)
    results["IMDb62 sample"] = imdb(options.data, options.cache, settings)
    baseline, *_, ours = results["CCAT10"]
    table = [
        [system, *(cell(right[system], right[baseline]) for right in results.values())]
        for system in results["CCAT10"]
    ]
    errors = [(~right[ours]).sum() / (~right[baseline]).sum() for right in results.values()]
    table.append(["Fewer errors than the baseline", *(f"{1 - ratio:.0%}" for ratio in errors)])
    print_table(["Accuracy, %", *results], table)


if __name__ == "__main__":
    main()
