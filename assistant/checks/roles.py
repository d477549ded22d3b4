"""Two numbers or names must not change places: 3 rooms for 2 nights, or Anna owes Tom.

A role is told by the words on either side, and a subject's by opening the text.
"""

from collections import Counter
from collections.abc import Callable, Hashable
from itertools import combinations
from typing import NamedTuple

import regex

from assistant.checks.comparison import Comparison, Side
from assistant.checks.fault import Findings, Slip
from assistant.checks.names import likely_names
from assistant.checks.quantities import quantities, value_of
from assistant.checks.text import Text

_WORD = regex.compile(r"\d+(?:[.,:]\d+)*|[\p{L}\p{M}]+|[^\s-]")
_MOST_COMPARED = 30
_NOWHERE = range(0)
_FURTHEST_NAME = 7  # words from the other
# Between two names, these allow either order: a list, a passive, or a verb that turns them round.
_EITHER_WAY = regex.compile(
    r"\b(?:and|or|with|by|from|of|s|is|was|und|oder|mit|von|vom|durch|ist|war|wird|wurde|et|ou|avec"
    r"|par|de|d|est|y|e|o|con|por|es|got|gets?|bekam|bekommt|belongs?|gehört|appartient|pertenece"
    r"|fehlt\w*|gef[äai]\w*|manqu\w+|pla[iî]\w+|gust\w+|encant\w+|cae)\b"
    r"|,(?! dass)|[&/+;:.!?()]"
)


class _Place(NamedTuple):
    """A number or a name, and the tokens of the words on either side."""

    shown: str
    at: int  # among the words and marks
    before: range
    after: range


_Kept = tuple[_Place, _Place]  # in the source, and in the candidate


def check(pair: Comparison) -> Findings:
    if not pair.source.trusted:
        return
    if swapped := _swapped_numbers(pair) or _swapped_names(pair):
        yield Slip("{} and {} may have changed places".format(*swapped))


def _swapped_numbers(pair: Comparison) -> tuple[str, str] | None:
    if min(map(_count, (pair.source.text, pair.candidate.text))) < 2:
        return None
    for first, second in combinations(_kept(pair, value_of), 2):
        if _are_crossed(pair, first, second):
            return first[0].shown, second[0].shown
    return None


def _swapped_names(pair: Comparison) -> tuple[str, str] | None:
    source, candidate = pair.source, pair.candidate
    if not pair.is_best_tested:
        return None  # other languages mark a role by an ending, and order their words freely
    names = likely_names(source) | likely_names(candidate)
    names &= source.text.vocabulary & candidate.text.vocabulary
    if len(names) < 2:
        return None
    kept = _kept(pair, lambda word, _lang: word if word in names else None)
    for first, second in combinations(kept, 2):
        if _acts_on(source, first[0], second[0]) and _acts_on(candidate, second[1], first[1]):
            new_subject = first[0].at == second[1].at == 1
            if new_subject or _are_crossed(pair, first, second):
                return first[0].shown.title(), second[0].shown.title()
    return None


def _acts_on(side: Side, first: _Place, second: _Place) -> bool:
    """Whether the names come in this order, with words between them that give it a meaning."""
    if not 1 < second.at - first.at <= _FURTHEST_NAME:
        return False
    between = [word for word, _ in side.tokens.matches(_WORD)[first.at : second.at - 1]]
    return not _EITHER_WAY.search(" ".join(between))


def _count(text: Text) -> int:
    return sum(quantity.must_survive for quantity in quantities(text.lower, text.lang))


def _kept(pair: Comparison, read: Callable[[str, str], Hashable]) -> list[_Kept]:
    was, now = _places(pair.source, read), _places(pair.candidate, read)
    return [(was[value], now[value]) for value in was if value in now][:_MOST_COMPARED]


def _places(side: Side, read: Callable[[str, str], Hashable]) -> dict[Hashable, _Place]:
    """Where each value stands that the text has only once. `read` gives a word's, or None."""
    words = [("", _NOWHERE), *side.tokens.matches(_WORD), ("", _NOWHERE)]
    neighbours = [where if word.isalpha() or word in "%$€£°" else _NOWHERE for word, where in words]
    found = [
        (value, _Place(word, at, neighbours[at - 1], neighbours[at + 1]))
        for at, (word, _) in enumerate(words)
        if (value := read(word, side.text.lang)) is not None
    ]
    times = Counter(value for value, _ in found)
    return {value: place for value, place in found if times[value] == 1}


def _are_crossed(pair: Comparison, first: _Kept, second: _Kept) -> bool:
    """Whether each now has a neighbour of the other's."""
    crossed = _links(pair, first[0], second[1]), _links(pair, second[0], first[1])
    return all(crossed) and sum(crossed) > 2 * (_links(pair, *first) + _links(pair, *second))


def _links(pair: Comparison, was: _Place, now: _Place) -> int:
    """On how many sides the two have the same neighbour."""
    sides = (was.before, now.before), (was.after, now.after)
    return sum(any(pair.links.get(at) in theirs for at in ours) for ours, theirs in sides)
