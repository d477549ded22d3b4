"""How much of a candidate's wording the others share. Agreed wording is usually right."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
import regex
from fastchrf import pairwise_chrf

# Habit edits change case and marks. Texts that differ in nothing else are one wording.
_MARKS = regex.compile(r"[\p{P}\s]+")
_ONE_TYPEFACE = str.maketrans(dict.fromkeys("“”„«»", '"') | {"’": "'", "…": "..."})
_COMPARED_CHARACTERS = 4000


def wording(text: str) -> str:
    """The same for a text and its twins."""
    return _MARKS.sub("", text.casefold())


def agreement(texts: Sequence[str], sound: Collection[int]) -> list[float]:
    """For each text, its mean chrF (0 to 1) against the texts that are `sound`, its own included.

    A model that says the same thing twice has voted twice, but a twin made by rule has no vote.
    """
    keys = [wording(text) for text in texts]
    votes: dict[str, int] = {}
    for (key, _), count in Counter((keys[at], texts[at]) for at in sound).items():
        votes[key] = max(count, votes.get(key, 0))
    spelling = dict(sorted(zip(keys, texts, strict=True)))
    if len(spelling) == 1:
        return [1.0] * len(texts)
    wordings = [
        text[:_COMPARED_CHARACTERS].translate(_ONE_TYPEFACE).lower().rstrip(".。")
        for text in spelling.values()
    ]
    overlaps = np.array(pairwise_chrf([wordings], [wordings])[0]) / 100
    if len(votes) < 3:  # chrF favours the longer of two texts, which is no agreement
        overlaps = (overlaps + overlaps.T) / 2
    weights = np.array([votes.get(key, 0 if votes else 1) for key in spelling], float)
    means = dict(zip(spelling, (overlaps @ weights / weights.sum()).tolist(), strict=True))
    return [means[key] for key in keys]
