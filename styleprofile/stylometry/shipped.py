"""Where the weights of this package are."""

from pathlib import Path

WEIGHTS = Path(__file__).parent.parent / "weights" / "stylometry"
