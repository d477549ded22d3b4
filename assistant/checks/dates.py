"""A month, a weekday or tomorrow must not turn into another."""

from functools import cache
from typing import Literal

from assistant.checks.comparison import Comparison
from assistant.checks.fault import Doubt, Fault, Findings
from assistant.checks.text import Text

Unit = Literal["months", "days"]

# Morgen and mañana are the morning too, but "yesterday morning" has both days and passes.
_NEAR_DAYS = {
    "yesterday": {"yesterday", "gestern", "ayer"},
    "tomorrow": {"tomorrow", "morgen", "demain", "mañana"},
}


def check(pair: Comparison) -> Findings:
    for unit in ("months", "days"):
        if not (wanted := named(pair.source.text, unit)):
            continue  # which spares loading the other language's calendar
        given = named(pair.candidate.text, unit)
        lost, new = sorted(wanted.keys() - given), sorted(given.keys() - wanted)
        if lost and new:
            yield Fault("date", f"{wanted[lost[0]].title()} became {given[new[0]].title()}")
            yield Doubt("number", 2)
    was, now = (
        {day for day, words in _NEAR_DAYS.items() if words & _near(side.text)}
        for side in (pair.source, pair.candidate)
    )
    if len(was) == len(now) == 1 and was != now:
        yield Fault("date", f"{was.pop()} became {now.pop()}")


def _near(text: Text) -> frozenset[str]:
    """The words of `text`, with the French "hier", which in German means here."""
    return (
        text.vocabulary | {"yesterday"}
        if text.lang == "fr" and "hier" in text.words
        else text.vocabulary
    )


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
