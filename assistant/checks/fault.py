"""What a check reports: a fault where it is sure, a slip where it nearly is, and else a doubt."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    """A reason not to show a candidate as a success."""

    kind: str  # for programs: one of the kinds in docs/ranking.md
    detail: str  # for people: "the number 12 is missing"

    def __str__(self) -> str:
        return self.detail


@dataclass(frozen=True)
class Slip:
    """A likely mistake. The candidate yields to those without one, and is shown with a warning."""

    detail: str


@dataclass(frozen=True)
class Doubt:
    """Evidence too weak to reject a candidate. It lowers the meaning score."""

    kind: str
    weight: float = 1.0


Finding = Fault | Slip | Doubt
Findings = Iterator[Finding]
