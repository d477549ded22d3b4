"""Which of several people wrote a text, if any of them did."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from styleprofile import languages
from styleprofile.errors import StyleError
from styleprofile.model.voiceprints import evenly
from styleprofile.profile import Profile
from styleprofile.scoring import score
from styleprofile.stylometry import prose
from styleprofile.stylometry.shipped import WEIGHTS

FILE = "attribution.json"
MOST_LINES = 60  # more add next to nothing, so a longer text is sampled evenly

_LONGEST_MESSAGE = 300  # characters
_SUREST = 0.995  # no one sentence may decide
_PRIOR_IN_ANOTHER_LANGUAGE = 0.1


class Calibration(NamedTuple):
    """How the matches of a text's sentences add up. They share a topic, so each says less."""

    scale: float
    shift: float
    correlation: float

    def log_odds(self, matches: np.ndarray) -> np.ndarray:
        """From a row of matches for each profile, its log odds against a stranger."""
        matches = matches.clip(1 - _SUREST, _SUREST)
        count = matches.shape[-1]
        independent = count / (1 + (count - 1) * self.correlation)
        return independent * (self.scale * np.log(matches / (1 - matches)).mean(-1) + self.shift)


@dataclass(frozen=True)
class Suspect:
    profile: str
    probability: float
    match: float  # the mean over the sentences
    writes_language: bool


@dataclass(frozen=True)
class Attribution:
    profile: str | None  # None where somebody else is likelier than each of them
    suspects: list[Suspect]  # the likeliest first
    none: float  # the probability of somebody else
    lang: str
    sentences: int


def attribute(text: str, profiles: Sequence[Profile], lang: str | None = None) -> Attribution:
    """Before the text is read, a stranger is as likely as all of the profiles together."""
    if not profiles:
        raise StyleError("There is no profile to compare with. Enrol one first.")
    paragraphs = evenly(prose.paragraphs(text), MOST_LINES)
    written = [tag for profile in profiles for tag in profile.languages]
    opening = " ".join(paragraph[:200] for paragraph in paragraphs)
    lang = languages.base(languages.resolve(lang) if lang else languages.detect(opening, written))
    lines = evenly(_as_enrolled(paragraphs, lang), MOST_LINES)
    matches = matches_of(lines, profiles, lang)
    writes = [lang in profile.languages for profile in profiles]
    priors = np.where(writes, 1, _PRIOR_IN_ANOTHER_LANGUAGE)
    *chances, none = probabilities(calibration().log_odds(matches) + np.log(priors)).tolist()
    names = [profile.name for profile in profiles]
    suspects = list(map(Suspect, names, chances, matches.mean(axis=1).tolist(), writes))
    suspects.sort(key=lambda suspect: -suspect.probability)
    best = suspects[0].profile if suspects[0].probability > none else None
    return Attribution(
        best, suspects, none, lang, sum(map(len, prose.sentences_by_line(lines, lang)))
    )


@cache
def calibration() -> Calibration:
    return Calibration(**json.loads((WEIGHTS / FILE).read_bytes()))


def matches_of(sentences: Sequence[str], profiles: Sequence[Profile], lang: str) -> np.ndarray:
    return np.array([[s.match for s in score(profile, sentences, lang)] for profile in profiles])


def probabilities(log_odds: np.ndarray) -> np.ndarray:
    """Of each profile and, last, of a stranger."""
    weights = np.append(log_odds - np.log(len(log_odds)), 0)
    return np.exp(weights - np.logaddexp.reduce(weights))


def _as_enrolled(paragraphs: list[str], lang: str) -> list[str]:
    """A profile holds messages whole and prose in sentences, so a text must be cut likewise."""
    by_line = prose.sentences_by_line(paragraphs, lang)
    lengths = list(map(len, paragraphs))
    if sum(length for length in lengths if length > _LONGEST_MESSAGE) > sum(lengths) / 2:
        return [sentence for line in by_line for sentence in line]
    return list(filter(prose.has_letter, paragraphs))
