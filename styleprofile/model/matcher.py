"""Weighs a text's characters and words against the person's own counts of them.

At each character it sees how often the person used the n-grams there, beside how often anyone
would have. A small network, learnt on many authors, turns that into evidence.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from styleprofile.model.ngrams import CLASSES, KINDS, Grams, Table
from styleprofile.model.rows import Array, Rows, Weights, dense, relu

ANY_LANGUAGE = "any"
RAREST = 3e-4  # the lowest share of lines that a background records

_CONTEXT = 4
_HIDDEN = 64
LAYERS = {
    "matcher.counts": (6 * len(KINDS) + len(CLASSES) + _CONTEXT, _HIDDEN),
    "matcher.neighbours": (2 * _HIDDEN, _HIDDEN),
    "matcher.hidden": (_HIDDEN, _HIDDEN),
    "matcher.out": (_HIDDEN, 1),
}

# A background stores each key's rate and stickiness in a byte each.
_RATES = np.array([0, *np.geomspace(RAREST, 1, 255)], np.float32)
_STICKINESS_STEP = np.float32(1 / 8)

Backgrounds = Mapping[str, Table]


def background(keys: np.ndarray, rates: np.ndarray, stickiness: np.ndarray) -> Table:
    levels = [np.searchsorted(_RATES, rates), np.round(stickiness / _STICKINESS_STEP)]
    return Table(keys, np.stack(levels, axis=1).clip(0, 255).astype(np.uint8))


def _of(backgrounds: Backgrounds, lang: str) -> Table:
    return backgrounds[lang if lang in backgrounds else ANY_LANGUAGE]


@dataclass(frozen=True)
class Usage:
    """A person's counts of keys, and what they were taken from."""

    counts: Table
    lines: Mapping[str, float]  # by language
    line_length: float
    familiarity: float  # how well the background knows this kind of writing; about -1 to 1

    @classmethod
    def of(
        cls, counts: Table, lines: Mapping[str, float], line_length: float, known: Backgrounds
    ) -> "Usage":
        found = [_of(known, lang).look_up(counts.keys)[:, 0] > 0 for lang in lines]
        share = float(np.average(np.any(found, axis=0), weights=counts.values))
        return cls(counts, lines, line_length, max(4 * (share - 0.8), -1.5))

    @property
    def size(self) -> float:
        return sum(self.lines.values())


class Sightings(NamedTuple):
    """The network's input for some texts."""

    counts: Array  # [characters, kinds, 4]: used, expected, common rate, stickiness
    classes: Array  # [characters, classes]
    context: Array  # [texts, context]


def sightings(usage: Usage, backgrounds: Backgrounds, grams: Grams, lang: str) -> Sightings:
    keys, places = np.unique(grams.keys, return_inverse=True)
    levels = {tag: _of(backgrounds, tag).look_up(keys) for tag in {lang, *usage.lines}}
    expected = sum(_RATES[levels[tag][:, 0]] * lines for tag, lines in usage.lines.items())
    rate, stickiness = levels[lang].T
    columns = [usage.counts.look_up(keys), expected, _RATES[rate], stickiness * _STICKINESS_STEP]
    context = [
        np.log(usage.size / 100),
        usage.lines.get(lang, 0) / usage.size,
        usage.familiarity,
        np.log(usage.line_length / 100),
    ]
    return Sightings(
        np.stack(columns, axis=1).take(places, axis=0),
        np.eye(len(CLASSES), dtype=np.float32)[grams.classes],
        np.tile(np.array(context, np.float32), (len(grams.lengths), 1)),
    )


def evidence(weights: Weights, rows: Rows, seen: Sightings) -> Array:
    """For each text, roughly the log-odds that the person wrote it."""
    log = rows.xp.log
    used, expected, rate, stickiness = (seen.counts[..., column] for column in range(4))
    inputs = rows.join(
        log(used + 1) / 2,
        used.clip(max=1),
        log(expected + 1) / 2,
        log((used + 0.3) / (expected + 0.3)),
        log(rate + 1e-4) / 3 + 1.5,
        stickiness,
        seen.classes,
        seen.context[rows.text],
    )
    hidden = relu(dense(weights, "matcher.counts", inputs))
    beside = rows.join(rows.shift(hidden, 1), rows.shift(hidden, -1))
    hidden = hidden + relu(dense(weights, "matcher.neighbours", beside))
    hidden = hidden + relu(dense(weights, "matcher.hidden", hidden))
    # Neighbouring characters say much the same, so evidence grows with the root of the length.
    return (rows.sum(dense(weights, "matcher.out", hidden)) / (4 * rows.lengths**0.5))[:, 0]
