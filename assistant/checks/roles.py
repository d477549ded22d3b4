"""Two numbers must not change places: 3 rooms for 2 nights are not 2 Zimmer für 3 Nächte.

A number's role is told by the words on either side of it.
"""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

import regex

from assistant.checks.comparison import Comparison, Side
from assistant.checks.fault import Findings, Slip
from assistant.checks.quantities import quantities, value_of
from assistant.checks.text import Text

_WORD = regex.compile(r"\d+(?:[.,:]\d+)*|[\p{L}\p{M}]+|[^\s-]")
_MOST_NUMBERS = 30
_NOWHERE = range(0)


class _Place(NamedTuple):
    """A number, and the tokens of the words on either side."""

    shown: str
    before: range
    after: range


def check(pair: Comparison) -> Findings:
    if not pair.source.trusted or min(map(_count, (pair.source.text, pair.candidate.text))) < 2:
        return
    was, now = _places(pair.source), _places(pair.candidate)
    kept = [(was[value], now[value]) for value in was if value in now][:_MOST_NUMBERS]
    for (first, first_now), (second, second_now) in combinations(kept, 2):
        crossed = _links(pair, first, second_now), _links(pair, second, first_now)
        straight = _links(pair, first, first_now), _links(pair, second, second_now)
        if all(crossed) and sum(crossed) > 2 * sum(straight):
            yield Slip(f"{first.shown} and {second.shown} may have changed places")
            return


def _count(text: Text) -> int:
    return sum(quantity.must_survive for quantity in quantities(text.lower, text.lang))


def _places(side: Side) -> dict[float, _Place]:
    """Where each number stands that the text has only once."""
    words = [("", _NOWHERE), *side.tokens.matches(_WORD), ("", _NOWHERE)]
    neighbours = [where if word.isalpha() or word in "%$€£°" else _NOWHERE for word, where in words]
    found = [
        (value, _Place(word, neighbours[at - 1], neighbours[at + 1]))
        for at, (word, _) in enumerate(words)
        if (value := value_of(word, side.text.lang)) is not None
    ]
    times = Counter(value for value, _ in found)
    return {value: place for value, place in found if times[value] == 1}


def _links(pair: Comparison, was: _Place, now: _Place) -> int:
    """On how many sides the two numbers have the same neighbour."""
    sides = (was.before, now.before), (was.after, now.after)
    return sum(any(pair.links.get(at) in theirs for at in ours) for ours, theirs in sides)
