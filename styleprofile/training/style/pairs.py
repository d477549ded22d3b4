"""The paper's test: a forest on Siamese embeddings says whether two lines have one author."""

from dataclasses import dataclass

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import accuracy_score, precision_recall_fscore_support

from styleprofile.model.rows import unit
from styleprofile.training.style.embedding import Embedded
from styleprofile.training.style.topics import balanced_pairs

_TRIPLETS = 10_000


@dataclass(frozen=True)
class Separation:
    """Pairs of lines at each stage."""

    same_author: np.ndarray
    before: np.ndarray  # distance between the embedder's vectors
    network: np.ndarray  # distance between the style embeddings
    forest: np.ndarray  # the share of votes for one author

    @property
    def figures(self) -> dict[str, float]:
        said = self.forest > 0.5
        precision, recall, f1, _ = precision_recall_fscore_support(
            self.same_author, said, average="binary", zero_division=0
        )
        accuracy = accuracy_score(self.same_author, said)
        # The pairs are chosen by topic, so "far apart in meaning" passes for "one author".
        shortcut = accuracy_score(self.same_author, self.before > np.median(self.before))
        figures = {"accuracy": accuracy, "precision": precision, "recall": recall, "F1": f1}
        return figures | {"accuracy of topic distance alone": shortcut}


def pair_test(
    seen: np.ndarray,
    unseen: np.ndarray,
    embedded: Embedded,
    styles: np.ndarray,
    random: np.random.Generator,
) -> dict[str, Separation]:
    """From triplets of the authors that the network was trained on, and of the others."""
    taught, tested = np.array_split(random.permutation(seen)[: 2 * _TRIPLETS], 2)

    def inputs(pairs: np.ndarray) -> np.ndarray:
        embeddings = unit(styles[pairs])
        return np.column_stack([_distances(embeddings), np.abs(np.diff(embeddings, axis=1))[:, 0]])

    forest = RandomForestClassifier(
        min_samples_leaf=10, n_jobs=-1, random_state=int(random.integers(2**31))
    )
    pairs, same_author = balanced_pairs(taught)
    forest.fit(inputs(pairs), same_author)

    def separation(triplets: np.ndarray) -> Separation:
        pairs, same_author = balanced_pairs(triplets)
        rows = inputs(pairs)
        before = _distances(embedded.meanings(pairs))
        return Separation(same_author, before, rows[:, 0], forest.predict_proba(rows)[:, 1])

    tests = {"seen authors": tested, "unseen authors": random.permutation(unseen)[:_TRIPLETS]}
    return {name: separation(triplets) for name, triplets in tests.items() if len(triplets)}


def _distances(pairs: np.ndarray) -> np.ndarray:
    return np.linalg.norm(pairs[:, 0] - pairs[:, 1], axis=1)
