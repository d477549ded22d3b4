"""Making each part of the weights, in the order in which they need one another."""

import shutil
from collections.abc import Callable, Collection
from pathlib import Path

from styleprofile.languages import BEST_TESTED
from styleprofile.stylometry.shipped import WEIGHTS
from styleprofile.training.stylometry import (
    attribution,
    emotion,
    lexicons,
    texts,
    typical,
    vocabulary,
)


def train(data: Path, out: Path, parts: Collection[str], note: Callable[[str], None]) -> None:
    """Write those `parts` to `out`. Any part that it then lacks is the shipped one."""
    writings = texts.writings(data)
    out.mkdir(parents=True, exist_ok=True)
    for file in (*WEIGHTS.glob("*.safetensors"), *WEIGHTS.glob("*.json")):
        if not (out / file.name).exists():
            shutil.copyfile(file, out / file.name)
    if "lexicons" in parts:
        for lang in BEST_TESTED:
            note(f"Building the lexicon for {lang}.")
            seeds = vocabulary.read_seeds(lang)
            lexicons.induce(vocabulary.build(writings[lang], lang, seeds), seeds).write(out, lang)
    if "emotion" in parts:
        note("Fitting the emotion network.")
        emotion.train(data, out)
    if "typical" in parts:
        note("Measuring typical writing.")
        typical.train(writings, out)
    if "attribution" in parts:
        note("Calibrating attribution.")
        attribution.train(writings, out)
