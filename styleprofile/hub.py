"""Pretrained models: fetched once from Hugging Face, then read from the cache with no network."""

import errno
import json
import os
import shutil
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from styleprofile.errors import DownloadError
from styleprofile.files import write_atomically

Progress = Callable[[int, int], None]  # bytes done, and in all; 0 in all while another downloads
Listing = dict[str, Any]  # the hub client's RepoFile, by name

_ANSWER_SECONDS = 5
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.ENOTDIR)


class BrokenOffError(DownloadError):
    """The hub has the model and offers it, so another try may well succeed."""


def cache_folder(model: str) -> Path:
    """Where our conversions of `model` live: inside the shared Hugging Face cache."""
    return _home() / "ownvoice" / model.replace("/", "--")


def cached(model: str, files: Sequence[str] = ()) -> Path | None:
    """The folder of a finished download of `model`, if there is one and it is still whole.

    Given its `files`, as for `fetch`, a download that `hf download` made counts too.
    """
    with suppress(OSError, ValueError, KeyError, TypeError):
        receipt = json.loads((cache_folder(model) / "download.json").read_bytes())
        recorded = Path(receipt["folder"])
        # The cache may have been moved, or copied from another machine.
        for folder in (_repository(model) / "snapshots" / recorded.name, recorded):
            if _is_whole(folder, dict(receipt["sizes"])):
                return folder
    return _adopted(model, files) if files else None


def fetch(model: str, files: Sequence[str], progress: Progress = lambda done, total: None) -> Path:
    """The folder that holds `model`, downloading its top-level `files` (globs) if need be.

    A download draws a bar where `has_terminal`. `progress` may end it by raising.
    """
    if folder := cached(model, files):
        return folder
    from filelock import FileLock, Timeout

    offered = False
    try:
        cache_folder(model).mkdir(parents=True, exist_ok=True)
        while True:  # until no other process is downloading it
            with suppress(Timeout), FileLock(cache_folder(model) / "download.lock", timeout=0.1):
                if folder := cached(model):
                    return folder
                revision, listing = _listing(model, files)
                offered = True
                return _download(model, revision, listing, progress)
            progress(0, 0)
    except Exception as error:  # the hub client lets its transport's own errors through
        reason, advice, lasting = _diagnosis(error)
        kind = BrokenOffError if offered and not lasting else DownloadError
        raise kind(f"{model} could not be downloaded ({reason}). {advice}") from error


def has_terminal() -> bool:
    """Whether stderr is a real terminal. A full-screen app's stand-in only claims to be one."""
    try:
        return os.isatty(sys.stderr.fileno())
    except (AttributeError, OSError, ValueError):
        return False


def _client() -> Any:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    # Xet reports progress from threads of its own, where raising does not end a download.
    os.environ.setdefault("HF_HUB_DISABLE_XET", "1")
    import huggingface_hub

    huggingface_hub.logging.set_verbosity_error()
    return huggingface_hub


def _home() -> Path:
    """As the hub client finds it, which takes too long to import."""
    return _path("HF_HOME", _path("XDG_CACHE_HOME", Path.home() / ".cache") / "huggingface")


def _repository(model: str) -> Path:
    """The hub client's folder for `model`."""
    cache = _path("HF_HUB_CACHE", _path("HUGGINGFACE_HUB_CACHE", _home() / "hub"))
    return cache / f"models--{model.replace('/', '--')}"


def _path(variable: str, default: Path) -> Path:
    value = os.environ.get(variable)
    return Path(os.path.expandvars(value)).expanduser().absolute() if value else default


def _is_whole(folder: Path, sizes: dict[str, int]) -> bool:
    try:
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except OSError:
        return False


def _adopted(model: str, files: Sequence[str]) -> Path | None:
    """A download that the hub client made for someone else, checked against its own list."""
    repository = _repository(model)
    try:
        folder = repository / "snapshots" / (repository / "refs" / "main").read_text("ascii")
        entries = _client().get_cached_repo_tree(model, cache_dir=repository.parent)
        sizes = {name: file.size for name, file in _wanted(entries, files).items()}
    except Exception:  # no such download, or no list; the client's errors share no other base
        return None
    if not _is_whole(folder, sizes):
        return None
    with suppress(OSError):  # a read-only cache serves without a receipt
        _write_receipt(model, folder, sizes)
    return folder


def _listing(model: str, files: Sequence[str]) -> tuple[str, Listing]:
    """The model's revision and files. Unlike snapshot_download, this waits only seconds."""
    client = _client()
    revision = client.model_info(model, timeout=_ANSWER_SECONDS).sha
    entries = client.list_repo_tree(model, revision=revision)
    return revision, _wanted([one for one in entries if isinstance(one, client.RepoFile)], files)


def _wanted(entries: Sequence[Any], files: Sequence[str]) -> Listing:
    listing = {
        file.path: file
        for file in sorted(entries, key=lambda file: file.size)
        if "/" not in file.path and any(fnmatch(file.path, glob) for glob in files)
    }
    if not any(name.endswith(".safetensors") for name in listing):
        raise DownloadError("it has no safetensors weights")
    return listing


def _download(model: str, revision: str, listing: Listing, progress: Progress) -> Path:
    repository = _repository(model)
    folder = repository / "snapshots" / revision
    repository.mkdir(parents=True, exist_ok=True)
    sizes = {name: file.size for name, file in listing.items()}
    missing = [name for name in sizes if not _is_whole(folder, {name: sizes[name]})]
    for name in missing:
        # What a killed download left behind. The client neither resumes nor removes it.
        blob = listing[name].lfs.sha256 if listing[name].lfs else listing[name].blob_id
        for rest in repository.glob(f"blobs/{blob}.*.incomplete"):
            rest.unlink(missing_ok=True)
    total, needed = sum(sizes.values()), sum(sizes[name] for name in missing)
    if needed > shutil.disk_usage(repository).free:
        raise OSError(errno.ENOSPC, f"the disk has no room for its {needed / 1e6:,.0f} MB")
    for name in missing:
        _client().hf_hub_download(
            model,
            name,
            revision=revision,
            cache_dir=repository.parent,
            force_download=(folder / name).exists(),  # damaged in the cache
            tqdm_class=_bar(model, total - needed, total, progress),
        )
        needed -= sizes[name]
    _write_receipt(model, folder, {name: (folder / name).stat().st_size for name in sizes})
    return folder


def _write_receipt(model: str, folder: Path, sizes: dict[str, int]) -> None:
    receipt = json.dumps({"folder": str(folder), "sizes": sizes})
    write_atomically(cache_folder(model) / "download.json", receipt.encode())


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


def _diagnosis(error: BaseException) -> tuple[str, str, bool]:
    """What went wrong, the next step, and whether trying again would fail in the same way."""
    from huggingface_hub import errors as known

    if isinstance(error, known.LocalEntryNotFoundError):
        error = error.__cause__ or error
    status = getattr(getattr(error, "response", None), "status_code", 0)
    if isinstance(error, known.GatedRepoError):
        return "it is gated", "Accept its terms on huggingface.co, and set HF_TOKEN.", True
    if isinstance(error, known.OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE is set", "Unset it, then try again.", True
    if isinstance(error, known.HFValidationError) or status in (401, 404):
        return "it was not found", "Check its name and, for a private model, HF_TOKEN.", True
    if isinstance(error, DownloadError):
        return str(error), "Choose another model.", True
    if isinstance(error, OSError) and error.errno in _DISK_ERRORS:
        return str(error.strerror), f"Mend that in {_home()}, or set HF_HOME elsewhere.", True
    reason = f"HTTP {status}" if status else "the connection failed"
    advice = "Check that huggingface.co, or HF_ENDPOINT, can be reached, then try again."
    return reason, advice, status == 403
