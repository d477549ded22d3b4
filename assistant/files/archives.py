"""Users' files, zip archives and XML, opened within stated limits. Nothing is unpacked to disk."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from assistant.errors import InputError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 100 * MEGABYTE  # a document, or one member of an archive
MAX_UNPACKED_BYTES = 300 * MEGABYTE
MAX_MEMBERS = 50_000
MAX_DEPTH = 100

# A bare "/" is the folder itself, as Dropbox lists it.
_ESCAPING_PATH = re.compile(r"^/.|^[A-Za-z]:|(?:^|/)\.\.(?:/|$)")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


def read_file(path: Path) -> bytes:
    with path.open("rb") as file:
        check_size(path.stat().st_size, path.name, MAX_FILE_BYTES)
        content = file.read(MAX_FILE_BYTES + 1)  # a pipe reports no size
    check_size(len(content), path.name, MAX_FILE_BYTES)
    return content


def check_depth(depth: int, name: str) -> None:
    if depth > MAX_DEPTH:
        raise InputError(
            f"{name} is nested deeper than the limit of {MAX_DEPTH} levels. "
            "Flatten it and try again."
        )


class Archive:
    """A zip file. Only members that are read count towards the unpacked size."""

    def __init__(self, source: Path | bytes, name: str) -> None:
        self.name = name
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
        except (FileNotFoundError, PermissionError):
            raise
        except _ZIP_ERRORS as error:
            raise self._damaged() from error
        # Windows PowerShell writes backslashes.
        self._members = {each.filename.replace("\\", "/"): each for each in self._zip.infolist()}
        self._unread = set(self._members)
        self._unpacked = 0
        if len(self._members) > MAX_MEMBERS:
            raise InputError(
                f"{name} holds more than the limit of {MAX_MEMBERS:,} files. "
                "Split it and try again."
            )
        if escaping := next(filter(_ESCAPING_PATH.search, self._members), None):
            raise InputError(
                f"{name} holds a path that leads out of it ({escaping!r}). Save or export it again."
            )

    def __enter__(self) -> "Archive":
        return self

    def __exit__(self, *_: object) -> None:
        self._zip.close()

    def __contains__(self, member: str) -> bool:
        return member in self._members

    @property
    def names(self) -> list[str]:
        """The files in it, in their stored order."""
        return [name for name in self._members if not name.endswith("/")]

    def read(self, member: str) -> bytes:
        with self.open(member) as file:
            size = self._members[member].file_size
            check_size(size, f"{member} in {self.name}, unpacked,", MAX_FILE_BYTES)
            return file.read(size + 1)

    @contextmanager
    def open(self, member: str) -> Iterator[IO[bytes]]:
        """A member as a stream, which may be larger than one that is read whole."""
        if member not in self:
            raise InputError(f"{self.name} lacks its part {member}. Save or export it again.")
        self._count(member)
        entry = self._members[member]
        # Other methods cannot be unpacked a piece at a time, so a false size would go unnoticed.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self._damaged()
        try:
            file = self._zip.open(entry)
        except (*_ZIP_ERRORS, RuntimeError) as error:  # RuntimeError: it needs a password
            raise self._damaged() from error
        try:
            with file:
                yield file
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise self._damaged() from error

    def check_whole(self) -> None:
        """Refuse now what `repack` would refuse later."""
        for member in self._members:
            self._count(member)
        for member in self._members:
            self.read(member)

    def repack(self, replaced: Mapping[str, bytes]) -> bytes:
        """The archive with some members replaced. EPUB's `mimetype` comes first, uncompressed."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as copy:
            for name in sorted(self._members, key=lambda name: name != "mimetype"):
                old = self._members[name]
                new = zipfile.ZipInfo(name, old.date_time)
                new.create_system, new.external_attr = old.create_system, old.external_attr
                new.compress_type = zipfile.ZIP_STORED if name == "mimetype" else old.compress_type
                copy.writestr(new, replaced[name] if name in replaced else self.read(name))
        return packed.getvalue()

    def _count(self, member: str) -> None:
        if member in self._unread:
            self._unread.remove(member)
            self._unpacked += self._members[member].file_size
        if self._unpacked > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{self.name} unpacks to more than the limit of "
                f"{MAX_UNPACKED_BYTES // MEGABYTE} MB. Split it and try again."
            )

    def _damaged(self) -> InputError:
        return InputError(
            f"{self.name} is damaged, needs a password or is not an ordinary zip archive. "
            "Save or export it again."
        )


def parse_xml(content: bytes, name: str, encoding: str | None = None) -> Any:
    """The lxml root of `content`. No DTD is loaded and no entity is fetched or expanded."""
    from lxml import etree

    parser = etree.XMLParser(
        resolve_entities=False, load_dtd=False, no_network=True, encoding=encoding
    )
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:  # libxml2's own limit, which is above ours
            check_depth(MAX_DEPTH + 1, name)
        raise InputError(
            f"{name} is not well-formed XML ({error.msg}). Mend it or save it again."
        ) from error
    declared = root.getroottree().docinfo.internalDTD
    if declared is not None and any(entity.system_url for entity in declared.iterentities()):
        raise InputError(
            f"{name} refers to an external entity, which is never read. Remove it and try again."
        )
    if root.xpath(f"boolean({'/*' * (MAX_DEPTH + 1)})"):
        check_depth(MAX_DEPTH + 1, name)
    return root


def check_size(size: int, name: str, limit: int) -> None:
    if size > limit:
        raise InputError(
            f"{name} is larger than the limit of {limit // MEGABYTE:,} MB. Split it and try again."
        )
