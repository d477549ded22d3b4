"""A model's files: found or downloaded, then converted once for the engine that runs them."""

import hashlib
import json
import os
import re
import shutil
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from assistant.errors import InputError
from assistant.models.base import POLL_SECONDS, Notify, raise_if_stopped
from assistant.models.embedded import converter
from assistant.storage.locations import typed_path
from styleprofile import hub
from styleprofile.files import write_atomically

FILES = ("*.json", "*.jinja", "*.model", "merges.txt", "model*.safetensors")

_FORMAT = 1  # of a conversion; raise it when `convert` writes something else
_WORTH_ANNOUNCING = 20_000_000  # bytes
_DAY = 24 * 3600


@dataclass(frozen=True)
class Checkpoint:
    name: str  # a Hugging Face id, or a local folder

    @property
    def local(self) -> bool:
        path = typed_path(self.name)
        return path.is_absolute() or path.is_dir()

    def folder(self) -> Path | None:
        """Where the original files are, if they are on this machine."""
        return typed_path(self.name) if self.local else hub.cached(self.name, FILES)

    def is_seq2seq(self) -> bool:
        """By its configuration or, until that is downloaded, by its name."""
        if not (folder := self.folder()):
            return "t5" in self.name.lower()
        try:
            return bool(json.loads((folder / "config.json").read_bytes()).get("is_encoder_decoder"))
        except (OSError, ValueError, AttributeError) as error:
            raise InputError(
                f"{self.name} has no readable config.json. Give a folder that holds a "
                "transformers model with safetensors weights."
            ) from error

    def is_hy_mt(self) -> bool:
        """Whether it is one of Tencent's translators, which have prompt forms of their own."""
        return bool(re.search(r"(?i)(?:hy|hunyuan)-?mt", self.name))

    def download(self, notify: Notify, stop: Event) -> Path:
        tenths_told, waiting = -1, False

        def progress(done: int, total: int) -> None:
            nonlocal tenths_told, waiting
            raise_if_stopped(stop)
            if not total and not waiting:
                waiting = True
                notify(f"Waiting for another ownvoice, which is downloading {self.name}.")
            if done < _WORTH_ANNOUNCING:
                return
            if tenths_told < 0:
                notify(f"Downloading {self.name} ({total / 1e9:.1f} GB), once.")
                tenths_told = 0
            elif 10 * done // total >= tenths_told + 2 and not hub.has_terminal():
                tenths_told = 10 * done // total
                notify(f"Downloading {self.name}: {tenths_told}0%")

        try:
            return self.folder() or hub.fetch(self.name, FILES, progress)
        finally:
            raise_if_stopped(stop)  # the hub reports a cancelled download as a failed one

    def claim_daily_try(self) -> bool:
        """Whether a day has passed since a download was last tried; if so, this is the next try."""
        mark = hub.cache_folder(self.name) / "last-try"
        try:
            if mark.exists() and 0 <= time.time() - mark.stat().st_mtime < _DAY:
                return False
            write_atomically(mark, b"")
        except OSError:  # nor could the model be written there
            return False
        return True

    def converted(self) -> Path | None:
        """The folder that the engine reads, if it is there and whole."""
        if not (folder := self.folder()):
            return None
        target = self._target(folder)
        with suppress(OSError, ValueError):
            if json.loads(target.with_suffix(".json").read_bytes()) == _sizes(target):
                return target
        return None

    def prepare(self, notify: Notify, stop: Event) -> Path:
        """The folder that the engine reads, downloaded and converted if need be."""
        if ready := self.converted():
            return ready
        from filelock import FileLock, Timeout

        folder = self.download(notify, stop)
        target = self._target(folder)
        target.parent.mkdir(parents=True, exist_ok=True)
        notify(f"Preparing {self.name} for this computer, once.")
        while True:  # until no other process is converting it
            raise_if_stopped(stop)
            with suppress(Timeout), FileLock(target.parent / "convert.lock", POLL_SECONDS):
                if not self.converted():
                    self._convert(folder, target, stop)
                return target

    def _target(self, folder: Path) -> Path:
        """Named after the files' sizes and dates, so that a changed model is converted again."""
        files = sorted(path for glob in FILES for path in folder.glob(glob))
        stamps = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
        home = f"local/{_digest(str(folder.resolve()))}" if self.local else self.name
        return hub.cache_folder(home) / f"engine{_FORMAT}-{_digest(repr(stamps))}"

    def _convert(self, folder: Path, target: Path, stop: Event) -> None:
        for old in target.parent.glob("engine*/"):  # outdated, damaged or interrupted
            old.with_suffix(".json").unlink(missing_ok=True)
            shutil.rmtree(old, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix="engine-", dir=target.parent) as scratch:
            if reason := converter.run(folder, Path(scratch, "model"), stop):
                raise InputError(
                    f"{self.name} cannot be run in-process: {reason}. Mend that, or serve the "
                    "model with Ollama or vLLM and give --api-base."
                )
            Path(scratch, "model").replace(target)
        write_atomically(target.with_suffix(".json"), json.dumps(_sizes(target)).encode())


def _sizes(folder: Path) -> dict[str, int]:
    return {path.name: path.stat().st_size for path in folder.iterdir()}


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:12]
