"""A run's segments, weakest first, for the reports and the review screen."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, get_args

from assistant.batch.piece import Piece
from assistant.batch.translation import Translation

Status = Literal["failed", "doubtful", "translated", "edited", "unchanged"]

_ORDER = get_args(Status)
_STYLE_WEIGHT = 0.25  # a wrong meaning matters more than a wrong tone


@dataclass(slots=True, eq=False)
class Entry:
    translation: Translation
    piece: Piece
    places: list[str] = field(default_factory=list)

    @property
    def status(self) -> Status:
        if self.piece.edit is not None:
            return "edited"
        if self.piece.stays:
            return "unchanged"
        if not self.piece.chosen:
            return "failed"
        return "doubtful" if self.remark else "translated"

    @property
    def remark(self) -> str:
        """Why it failed, or what is amiss with it."""
        if not (chosen := self.piece.chosen):
            return self.piece.failure
        blemishes = [leaf.blemish for leaf in self.piece.leaves() if leaf.blemish]
        return "; ".join([*blemishes[:1], *chosen.slips])

    @property
    def where(self) -> str:
        more = len(self.places) - 1
        return self.places[0] + (f" and {more} more" if more else "")

    @property
    def strength(self) -> tuple[int, float]:
        chosen = self.piece.chosen
        score = (chosen.meaning or 0) + _STYLE_WEIGHT * (chosen.match or 0) if chosen else 0
        return _ORDER.index(self.status), score


def weakest_first(translations: Iterable[Translation]) -> list[Entry]:
    """An entry for each distinct segment."""
    entries: dict[Piece, Entry] = {}
    for translation in translations:
        for unit, piece in zip(translation.units, translation.pieces, strict=True):
            entries.setdefault(piece, Entry(translation, piece)).places.append(unit.place)
    return sorted(entries.values(), key=lambda entry: entry.strength)
