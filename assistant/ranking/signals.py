"""What the ranker weighs, measured for each candidate."""

from collections.abc import Sequence

import numpy as np

from assistant.checks.inspection import Verdict
from assistant.checks.text import Text
from assistant.ranking.agreement import wording
from assistant.ranking.familiarity import usage
from styleprofile.model.rows import logit
from styleprofile.profile import Profile
from styleprofile.scoring import Score

Signals = dict[str, Sequence[float]]  # by name, a value for each candidate

# People are freer than the most literal draft: 95% of what trainable authors wrote is within this
# many log-odds of it. So much is allowed to a candidate that is meant to sound like someone.
_LEEWAY = 3.7


def as_twins(texts: Sequence[Text], verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Case and marks are style, so sound texts that differ in nothing else mean the same."""
    pairs = [(wording(text.plain), own) for text, own in zip(texts, verdicts, strict=True)]
    sound = [(key, own) for key, own in pairs if not own.faults]
    best = dict(sorted(sound, key=lambda pair: pair[1].odds or 0))
    return [own if own.faults else best[key] for key, own in pairs]


def measure(
    texts: Sequence[Text],
    verdicts: Sequence[Verdict],
    agreements: Sequence[float],
    preferred: int | None,
    voice: tuple[Profile, Sequence[Score]] | None,
) -> Signals:
    """The signals whose weights are fitted. `voice` is a profile and its score for each text."""
    sound = [at for at, verdict in enumerate(verdicts) if not verdict.faults]
    odds = np.array([verdict.odds or 0.0 for verdict in verdicts])
    shortfall = odds[sound or ...].max() - odds
    if voice:
        legible = [1 - text.chat_share for text in texts]
        shortfall = np.maximum(0, shortfall * legible - _LEEWAY)
    else:
        shortfall = np.logaddexp(0, shortfall)  # small differences count less, but they count
    measured: Signals = {"agreement": agreements, "meaning_shortfall": shortfall.tolist()}
    if preferred is not None:
        measured["preferred"] = [text == texts[preferred] for text in texts]
        first = wording(texts[preferred].plain)
        # Agreement puts the alternatives in order, but is no ground to overrule a best effort.
        measured["agreement"] = [
            max(agreements) if wording(text.plain) == first else value
            for text, value in zip(texts, agreements, strict=True)
        ]
    if voice:
        person = usage(voice[0], texts[0].lang)
        measured["style"] = [logit(score.match) for score in voice[1]]
        measured["known_words"] = [person.known_words(text) for text in texts]
        measured["departures"] = [person.departures(text) for text in texts]
        measured["facts_in_doubt"] = [verdict.facts_in_doubt for verdict in verdicts]
    return measured
