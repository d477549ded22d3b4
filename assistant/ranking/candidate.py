"""A text with all that was found out about it."""

from dataclasses import dataclass

from assistant.checks import Fault
from styleprofile.scoring import Score

CLOSE_FROM = 0.5  # meaning


@dataclass(frozen=True)
class Candidate:
    text: str
    index: int  # in the texts that were ranked
    meaning: float | None  # 0 to 1; None for new writing, which has no source to keep to
    agreement: float  # 0 to 1: how much of its wording the candidates share
    style: Score | None
    score: float  # the total, which only means something beside the other candidates'
    faults: tuple[Fault, ...]
    slips: tuple[str, ...] = ()  # likely mistakes that reject nothing: "the emoji 🎉 is missing"

    @property
    def is_loose(self) -> bool:
        """A free wording or a wrong one: the checks cannot tell them apart."""
        return self.meaning is not None and self.meaning < CLOSE_FROM

    @property
    def similarity(self) -> float | None:
        return self.style.similarity if self.style else None

    @property
    def match(self) -> float | None:
        return self.style.match if self.style else None
