"""Fitting the fusion, on cases of authors whom the networks never saw."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression

from styleprofile.forest import Forest
from styleprofile.model import fusion
from styleprofile.model.fusion import Fusion
from styleprofile.model.views import Views
from styleprofile.training.style.cases import Case

_TREES = 120
_LEAVES = 96
_RIVALS = 3  # other people's lines that each own line is set against


@dataclass(frozen=True)
class Trial:
    """A case as the model saw it."""

    case: Case
    views: Views
    held_out: Views | None

    def own_evidence(self, trust: np.ndarray) -> float | None:
        return fusion.own_evidence(trust, self.held_out)


def fit_fusion(trials: Sequence[Trial], seed: int) -> Fusion:
    trust = _fit_trust(trials, np.random.default_rng(seed))
    own = np.concatenate([trial.case.own for trial in trials])
    even_odds = np.concatenate([even_weights(trial.case.own) for trial in trials])
    terms = [fusion.calibration_terms(trust, t.views, t.own_evidence(trust)) for t in trials]
    calibration = _logistic(np.concatenate(terms), own, even_odds, strength=1.0)
    inputs = [
        fusion.forest_inputs(trial.views, rows @ calibration)
        for trial, rows in zip(trials, terms, strict=True)
    ]
    forest = RandomForestClassifier(
        _TREES,
        max_leaf_nodes=_LEAVES,
        min_samples_leaf=max(len(own) // 1000, 5),
        max_features=0.4,
        max_samples=0.3,
        n_jobs=-1,
        random_state=seed,
    )
    forest.fit(np.concatenate(inputs), own, even_odds)
    return Fusion(trust, calibration, Forest.from_sklearn(forest))


def even_weights(own: np.ndarray) -> np.ndarray:
    """Weights, one on average, under which own and other lines count the same."""
    return np.where(own, 0.5 / own.mean(), 0.5 / (1 - own.mean()))


def _fit_trust(trials: Sequence[Trial], random: np.random.Generator) -> np.ndarray:
    """Weights that rank each person's lines above the others: [views, context]."""
    gaps = []
    for trial in trials:
        terms = trial.views.values[:, :, None] * trial.views.context[:, None]
        own = np.repeat(terms[trial.case.own], _RIVALS, axis=0)
        gaps.append(own - random.choice(terms[~trial.case.own], len(own)))
    ahead = np.concatenate(gaps)
    rows, flipped = ahead.reshape(len(ahead), -1), np.arange(len(ahead)) % 2 == 1
    rows[flipped] *= -1
    return _logistic(rows, ~flipped, None, strength=1e-3).reshape(ahead.shape[1:])


def _logistic(
    rows: np.ndarray, labels: np.ndarray, weights: np.ndarray | None, strength: float
) -> np.ndarray:
    scale = np.sqrt((rows**2).mean(axis=0)).clip(1e-6)
    model = LogisticRegression(C=strength, fit_intercept=False, solver="newton-cholesky")
    return model.fit(rows / scale, labels, weights).coef_[0] / scale
