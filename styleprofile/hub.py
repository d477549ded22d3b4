"""Pretrained models: fetched once from Hugging Face, then read from the cache with no network."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from styleprofile.errors import DownloadError
from styleprofile.files import write_atomically


def cache_folder(model: str) -> Path:
    """Where our conversions of `model` live: inside the shared Hugging Face cache."""
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    hub_home = Path(os.environ.get("HF_HOME") or caches / "huggingface")
    return hub_home / "ownvoice" / model.replace("/", "--")


def cached(model: str) -> Path | None:
    """The folder of a finished download of `model`, if there is one."""
    try:
        receipt = json.loads((cache_folder(model) / "download.json").read_bytes())
        folder = Path(receipt["folder"])
        return folder if all((folder / name).exists() for name in receipt["files"]) else None
    except (OSError, ValueError, KeyError):
        return None


def fetch(model: str, files: Sequence[str]) -> Path:
    """The folder that holds `model`, downloading the `files` (globs) if need be."""
    if folder := cached(model):
        return folder
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import snapshot_download

    try:
        folder = Path(snapshot_download(model, allow_patterns=list(files)))
        names = [path.name for path in folder.iterdir()]
        # With no network the hub client returns whatever an interrupted download left.
        if not any(name.endswith(".safetensors") for name in names):
            raise FileNotFoundError("the weights are missing")
        receipt = json.dumps({"folder": str(folder), "files": names})
        write_atomically(cache_folder(model) / "download.json", receipt.encode())
    except Exception as error:  # the hub client lets its transport's own errors through
        raise DownloadError(
            f"{model} could not be downloaded ({type(error).__name__}). "
            "Check the connection to huggingface.co and the free disk space, then try again."
        ) from error
    return folder
