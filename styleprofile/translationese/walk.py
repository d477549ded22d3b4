"""The explanation: small steps through the latent space until the label flips."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

STEP = 0.02
DIMENSIONS_A_STEP = 8
MOST_STEPS = 100
_DRAWS_A_STEP = 32


@dataclass(frozen=True)
class Walk:
    end: np.ndarray
    steps: int
    flipped: bool


def walk(
    start: np.ndarray,
    score: Callable[[np.ndarray], np.ndarray],
    label: Callable[[np.ndarray], np.ndarray],
    step: float = STEP,
) -> Walk:
    """Nudge `start` until its `label` changes. `score` rises towards the label True.

    Trees have no gradient, so each step tries random nudges to eight dimensions, forwards and
    backwards, and takes the one that moves the score furthest towards the other label.
    """
    random = np.random.default_rng(0)
    first = bool(label(start[None])[0])
    towards = -1 if first else 1
    point = start
    for steps in range(1, MOST_STEPS + 1):
        chosen = random.random((_DRAWS_A_STEP, len(start))).argsort(axis=1) < DIMENSIONS_A_STEP
        nudges = step * chosen * random.choice([-1, 1], chosen.shape)
        tried = np.concatenate([point + nudges, point - nudges])
        point = tried[(towards * score(tried)).argmax()]
        if label(point[None])[0] != first:
            return Walk(point, steps, flipped=True)
    return Walk(point, MOST_STEPS, flipped=False)
