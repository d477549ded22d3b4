"""For each token of one text, the evidence that it has a counterpart in the other."""

import math
from functools import cache

import numpy as np

from assistant.checks.tokens import LAYERS, Tokens, piece

EVIDENCE = (
    *(f"cosine_{layer}" for layer in LAYERS),
    "support",  # the best mean of those cosines; all that follows is about that counterpart
    "taken",  # how much better another of our tokens suits it
    "stands_out",
    "jump",  # how far it lies from the counterparts of the neighbouring tokens
    "same_token",
    "support_before",
    "support_after",
    "support_overall",
    "name",
    "negation",
    "counterpart_name",
    "counterpart_negation",
    "rarity",
    "is_mark",
    "is_digit",
    "opens_word",
)
SUPPORT = EVIDENCE.index("support")

# In a long text a token is only looked for near its own place, so that time stays linear.
_BLOCK = 512


class Features:
    """What the comparison needs of one text. A source's is shared by all its candidates."""

    def __init__(self, tokens: Tokens) -> None:
        states = np.stack([tokens.states(layer) for layer in LAYERS])
        self.directions = states / np.sqrt(np.einsum("ltw,ltw->lt", states, states))[..., None]
        self.ids = tokens.ids
        self.probes = tokens.probes
        self.kinds = np.array([_kind(token) for token in tokens.ids.tolist()], np.float32)


def evidence(ours: Features, theirs: Features) -> np.ndarray:
    """[our tokens, EVIDENCE]."""
    rows = np.empty((len(ours.ids), len(EVIDENCE)), np.float32)
    stretch = len(theirs.ids) / len(ours.ids)
    for start in range(0, len(rows), _BLOCK):
        here = slice(start, start + _BLOCK)
        first = max(0, int((start - _BLOCK) * stretch))
        there = slice(first, max(first + 1, int((start + 2 * _BLOCK) * stretch)))
        by_layer = ours.directions[:, here] @ theirs.directions[:, there].transpose(0, 2, 1)
        cosines = by_layer.sum(axis=0) / len(LAYERS)
        places, support = cosines.argmax(axis=1), cosines.max(axis=1)
        block = rows[here]
        block[:, :SUPPORT] = by_layer.max(axis=2).T
        block[:, SUPPORT] = support
        block[:, 4] = cosines.max(axis=0)[places] - support
        block[:, 5] = support - cosines.sum(axis=1) / cosines.shape[1]
        steps = np.abs(places[1:] - places[:-1])
        block[:, 6] = 0
        block[1:-1, 6] = np.log1p(np.minimum(steps[1:], steps[:-1]))
        block[:, 7] = ours.ids[here] == theirs.ids[places + first]
        block[:, 13:15] = theirs.probes[places + first]
    support = rows[:, SUPPORT]
    rows[:, 8] = rows[:, 9] = support
    rows[1:, 8], rows[:-1, 9] = support[:-1], support[1:]
    rows[:, 10] = support.sum() / len(rows)
    rows[:, 11:13] = ours.probes
    rows[:, 15:] = ours.kinds
    return rows


@cache
def _kind(token: int) -> tuple[float, bool, bool, bool]:
    letters = piece(token).lstrip()
    rarity = math.log(token + 1)  # the vocabulary is in order of frequency
    return rarity, not any(map(str.isalnum, letters)), letters.isdecimal(), letters != piece(token)
