"""What has been paid for, for one file and language, kept the moment it arrives.

The file only grows, a checksummed line of JSON a record, so that a crash, a full disk or damage
costs no more than the lines that it touches.
"""

import hashlib
import json
import os
import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from assistant.batch.piece import Option, Piece
from assistant.checks import Fault
from assistant.models.base import Draft
from assistant.storage.locations import journals_folder
from assistant.storage.store import NO_PROFILE
from styleprofile.files import is_disk_full, naming, write_atomically
from styleprofile.profile import Profile

FORMAT = 1

_STALE_SHARE = 4  # times as many lines as are in use


@dataclass
class Memory:
    """A journal's content, by the pieces' keys."""

    results: dict[str, tuple[str, tuple[Option, ...]]] = field(default_factory=dict)  # by a model
    provisional: set[str] = field(default_factory=set)  # a better one was being asked for
    splits: dict[str, int] = field(default_factory=dict)  # the longest part
    edits: dict[str, str] = field(default_factory=dict)
    # Replies that were never judged: the model, the pieces asked for, and the drafts that came.
    replies: dict[str, tuple[str, list[str], list[Draft]]] = field(default_factory=dict)

    def take(self, record: object) -> None:
        """Apply one line of the file. One of another format or shape is passed over."""
        match record:
            case [1, "asked", str(reply), str(model), list(keys)]:
                self.replies[reply] = model, list(map(str, keys)), []
            case [1, "draft", str(reply), int(index), str(text), cut_off] if reply in self.replies:
                self.replies[reply][2].append(Draft(index, text, bool(cut_off)))
            case [1, "judged", str(reply)]:
                self.replies.pop(reply, None)
            case [1, "result", str(key), str(model), list(rows), provisional]:
                with suppress(TypeError, ValueError):
                    self.results[key] = model, tuple(map(_option, rows))
                    (self.provisional.add if provisional else self.provisional.discard)(key)
            case [1, "split", str(key), int(longest)]:
                self.splits[key] = longest
            case [1, "edit", str(key), str(text)]:
                self.edits[key] = text


def folder_for(profile: Profile | None) -> Path:
    return journals_folder(profile.name if profile else NO_PROFILE)


class Journal:
    def __init__(self, path: Path | None) -> None:
        """Without a path, nothing is stored."""
        self.path = path
        self._lock: FileLock | None = None
        self._size_read = 0

    @classmethod
    def of(cls, source: Path, lang: str, profile: Profile | None) -> "Journal":
        name = hashlib.sha256(os.fsencode(source.resolve())).hexdigest()[:24]
        return cls(folder_for(profile) / f"{name}.{lang}.journal")

    def acquire(self) -> bool:
        """Whether the journal is now ours. One that may not be written is given up."""
        if self.path:
            try:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._lock = FileLock(f"{self.path}.lock", mode=0o600, thread_local=False)
                self._lock.acquire(blocking=False)
                os.close(_open_privately(str(self.path), os.O_WRONLY | os.O_CREAT))
            except Timeout:
                return False
            except OSError as error:
                if is_disk_full(error):
                    raise
                self.path = None
        return True

    def release(self) -> None:
        if self._lock:
            self._lock.release()

    @property
    def has_news(self) -> bool:
        """Whether another run has written since `read`."""
        return self.path is not None and self._size() != self._size_read

    def read(self) -> Memory:
        memory, self._size_read = Memory(), self._size()
        for _, record in self._lines():
            memory.take(record)
        return memory

    def asked(self, reply: str, model: str, pieces: Sequence[Piece]) -> None:
        self._append("asked", reply, model, [piece.key for piece in pieces])

    def drafted(self, reply: str, draft: Draft) -> None:
        self._append("draft", reply, draft.segment, draft.text, draft.cut_off)

    def judged(self, reply: str) -> None:
        self._append("judged", reply)

    def keep(self, piece: Piece, model: str, *, provisional: bool) -> None:
        self._append("result", piece.key, model, list(map(_row, piece.found)), provisional)

    def split(self, piece: Piece, longest: int) -> None:
        self._append("split", piece.key, longest)

    def edited(self, key: str, text: str) -> None:
        self._append("edit", key, text)

    def tidy(self, in_use: Collection[str]) -> None:
        """Drop what no piece with one of these keys needs, once that is most of the file."""
        if self.path and self.path.read_bytes().count(b"\n") > _STALE_SHARE * len(in_use) + 200:
            kept = (b"\n" + line for line, record in self._lines() if not _is_stale(record, in_use))
            write_atomically(self.path, b"".join(kept), private=True)

    def _size(self) -> int:
        return self.path.stat().st_size if self.path and os.access(self.path, os.R_OK) else 0

    def _lines(self) -> Iterator[tuple[bytes, object]]:
        """Each undamaged line, with its record."""
        if self.path and self._size() and self.path.is_file():
            with self.path.open("rb") as file:
                for line in map(bytes.rstrip, file):
                    if line[:8] == _checksum(content := line[9:]):
                        with suppress(ValueError, RecursionError):
                            yield line, json.loads(content.decode(errors="surrogatepass"))

    def _append(self, *record: Any) -> None:
        if not self.path:
            return
        # Several threads append, so a line must go out in one call.
        with naming(self.path), open(self.path, "ab", opener=_open_privately) as file:
            file.write(_line(record))


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _is_stale(record: object, in_use: Collection[str]) -> bool:
    """The user's edits never are, and nor is what a newer version wrote."""
    match record:
        case [1, kind, str(key), *_]:
            return kind != "edit" and key not in in_use
    return False


def _row(option: Option) -> list[Any]:
    faults = [[fault.kind, fault.detail] for fault in option.faults]
    return [option.text, option.meaning, option.match, option.similarity, faults, *option.slips]


def _option(row: list[Any]) -> Option:
    text, meaning, match, similarity, pairs, *slips = row
    faults = tuple(Fault(*pair) for pair in pairs)
    return Option(text, meaning, match, similarity, faults, tuple(slips))


def _line(record: Sequence[Any]) -> bytes:
    """It opens with its line break, so that it never continues a torn line."""
    text = json.dumps([FORMAT, *record], ensure_ascii=False, separators=(",", ":"))
    content = text.encode(errors="surrogatepass")
    return b"\n%s %s" % (_checksum(content), content)


def _checksum(content: bytes) -> bytes:
    return b"%08x" % zlib.crc32(content)
