"""Finding the files that paths, folders and globs name."""

import glob
import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from assistant.documents import SUFFIXES
from assistant.errors import InputError
from assistant.storage.locations import typed_path


@dataclass(frozen=True)
class Source:
    path: Path
    name: Path  # its place under the output folder


@dataclass(frozen=True)
class Problem:
    """Why one file could not be translated. The others go on."""

    path: Path
    error: Exception


@dataclass
class Inputs:
    sources: list[Source] = field(default_factory=list)
    skipped: list[Path] = field(default_factory=list)  # found in a folder, but of another kind
    problems: list[Problem] = field(default_factory=list)


def find_inputs(paths: Sequence[str], out: Path, reports: Collection[Path] = ()) -> Inputs:
    """Each file once, in the order given. `out` and `reports` are never scanned."""
    inputs = Inputs()
    seen = set()
    ours = {path.resolve() for path in reports}

    def add(path: Path, name: Path) -> None:
        if (place := path.parent.resolve() / path.name) not in seen:
            seen.add(place)
            inputs.sources.append(Source(path, name))

    for given in paths:
        path = typed_path(given)
        if path.is_file():
            add(path, Path(path.name))
            continue
        root, found = _scan(path, out.resolve(), inputs.problems)
        for file in found:
            if file.suffix.lower() not in SUFFIXES:
                inputs.skipped.append(file)
            elif file.resolve() not in ours:
                add(file, file.relative_to(root))
    return inputs


def _scan(path: Path, out: Path, problems: list[Problem]) -> tuple[Path, list[Path]]:
    """The folder that a folder or glob starts from, and the files that it names."""
    if path.is_dir():
        root, matches = path, [path]
    else:
        root = Path(*takewhile(lambda part: glob.escape(part) == part, path.parts))
        # Unlike Path.glob, this takes absolute patterns and leaves hidden files alone.
        matches = sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
    if root.resolve() == out:
        raise InputError(f"{root} is both read and written to. Give another output folder.")
    if not root.resolve().is_relative_to(out):
        matches = [match for match in matches if not match.resolve().is_relative_to(out)]
    files = (
        file
        for match in matches
        for file in (_walk(match, out, problems) if match.is_dir() else [match])
    )
    # A pipe would never end, and ~$ marks the lock file of an open Word document.
    found = [f for f in dict.fromkeys(files) if f.is_file() and not f.name.startswith("~$")]
    if not found:
        problems.append(Problem(path, InputError("There is no file there. Check the path.")))
    return root, found


def _walk(folder: Path, out: Path, problems: list[Problem]) -> Iterator[Path]:
    def unreadable(error: OSError) -> None:
        problems.append(Problem(Path(error.filename), error))

    for parent, folders, files in os.walk(folder, onerror=unreadable):
        folders[:] = sorted(
            name for name in folders if name[0] != "." and Path(parent, name).resolve() != out
        )
        yield from (Path(parent, name) for name in sorted(files) if name[0] != ".")
