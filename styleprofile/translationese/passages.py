"""Texts as the detector reads them: passages of a few hundred words, masked and embedded."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import regex

from styleprofile.embedders.local import local_embedder
from styleprofile.languages import UNSPACED
from styleprofile.stylometry import prose
from styleprofile.translationese.masking import Masker

LAYERS = (1, 3, 6, 12)

# Scripts without spaces count two characters as a word.
_WORD = regex.compile(f"[{UNSPACED}]" + r"{1,2}|\p{L}[\p{L}\p{M}'’-]*")
_LONGEST_SENTENCE = regex.compile(r"\S.{0,600}(?= |$)|\S{1,600}")


@dataclass(frozen=True)
class Passage:
    text: str
    masked: str
    words: int
    embeddings: np.ndarray  # the mean token after each of LAYERS: [layers, width]


def count_words(*texts: str) -> int:
    return sum(len(_WORD.findall(text)) for text in texts)


def sentences_of(text: str, lang: str) -> list[str]:
    """Sentences that the embedder can take whole: an endless one comes in pieces."""
    return [
        piece
        for paragraph in prose.paragraphs(text)
        for sentence in prose.sentences(paragraph, lang)
        for piece in _LONGEST_SENTENCE.findall(sentence)
    ]


def cut(sentences: Sequence[str], words: int, most: int | None = None) -> list[list[str]]:
    """Runs of equal length and about that many words: all, or the `most` evenly spread."""
    lengths = np.array([max(1, count_words(sentence)) for sentence in sentences])
    total = max(1, lengths.sum())
    numbers = (np.cumsum(lengths) - lengths / 2) * max(1, round(total / words)) // total
    numbered = groupby(zip(numbers, sentences, strict=True), lambda pair: pair[0])
    runs = [[sentence for _, sentence in run] for _, run in numbered]
    if most is None or len(runs) <= most:
        return runs
    return [runs[round(place)] for place in np.linspace(0, len(runs) - 1, most)]


def read(sentences: Sequence[str], masker: Masker) -> Passage:
    masked = [masker.mask(sentence) for sentence in sentences]
    readings = list(local_embedder().read_all(masked))
    embeddings = [
        np.concatenate([reading.states[layer] for reading in readings]).mean(axis=0)
        for layer in LAYERS
    ]
    text = " ".join(sentences)
    return Passage(text, " ".join(masked), count_words(text), np.array(embeddings))
