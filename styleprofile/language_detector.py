"""py3langid's detector, loaded quickly.

It ships compressed, and unpacking takes half a second and 100 MB. So its tables are unpacked once,
into the cache, and then mapped: only the rows in use take up memory.
"""

import io
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier
from py3langid.modelio import load_model

from styleprofile import hub
from styleprofile.files import write_atomically

_PACKED = MODEL_DIR / MODEL_FILE
_TABLES = ("weights", "priors", "languages", "moves", "rows", "features")  # as `load_model` gives

_loading = threading.Lock()


def detector() -> LanguageIdentifier:
    with _loading:
        return _load()


@cache
def _load() -> LanguageIdentifier:
    folder = hub.cache_folder("py3langid") / str(_PACKED.stat().st_size)
    paths = [folder / f"{name}.npy" for name in _TABLES]
    try:
        tables = [np.asarray(np.load(path, mmap_mode="r")) for path in paths]
    except (OSError, ValueError, EOFError):  # missing or damaged
        tables = _unpack(paths)
    weights, priors, languages, moves, rows, features = tables
    # The detector walks these byte by byte, which is far quicker in a memoryview than in numpy.
    return LanguageIdentifier(
        weights, priors, languages.tolist(), moves.data, features.data, tk_row=rows.data
    )


def _unpack(paths: list[Path]) -> list[np.ndarray]:
    tables = list(map(np.asarray, load_model(_PACKED)))
    with suppress(OSError):  # a cache that cannot be written only costs time
        for path, table in zip(paths, tables, strict=True):
            np.save(stored := io.BytesIO(), table)
            write_atomically(path, stored.getvalue())
    return tables
