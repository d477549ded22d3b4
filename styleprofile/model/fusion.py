"""From the views to calibrated log-odds: a weighted sum, refined by the random forest.

The forest alone would tie near-identical candidates, so the smooth sum keeps the larger share.
"""

from dataclasses import dataclass

import numpy as np

from styleprofile.forest import Forest
from styleprofile.model.views import CONTEXT, Views

_FOREIGN = CONTEXT.index("foreign")
_HIGHEST_BAR = 3.0  # lines that repeat one another would set a bar that no new text could reach


@dataclass(frozen=True)
class Fusion:
    trust: np.ndarray  # [views, context]
    calibration: np.ndarray
    forest: Forest
    forest_share: float = 0.25

    def log_odds(self, views: Views, own: float | None) -> np.ndarray:
        smooth = calibration_terms(self.trust, views, own) @ self.calibration
        voted = self.forest.predict(forest_inputs(views, smooth)).clip(0.005, 0.995)
        return (1 - self.forest_share) * smooth + self.forest_share * np.log(voted / (1 - voted))


def evidence(trust: np.ndarray, views: Views) -> np.ndarray:
    """Orders texts for one person, but its zero differs from person to person."""
    return (views.values * (views.context @ trust.T)).sum(axis=1) + views.clash


def own_evidence(trust: np.ndarray, held_out: Views | None) -> float | None:
    return float(evidence(trust, held_out).mean()) if held_out else None


def calibration_terms(trust: np.ndarray, views: Views, own: float | None) -> np.ndarray:
    """Where a person's own lines score high, so do their peers', and a text must do more."""
    foreign = views.context[:, _FOREIGN]
    untried = np.full(len(foreign), own is None)
    bar = min(own or 0, _HIGHEST_BAR) * np.column_stack([foreign, 1 - foreign])
    scaled = evidence(trust, views)[:, None] * views.context
    return np.column_stack([scaled, views.context, bar, untried])


def forest_inputs(views: Views, smooth: np.ndarray) -> np.ndarray:
    return np.column_stack([smooth, views.values])
