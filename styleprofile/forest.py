"""Decision trees as plain node arrays, so that predicting needs only numpy."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from styleprofile.errors import StyleError

# One tree's arrays: feature, threshold, left, right, value. A leaf's children are negative.
Tree = Sequence[Any]


@dataclass(frozen=True)
class Forest:
    """The nodes of all trees, end to end. A row goes left when `feature <= threshold`."""

    roots: np.ndarray
    feature: np.ndarray
    threshold: np.ndarray
    left: np.ndarray  # a leaf is its own child
    right: np.ndarray
    value: np.ndarray

    @classmethod
    def from_trees(cls, trees: Iterable[Tree]) -> "Forest":
        columns = [[np.asarray(array) for array in column] for column in zip(*trees, strict=True)]
        sizes = np.array([len(tree) for tree in columns[0]])
        roots = np.cumsum(sizes) - sizes
        feature, threshold, left, right, value = map(np.concatenate, columns)
        leaf, own, offset = left < 0, np.arange(len(left)), np.repeat(roots, sizes)
        # Rows are float32, so rounding a threshold down changes no comparison.
        rounded = threshold.astype(np.float32)
        rounded = np.where(rounded > threshold, np.nextafter(rounded, -np.inf), rounded)
        return cls(
            roots.astype(np.int32),
            np.where(leaf, 0, feature).astype(np.int32),
            rounded,
            np.where(leaf, own, left + offset).astype(np.int32),
            np.where(leaf, own, right + offset).astype(np.int32),
            value.astype(np.float32),
        )

    @classmethod
    def from_sklearn(cls, classifier: Any) -> "Forest":
        """A fitted binary forest or tree. Its values are the chance of the second class."""
        trees = (member.tree_ for member in getattr(classifier, "estimators_", [classifier]))
        return cls.from_trees(
            (t.feature, t.threshold, t.children_left, t.children_right, t.value[:, 0, 1])
            for t in trees
        )

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], features: int) -> "Forest":
        """A stored forest for rows of that many features, checked before it is trusted."""
        try:
            forest = cls(*(arrays[field.name] for field in fields(cls)))
            if forest._is_sound(features):
                return forest
        except (KeyError, TypeError, ValueError):
            pass
        raise StyleError("A model's forest is damaged. Install or train the model again.")

    def to_arrays(self) -> dict[str, np.ndarray]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def leaves(self, rows: np.ndarray) -> np.ndarray:
        """The node that each row reaches in each tree: [rows, trees]."""
        rows = np.asarray(rows, np.float32)
        row = np.arange(len(rows))[:, None]
        nodes = np.tile(self.roots, (len(rows), 1))
        while True:
            goes_left = rows[row, self.feature[nodes]] <= self.threshold[nodes]
            children = np.where(goes_left, self.left[nodes], self.right[nodes])
            if np.array_equal(children, nodes):
                return nodes
            nodes = children

    def predict(self, rows: np.ndarray) -> np.ndarray:
        """The mean of the leaves that each row reaches."""
        return self.value[self.leaves(rows)].mean(axis=1, dtype=np.float64)

    def _is_sound(self, features: int) -> bool:
        size = len(self.value)
        own = np.arange(size)
        nodes = (self.feature, self.threshold, self.left, self.right, self.value)
        # Children never come before their parent, so every walk ends.
        bounded = (
            (self.roots, 0, size),
            (self.feature, 0, features),
            (self.left, own, size),
            (self.right, own, size),
        )
        return (
            self.roots.ndim == 1
            and self.roots.size > 0
            and all(array.shape == (size,) for array in nodes)
            and bool(np.isfinite(self.value).all())
            and all(
                array.dtype.kind == "i" and ((low <= array) & (array < high)).all()
                for array, low, high in bounded
            )
        )
