"""What is counted and not trained: whitening, genres, language means and usual habits."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from styleprofile.habits.catalogue import measure
from styleprofile.model.discriminant import standardised, whitened
from styleprofile.model.habit_odds import UsualShares
from styleprofile.model.matcher import ANY_LANGUAGE
from styleprofile.model.rows import unit
from styleprofile.training.style.corpus import Corpus, Voice

_RIDGE = 0.04  # as a share of the mean variance
_HABIT_LINES = 30
_USUAL_LINES = 20


def even_samples(genres: Iterable[np.ndarray], random: np.random.Generator) -> list[np.ndarray]:
    """Lines of each genre, in numbers that grow only slowly with its size."""
    return [random.permutation(lines)[: int(45 * len(lines) ** 0.4)] for lines in genres]


def discriminant_space(layers: np.ndarray, genres: Sequence[np.ndarray]) -> dict[str, np.ndarray]:
    """The weights for `discriminant.points`. A genre is lines of one source and language."""
    sample = layers[np.concatenate(genres)].astype(np.float32)
    weights = {"layers.mean": sample.mean(axis=0), "layers.scale": sample.std(axis=0).clip(1e-3)}
    standard = standardised(weights, sample)
    centres = []
    for of_genre in np.split(standard, np.cumsum([len(lines) for lines in genres])[:-1]):
        centres.append(of_genre.mean(axis=0))
        of_genre -= centres[-1]
    weights |= _whitening(standard.transpose(1, 0, 2))
    axes = np.linalg.svd(whitened(weights, np.array(centres)), full_matrices=False)[2]
    return weights | {"layers.genres": axes}


def _whitening(by_layer: np.ndarray) -> dict[str, np.ndarray]:
    _, count, width = by_layer.shape
    covariance = by_layer.mT @ by_layer / count + np.eye(width) * _RIDGE / width
    with_next = by_layer[:-1].mT @ by_layer[1:] / count
    predict = np.linalg.solve(covariance[:-1], with_next)
    covariance[1:] -= with_next.mT @ predict
    variances, axes = np.linalg.eigh(covariance)
    whiten = axes * variances[:, None] ** -0.5
    return {"layers.predict": predict.astype("f4"), "layers.whiten": whiten.astype("f4")}


def language_means(styles: np.ndarray, langs: np.ndarray) -> dict[str, np.ndarray]:
    styles = unit(styles)
    means = {lang: styles[langs == lang].mean(axis=0) for lang in set(langs)}
    return {
        f"language.{lang}": mean
        for lang, mean in (means | {ANY_LANGUAGE: styles.mean(axis=0)}).items()
    }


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
