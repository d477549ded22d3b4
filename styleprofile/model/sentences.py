"""Sentences as the style model sees them, whoever they are to be set against."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from styleprofile import languages
from styleprofile.embedders.base import Features
from styleprofile.model import discriminant, encoder
from styleprofile.model.matcher import ANY_LANGUAGE
from styleprofile.model.rows import Rows, Weights, sigmoid, unit

LONGEST = 400  # characters read as one sentence


@dataclass(frozen=True)
class Sentences:
    texts: Sequence[str]
    langs: Sequence[str]
    style: np.ndarray  # [texts, width]: Siamese embeddings, less their language's mean
    layers: np.ndarray  # [texts, layers, width], whitened
    register: np.ndarray  # [texts, 2]: the chances that each is marked formal, and informal

    def __len__(self) -> int:
        return len(self.texts)

    def at(self, places: np.ndarray) -> "Sentences":
        texts, langs = [self.texts[at] for at in places], [self.langs[at] for at in places]
        return Sentences(
            texts, langs, self.style[places], self.layers[places], self.register[places]
        )


def pieces(text: str, lang: str) -> list[str]:
    """A short text whole; a long one, or one of several lines, in sentences."""
    cut = []
    for line in text.splitlines():
        for sentence in languages.sentences(line, lang) if len(line) > LONGEST else [line]:
            parts = -(-len(sentence) // LONGEST)
            cut += [
                sentence[len(sentence) * part // parts : len(sentence) * (part + 1) // parts]
                for part in range(parts)
            ]
    return [piece.strip() for piece in cut if piece.strip()] or [""]


def read(
    weights: Weights, texts: Sequence[str], langs: Sequence[str], features: Sequence[Features]
) -> Sentences:
    rows = Rows(np.array([len(text.tokens) for text in features]))
    tokens = np.concatenate([text.tokens for text in features])
    tokens = (tokens - weights["tokens.mean"]) / weights["tokens.scale"]
    style, register = (
        encoder.siamese(weights, rows, tokens),
        encoder.register(weights, rows, tokens),
    )
    layers = np.array([text.layers for text in features])
    return finished(weights, texts, langs, style, layers, register)


def finished(
    weights: Weights,
    texts: Sequence[str],
    langs: Sequence[str],
    style: np.ndarray,
    layers: np.ndarray,
    register: np.ndarray,
) -> Sentences:
    """From the networks' outputs. Taking away its mean stops a language passing for a style."""
    otherwise = weights[f"language.{ANY_LANGUAGE}"]
    means = np.array([weights.get(f"language.{lang}", otherwise) for lang in langs])
    white = discriminant.points(weights, layers)
    return Sentences(texts, langs, unit(unit(style) - means), white, sigmoid(register))
