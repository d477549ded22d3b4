"""The fitted numbers behind the meaning score. `assistant.ranking.fitting` makes them."""

import json
from functools import cache
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).with_name("fitted")


@cache
def shipped(name: str) -> dict[str, np.ndarray]:
    arrays = json.loads((FOLDER / f"{name}.json").read_bytes())
    return {key: np.array(values, np.float32) for key, values in arrays.items()}
