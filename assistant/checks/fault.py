"""What a check reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    """A reason not to show a candidate as a success."""

    kind: str  # for programs: one of the kinds in docs/ranking.md
    detail: str  # for people: "the number 12 is missing"

    def __str__(self) -> str:
        return self.detail
