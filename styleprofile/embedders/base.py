"""What the style model needs from an embedder."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np


class Features(NamedTuple):
    """One text. A hosted embedder gives a single vector, which serves as both."""

    tokens: np.ndarray  # [tokens, token width]
    layers: np.ndarray  # [layers, width]: the mean token at each depth, the meaning last


class Embedder(Protocol):
    name: str

    def features(self, texts: Sequence[str]) -> list[Features]: ...
