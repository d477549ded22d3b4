"""What a check reports: a fault where it is sure, a doubt where it is not."""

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
class Doubt:
    """Evidence too weak to reject a candidate. It lowers the meaning score."""

    kind: str
    weight: float = 1.0


Findings = Iterator[Fault | Doubt]
