"""Fits how the signals combine, so that the text nearest to what the author wrote comes first."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from pathlib import Path

import numpy as np
from fastchrf import pairwise_chrf
from scipy.optimize import minimize
from scipy.special import expit

import styleprofile
from assistant.checks.inspection import inspect
from assistant.checks.text import Text
from assistant.ranking import signals
from assistant.ranking.agreement import agreement
from assistant.ranking.fitting import corpus
from assistant.ranking.fitting.mistakes import Spoiler
from styleprofile.profile import FULL_ENROLMENT, Profile

# Each signal, and the only way in which it may count.
_SIGNS = {
    "preferred": 1,
    "agreement": 1,
    "meaning_shortfall": -1,
    "style": 1,
    "known_words": 1,
    "departures": -1,
}
_SHRINKAGE = 0.003
_BURDEN_OF_PROOF = math.log(2)  # a best effort is only overruled at odds of two to one
_MISTAKE_RATE = 0.1  # of best efforts, as we assume it
_MISTAKE_COST = 30  # chrF points, on top of those that its wording loses


@dataclass(frozen=True)
class Choice:
    """Two sound candidates of one set."""

    difference: np.ndarray  # in each signal
    gain: float  # in chrF
    weight: float


def fit(data: Path) -> dict[str, dict[str, float]]:
    """Weights for when a candidate is preferred (`guided`), and for when none is (`open`)."""
    sets = corpus.drafts(data)
    spoiler = Spoiler([corpus.Pair(d.source_lang, d.source, d.lang, d.plain) for d in sets])
    choices: dict[str, list[Choice]] = defaultdict(list)
    for drafts, profile in _with_profiles(data, sets):
        texts = [*drafts.styled, drafts.plain]
        choices["guided"] += _choices(drafts, profile, texts, preferred=True)
        choices["open"] += _choices(drafts, profile, texts)
        choices["open"] += _choices(drafts, profile, [texts[0], drafts.plain])
        first = corpus.Pair(drafts.source_lang, drafts.source, drafts.lang, texts[0])
        for _, spoilt in spoiler.spoil(first, 1):
            texts[0] = spoilt
            choices["guided"] += _choices(drafts, profile, texts, preferred=True, spoilt=True)
            choices["open"] += _choices(drafts, profile, [spoilt, drafts.plain], spoilt=True)
    weights = {regime: _weights(seen) for regime, seen in choices.items()}
    weights["guided"]["preferred"] = round(weights["guided"]["preferred"] + _BURDEN_OF_PROOF, 3)
    return weights


def _with_profiles(
    data: Path, sets: Sequence[corpus.Drafts]
) -> Iterator[tuple[corpus.Drafts, Profile]]:
    """Each set with its author's profile in the target language, and in the source's if any."""
    used = {text for drafts in sets for text in (drafts.source, drafts.reference)}
    lines = defaultdict(list)
    for source in sorted({drafts.author.partition(":")[0] for drafts in sets}):
        for row in corpus.trainable_lines(data, source):
            if row["text"] not in used:
                lines[row["author"], row["lang"]].append(row["text"])
    profiles = {}
    for drafts in sets:
        for key in ((drafts.author, drafts.lang), (drafts.author, drafts.source_lang)):
            if len(lines[key]) >= FULL_ENROLMENT / 2:
                if key not in profiles:
                    profiles[key] = styleprofile.enroll(islice(lines[key], FULL_ENROLMENT), key[1])
                yield drafts, profiles[key]


def _choices(
    drafts: corpus.Drafts,
    profile: Profile,
    texts: list[str],
    preferred: bool = False,
    spoilt: bool = False,
) -> Iterator[Choice]:
    """The choices that one ranking poses. `preferred` and `spoilt` describe the first text."""
    written = [Text(text, drafts.lang) for text in texts]
    verdicts = signals.as_twins(written, inspect(Text(drafts.source, drafts.source_lang), written))
    voice = profile, styleprofile.score(profile, texts, drafts.lang)
    agreements = agreement(written, verdicts)
    measured = signals.measure(written, verdicts, agreements, 0 if preferred else None, voice)
    values = np.array([measured.get(name, [0] * len(texts)) for name in _SIGNS], float).T
    worth = np.ravel(pairwise_chrf([texts], [[drafts.reference]]))
    worth[0] -= _MISTAKE_COST * spoilt
    pairs = [pair for pair in combinations(range(len(texts)), 2) if not preferred or pair[0] == 0]
    weight = (_MISTAKE_RATE if spoilt else 1) / len(pairs)
    for one, other in pairs:
        if not verdicts[one].faults and not verdicts[other].faults:
            difference, gain = values[one] - values[other], worth[one] - worth[other]
            yield Choice(difference, gain, weight)


def _weights(choices: Sequence[Choice]) -> dict[str, float]:
    """A logistic fit in which each choice counts as much as it has at stake."""
    differences = np.array([choice.difference * np.sign(choice.gain) for choice in choices])
    stakes = np.array([choice.weight * abs(choice.gain) for choice in choices])
    stakes /= stakes.sum()
    units = np.array(list(_SIGNS.values())) / (np.sqrt((differences**2).mean(axis=0)) + 1e-9)
    rows = differences * units

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins = rows @ weights
        value = stakes @ np.logaddexp(0, -margins) + _SHRINKAGE * weights @ weights
        return value, 2 * _SHRINKAGE * weights - (stakes * expit(-margins)) @ rows

    fitted = minimize(loss, np.zeros(len(_SIGNS)), jac=True, bounds=[(0, None)] * len(_SIGNS)).x
    return dict(zip(_SIGNS, ((fitted * units).round(3) + 0.0).tolist(), strict=True))
