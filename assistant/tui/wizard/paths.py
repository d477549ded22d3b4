"""Paths as people give them: typed, pasted, or dropped on the terminal."""

import os
import re
import shlex
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from assistant.storage.locations import typed_path

_LONGEST_DROP = 50_000
_MOST_LISTED = 300
_EXPORT = re.compile(r"whatsapp.*\.(?:txt|zip)|slack.*\.zip|\.mbox$|^_chat\.txt|^chatexport", re.I)


def paths_in(text: str) -> list[Path]:
    """The files or folders that `text` names; none unless all of it is such names."""
    text = text.strip()
    if not text or len(text) > _LONGEST_DROP:
        return []
    readings = [[text], text.splitlines()]
    with suppress(ValueError):  # terminals quote or escape what is dropped
        readings.append(shlex.split(text, posix=os.name != "nt"))
    for names in readings:
        paths = [as_path(name) for name in names]
        if all(name.strip("\"' ") for name in names) and all(map(os.path.exists, paths)):
            return paths
    return []


def dropped_paths(text: str) -> list[Path]:
    """As `paths_in`, but never a bare word, such as "music", that happens to name a folder."""
    return paths_in(text) if re.search(r"\w[/\\.]\w|[/\\]\w", text) else []


def as_path(name: str) -> Path:
    name = name.strip().strip('"')
    if name.startswith("file://"):
        from urllib.request import url2pathname

        with suppress(ValueError):
            name = url2pathname(urlsplit(name).path)
    return typed_path(name)


def completions(typed: str) -> list[Path]:
    """What is in the typed folder and fits the typed start of a name; folders first."""
    folder, start = os.path.split(typed.strip())
    found = [
        path
        for path in _entries(as_path(folder))
        if start.casefold() in path.name.casefold()
        and (start.startswith(".") or not path.name.startswith("."))
    ]
    found.sort(key=lambda path: (not is_folder(path), path.name.casefold()))
    return found[:_MOST_LISTED]


def likely_exports() -> list[Path]:
    """Chat and mail exports here and among the downloads, by their names alone."""
    folders = dict.fromkeys([as_path("~/Downloads"), Path.cwd()])
    return [path for f in folders for path in sorted(_entries(f)) if _EXPORT.search(path.name)]


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path's own raises without permission)


def shown(path: Path) -> str:
    """With ~ for the home folder, and a slash after a folder."""
    home = as_path("~")
    short = Path("~", path.relative_to(home)) if path.is_relative_to(home) else path
    return os.path.join(short, "") if is_folder(path) else str(short)  # noqa: PTH118


def _entries(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except (OSError, ValueError):
        return []
