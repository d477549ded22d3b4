"""How much of a candidate's wording the others share. Agreed wording is usually right."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import numpy as np
import regex
from fastchrf import pairwise_chrf

from assistant.checks.inspection import Verdict
from assistant.checks.text import Text

# Habit edits change case and marks. Texts that differ in nothing else are twins.
_MARKS = regex.compile(r"[\p{P}\s]+")
_COMPARED_CHARACTERS = 4000


def wording(text: str) -> str:
    """The same for a text and its twins."""
    return _MARKS.sub("", text.casefold())


def agreement(candidates: Sequence[Text], verdicts: Sequence[Verdict]) -> list[float]:
    """For each text, its mean chrF (0 to 1) against the texts with no fault, its own included.

    A model that says the same thing twice has voted twice, but twins share one vote and one score.
    """
    texts = [candidate.plain for candidate in candidates]
    sound = [text for text, verdict in zip(texts, verdicts, strict=True) if not verdict.faults]
    distinct = sorted(set(texts), key=lambda text: (wording(text), text))
    twins = [list(same) for _, same in groupby(distinct, wording)]
    if len(twins) == 1:
        return [1.0] * len(texts)
    group = {text: number for number, same in enumerate(twins) for text in same}
    starts = [distinct.index(same[0]) for same in twins]
    votes = np.zeros(len(twins))
    for text, count in Counter(sound or texts).items():
        votes[group[text]] = max(count, votes[group[text]])

    compared = [text[:_COMPARED_CHARACTERS] for text in distinct]
    overlaps = np.array(pairwise_chrf([compared], [compared])[0]) / 100
    for axis in (0, 1):  # two wordings are as close as their closest twins
        overlaps = np.maximum.reduceat(overlaps, starts, axis)
    if np.count_nonzero(votes) < 3:  # chrF favours the longer of two texts, which is no agreement
        overlaps = (overlaps + overlaps.T) / 2
    means = (overlaps @ votes / votes.sum()).tolist()
    return [means[group[text]] for text in texts]
