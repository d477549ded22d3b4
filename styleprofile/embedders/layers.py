"""Runs a model made by `graph.build`, on all cores."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from styleprofile.onnx_session import open_session, stated_threads

_MOST_THREADS = 8
_MOST_TOKENS_A_PASS = 448  # with padding
_FEWEST_TOKENS_A_PASS = 32  # below this, a pass's fixed cost outweighs what another core saves

States = list[np.ndarray]  # of one text: [tokens, width] after 0, 1, ... layers


class Layers:
    def __init__(self, model: Path | bytes) -> None:
        # The matrices are too small to share out, so each core takes whole texts.
        self._session = open_session(model, threads=1)
        self._threads = stated_threads() or min(os.cpu_count() or 1, _MOST_THREADS)

    def run(self, embedded: Sequence[np.ndarray]) -> list[States]:
        """The states of each text, from its input to the first layer."""
        passes = list(_passes([len(text) for text in embedded], self._threads))
        with ThreadPoolExecutor(self._threads) as pool:
            each = pool.map if len(passes) > 1 else map
            results = each(self._pass, ([embedded[at] for at in places] for places in passes))
            states = {
                at: text
                for places, texts in zip(passes, results, strict=True)
                for at, text in zip(places, texts, strict=True)
            }
        return [states[at] for at in range(len(embedded))]

    def _pass(self, embedded: Sequence[np.ndarray]) -> list[States]:
        lengths = np.array([len(text) for text in embedded], np.int32)
        ends = np.cumsum(lengths)
        columns = np.arange(lengths.max())
        filled = columns < lengths[:, None]
        feeds = {
            "embedded": np.concatenate(embedded),
            "spread": np.where(filled, (ends - lengths)[:, None] + columns, 0),
            "lengths": lengths,
            "gather": np.flatnonzero(filled),
        }
        layers = self._session.run(None, feeds)
        spans = zip(ends - lengths, ends, strict=True)
        return [[layer[start:end] for layer in layers] for start, end in spans]


def _passes(lengths: Sequence[int], threads: int) -> Iterator[list[int]]:
    """Texts of like length go together, because attention pays for padding twice over."""
    share = max(sum(lengths) / threads, _FEWEST_TOKENS_A_PASS)
    places: list[int] = []
    tokens = 0
    for at in sorted(range(len(lengths)), key=lengths.__getitem__):
        padded = (len(places) + 1) * lengths[at]
        if places and (tokens + lengths[at] / 2 > share or padded > _MOST_TOKENS_A_PASS):
            yield places
            places, tokens = [], 0
        places.append(at)
        tokens += lengths[at]
    if places:
        yield places
