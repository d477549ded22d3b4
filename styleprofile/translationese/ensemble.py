"""The classifiers of the latent space, and their vote."""

from dataclasses import dataclass

import numpy as np

from styleprofile.forest import Forest
from styleprofile.model.rows import sigmoid


@dataclass(frozen=True)
class Svm:
    """A support vector machine with a radial kernel."""

    vectors: np.ndarray
    weights: np.ndarray
    bias: float
    gamma: float

    def __call__(self, latents: np.ndarray) -> np.ndarray:
        kernel = np.exp(-self.gamma * _squared_distances(latents, self.vectors))
        return sigmoid(2 * (kernel @ self.weights + self.bias))


@dataclass(frozen=True)
class Neighbours:
    points: np.ndarray
    labels: np.ndarray
    count: int

    def __call__(self, latents: np.ndarray) -> np.ndarray:
        nearest = _squared_distances(latents, self.points).argsort(axis=1)[:, : self.count]
        return self.labels[nearest].mean(axis=1)


@dataclass(frozen=True)
class Trees:
    """A tree or a random forest, whose leaves are chances; or boosted trees, whose leaves add."""

    forest: Forest
    boosted: bool = False

    def __call__(self, latents: np.ndarray) -> np.ndarray:
        mean = self.forest.predict(latents)
        return sigmoid(mean * len(self.forest.roots)) if self.boosted else mean


Learner = Svm | Neighbours | Trees


@dataclass(frozen=True)
class Ensemble:
    """Each learner gives the chance of the second label."""

    names: tuple[str, ...]
    learners: tuple[Learner, ...]

    def chances(self, latents: np.ndarray) -> np.ndarray:
        """[rows, learners]"""
        return np.stack([learner(latents) for learner in self.learners], axis=1)

    def vote(self, latents: np.ndarray) -> np.ndarray:
        """Whether most learners choose the second label."""
        return (self.chances(latents) > 0.5).mean(axis=1) > 0.5

    def support(self, latents: np.ndarray) -> np.ndarray:
        """The learners' mean chance."""
        return self.chances(latents).mean(axis=1)


def _squared_distances(rows: np.ndarray, points: np.ndarray) -> np.ndarray:
    return (rows**2).sum(axis=1)[:, None] - 2 * rows @ points.T + (points**2).sum(axis=1)
