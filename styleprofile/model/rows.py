"""Texts as rows laid end to end, and the few operations that our networks need on them.

The networks are written once, against `Rows`. Training gives them a torch subclass.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

Array = Any  # numpy's or torch's
Weights = Mapping[str, Array]


class Rows:
    xp: Any = np

    def __init__(self, lengths: Array) -> None:
        self._starts = np.cumsum(lengths) - lengths
        self.text: Array = np.repeat(np.arange(len(lengths)), lengths)  # of each row
        self.lengths: Array = lengths.astype(np.float32)[:, None]

    def sum(self, values: Array) -> Array:
        return np.array([text.sum(axis=0) for text in np.split(values, self._starts[1:])])

    def max(self, values: Array) -> Array:
        return np.array([text.max(axis=0) for text in np.split(values, self._starts[1:])])

    def drop(self, values: Array) -> Array:
        """Dropout, in training."""
        return values

    def shift(self, values: Array, by: int) -> Array:
        """Each row's neighbour in its own text, or zeros."""
        same_text = self.xp.roll(self.text, by, 0) == self.text
        same_text[slice(by) if by > 0 else slice(by, None)] = False  # what rolled round the end
        return self.xp.roll(values, by, 0) * same_text[:, None]

    def join(self, *parts: Array) -> Array:
        return self.xp.concatenate(parts, axis=1)


def dense(weights: Weights, name: str, values: Array) -> Array:
    return values @ weights[f"{name}.weight"] + weights[f"{name}.bias"]


def relu(values: Array) -> Array:
    return values.clip(min=0)


def unit(vectors: Array) -> Array:
    return vectors / ((vectors * vectors).sum(-1)[..., None] + 1e-12) ** 0.5


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(logits / 2)) / 2


def logit(chance: float) -> float:
    """Finite even at 0 and 1."""
    return math.log((chance + 1e-4) / (1 - chance + 1e-4))
