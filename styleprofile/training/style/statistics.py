"""What is counted and not trained: scalings, language means, whitening and usual habits."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from styleprofile.habits.catalogue import measure
from styleprofile.model.habit_odds import UsualShares
from styleprofile.model.matcher import ANY_LANGUAGE
from styleprofile.model.rows import unit
from styleprofile.model.sentences import standardised
from styleprofile.training.style.corpus import Corpus, Voice

_RIDGE = 0.04  # as a share of the mean variance
_HABIT_LINES = 30
_USUAL_LINES = 20


def even_sample(groups: Sequence[np.ndarray], random: np.random.Generator) -> np.ndarray:
    """Lines from each group, in numbers that grow only slowly with its size."""
    return np.concatenate([random.permutation(g)[: int(70 * len(g) ** 0.4)] for g in groups])


def whitening(layers: np.ndarray) -> dict[str, np.ndarray]:
    """The weights for `sentences.standardised` and `discriminant.whitened`."""
    layers = layers.astype(np.float32)
    weights = {"layers.mean": layers.mean(axis=0), "layers.scale": layers.std(axis=0).clip(1e-3)}
    by_layer = standardised(weights, layers).transpose(1, 0, 2)
    _, count, width = by_layer.shape
    covariance = by_layer.mT @ by_layer / count + np.eye(width) * _RIDGE / width
    with_next = by_layer[:-1].mT @ by_layer[1:] / count
    predict = np.linalg.solve(covariance[:-1], with_next)
    covariance[1:] -= with_next.mT @ predict
    variances, axes = np.linalg.eigh(covariance)
    whiten = axes * variances[:, None] ** -0.5
    return weights | {"layers.predict": predict.astype("f4"), "layers.whiten": whiten.astype("f4")}


def language_means(
    weights: dict[str, np.ndarray], langs: np.ndarray, style: np.ndarray, layers: np.ndarray
) -> dict[str, np.ndarray]:
    means = {}
    for part, vectors in (("style", unit(style)), ("layers", standardised(weights, layers))):
        means[f"language.{part}.{ANY_LANGUAGE}"] = vectors.mean(axis=0)
        means |= {
            f"language.{part}.{tag}": vectors[langs == tag].mean(axis=0) for tag in set(langs)
        }
    return means


def usual_shares(corpus: Corpus, voices: Sequence[Voice]) -> UsualShares:
    """How often each habit shows, in each language and in all. Never quite always, or never."""
    tallies: dict[str, dict[str, np.ndarray]] = defaultdict(lambda: defaultdict(lambda: np.ones(2)))
    for voice in voices:
        for name, rate in measure(corpus.at(voice.lines[:_HABIT_LINES]), voice.lang).items():
            for lang in (ANY_LANGUAGE, voice.lang):
                tallies[lang][name] += (rate.shown, rate.chances - rate.shown)
    return {
        lang: {
            name: round(float(np.clip(tally[0] / tally.sum(), 0.005, 0.995)), 4)
            for name, tally in sorted(of_lang.items())
            if lang == ANY_LANGUAGE or tally.sum() >= _USUAL_LINES
        }
        for lang, of_lang in sorted(tallies.items())
    }
