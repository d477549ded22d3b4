"""Small private files of the user's: a lock for changing one, and TOML in and out."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from assistant.decoding import decode
from assistant.errors import InputError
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
    try:
        return tomllib.loads(decode(path.read_bytes(), str(path)))
    except FileNotFoundError:
        return {}
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}. Mend or remove it.") from error


def update_toml(path: Path, changes: Mapping[str, Any]) -> None:
    """Set keys, or remove those whose value is None. The user's comments stay."""
    import tomlkit

    with locked(path.parent):
        document = tomlkit.parse(decode(path.read_bytes(), str(path)) if read_toml(path) else "")
        for key, value in changes.items():
            document.pop(key, None) if value is None else document.update({key: value})
        write_atomically(path, tomlkit.dumps(document).encode(), private=True)


def first_problem(error: ValidationError) -> str:
    """What is wrong and where, without the value, which may be private."""
    problem = error.errors()[0]
    place = ".".join(map(str, problem["loc"]))
    reason = "unknown key" if problem["type"] == "extra_forbidden" else problem["msg"].lower()
    return f"{place}: {reason}" if place else reason
