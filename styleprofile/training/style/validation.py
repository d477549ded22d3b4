"""How well the rehearsal did on held-out authors, and what each part added."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from scipy.stats import rankdata

from styleprofile.model import views
from styleprofile.model.fusion import Fusion
from styleprofile.model.rows import sigmoid
from styleprofile.model.views import Views
from styleprofile.training.style.fusing import Trial, even_weights, fit_fusion

_BINS = 10
_EVERY_VIEW = slice(None)
# The views that each variant keeps, and those of them that it drops.
_VARIANTS: dict[str, tuple[int | slice, int | slice | None]] = {
    "whole model": (_EVERY_VIEW, None),
    "without the Siamese encoder": (_EVERY_VIEW, views.SIAMESE),
    "without the matcher": (_EVERY_VIEW, views.MATCHER),
    "without the discriminant": (_EVERY_VIEW, views.LAYERS),
    "without the habit odds": (_EVERY_VIEW, views.HABITS),
    "without the length": (_EVERY_VIEW, views.LENGTH),
    "Siamese encoder alone": (views.SIAMESE, None),
}


def auc(scores: np.ndarray, own: np.ndarray) -> float:
    """The chance that an own line outscores another's; ties count half."""
    return float((rankdata(scores)[own].mean() - (own.sum() + 1) / 2) / (~own).sum())


def calibration_error(matches: np.ndarray, own: np.ndarray, weights: np.ndarray) -> float:
    bins = np.minimum((matches * _BINS).astype(int), _BINS - 1)
    return float(np.abs(np.bincount(bins, weights * (matches - own))).sum() / weights.sum())


def ablation(
    practice: Sequence[Trial], exams: Sequence[Trial], unseen_sources: Collection[str], seed: int
) -> dict[str, dict[str, float]]:
    """Each variant's figures on `exams`, with a fusion fitted on the other half of the authors."""
    authors = sorted({_author(trial) for trial in (*practice, *exams)}, key=zlib.crc32)
    first_half = set(authors[::2])
    scored: dict[str, list[tuple[Trial, np.ndarray]]] = defaultdict(list)
    for half in (True, False):
        taught = [trial for trial in practice if (_author(trial) in first_half) == half]
        tested = [trial for trial in exams if (_author(trial) in first_half) != half]
        for name, variant in _VARIANTS.items() if taught else ():
            fitted = fit_fusion([_with(trial, *variant) for trial in taught], seed)
            fusions = {name: fitted}
            if name == "whole model":
                fusions["without the forest"] = replace(fitted, forest_share=0)
                fusions["forest's vote alone"] = replace(fitted, forest_share=1)
            for label, fusion in fusions.items():
                scored[label] += [(t, _matches(fusion, _with(t, *variant))) for t in tested]
    return {name: _figures(results, unseen_sources) for name, results in scored.items()}


def _author(trial: Trial) -> bytes:
    voice = trial.case.probed.real
    return f"{voice.source}/{voice.author}".encode()


def _with(trial: Trial, kept: int | slice, dropped: int | slice | None) -> Trial:
    used = np.zeros(trial.views.values.shape[1])
    used[kept] = 1
    if dropped is not None:
        used[dropped] = 0

    def only(seen: Views) -> Views:
        return replace(seen, values=seen.values * used)

    return Trial(trial.case, only(trial.views), trial.held_out and only(trial.held_out))


def _matches(fusion: Fusion, trial: Trial) -> np.ndarray:
    return sigmoid(fusion.log_odds(trial.views, trial.own_evidence(fusion.trust)))


def _figures(
    results: Sequence[tuple[Trial, np.ndarray]], unseen_sources: Collection[str]
) -> dict[str, float]:
    areas = defaultdict(list)
    for trial, matches in results:
        voice = trial.case.probed
        kind = "unseen genres" if voice.source in unseen_sources else "seen genres"
        if trial.case.crosses:
            kind = "rule-made, cross-language" if voice.model else "cross-language"
        elif voice.model:
            kind = "rule-made"
        areas[kind].append(auc(matches, trial.case.own))
    figures = {kind: float(np.mean(areas[kind])) for kind in sorted(areas, reverse=True)}
    if results := [result for result in results if not result[0].case.probed.model]:
        owns = [trial.case.own for trial, _ in results]
        columns = ([matches for _, matches in results], owns, list(map(even_weights, owns)))
        figures["calibration error"] = calibration_error(*map(np.concatenate, columns))
    return figures
