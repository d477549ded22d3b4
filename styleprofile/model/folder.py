"""A trained style model: a folder of safetensors and JSON."""

import hashlib
import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from styleprofile.embedders.base import Embedder
from styleprofile.embedders.local import MODEL, local_embedder
from styleprofile.errors import StyleError
from styleprofile.files import write_atomically
from styleprofile.forest import Forest
from styleprofile.model import sentences
from styleprofile.model.fusion import Fusion
from styleprofile.model.ngrams import Table
from styleprofile.model.views import Viewer

SHIPPED = Path(__file__).resolve().parents[1] / "weights" / "style"
DESCRIPTION = "model.json"

_WEIGHTS = "model.safetensors"
_FORMAT = 1

_loading = threading.Lock()


@dataclass(frozen=True, eq=False)
class StyleModel:
    folder: Path
    name: str  # changes with the weights
    embedder_name: str
    viewer: Viewer
    fusion: Fusion

    def embedder(self) -> Embedder:
        return local_embedder() if self.embedder_name == MODEL else self._hosted

    @cached_property
    def _hosted(self) -> Embedder:
        from styleprofile.embedders.cohere import CohereEmbedder

        if self.embedder_name != CohereEmbedder.name:
            raise StyleError(f"{self.embedder_name} is an unknown embedder. Upgrade ownvoice.")
        return CohereEmbedder()

    def read(self, texts: Sequence[str], langs: Sequence[str]) -> sentences.Sentences:
        return sentences.read(self.viewer.weights, texts, langs, self.embedder().features(texts))


def write(folder: Path, embedder_name: str, viewer: Viewer, fusion: Fusion) -> None:
    arrays = {f"network.{name}": array.astype("f2") for name, array in viewer.weights.items()}
    for lang, table in viewer.backgrounds.items():
        arrays |= {f"keys.{lang}": table.keys, f"levels.{lang}": table.values}
    arrays |= {f"forest.{name}": array for name, array in fusion.forest.to_arrays().items()}
    arrays |= {"trust": fusion.trust, "calibration": fusion.calibration}
    stored = save({name: np.ascontiguousarray(array) for name, array in arrays.items()})
    description = {
        "format": _FORMAT,
        "name": f"style-{hashlib.sha256(stored).hexdigest()[:12]}",
        "embedder": embedder_name,
        "usual_habits": viewer.usual,
    }
    write_atomically(folder / _WEIGHTS, stored)
    write_atomically(folder / DESCRIPTION, json.dumps(description, indent=1).encode() + b"\n")


def load(folder: Path = SHIPPED) -> StyleModel:
    """The model in `folder`, read again only when it has been trained again."""
    try:
        with _loading:
            return _load(folder, (folder / DESCRIPTION).stat().st_mtime_ns)
    except (OSError, SafetensorError, KeyError, ValueError, TypeError) as error:
        remedy = "Install ownvoice again" if folder == SHIPPED else "Make one with `ownvoice train`"
        raise StyleError(f"{folder} holds no whole style model. {remedy}.") from error


@lru_cache(maxsize=4)
def _load(folder: Path, _written: int) -> StyleModel:
    description = json.loads((folder / DESCRIPTION).read_bytes())
    if description["format"] != _FORMAT:
        raise StyleError(f"The style model in {folder} is from a later release. Upgrade ownvoice.")
    arrays = load_file(folder / _WEIGHTS)

    def named(prefix: str) -> dict[str, np.ndarray]:
        return {name[len(prefix) :]: arrays[name] for name in arrays if name.startswith(prefix)}

    viewer = Viewer(
        {name: array.astype(np.float32) for name, array in named("network.").items()},
        {lang: Table(keys, arrays[f"levels.{lang}"]) for lang, keys in named("keys.").items()},
        description["usual_habits"],
    )
    forest = Forest.from_arrays(named("forest."), features=1 + len(arrays["trust"]))
    fusion = Fusion(arrays["trust"], arrays["calibration"], forest)
    return StyleModel(folder, description["name"], description["embedder"], viewer, fusion)
