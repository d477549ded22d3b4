"""Topic clusters, and the triplets that they give."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import linkage

from styleprofile.model.rows import unit
from styleprofile.training.style.corpus import Voice

RADIUS = 0.5  # in cosine distance from a cluster's centroid

_MOST_CLUSTERED = 1500


def clusters(meanings: np.ndarray, radius: float = RADIUS) -> np.ndarray:
    """A topic for each unit vector. Neighbours merge until a member would lie beyond `radius`.

    Merging takes quadratic time, so a large set is sampled and the rest join the nearest centroid.
    """
    step = -(-len(meanings) // _MOST_CLUSTERED)
    sample = meanings[::step]
    members = {point: [point] for point in range(len(sample))}
    merges = linkage(sample, "ward")[:, :2].astype(int) if len(sample) > 1 else []
    for merged, (left, right) in enumerate(merges, len(sample)):
        if left in members and right in members:
            points = sample[members[left] + members[right]]
            if 1 - (points @ unit(points.mean(axis=0))).min() <= radius:
                members[merged] = members.pop(left) + members.pop(right)
    centroids = unit(np.array([sample[cluster].mean(axis=0) for cluster in members.values()]))
    topics = (meanings @ centroids.T).argmax(axis=1)
    for topic, cluster in enumerate(members.values()):
        topics[::step][cluster] = topic
    return topics


def triplets(peers: Sequence[Voice], topics: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Rows of an anchor, the same author on another topic, and another author on the same topic.

    `topics` has one for each of the peers' lines, in order.
    """
    lines = np.concatenate([voice.lines for voice in peers])
    authors = np.repeat(np.arange(len(peers)), [len(voice.lines) for voice in peers])
    positive, negative = _partners(authors, random), _partners(topics, random)
    sound = (topics[positive] != topics) & (authors[negative] != authors)
    return np.column_stack([lines, lines[positive], lines[negative]])[sound]


def balanced_pairs(chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two pairs from each triplet, and whether each pair has one author."""
    pairs = np.concatenate([chosen[:, [0, 1]], chosen[:, [0, 2]]])
    return pairs, np.arange(len(pairs)) < len(chosen)


def _partners(groups: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """For each item, a random one of its own group."""
    sizes = np.bincount(groups)
    starts = np.cumsum(sizes) - sizes
    return np.argsort(groups, kind="stable")[starts[groups] + random.integers(sizes[groups])]
