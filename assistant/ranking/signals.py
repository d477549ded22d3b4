"""What the ranker weighs, measured for each candidate."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from assistant.checks.inspection import Verdict
from assistant.checks.text import Text
from assistant.ranking.agreement import agreement, wording
from assistant.ranking.familiarity import usage
from styleprofile.profile import Profile

if TYPE_CHECKING:
    from styleprofile import Score

Signals = dict[str, Sequence[float]]  # by name, a value for each candidate

# Log-odds by which sound paraphrases differ anyway. The most literal is not the most like anyone.
_LEEWAY = 1.5


def as_twins(texts: Sequence[Text], verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Case and marks are style, so sound texts that differ in nothing else mean the same."""
    pairs = [(wording(text.plain), own) for text, own in zip(texts, verdicts, strict=True)]
    sound = [(key, own) for key, own in pairs if not own.faults]
    best = dict(sorted(sound, key=lambda pair: pair[1].odds or 0))
    return [own if own.faults else best[key] for key, own in pairs]


def of_meaning(texts: Sequence[Text], verdicts: Sequence[Verdict]) -> Signals:
    sound = [at for at, verdict in enumerate(verdicts) if not verdict.faults]
    odds = np.array([verdict.odds or 0.0 for verdict in verdicts])
    return {
        "agreement": agreement([text.plain for text in texts], sound),
        "meaning_shortfall": np.logaddexp(0, odds[sound or ...].max() - odds - _LEEWAY).tolist(),
        "facts_in_doubt": [verdict.facts_in_doubt for verdict in verdicts],
    }


def of_style(texts: Sequence[Text], profile: Profile, scores: Sequence["Score"]) -> Signals:
    person = usage(profile, texts[0].lang)
    return {
        "style": [math.log((score.match + 1e-4) / (1 - score.match + 1e-4)) for score in scores],
        "known_words": [person.known_words(text) for text in texts],
        "departures": [person.departures(text) for text in texts],
    }


def of_preference(texts: Sequence[Text], preferred: int) -> Signals:
    return {"preferred": [text == texts[preferred] for text in texts]}
