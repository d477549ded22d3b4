"""What the user asks of a batch run."""

from dataclasses import dataclass
from pathlib import Path

CANDIDATES = 3
JOBS = 24
MOST_JOBS = 256


@dataclass(frozen=True)
class Order:
    paths: tuple[str, ...]  # files, folders and globs
    out: Path
    to: str | None = None  # languages, between commas; the session's if None
    source_lang: str | None = None
    columns: tuple[str, ...] = ()
    header: bool = False
    encoding: str | None = None
    bilingual: bool = False
    pseudo: bool = False
    overwrite: bool = False
    jobs: int = JOBS
    max_cost: float | None = None  # US dollars
    reports: tuple[Path, ...] = ()


def listed(values: str) -> tuple[str, ...]:
    """The items of `a, b`."""
    return tuple(filter(None, map(str.strip, values.split(","))))
