"""For each token of one text, the evidence that it has a counterpart in the other."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from assistant.checks.tokens import LAYERS, Tokens, piece

# The column of `evidence` with a token's support: its cosine to its counterpart, over all LAYERS.
SUPPORT = len(LAYERS)
IDENTICAL = SUPPORT + 4  # the column that says whether its counterpart is the same token

# In a long text a token is only looked for near its own place, so that time stays linear.
_BLOCK = 512
# The cosines [layers, a block of our tokens, their tokens near it], and the place of their first.
Band = tuple[np.ndarray, int]


class Features:
    """What the comparison needs of one text. A source's are shared by all its candidates."""

    def __init__(self, tokens: Tokens) -> None:
        states = tokens.states
        self.directions = states / np.sqrt(np.einsum("ltw,ltw->lt", states, states))[..., None]
        self.ids = tokens.ids
        self.probes = tokens.probes
        self.kinds = np.array([_kind(token) for token in tokens.ids.tolist()], np.float32)


class Alignment(NamedTuple):
    """A row for each token of one text."""

    evidence: np.ndarray  # the fitted weights depend on the order of its columns
    counterparts: np.ndarray  # the place of the nearest token in the other text


def align(ours: Features, theirs: Features) -> tuple[Alignment, Alignment]:
    """Our tokens against theirs, and the reverse."""
    if max(len(ours.ids), len(theirs.ids)) > _BLOCK:
        forth, back = _bands(ours, theirs), _bands(theirs, ours)
    else:  # one product serves both directions
        cosines = ours.directions @ theirs.directions.mT
        forth, back = iter([(cosines, 0)]), iter([(cosines.mT, 0)])
    return _aligned(ours, theirs, forth), _aligned(theirs, ours, back)


def _bands(ours: Features, theirs: Features) -> Iterator[Band]:
    stretch = len(theirs.ids) / len(ours.ids)
    for start in range(0, len(ours.ids), _BLOCK):
        first = max(0, int((start - _BLOCK) * stretch))
        near = theirs.directions[:, first : max(first + 1, int((start + 2 * _BLOCK) * stretch))]
        yield ours.directions[:, start : start + _BLOCK] @ near.mT, first


def _aligned(ours: Features, theirs: Features, bands: Iterator[Band]) -> Alignment:
    blocks = [_matches(*band) for band in bands]
    matches, places = (np.concatenate(parts, axis=-1) for parts in zip(*blocks, strict=True))
    support = matches[SUPPORT]
    context = np.empty((4, len(support)), np.float32)
    context[0] = ours.ids == theirs.ids[places]
    context[1:3] = support  # at either end, in place of the missing neighbour's
    context[1, 1:], context[2, :-1] = support[:-1], support[1:]
    context[3] = support.sum() / len(support)
    columns = [matches.T, context.T, ours.probes, theirs.probes[places], ours.kinds]
    return Alignment(np.concatenate(columns, axis=1), places)


def _matches(by_layer: np.ndarray, first: int) -> tuple[np.ndarray, np.ndarray]:
    """For one band: [measures, tokens], and the place of each token's counterpart."""
    cosines = by_layer.sum(axis=0) / len(LAYERS)
    places, support = cosines.argmax(axis=1), cosines.max(axis=1)

    taken = cosines.max(axis=0)[places] - support  # another of our tokens suits it so much better
    stands_out = support - cosines.sum(axis=1) / cosines.shape[1]
    steps = np.abs(places[1:] - places[:-1])
    jump = np.zeros_like(support)  # away from the counterparts of both neighbours
    jump[1:-1] = np.log1p(np.minimum(steps[1:], steps[:-1]))
    measures = np.array([*by_layer.max(axis=2), support, taken, stands_out, jump])
    return measures, places + first


@cache
def _kind(token: int) -> tuple[float, bool, bool, bool]:
    """How rare a token is, and whether it is a mark, is a number, and opens a word."""
    letters = piece(token).lstrip()
    rarity = math.log(token + 1)  # the vocabulary is in order of frequency
    return rarity, not any(map(str.isalnum, letters)), letters.isdecimal(), letters != piece(token)
