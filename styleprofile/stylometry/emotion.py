"""Valence, arousal and dominance on EmoBank's scale of 1 to 5, from the local embedder."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from styleprofile.embedders.local import Reading, local_embedder
from styleprofile.languages import encodable
from styleprofile.stylometry.prose import has_letter
from styleprofile.stylometry.shipped import WEIGHTS

FILE = "emotion.safetensors"
DIMENSIONS = ("valence", "arousal", "dominance")
MOST_SENTENCES = 200  # a longer text is sampled evenly

_LAYERS = (7, 12)
_STEADY_FROM = 20  # tokens
_DRIFTS = (  # each dimension, the most trusted first, when it falls and when it rises
    ("more negative", "more positive"),
    ("calmer", "more excited"),
    ("less assured", "more assured"),
)


def tone(sentences: Sequence[str], folder: Path = WEIGHTS) -> dict[str, float | None]:
    """The mean emotion of a text's sentences."""
    sample = sentences[:: -(-len(sentences) // MOST_SENTENCES)]
    predicted = predict(features(sample, local_embedder().read_all(sample)), weights(folder))
    return dict(zip(DIMENSIONS, predicted.mean(axis=0).tolist(), strict=True))


def tone_drift(source: str, candidate: str) -> str | None:
    """In words, how the candidate's tone departs from its source's; None if it does not."""
    texts = [encodable(source), encodable(candidate)]
    if not all(map(has_letter, texts)):
        return None
    readings = local_embedder().read(texts)
    drift = change(texts, readings, weights()) / weights()["tolerance"]
    for words, size in zip(_DRIFTS, drift.tolist(), strict=True):
        if abs(size) > 1:
            return f"sounds {words[size > 0]} than your text"
    return None


def change(
    pair: Sequence[str], readings: Sequence[Reading], network: Mapping[str, np.ndarray]
) -> np.ndarray:
    """From the first text to the second, discounted where one word is most of a text."""
    before, after = predict(features(pair, readings), network)
    tokens = min(_STEADY_FROM, *(len(reading.ids) for reading in readings))
    return (after - before) * np.sqrt(tokens / _STEADY_FROM)


def features(texts: Sequence[str], readings: Iterable[Reading]) -> np.ndarray:
    rows = [
        np.hstack([*(reading.states[layer].mean(axis=0) for layer in _LAYERS), marks(text)])
        for text, reading in zip(texts, readings, strict=True)
    ]
    return np.array(rows, np.float32)


def marks(text: str) -> list[float]:
    """What the embedder is trained to overlook."""
    exclamations = text.count("!") + text.count("！")
    shouts = any(len(word) > 2 and word.isupper() for word in text.split())
    return [exclamations > 0, min(exclamations, 3), "?" in text or "？" in text, shouts]


def predict(rows: np.ndarray, network: Mapping[str, np.ndarray]) -> np.ndarray:
    """A row of DIMENSIONS for each row of features."""
    hidden = (rows - network["mean"]) / network["spread"] @ network["hidden"] + network["bias"]
    return (hidden.clip(0) @ network["output"] + network["neutral"]).clip(1, 5)


@cache
def weights(folder: Path = WEIGHTS) -> dict[str, np.ndarray]:
    return {name: tensor.astype(np.float32) for name, tensor in load_file(folder / FILE).items()}
