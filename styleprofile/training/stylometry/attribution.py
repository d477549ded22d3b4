"""How the style scorer's matches add up over a text. Fit it again whenever that model changes."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from styleprofile import attribution
from styleprofile.attribution import Calibration
from styleprofile.errors import StyleError
from styleprofile.files import write_atomically
from styleprofile.languages import BEST_TESTED
from styleprofile.profile import FULL_ENROLMENT
from styleprofile.scoring import enroll
from styleprofile.training.stylometry.texts import Writing

LENGTHS = (1, 3, 10, 30)  # sentences

# The matches of some sentences with each profile, and which is the author's (-1 for none).
Case = tuple[np.ndarray, int]

_PEERS = 5
_GAP = 60  # lines between the enrolment and the text, so that they seldom share a document
_ENOUGH = FULL_ENROLMENT + _GAP + max(LENGTHS)


def train(writings: dict[str, list[Writing]], out: Path) -> None:
    groups = defaultdict(list)
    for lang in BEST_TESTED:
        for writing in writings[lang]:
            enough = len(writing.lines) >= _ENOUGH
            if enough and writing.is_running_text and not writing.are_paragraphs:
                groups[lang, writing.source].append(writing.lines)
    found: list[Case] = []
    for (lang, _), authors in groups.items():
        if len(authors) >= _PEERS:
            peers = random.Random(0).sample(authors, _PEERS)
            enrolments = [lines[:FULL_ENROLMENT] for lines in peers]
            found += cases(enrolments, [lines[-max(LENGTHS) :] for lines in peers], lang)
    if not found:
        raise StyleError(f"No source has {_PEERS} authors with {_ENOUGH} lines. Add more authors.")
    fitted = {name: round(value, 4) for name, value in fit(found)._asdict().items()}
    write_atomically(out / attribution.FILE, f"{json.dumps(fitted)}\n".encode())


def cases(enrolments: Sequence[list[str]], texts: Sequence[list[str]], lang: str) -> Iterator[Case]:
    """Parts of each author's text, once with their profile among the others and once without."""
    profiles = [enroll(lines, lang) for lines in enrolments]
    for author, sentences in enumerate(texts):
        matches = np.roll(attribution.matches_of(sentences, profiles, lang), -author, axis=0)
        for length in LENGTHS:
            for start in range(0, len(sentences) - length + 1, max(length, 10)):
                yield matches[:-1, start : start + length], 0
                yield matches[1:, start : start + length], -1


def fit(found: Sequence[Case]) -> Calibration:
    def surprise(settings: np.ndarray) -> float:
        log_odds = Calibration(*settings).log_odds
        chances = [attribution.probabilities(log_odds(rows))[truth] for rows, truth in found]
        return float(-np.log(np.array(chances) + 1e-9).mean())

    best = minimize(surprise, [1, 0, 0.1], bounds=[(0.1, 20), (-20, 20), (0.01, 1)])
    return Calibration(*best.x.tolist())
