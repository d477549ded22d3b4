"""Pretrained models: fetched once from Hugging Face, then read from the cache with no network."""

import json
import os
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from styleprofile.errors import DownloadError
from styleprofile.files import write_atomically

Progress = Callable[[int, int], None]  # bytes done, and in all

_ANSWER_SECONDS = 5


def cache_folder(model: str) -> Path:
    """Where our conversions of `model` live: inside the shared Hugging Face cache."""
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    hub_home = Path(os.environ.get("HF_HOME") or caches / "huggingface")
    return hub_home / "ownvoice" / model.replace("/", "--")


def cached(model: str) -> Path | None:
    """The folder of a finished download of `model`, if there is one and it is still whole."""
    try:
        receipt = json.loads((cache_folder(model) / "download.json").read_bytes())
        folder, sizes = Path(receipt["folder"]), dict(receipt["sizes"])
        whole = all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError, KeyError, TypeError):
        return None
    return folder if whole else None


def fetch(model: str, files: Sequence[str], progress: Progress = lambda done, total: None) -> Path:
    """The folder that holds `model`, downloading its top-level `files` (globs) if need be.

    A download draws a bar where `has_terminal`. `progress` may end it by raising.
    """
    if folder := cached(model):
        return folder
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from filelock import FileLock, Timeout
    from huggingface_hub import logging

    logging.set_verbosity_error()
    try:
        cache_folder(model).mkdir(parents=True, exist_ok=True)
        while True:  # until no other process is downloading it
            with suppress(Timeout), FileLock(cache_folder(model) / "download.lock", timeout=0.1):
                return cached(model) or _download(model, files, progress)
            progress(0, 1)
    except Exception as error:  # the hub client lets its transport's own errors through
        raise DownloadError(
            f"{model} could not be downloaded ({_reason(error)}). Check its name, the connection "
            "to huggingface.co and the free disk space, then try again."
        ) from error


def has_terminal() -> bool:
    """Whether stderr is a real terminal. A full-screen app's stand-in only claims to be one."""
    try:
        return os.isatty(sys.stderr.fileno())
    except (AttributeError, OSError, ValueError):
        return False


def _download(model: str, files: Sequence[str], progress: Progress) -> Path:
    from huggingface_hub import hf_hub_download

    revision, listing = _listing(model)
    sizes = {
        file.path: file.size
        for file in listing
        if "/" not in file.path and any(fnmatch(file.path, glob) for glob in files)
    }
    if not any(name.endswith(".safetensors") for name in sizes):
        raise FileNotFoundError("it has no safetensors weights")
    done, total = 0, sum(sizes.values())
    for name in sorted(sizes, key=sizes.__getitem__):
        options: dict[str, Any] = {
            "revision": revision,
            "tqdm_class": _bar(model, done, total, progress),
        }
        path = Path(hf_hub_download(model, name, **options))
        if path.stat().st_size != sizes[name]:  # damaged in the cache
            hf_hub_download(model, name, force_download=True, **options)
        done += sizes[name]
    found = {name: (path.parent / name).stat().st_size for name in sizes}
    receipt = json.dumps({"folder": str(path.parent), "sizes": found})
    write_atomically(cache_folder(model) / "download.json", receipt.encode())
    return path.parent


def _listing(model: str) -> tuple[str | None, list[Any]]:
    """The model's revision and files. Unlike snapshot_download, this waits only seconds."""
    import huggingface_hub as client

    try:
        revision = client.model_info(model, timeout=_ANSWER_SECONDS).sha
        entries = client.list_repo_tree(model, revision=revision)
        return revision, [entry for entry in entries if isinstance(entry, client.RepoFile)]
    except Exception:
        # `hf download` may have put the model in the cache, with a list to check it against.
        with suppress(Exception):
            config = Path(client.hf_hub_download(model, "config.json", local_files_only=True))
            return config.parent.name, client.get_cached_repo_tree(model)
        raise


def _bar(model: str, before: int, total: int, progress: Progress) -> type:
    """The hub client makes a bar for each file: this one shows the whole model's progress."""
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *_: Any, initial: int = 0, **__: Any) -> None:
            self.done = before + initial
            super().__init__(
                desc=model,
                total=total,
                initial=self.done,
                unit="B",
                unit_scale=True,
                leave=False,
                disable=not has_terminal(),
            )

        def update(self, n: Any = 1) -> None:
            self.done += int(n)
            super().update(n)
            progress(min(self.done, total), total)

    # tqdm's own lock starts a process, which crashes where stderr is captured.
    Bar.set_lock(threading.RLock())
    return Bar


def _reason(error: Exception) -> str:
    if status := getattr(getattr(error, "response", None), "status_code", None):
        return f"HTTP {status}"
    if type(error).__module__ == "builtins" and isinstance(error, OSError):
        return error.strerror or str(error)
    return "no connection"
