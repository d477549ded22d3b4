"""What every format takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from assistant.request import Segment


@dataclass(frozen=True)
class Options:
    to: str  # a BCP 47 tag
    columns: tuple[str, ...] = ()  # of a table: names, or numbers from 1
    header: bool = False
    encoding: str | None = None  # detected when None
    bilingual: bool = False


@dataclass(frozen=True, slots=True)
class Unit:
    segment: Segment
    place: str  # such as "line 12" or "cue 3"
    max_length: int | None = None  # in characters, without markers


@dataclass(frozen=True)
class Rendered:
    content: bytes
    warnings: list[str]
    # Translations that would have broken the document and count as failed: unit index -> why.
    refused: dict[int, str] = field(default_factory=dict)


class Document(Protocol):
    @property
    def units(self) -> Sequence[Unit]:
        """What there is to translate, in reading order."""

    def render(self, translations: Sequence[str | None]) -> Rendered:
        """The file with a translation for each unit. None keeps the source, or an empty target."""
