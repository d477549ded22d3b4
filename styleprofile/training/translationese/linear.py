"""The detector's linear parts, each with its settings chosen on held-out folds."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any, TypeVar

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import normalize

from styleprofile.training.translationese.stacking import Folds
from styleprofile.translationese.detector import Slopes
from styleprofile.translationese.vae import Affine
from styleprofile.translationese.wording import Wording, hashed, terms

Model = TypeVar("Model")

_EMPHASIS_POWERS = (0.0, 0.5)
_WORDING_PENALTY = 0.1
_PROBE_PENALTIES = (0.1, 0.3, 1.0, 3.0)  # for each column


def fit_wording(
    masked: Sequence[str], labels: np.ndarray, folds: Folds
) -> tuple[Wording, np.ndarray]:
    """The model, and each text's score when it was held out."""
    found = [terms(text) for text in masked]
    keys, columns, spread = np.unique(
        np.concatenate([hashed(one) for one in found]), return_inverse=True, return_counts=True
    )
    texts = np.repeat(np.arange(len(found)), [len(one) for one in found])
    counts = csr_array((1 + np.log([n for one in found for n in one.values()]), (texts, columns)))
    keys, counts = keys[spread > 1], counts[:, spread > 1]

    def fit(power: float, rows: np.ndarray) -> tuple[Wording, np.ndarray]:
        emphasis = _emphasis(counts[rows], labels[rows], power)
        values = normalize(csr_array(counts * emphasis))
        line = _ridge(values[rows], labels[rows], _WORDING_PENALTY)
        return Wording(keys, emphasis, line.weights, float(line.bias)), line(values)

    return _tuned(fit, _EMPHASIS_POWERS, labels, folds)


def fit_probe(vectors: np.ndarray, labels: np.ndarray, folds: Folds) -> tuple[Affine, np.ndarray]:
    """A linear reading of embeddings, and each one's score when it was held out."""
    centre, spread = vectors.mean(axis=0), vectors.std(axis=0) + 1e-6
    values = (vectors - centre) / spread

    def fit(penalty: float, rows: np.ndarray) -> tuple[Affine, np.ndarray]:
        line = _ridge(values[rows], labels[rows], penalty * values.shape[1])
        weights = line.weights / spread
        return Affine(weights, np.asarray(line.bias - centre @ weights)), line(values)

    return _tuned(fit, _PROBE_PENALTIES, labels, folds)


def fit_blend(scores: np.ndarray, labels: np.ndarray) -> Affine:
    """Log odds from held-out scores, as if both labels were equally common.

    A score that would need a negative weight is noise, and gets none.
    """
    weights, bias = np.zeros(scores.shape[1]), 0.0
    spread = scores.std(axis=0) + 1e-9
    used = np.ones(scores.shape[1], bool)
    while used.any():
        fitted = LogisticRegression(class_weight="balanced").fit((scores / spread)[:, used], labels)
        if (fitted.coef_ >= 0).all():
            weights[used], bias = fitted.coef_[0] / spread[used], fitted.intercept_[0]
            break
        used[np.flatnonzero(used)[fitted.coef_.argmin()]] = False
    return Affine(weights, np.asarray(bias))


def fit_slopes(latents: np.ndarray, values: np.ndarray) -> np.ndarray:
    """How `values` move with each latent dimension: [latent] or [latent, columns]."""
    return Ridge(alpha=0.1 * len(latents)).fit(latents, values).coef_.T


def fit_measures(
    latents: np.ndarray, log_odds: np.ndarray, measured: Sequence[Mapping[str, float]]
) -> tuple[Slopes, ...]:
    """The slopes of those measures that go with the verdict by more than chance."""
    kept = []
    for name in sorted({name for values in measured for name in values}):
        rows = [row for row, values in enumerate(measured) if name in values]
        values = np.array([measured[row][name] for row in rows])
        if len(rows) < len(measured) / 2 or not values.std() or not log_odds[rows].std():
            continue
        correlation = np.corrcoef(values, log_odds[rows])[0, 1]
        if abs(correlation) > 2 / np.sqrt(len(rows)):
            slopes = fit_slopes(latents[rows], values)
            kept.append(Slopes(name, slopes, float(values.std()), bool(correlation > 0)))
    return tuple(kept)


def _emphasis(counts: csr_array, labels: np.ndarray, power: float) -> np.ndarray:
    """Rare terms count for more, and so do those that one label favours (as in NBSVM)."""
    first, second = (1 + (counts[labels == label] > 0).sum(axis=0) for label in (False, True))
    leaning = np.abs(np.log(first / first.sum() * second.sum() / second))
    rarity = 1 + np.log((len(labels) + 2) / (first + second))
    return (first + second > 2) * np.sqrt(rarity) * leaning**power


def _ridge(values: Any, labels: np.ndarray, penalty: float) -> Affine:
    fitted = Ridge(penalty).fit(values, np.where(labels, 1.0, -1.0))
    return Affine(fitted.coef_, np.asarray(fitted.intercept_))


def _tuned(
    fit: Callable[[float, np.ndarray], tuple[Model, np.ndarray]],
    settings: Sequence[float],
    labels: np.ndarray,
    folds: Folds,
) -> tuple[Model, np.ndarray]:
    """The model of the best setting, and its held-out scores.

    `fit` takes a setting and the rows to learn from, and gives a model and its score of every row.
    """
    held_out = {setting: np.empty(len(labels)) for setting in settings}
    for setting, (rows, held) in product(settings, folds):
        held_out[setting][held] = fit(setting, rows)[1][held]
    best = max(settings, key=lambda setting: roc_auc_score(labels, held_out[setting]))
    return fit(best, np.arange(len(labels)))[0], held_out[best]
