"""Writing outputs without ever replacing an input or the user's own work."""

import hashlib
import os
import sys
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from assistant.errors import InputError
from assistant.storage.locations import journals_folder
from styleprofile.files import write_atomically

_CASE_MATTERS = sys.platform == "linux"


def check_apart(inputs: Iterable[Path], outputs: Sequence[tuple[str, Path]]) -> None:
    """Raise if two outputs share a path, or one is an input. Each comes with its origin's name."""
    originals = {_identity(path): path for path in inputs}
    origins: dict[str, str] = {}
    for origin, path in outputs:
        if path.exists() and (original := originals.get(_identity(path))):
            raise InputError(
                f"Writing {path} would overwrite the input {original}. Give another output folder."
            )
        place = str(path.resolve())
        if (place := place if _CASE_MATTERS else place.casefold()) in origins:
            raise InputError(
                f"{origins[place]} and {origin} would both be written to {path}. "
                "Name a folder that holds both, or translate them one at a time."
            )
        origins[place] = origin


def is_private(path: Path) -> bool:
    """Whether only its owner can read the file."""
    return not path.stat().st_mode & 0o044


class Output:
    """A file that we write. A receipt with its hash tells later whether anyone has changed it."""

    def __init__(self, path: Path, lang: str = "", *, overwrite: bool, receipt: bool) -> None:
        """`lang` is that of a real translation, which only another into `lang` may replace."""
        self.path, self._lang = path, lang
        self.known_edits: set[str] = set()  # hashes of those that this run would not lose
        self._overwrite, self._keeps_receipt = overwrite, receipt
        self._receipt = journals_folder() / ".written" / _digest(os.fsencode(path.resolve()))
        self._ours: set[str] = set()
        self._replaceable_langs = {"", lang}

    def check(self) -> None:
        """Raise if the file cannot or may not be written."""
        if self.path.is_dir():
            raise InputError(f"{self.path} is a folder. Move it, or give another output folder.")
        folder = next(parent for parent in self.path.absolute().parents if parent.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
            raise InputError(f"{folder} is not a folder that you can write to. Give another.")
        if (present := self._present()) is None:
            return
        lang = edits = ""
        with suppress(OSError):
            lines = self._receipt.read_text("ascii", "replace").split("\n")
            digests, lang, edits, *_ = *lines, "", ""
            self._ours.update(digests.split())
        why = ""
        if present not in self._ours:
            why = "was edited since ownvoice wrote it" if self._ours else "exists already"
        elif lang not in self._replaceable_langs:
            why = f"holds a translation into {lang}"
        elif not self.known_edits.issuperset(edits.split()):
            why = "holds your edits from a review with another profile or input path"
        if why and not self._overwrite:
            raise InputError(f"{self.path} {why}. Move it, or pass --overwrite.")
        # --overwrite covers this version, and no edit made while the run or review goes on.
        self._ours, self._overwrite = {present}, False
        self._replaceable_langs.add(lang)
        self.known_edits.update(edits.split())

    def write(
        self, content: bytes, *, owner_only: bool = False, edits: Collection[str] = ()
    ) -> None:
        """`edits` are hashes of the user's own wordings in `content`."""
        self.known_edits.update(edits)
        digest, present = _digest(content), self._present()
        if present != digest:
            self.check()
            self._record(edits, digest, present)  # both, as a crash may leave either
            owner_only = owner_only or (present is not None and is_private(self.path))
            write_atomically(self.path, content, private=owner_only)
        self._record(edits, digest)
        self._ours, self._overwrite = {digest}, False

    def _present(self) -> str | None:
        return _digest(self.path.read_bytes()) if self.path.is_file() else None

    def _record(self, edits: Collection[str], *digests: str | None) -> None:
        if self._keeps_receipt:
            with suppress(OSError):  # without a receipt, the next run asks for --overwrite
                lines = " ".join(filter(None, digests)), self._lang, " ".join(edits)
                write_atomically(self._receipt, "\n".join(lines).encode(), private=True)


def _identity(path: Path) -> tuple[int, int]:
    """The same through any link or spelling."""
    status = path.stat()
    return status.st_dev, status.st_ino


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
