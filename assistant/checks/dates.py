"""A month, a weekday, tomorrow or half past six must not turn into another."""

from collections.abc import Iterator
from functools import cache
from typing import Literal

import regex

from assistant.checks.comparison import Comparison
from assistant.checks.fault import Doubt, Fault, Findings
from assistant.checks.quantities import value_of
from assistant.checks.spelling import SHORTHAND
from assistant.checks.text import Text

Unit = Literal["months", "days"]

# Morgen and mañana are the morning too, but "yesterday morning" has both days and passes.
_NEAR_DAYS = {
    "yesterday": {"yesterday", "gestern", "ayer"},
    "tomorrow": {"tomorrow", "morgen", "demain", "mañana"},
}
# The German "halb sieben" is half past six. `numbers` accepts either hour.
_HALF_HOUR = regex.compile(
    r"\b(?:half past (?P<past>\w+)|(?P<past>\w+)(?::30|h30| heures et demie| y media)"
    r"|halb (?P<to>\w+))"
)
_CHAT_WEEKDAYS = {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}  # that babel lacks
_FEWEST_LETTERS = 3  # of a short weekday: the German "so" is seldom Sunday


def check(pair: Comparison) -> Findings:
    source, candidate = pair.source.text, pair.candidate.text
    for change in changes(source, candidate):
        yield Fault("date", change)
        yield Doubt("number", 2)
    was, now = _near_days(source), _near_days(candidate)
    if len(was) == len(now) == 1 and was != now:
        yield Fault("date", f"{was.pop()} became {now.pop()}")
    if "halb" in source.vocabulary or "halb" in candidate.vocabulary:
        wanted, given = _half_hours(source), _half_hours(candidate)
        if wanted and given and wanted.isdisjoint(given):
            yield Fault("date", f"{min(wanted):.0f}:30 became {min(given):.0f}:30")


def changes(source: Text, candidate: Text) -> Iterator[str]:
    """In words, a month and a weekday of `source` for which `candidate` has another."""
    for names_in in (_months, _weekdays):
        # Most texts name none, which spares loading the other language's calendar.
        if wanted := names_in(source):
            given = names_in(candidate)
            lost, new = sorted(wanted.keys() - given), sorted(given.keys() - wanted)
            if lost and new:
                yield f"{wanted[lost[0]].title()} became {given[new[0]].title()}"


def named(text: Text, unit: Unit, width: str = "wide") -> dict[int, str]:
    """The months (from 1) or weekdays (from 0) that `text` names, and its word for each."""
    names = _names(text.lang, unit, width)
    return {names[word]: word for word in sorted(names.keys() & text.vocabulary)}


def _months(text: Text) -> dict[int, str]:
    return named(text, "months")


def _weekdays(text: Text) -> dict[int, str]:
    names = _weekday_names(text.lang)
    return {names[word]: word for word in sorted(names.keys() & text.vocabulary)}


@cache
def _weekday_names(lang: str) -> dict[str, int]:
    """Friday, Fridays and fri."""
    full = _names(lang, "days", "wide")
    short = _names(lang, "days", "abbreviated") | (_CHAT_WEEKDAYS if lang == "en" else {})
    telling = {name: day for name, day in short.items() if len(name) >= _FEWEST_LETTERS}
    return telling | full | {f"{name}s": day for name, day in full.items()}


def _near_days(text: Text) -> set[str]:
    in_full = SHORTHAND.get(text.lang, {})
    words = {in_full.get(word, word) for word in text.vocabulary}
    if text.lang == "fr" and "hier" in words:  # which in German means here
        words.add("yesterday")
    return {day for day, names in _NEAR_DAYS.items() if names & words}


def _half_hours(text: Text) -> set[float]:
    """The hours, from 1 to 12, of the times that are half past."""
    return {
        (hour - bool(time["to"])) % 12 or 12
        for time in _HALF_HOUR.finditer(text.lower)
        if (hour := value_of(time["past"] or time["to"], text.lang))
    }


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
