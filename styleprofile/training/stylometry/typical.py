"""The range of each measure over a sample of each language's authors."""

import json
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest
from pathlib import Path

import numpy as np

from styleprofile.errors import StyleError
from styleprofile.files import write_atomically
from styleprofile.languages import BEST_TESTED
from styleprofile.stylometry import emotion, parsers, typical
from styleprofile.stylometry.analysis import analyze_lines
from styleprofile.training.stylometry.texts import Writing

_AUTHORS = 60
_FEWEST_AUTHORS = 6
_LINES = 60
_EMOTION_LINES = 15


def train(writings: Mapping[str, Sequence[Writing]], out: Path) -> None:
    """Needs the lexicons and the emotion network in `out`."""
    if missing := [lang for lang, found in parsers.installed().items() if not found]:
        raise StyleError(f"A parser is missing. Run `{parsers.install_command(missing[0])}`.")
    ranges = {lang: _ranges(_sample(writings[lang]), lang, out) for lang in sorted(writings)}
    lines = [f'"{lang}": {json.dumps(found)}' for lang, found in ranges.items() if found]
    write_atomically(out / typical.FILE, ("{\n" + ",\n".join(lines) + "\n}\n").encode())


def _sample(writings: Sequence[Writing]) -> list[Writing]:
    """Authors from each source in turn, so that a large one does not set the norm."""
    by_source = defaultdict(list)
    for writing in random.Random(0).sample(writings, len(writings)):
        if len(writing.lines) >= _LINES and writing.is_running_text:
            by_source[writing.source].append(writing)
    return list(filter(None, chain.from_iterable(zip_longest(*by_source.values()))))[:_AUTHORS]


def _ranges(writings: Sequence[Writing], lang: str, weights: Path) -> dict[str, list[float]]:
    measured = defaultdict(list)
    for writing in writings:
        lines, are_paragraphs = writing.lines[:_LINES], writing.are_paragraphs
        analysis = analyze_lines(lines, lang, are_paragraphs=are_paragraphs, weights=weights)
        spread_out = lines[:: _LINES // _EMOTION_LINES]
        feelings = emotion.tone(spread_out, weights) if lang in BEST_TESTED else {}
        for name, value in (analysis.values | feelings).items():
            measured[name].append(value)
    return {
        name: np.percentile(np.array(values), typical.PERCENTILES).round(3).tolist()
        for name, values in measured.items()
        if len(values) >= _FEWEST_AUTHORS
    }
