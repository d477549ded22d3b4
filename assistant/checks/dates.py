"""A month or a weekday must not turn into another."""

from functools import cache
from typing import Literal

from assistant.checks.comparison import Comparison
from assistant.checks.fault import Doubt, Fault, Findings
from assistant.checks.text import Text

Unit = Literal["months", "days"]


def check(pair: Comparison) -> Findings:
    for unit in ("months", "days"):
        wanted, given = named(pair.source.text, unit), named(pair.candidate.text, unit)
        lost, new = sorted(wanted.keys() - given), sorted(given.keys() - wanted)
        if lost and new:
            yield Fault("date", f"{wanted[lost[0]].title()} became {given[new[0]].title()}")
            yield Doubt("number", 2)


def named(text: Text, unit: Unit, width: str = "wide") -> dict[int, str]:
    """The months (from 1) or weekdays that `text` names, and its word for each."""
    names = _names(text.lang, unit, width)
    return {names[word]: word for word in sorted(names.keys() & text.vocabulary)}


@cache
def _names(lang: str, unit: Unit, width: str) -> dict[str, int]:
    from babel import Locale, UnknownLocaleError

    try:
        contexts = getattr(Locale(lang), unit).values()
    except UnknownLocaleError:
        return {}
    return {
        name.lower().rstrip("."): number
        for context in contexts
        for number, name in context[width].items()
    }
