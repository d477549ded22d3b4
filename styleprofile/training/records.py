"""Reading training data: JSON Lines, plain or gzipped."""

import gzip
import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from styleprofile import languages
from styleprofile.errors import StyleError


def read_rows(file: Path, fields: Sequence[str]) -> Iterator[dict[str, Any]]:
    """The records of a JSON Lines file, each with those fields as text."""
    opener = gzip.open if file.suffix.lower() == ".gz" else open
    try:
        with opener(file, "rb") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield _row(line, fields, f"Line {number} of {file}")
    except (OSError, EOFError, zlib.error) as error:
        raise StyleError(f"{file} cannot be read ({error}). Check the file.") from error


@cache
def language_of(code: str) -> str:
    """`fr` for `fr-CA`, `fra` or `French`. An unknown code stands for itself."""
    with suppress(StyleError):
        code = languages.resolve(code)
    return languages.base(code)


def _row(line: bytes, fields: Sequence[str], where: str) -> dict[str, Any]:
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        row = json.loads(line)
        if all(type(row[name]) in (str, int) for name in fields):
            return row | {name: languages.encodable(str(row[name])) for name in fields}
    raise StyleError(
        f"{where} is not a JSON object with {', '.join(fields)}. "
        "Give one such object a line, in UTF-8."
    )
