"""A number keeps its sign, unit and currency, and a period of time its length.

Miles may become kilometres, if the number changes too.
"""

import math
from functools import lru_cache
from itertools import permutations, product

import regex

from assistant.checks.comparison import Comparison
from assistant.checks.fault import Fault, Findings, Slip
from assistant.checks.quantities import quantities, value_of
from assistant.checks.text import Text, without_elision

# For each unit, what one of it is in the metric units that a translator would choose.
_FACTORS = {
    r"miles?|mph": (1.609,),
    r"f[oe]{2}t|ft": (0.3048, 30.48),
    r"inch(?:es)?": (2.54, 25.4),
    r"yards?": (0.914,),
    r"pounds?|lbs?": (0.4536, 453.6),
    r"ounces?|oz": (28.35,),
    r"gallons?": (3.785, 4.546),
    r"acres?": (0.4047,),
}
# Each unit in English, German, French and Spanish.
_LANGUAGES = ("en", "de", "fr", "es")
_SPELT = (
    ("seconds second secs", "sekunden sekunde", "secondes seconde", "segundos segundo"),
    ("minutes minute mins min", "minuten minute min", "minutes minute min", "minutos minuto min"),
    ("hours hour hrs", "stunden stunde std", "heures heure", "horas hora"),
    ("days day", "tage tagen tag", "jours jour", "días día"),
    ("weeks week", "wochen woche", "semaines semaine", "semanas semana"),
    ("months month", "monate monaten monat", "mois", "meses mes"),
    ("years year", "jahre jahren jahr", "ans an années année", "años año"),
    ("g grams gram", "g gramm", "g grammes gramme", "g gramos gramo"),
    ("l litres litre liters liter", "l liter litern", "litres litre", "l litros litro"),
    ("metres metre meters meter", "meter metern", "mètres mètre", "metros metro"),
    ("miles mile", "meilen meile", "miles", "millas milla"),
    ("km kilometres kilometers", "km kilometer kilometern", "km kilomètres", "km kilómetros"),
    ("kg kilos kilo", "kg kilo", "kg kilos kilo", "kg kilos kilo"),
    *((symbol,) * 4 for symbol in ("mg", "ml", "mm", "cm", "°c", "°f")),
    *((f"{prefix}b", f"{prefix}b", f"{prefix}b {prefix}o", f"{prefix}b") for prefix in "kmgt"),
)
_UNITS = {
    (lang, word): unit
    for unit, row in enumerate(_SPELT)
    for lang, words in zip(_LANGUAGES, row, strict=True)
    for word in words.split()
}
# By their row of _SPELT, the periods that need no number, and the other words for each.
_PERIODS = {
    2: regex.compile(r"hourly|stündlich\w*"),
    3: regex.compile(r"daily|täglich\w*|journées?|quotidien\w*|diari[oa](?:s|mente)?"),
    4: regex.compile(r"weekly|wöchentlich\w*|hebdomadaires?|semanal\w*"),
    5: regex.compile(r"monthly|monatlich\w*|mensuel\w*|mensual\w*"),
    6: regex.compile(r"yearly|annual(?:ly)?|jährlich\w*|annuel\w*|anual\w*"),
}
# A unit, a smaller one, and how many of those it holds.
_PARTS = (
    (r"h|hours?|stunden?|heures?|horas?", r"min\w*", 60),
    (r"kg|kilos?|kilogram\w*", r"g|gram\w*", 1000),
    (r"km|kil[oó]m\w+", r"m|m[eè]t(?:er|re|ro)[ns]?", 1000),
    (r"m|m[eè]t(?:er|re|ro)[ns]?", r"cm", 100),
    (r"l|lit(?:er|re|ro)[ns]?", r"ml", 1000),
    (r"cl", r"ml", 10),
    (r"[$€£]|euros?|d[oó]ll?ar\w*", r"p|pence|cents?|c[eé]ntim\w+|centavos", 100),
)
_WORD_AND_NEXT = regex.compile(r"(?<![\w.,:])(\d[\d.,]*+|\p{L}++)(?=[\s-]?(°?\p{L}+))")
_FAHRENHEIT = regex.compile(r"fahrenheit|° ?f\b|\d ?f\b|degrees")
_ROUNDING = 0.06
_DENOMINATIONS = regex.compile(
    r"(?P<dollars>\$|\busd\b|\bd[oó]ll?ar|доллар)|(?P<euros>€|\beur(?:os?)?\b|евро\b)"
    r"|(?P<pounds>£|\bgbp\b|\b(?:pounds?|pfund|livres|libras)\b)|(?P<yen>¥|\byen)"
    r"|(?P<percent>%|\b(?:per ?cent|prozent|pour ?cent|por ciento)\b)"
)
_NEGATIVE = regex.compile(r"(?<=[\p{L}:=] |\()[-−]\d+")
_BELOW_ZERO = regex.compile(
    r"[-−–]\s?\d|minus|moins|menos|below|unter|sous|bajo|минус|零下|点下|マイナス"
    r"|% off\b|discount|rabatt|reduziert|réduction|remise|descuento|rebaja"
)


def check(pair: Comparison) -> Findings:
    source, candidate = pair.source.text, pair.candidate.text
    if (wanted := _amounts(source)) and (given := _amounts(candidate)):
        for value in sorted(wanted.keys() & given):
            # In "at 10, in about ten minutes", the 10 of "à 10 heures" may be either.
            is_same_number = _mentions(value, source) == _mentions(value, candidate)
            if is_same_number and wanted[value].keys().isdisjoint(given[value]):
                amounts = min(wanted[value].values()), min(given[value].values())
                yield Fault("number", "{} became {}".format(*amounts))
    if changed := _changed_period(pair):
        yield Slip('"{}" may have become "{}"'.format(*changed))
    if not any(map(str.isdecimal, source.lower)):
        return
    was, now = (
        {c.lastgroup for c in _DENOMINATIONS.finditer(t.lower)} for t in (source, candidate)
    )
    if len(lost := was - now) == len(new := now - was) == 1:
        yield Fault("number", f"{lost.pop()} became {new.pop()}")
    if (negative := _NEGATIVE.search(source.lower)) and not _BELOW_ZERO.search(candidate.lower):
        yield Fault("number", f"the number {negative[0]} has lost its sign")


@lru_cache(maxsize=4)  # two rules ask, and about the source for every candidate
def _amounts(text: Text) -> dict[float, dict[int, str]]:
    """For each number that has a unit: its units, and how it is written with each."""
    amounts: dict[float, dict[int, str]] = {}
    if "°" in text.lower or any((text.lang, word) in _UNITS for word in text.vocabulary):
        for number, word in _WORD_AND_NEXT.findall(text.lower):
            if (unit := _UNITS.get((text.lang, word))) is None:
                continue
            value = value_of(number, text.lang)
            if value and (value != 1 or number == "1"):  # "un jour" is no amount
                amounts.setdefault(value, {})[unit] = f"{number} {word}"
    return amounts


def _mentions(value: float, text: Text) -> int:
    return sum(quantity.value == value for quantity in quantities(text.lower, text.lang))


def _changed_period(pair: Comparison) -> tuple[str, str] | None:
    """As in "twice a day" and "zweimal pro Woche". A week may be counted out as seven days."""
    source, candidate = pair.source, pair.candidate
    if not (wanted := _periods(source.text)):
        return None
    given = _periods(candidate.text)
    amounts = (*_amounts(source.text).values(), *_amounts(candidate.text).values())
    settled = (wanted.keys() & given).union(*amounts)
    for lost, new in product(sorted(wanted.keys() - settled), sorted(given.keys() - settled)):
        if pair.stand_for_each_other(wanted[lost], given[new]):
            return wanted[lost], given[new]
    return None


def _periods(text: Text) -> dict[int, str]:
    """Each period that `text` names, with its word for it."""
    found = ((_period(word, text.lang), word) for word in sorted(text.vocabulary))
    return {period: word for period, word in found if period}


@lru_cache(maxsize=4096)
def _period(word: str, lang: str) -> int | None:
    word = without_elision(word, lang)
    unit = _UNITS.get((lang, word))
    return next(
        (row for row, also in _PERIODS.items() if row == unit or also.fullmatch(word)), None
    )


def is_converted(value: float, text: Text, other_value: float, other: Text) -> bool:
    """Whether either value is the other in metric units, or in smaller ones."""
    return any(
        math.isclose(large * factor, small) and _names(unit, ours) and _names(part, theirs)
        for (large, ours), (small, theirs) in permutations([(value, text), (other_value, other)])
        for unit, part, factor in _PARTS
    ) or any(
        math.isclose(metric, converted, rel_tol=_ROUNDING)
        for imperial, side, metric in ((value, text, other_value), (other_value, other, value))
        for converted in _in_metric(imperial, side)
    )


def _names(units: str, text: Text) -> bool:
    return bool(regex.search(rf"(?<![\p{{L}}'])(?:{units})(?![\p{{L}}'])", text.lower))


def _in_metric(value: float, text: Text) -> list[float]:
    return [(value - zero) * factor for zero, factor in _conversions(text)]


@lru_cache(maxsize=4)  # each stray number is tried against each of the other text
def _conversions(text: Text) -> list[tuple[float, float]]:
    """The zero and the factor of each imperial unit that `text` names."""
    if text.lang != "en":
        return []
    named = [units for units in _FACTORS if _names(units, text)]
    celsius = [(32.0, 1 / 1.8)] if _FAHRENHEIT.search(text.lower) else []
    return [(0.0, factor) for units in named for factor in _FACTORS[units]] + celsius
