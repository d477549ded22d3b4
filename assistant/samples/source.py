"""A file, a member of a zip or pasted text, read a piece at a time."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property, lru_cache, partial
from pathlib import Path, PurePath
from typing import IO

from assistant.files.archives import MEGABYTE, check_size
from assistant.files.decoding import decode, detect_encoding

MAX_EXPORT_BYTES = 2000 * MEGABYTE
MAX_DOCUMENT_BYTES = 20 * MEGABYTE  # the kinds that are parsed whole
LONGEST_MESSAGE = 20_000  # characters; a longer line is read in pieces

_HEAD = 64 * 1024
_LINES_JUDGED = 200
_CHUNK = 256 * 1024
_ESCAPE_CODE = re.compile(r"\x1b\[[\d;]*+[A-Za-z]")  # in what was copied from a terminal

Opener = Callable[[], AbstractContextManager[IO[bytes]]]


class Source:
    def __init__(self, path: PurePath, opener: Opener) -> None:
        self.path = path
        self.name = path.name
        self.suffix = path.suffix.lower()
        self.open = opener

    @classmethod
    def of_file(cls, path: Path) -> "Source":
        return cls(path, partial(_open_file, path))

    @classmethod
    def of_text(cls, text: str, name: str) -> "Source":
        return cls(PurePath(name), partial(io.BytesIO, text.encode("utf-8-sig", "replace")))

    @cached_property
    def encoding(self) -> str:
        """Judged on the first stretch that is not ASCII, which may lie deep in an export."""
        with self.open() as file:
            first = file.read(_CHUNK)
            chunks = iter(partial(file.read, _CHUNK), b"")
            telling = (
                next((c for c in chunks if not c.isascii()), first) if first.isascii() else first
            )
            return detect_encoding(telling + file.read(_HEAD), self.name)

    @property
    def head(self) -> str:
        """Enough of the start to tell the kind by."""
        return _head(self)

    @property
    def first_lines(self) -> list[str]:
        """Those of the head that are not blank."""
        return [line for line in self.head.split("\n") if line.strip()][:_LINES_JUDGED]

    @contextmanager
    def text(self, encoding: str | None = None) -> Iterator[IO[str]]:
        """Bytes that make no character become U+FFFD, and their line is later left out."""
        encoding = encoding or self.encoding
        with self.open() as file, io.TextIOWrapper(file, encoding, "replace") as text:
            yield text

    def lines(self) -> Iterator[str]:
        with self.text() as text:
            for line in iter(partial(text.readline, LONGEST_MESSAGE), ""):
                yield _without_escape_codes(line).rstrip("\n")

    def whole_text(self) -> str:
        return decode(self.whole(), self.name, self.encoding)

    def whole(self) -> bytes:
        with self.open() as file:
            content = file.read(MAX_DOCUMENT_BYTES + 1)
        check_size(len(content), self.name, MAX_DOCUMENT_BYTES)
        return content


def _open_file(path: Path) -> IO[bytes]:
    check_size(path.stat().st_size, path.name, MAX_EXPORT_BYTES)
    return path.open("rb")


@lru_cache(maxsize=1)  # not kept for each source: a folder may hold thousands
def _head(source: Source) -> str:
    with source.text() as text:
        return _without_escape_codes(text.read(_HEAD)).lstrip("\ufeff")


def _without_escape_codes(text: str) -> str:
    return _ESCAPE_CODE.sub("", text) if "\x1b" in text else text
