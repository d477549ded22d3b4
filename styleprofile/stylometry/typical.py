"""How the authors of the training data write, in each of their languages."""

import json
from functools import cache
from typing import NamedTuple

from styleprofile.languages import base
from styleprofile.stylometry.shipped import WEIGHTS

FILE = "typical.json"
PERCENTILES = (10, 50, 90)


class Range(NamedTuple):
    """Four in five authors lie between `low` and `high`."""

    low: float
    middle: float
    high: float

    def side(self, value: float) -> int:
        """-1 below the range, 1 above it and 0 inside."""
        return (value > self.high) - (value < self.low)


def typical(lang: str) -> dict[str, Range]:
    """The range of each measure; empty for a language that the data lacks."""
    return {name: Range(*values) for name, values in _ranges().get(base(lang), {}).items()}


@cache
def _ranges() -> dict[str, dict[str, list[float]]]:
    return json.loads((WEIGHTS / FILE).read_bytes())
