"""What the files in ownvoice's home share: a lock for changing one, and TOML in and out."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from assistant.errors import InputError
from assistant.files.decoding import decode
from styleprofile.files import write_atomically


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other threads and running copies from changing the files in `folder`."""
    from filelock import FileLock

    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder / ".lock", mode=0o600):
        yield


def read_toml(path: Path) -> dict[str, Any]:
    """The file's table; an empty one where there is no file."""
    return _table(_text(path), path)


def update_toml(path: Path, changes: Mapping[str, Any]) -> None:
    """Set keys, or remove those whose value is None. The user's comments stay."""
    import tomlkit

    with locked(path.parent):
        _table(text := _text(path), path)  # a damaged file is reported, and left as it is
        document = tomlkit.parse(text.replace("\r\n", "\n"))
        for key, value in changes.items():
            if value is None:
                document.pop(key, None)
            else:
                document[key] = value
        # The file may be a link into the user's dotfiles.
        write_atomically(path.resolve(), tomlkit.dumps(document).encode(), private=True)


def first_problem(error: ValidationError) -> str:
    """What is wrong and where, without the value, which may be private."""
    problem = error.errors()[0]
    place = ".".join(map(str, problem["loc"]))
    reason = "unknown key" if problem["type"] == "extra_forbidden" else problem["msg"].lower()
    return f"{place}: {reason}" if place else reason


def _text(path: Path) -> str:
    try:
        return decode(path.read_bytes(), str(path))
    except FileNotFoundError:
        return ""


def _table(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hint = " A path with backslashes needs 'single quotes'." if "\\" in text else ""
        raise InputError(f"{path} is not valid TOML: {error}.{hint} Mend or remove it.") from None
