"""A linear classifier for one person, over the mean token at several depths of the embedder.

The depths are whitened together, so that whatever varies most in everyone's text (topic, genre,
language) counts no more than the rest. The person's own scatter is then discounted as well.
"""

import numpy as np

from styleprofile.model.rows import Weights, unit

_OWN_SCATTER = 0.6


def whitened(weights: Weights, centred: np.ndarray) -> np.ndarray:
    """[texts, layers, width] of unit length: what each layer adds to the one before, whitened."""
    by_layer = centred.transpose(1, 0, 2)
    added = by_layer.copy()
    added[1:] -= by_layer[:-1] @ weights["layers.predict"]
    white = (added @ weights["layers.whiten"]).transpose(1, 0, 2)
    return unit(white.reshape(len(white), -1)).reshape(white.shape)


def direction(white: np.ndarray, importance: np.ndarray) -> np.ndarray:
    """[layers, width]: from everyone's mean to the person's, avoiding where their lines scatter."""
    points = white.reshape(len(white), -1).astype(np.float32)
    shares = (importance / importance.sum()).astype(np.float32)
    mean = shares @ points
    scatter = (points - mean) * (shares * _OWN_SCATTER * points.shape[1])[:, None] ** 0.5
    # The inverse of (identity + covariance), solved among the lines, which are fewer.
    among_lines = scatter @ scatter.T + np.eye(len(points), dtype=np.float32)
    found = mean - np.linalg.solve(among_lines, scatter @ mean) @ scatter
    return unit(found).reshape(white.shape[1:])


def leanings(white: np.ndarray, towards: np.ndarray) -> np.ndarray:
    """[texts, layers]: how far each text lies in that direction, in standard deviations."""
    return (white * towards).sum(axis=2) * towards.size**0.5
