"""What the ranker weighs, measured for each candidate."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from assistant.checks.inspection import Verdict
from assistant.checks.text import Text
from assistant.ranking.agreement import agreement
from assistant.ranking.familiarity import usage
from styleprofile.profile import Profile

if TYPE_CHECKING:
    from styleprofile import Score

Signals = dict[str, list[float]]  # by name, a value for each candidate


def of_meaning(texts: Sequence[Text], verdicts: Sequence[Verdict]) -> Signals:
    sound = [at for at, verdict in enumerate(verdicts) if not verdict.faults]
    return {
        "agreement": agreement([text.plain for text in texts], sound),
        "meaning": [verdict.odds or 0.0 for verdict in verdicts],
        "facts_in_doubt": [verdict.facts_in_doubt for verdict in verdicts],
    }


def of_style(texts: Sequence[Text], profile: Profile, scores: Sequence["Score"]) -> Signals:
    person = usage(profile, texts[0].lang)
    return {
        "style": [_log_odds(score.match) for score in scores],
        "known_words": [person.known_words(text) for text in texts],
        "known_phrases": [person.known_phrases(text) for text in texts],
        "departures": [person.departures(text) for text in texts],
    }


def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-4) / (1 - chance + 1e-4))
