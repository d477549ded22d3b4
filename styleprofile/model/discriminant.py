"""A linear classifier for one person, over the mean token at several depths of the embedder.

The depths are whitened together, so that what varies most in everyone's text counts no more than
the rest. The directions that separate known languages and genres are taken out, since a person
shares those with their peers. The person's own scatter is then discounted as well.
"""

import numpy as np

from styleprofile.model.rows import Weights, unit

_OWN_SCATTER = 0.6


def standardised(weights: Weights, layers: np.ndarray) -> np.ndarray:
    return unit((layers - weights["layers.mean"]) / weights["layers.scale"])


def whitened(weights: Weights, standard: np.ndarray) -> np.ndarray:
    """[texts, layers * width]: what each layer adds to the one before it, whitened."""
    by_layer = standard.transpose(1, 0, 2)
    added = by_layer.copy()
    added[1:] -= by_layer[:-1] @ weights["layers.predict"]
    return (added @ weights["layers.whiten"]).transpose(1, 0, 2).reshape(len(standard), -1)


def points(weights: Weights, layers: np.ndarray) -> np.ndarray:
    """[texts, layers, width], each text of unit length."""
    white, genres = whitened(weights, standardised(weights, layers)), weights["layers.genres"]
    return unit(white - white @ genres.T @ genres).reshape(layers.shape)


def strangeness(white: np.ndarray) -> float:
    """About -1 to 2: how far the lines lie from all known genres.

    Most of a large distance is an unknown genre and not the person, so it lowers our trust.
    """
    count = len(white)
    likeness = ((white.sum(axis=0) ** 2).sum() - count) / (count**2 - count) if count > 1 else 0.01
    return float(np.log(np.clip(100 * likeness, 0, 8) + 0.3))


def direction(white: np.ndarray, importance: np.ndarray) -> np.ndarray:
    """[layers, width]: from everyone's mean to the person's, avoiding where their lines scatter."""
    lines = white.reshape(len(white), -1).astype(np.float32)
    shares = (importance / importance.sum()).astype(np.float32)
    mean = shares @ lines
    scatter = (lines - mean) * (shares * _OWN_SCATTER * lines.shape[1])[:, None] ** 0.5
    # The inverse of (identity + covariance), solved among the lines, which are fewer.
    among_lines = scatter @ scatter.T + np.eye(len(lines), dtype=np.float32)
    found = mean - np.linalg.solve(among_lines, scatter @ mean) @ scatter
    return unit(found).reshape(white.shape[1:])


def leanings(white: np.ndarray, towards: np.ndarray) -> np.ndarray:
    """[texts, layers]: how far each text lies in that direction, in standard deviations."""
    return (white * towards).sum(axis=2) * towards.size**0.5
