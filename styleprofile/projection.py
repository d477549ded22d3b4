"""Profiles as points on a plane: one for each person and language."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from styleprofile.errors import StyleError
from styleprofile.model import voiceprints
from styleprofile.model.rows import unit
from styleprofile.profile import Profile
from styleprofile.scoring import refreshed

METHODS = ("pca", "tsne")

_FEWEST_FOR_TSNE = 4


@dataclass(frozen=True)
class Point:
    profile: str
    lang: str
    lines: int
    x: float
    y: float


def project(profiles: Sequence[Profile], method: str = "pca") -> list[Point]:
    """Near points have like styles. The axes mean nothing."""
    if method not in METHODS:
        raise StyleError(f"Unknown method {method!r}. Use {' or '.join(METHODS)}.")
    if not profiles:
        raise StyleError("There are no profiles to map. Enrol some first.")
    current = [refreshed(profile) for profile in profiles]
    voiceprints.shared_model(profile.voiceprint for profile in current)
    means = [
        (profile, lang, mean)
        for profile in current
        for lang, mean in voiceprints.person_in(profile.voiceprint).means.items()
    ]
    styles = unit(np.array([mean for _, _, mean in means], np.float64))
    places = _pca(styles) if method == "pca" else _tsne(styles)
    return [
        Point(profile.name, lang, profile.line_counts.get(lang, 0), x, y)
        for (profile, lang, _), (x, y) in zip(means, places.round(4).tolist(), strict=True)
    ]


def _pca(styles: np.ndarray) -> np.ndarray:
    centred = styles - styles.mean(axis=0)
    axes = np.linalg.svd(centred, full_matrices=False)[2][:2]
    return np.pad(centred @ axes.T, [(0, 0), (0, 2 - len(axes))])


def _tsne(styles: np.ndarray) -> np.ndarray:
    if len(styles) < _FEWEST_FOR_TSNE:
        raise StyleError(
            f"t-SNE needs {_FEWEST_FOR_TSNE} points, and there are {len(styles)}. "
            "Use pca, or add profiles."
        )
    from sklearn.manifold import TSNE

    perplexity = min(30, (len(styles) - 1) / 2)
    # The default rate, made for thousands of points, flings a handful apart.
    tsne = TSNE(
        perplexity=perplexity, learning_rate=len(styles) / 4, method="exact", random_state=0
    )
    return tsne.fit_transform(styles).astype(np.float64)
