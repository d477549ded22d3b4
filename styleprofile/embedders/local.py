"""The local embedder: one int8 pass over a text serves both the meaning and the style scores."""

import json
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from styleprofile import hub
from styleprofile.embedders import graph
from styleprofile.embedders.base import Features
from styleprofile.embedders.layers import Layers
from styleprofile.files import write_atomically

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FILES = ("*.json", "*.model", "model.safetensors")
MAX_TOKENS = 256
TOKEN_LAYERS = (1, 6)
POOLED_LAYERS = (0, 2, 4, 6, 8, 10, 12)

_START, _END, _UNKNOWN = 0, 2, 3
_TEXTS_A_WINDOW = 128

_loading = threading.Lock()


@dataclass(frozen=True)
class Reading:
    """One text after the pass. The first and last tokens are start and end marks."""

    ids: np.ndarray  # [tokens]
    states: Sequence[np.ndarray]  # [tokens, width] after 0, 1, ... layers

    @property
    def meaning(self) -> np.ndarray:
        """The sentence embedding, of unit length."""
        mean = self.states[-1].mean(axis=0)
        return mean / np.linalg.norm(mean)


class LocalEmbedder:
    name = MODEL
    remembered_tokens = 4096

    def __init__(self) -> None:
        from sentencepiece import SentencePieceProcessor

        self.folder = hub.fetch(MODEL, FILES)
        self._pieces = SentencePieceProcessor(str(self.folder / "sentencepiece.bpe.model"))
        self.weights = _mapped(self.folder / "model.safetensors")
        self._places = (
            self.weights["embeddings.position_embeddings.weight"]
            + self.weights["embeddings.token_type_embeddings.weight"][0]
        )
        self._layers = self._converted()
        self._recent: OrderedDict[str, Reading] = OrderedDict()
        self._recent_tokens = 0
        self._lock = threading.Lock()

    def tokenize(self, text: str) -> np.ndarray:
        # The model's vocabulary is SentencePiece's, moved up by one.
        pieces = self._pieces.encode(text)[: MAX_TOKENS - 2]
        return np.array([_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _END])

    def pieces(self, ids: np.ndarray) -> list[str]:
        """Each token as text: `▁` opens a word, and marks and unknown tokens are empty."""
        return [self._pieces.id_to_piece(n - 1) if n > _UNKNOWN else "" for n in ids.tolist()]

    def look_up(self, ids: np.ndarray) -> np.ndarray:
        """The input of the first layer."""
        return self.weights["embeddings.word_embeddings.weight"][ids] + self._places[: len(ids)]

    def read(self, texts: Sequence[str]) -> list[Reading]:
        """A reading of each of a few texts. Recent ones are remembered, so ask freely."""
        with self._lock:
            readings = {text: self._recent[text] for text in texts if text in self._recent}
        new = [text for text in dict.fromkeys(texts) if text not in readings]
        for text, reading in zip(new, self.read_all(new), strict=True):
            readings[text] = reading
            self._remember(text, reading)
        return [readings[text] for text in texts]

    def read_all(self, texts: Sequence[str]) -> Iterator[Reading]:
        """A reading of each of any number of texts, in order and in bounded memory."""
        for window in _windows(texts):
            tokenized = [self.tokenize(text) for text in window]
            yield from map(Reading, tokenized, self._layers.run(list(map(self.look_up, tokenized))))

    def features(self, texts: Sequence[str]) -> list[Features]:
        return [
            Features(
                np.hstack([reading.states[layer] for layer in TOKEN_LAYERS]),
                np.array([reading.states[layer].mean(axis=0) for layer in POOLED_LAYERS]),
            )
            for window in _windows(texts)
            for reading in self.read(window)
        ]

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """Sentence embeddings of unit length, a row for each text."""
        return np.array([reading.meaning for reading in self.read_all(texts)], np.float32)

    def forget(self) -> None:
        with self._lock:
            self._recent.clear()
            self._recent_tokens = 0

    def _remember(self, text: str, reading: Reading) -> None:
        with self._lock:
            if self._recent.setdefault(text, reading) is reading:
                self._recent_tokens += len(reading.ids)
            while self._recent_tokens > self.remembered_tokens:
                self._recent_tokens -= len(self._recent.popitem(last=False)[1].ids)

    def _converted(self) -> Layers:
        path = hub.cache_folder(MODEL) / f"int8-{self.folder.name[:12]}.onnx"
        try:
            return Layers(path)
        except Exception:  # missing or damaged; ONNX Runtime's errors share no other base
            config = json.loads((self.folder / "config.json").read_bytes())
            model = graph.build(
                self.weights, config["num_hidden_layers"], config["num_attention_heads"]
            )
            with suppress(OSError):  # a cache that cannot be written only costs time
                write_atomically(path, model)
            return Layers(model)


def local_embedder() -> LocalEmbedder:
    """The process's one embedder, downloaded and loaded on first use."""
    with _loading:
        return _load()


@cache
def _load() -> LocalEmbedder:
    return LocalEmbedder()


def _windows(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    return (texts[at : at + _TEXTS_A_WINDOW] for at in range(0, len(texts), _TEXTS_A_WINDOW))


def _mapped(path: Path) -> dict[str, np.ndarray]:
    """A safetensors file's float32 tensors, mapped: only the words in use take up memory."""
    data = np.asarray(np.memmap(path, np.uint8, "r"))
    start = 8 + int(data[:8].view("<u8")[0])
    header: dict[str, Any] = json.loads(data[8:start].tobytes())
    return {
        name: data[start:][slice(*entry["data_offsets"])].view("<f4").reshape(entry["shape"])
        for name, entry in header.items()
        if entry.get("dtype") == "F32"
    }
