"""A month, a weekday, tomorrow or half past six must not turn into another."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Literal

import regex

from assistant.checks.comparison import Comparison
from assistant.checks.fault import Doubt, Fault, Findings
from assistant.checks.quantities import value_of
from assistant.checks.text import WORD, Text
from styleprofile.languages import BEST_TESTED

Unit = Literal["months", "days"]
_UNITS: tuple[Unit, ...] = ("months", "days")

_YESTERDAY = {"en": "yesterday", "de": "gestern", "fr": "hier", "es": "ayer"}
_TOMORROW = {"en": "tomorrow", "de": "morgen", "fr": "demain", "es": "mañana"}
_MORNING = regex.compile(
    r"\b(?:am|heute|gestern|(?:d|jed|dies|ein|gut|ganz|nächst|früh|schön)e[nmrs]?) morgen\b"
    r"|\b(?:la|esta|esa|una|cada|media) mañana\b|^morgen!"
)
# The German "halb sieben" is half past six. `numbers` accepts either hour.
_HALF_HOUR = regex.compile(
    r"\b(?:half past (?P<past>\w+)|(?P<past>\w+)(?::30|h30| heures et demie| y media)"
    r"|halb (?P<to>\w+))"
)
# Those that babel lacks.
_ENGLISH_SHORT = {"days": {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}, "months": {"sept": 9}}
_ALSO_WORDS = frozenset({"sat", "sun", "wed", "mer", "jeu", "sam", "mar"})
_FEWEST_LETTERS = 3  # of a short name: the German "so" is seldom Sunday


def check(pair: Comparison) -> Findings:
    source, candidate = pair.source.text, pair.candidate.text
    for unit in _UNITS:
        # May, sat and Julio are also a verb or a name, but then the other word is not theirs.
        changed = (
            one for one in _exchanges(source, candidate, unit) if pair.stand_for_each_other(*one)
        )
        if change := next(changed, None):
            yield Fault("date", _became(*change))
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
    for unit in _UNITS:
        # With no alignment to ask, a short form that is also a word cannot be told from a date.
        for was, now in _exchanges(source, candidate, unit):
            if _ALSO_WORDS.isdisjoint((was, now)):
                yield _became(was, now)
                break


def named(text: Text, unit: Unit, *, short: bool = False) -> dict[int, str]:
    """The months (from 1) or weekdays (from 0) that `text` names, and its word for each."""
    names = _names(text.lang, unit, short)
    return {names[word]: word for word in sorted(names.keys() & text.vocabulary)}


def _exchanges(source: Text, candidate: Text, unit: Unit) -> Iterator[tuple[str, str]]:
    """Each name that only `source` has, with each that only `candidate` has."""
    short = unit == "days" and {source.lang, candidate.lang} <= set(BEST_TESTED)
    # Most texts name none, which spares loading the other language's calendar.
    if not (wanted := named(source, unit, short=short)):
        return
    given = named(candidate, unit, short=short)
    in_full = {*named(source, unit).values(), *named(candidate, unit).values()}
    for lost, new in product(sorted(wanted.keys() - given), sorted(given.keys() - wanted)):
        was, now = wanted[lost], given[new]
        is_kept = was in candidate.vocabulary or now in source.vocabulary  # as a person's name is
        if not is_kept and in_full & {was, now}:  # "mer" and "mar" are both the sea
            yield was, now


def _became(was: str, now: str) -> str:
    return f"{was.title()} became {now.title()}"


def _near_days(text: Text) -> set[str]:
    words = WORD.findall(_MORNING.sub(" ", text.in_full.lower()))
    return {day["en"] for day in (_YESTERDAY, _TOMORROW) if day.get(text.lang) in words}


def _half_hours(text: Text) -> set[float]:
    """The hours, from 1 to 12, of the times that are half past."""
    return {
        (hour - bool(time["to"])) % 12 or 12
        for time in _HALF_HOUR.finditer(text.lower)
        if (hour := value_of(time["past"] or time["to"], text.lang))
    }


@cache
def _names(lang: str, unit: Unit, short: bool) -> dict[str, int]:
    """Friday and Fridays, and with `short` also fri."""
    names = _calendar(lang, unit, "wide")
    if unit == "days":
        names |= {f"{name}s": day for name, day in names.items()}
    if not short:
        return names
    clipped = _calendar(lang, unit, "abbreviated") | (_ENGLISH_SHORT[unit] if lang == "en" else {})
    return {name: at for name, at in clipped.items() if len(name) >= _FEWEST_LETTERS} | names


def _calendar(lang: str, unit: Unit, width: str) -> dict[str, int]:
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
