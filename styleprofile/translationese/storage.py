"""A detector as one safetensors file: its arrays, and their arrangement as JSON in the header."""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save as to_bytes

from styleprofile.errors import StyleError
from styleprofile.files import write_atomically
from styleprofile.forest import Forest
from styleprofile.translationese.detector import Detector, Slopes
from styleprofile.translationese.ensemble import Ensemble, Neighbours, Svm, Trees
from styleprofile.translationese.masking import Masker
from styleprofile.translationese.passages import LAYERS, Passage
from styleprofile.translationese.vae import LATENT, Affine, Vae
from styleprofile.translationese.wording import Wording

VERSION = 1

_PARTS = (Affine, Detector, Ensemble, Masker, Neighbours, Slopes, Svm, Trees, Vae, Wording)
_BY_NAME = {part.__name__: part for part in _PARTS}
_ROUNDED_FROM = 32  # matrices this wide and high are stored in eight bits


def save(detector: Detector, path: Path, *, private: bool = True) -> None:
    """A detector lists the common words of its training text, so it is private by default."""
    arrays: dict[str, np.ndarray] = {}
    header = {"version": VERSION, "detector": _packed(detector, arrays)}
    write_atomically(
        path, to_bytes(arrays, {"translationese": json.dumps(header)}), private=private
    )


def load(path: Path) -> Detector:
    try:
        with safe_open(path, "numpy") as file:
            header = json.loads(file.metadata()["translationese"])
            if header["version"] > VERSION:
                raise StyleError(f"{path} is from a newer ownvoice. Upgrade, or train it again.")
            return _tried(_unpacked(header["detector"], file))
    except OSError as error:
        raise StyleError(f"{path} cannot be read. Check the path to the detector.") from error
    except (SafetensorError, LookupError, TypeError, ValueError, AttributeError) as error:
        raise StyleError(
            f"{path} is not a translationese detector, or is damaged. "
            "Make one with `ownvoice train translationese`."
        ) from error


def _packed(value: Any, arrays: dict[str, np.ndarray]) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return _packed_array(np.asarray(value), arrays)
    if isinstance(value, frozenset):
        return {"set": sorted(value)}
    if isinstance(value, tuple):
        return [_packed(member, arrays) for member in value]
    if is_dataclass(value):
        members = {one.name: _packed(getattr(value, one.name), arrays) for one in fields(value)}
        return {"part": type(value).__name__, "fields": members}
    return value


def _packed_array(array: np.ndarray, arrays: dict[str, np.ndarray]) -> dict[str, Any]:
    if array.dtype.kind == "f" and array.ndim == 2 and min(array.shape) >= _ROUNDED_FROM:
        scales = np.abs(array).max(axis=0).clip(1e-12) / 127
        rounded = np.round(array / scales).astype(np.int8)
        return _packed_array(rounded, arrays) | {"scales": _packed_array(scales, arrays)}
    name = str(len(arrays))
    arrays[name] = np.array(array, np.float32 if array.dtype.kind == "f" else None, order="C")
    return {"array": name}


def _unpacked(value: Any, file: Any) -> Any:
    match value:
        case {"array": name, "scales": scales}:
            return file.get_tensor(name) * _unpacked(scales, file)
        case {"array": name}:
            return file.get_tensor(name)
        case {"set": members}:
            return frozenset(members)
        case {"part": part, "fields": packed}:
            members = {name: _unpacked(member, file) for name, member in packed.items()}
            if part == "Forest":
                return Forest.from_arrays(members, LATENT)
            return _BY_NAME[part](**members)
        case list():
            return tuple(_unpacked(member, file) for member in value)
    return value


def _tried(detector: Detector) -> Detector:
    """Parts that do not fit together fail here, and not halfway through an answer."""
    blank = Passage("a", "a", 1, np.zeros((len(LAYERS), len(detector.vae.centre))))
    latent = detector.latents([blank])[0]
    moved = [latent @ detector.drift, *(latent @ known.slopes for known in detector.measures)]
    results = np.hstack([detector.log_odds([blank]), detector.vae.decode(latent), *moved])
    if len(detector.labels) != 2 or detector.words < 1 or not np.isfinite(results).all():
        raise ValueError("its parts are unsound")
    return detector
