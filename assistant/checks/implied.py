"""Numbers that a text expresses without writing them: a dozen, noon, halb acht, May, XIX."""

from collections.abc import Iterator
from functools import cache

import regex

from assistant.checks import dates
from assistant.checks.quantities import READABLE, quantities, rounded
from assistant.checks.text import Text

# In English, German, French and Spanish, and the commonest in Italian, Portuguese and Dutch.
_WORDS = {
    r"no|none|kein\w*|aucune?|ningun\w*|ningún|nil|nought": (0,),
    r"both|twice|every other|couple|pair|double\w*|second[aeo]?|duo|beide\w?|doppel\w+|paar": (2,),
    r"zwo|übermorgen|vorgestern|amb[oa]s|un par|dobles?|segund[oa]": (2,),
    r"thrice|triple\w*|third|dritt\w+|tiers|terci?[eo]\w*|trio": (3,),
    r"quarters?|\w*viertel\w*|quarts?|cuartos?|quartal\w*|trimestr\w+": (
        0.25, 0.75, 3, 4, 15, 25, 45,
    ),
    r"quart[oi]|kwart\w*": (15, 45),
    r"half(?:uur|way)?|halves|(?:andert)?halb\w*|hälfte|demie?|moitié|medi[oa]|mitad|mezz[oa]?"
    r"|mezz'ora|mei[oa]": (
        0.5, 1.5, 2, 6, 18, 30, 50, 90,
    ),
    r"(?:half an?|halbe[nrs]?|demi|medio)[ -](?:kilo|lit)\w*|a pound|ein pfund": (500,),
    r"24/7|a?round the clock|rund um die uhr": (7, 24),
    r"dozens?|dutzend\w*|douzaines?|docenas?|dozzina|dúzia|dozijn": (6, 12, 24),
    r"week|woche|semaine|semana": (7, 8),
    r"(?:two|zwei|deux|dos|2) (?:weeks|wochen|semaines|semanas)": (14, 15),
    r"fortnight|quinzaine|quincena|(?:quinze|quince|15) (?:jours|días)": (2, 14, 15),
    r"(?:fourteen|vierzehn|14) (?:days|tagen?)": (2,),
    r"semest(?:er|re)": (6,),
    r"day|tag(?:es)?|jour|journée|día": (24,),
    r"(?:two|zwei|deux|dos|2) (?:days|tagen?|jours|días)": (48,),
    r"48 ?(?:h|hours|stunden|heures|horas)": (2,),
    r"noon|midday|mittags?|midi|mediodía|midnight|mitternacht|minuit|medianoche": (0, 12, 24),
    r"mezzogiorno|mezzanotte|meio-dia|meia-noite|middernacht": (0, 12, 24),
    r"decades?|jahrzehnt\w*|décennies?|décadas?|dizaines?|decenas?|tens": (10,),
    r"century|jahrhundert\w*|siècle|siglo|centaines?|hundert\w+|centenar\w*|cientos": (100,),
    r"absolut\w+|definit\w+|völlig|complètement|sure|certain|sicher|sûre?|segur[oa]": (100,),
    r"milliers?|miles de|tausend\w+|millenni\w+|grand": (1000,),
    r"twenties|vingtaine|veintena": (20,), r"thirties|trentaine|treintena": (30,),
    r"forties|quarantaine": (40,), r"fifties|cinquantaine": (50,), r"sixties|soixantaine": (60,),
    r"seventies": (70,), r"eighties": (80,), r"nineties": (90,),
}  # fmt: skip
_HALF = regex.compile(
    r"\b(?:half|demie?|medi[oa]|quarter|quart|cuarto)\b|\bhalb|einhalb|viertel|半"
)
_BEFORE_THE_HOUR = regex.compile(
    r"\b(?:(?:at|it's|is) (?:five|ten|twenty) to|(?:fünf|zehn|zwanzig) vor"
    r"|(?:moins|menos) (?:cinq|dix|vingt|cinco|diez|veinte|veinticinco))\b"
)
_TENTHS = regex.compile("[割成折]")
_GERMAN_COMPOUND = regex.compile(
    r"\b((?:zwei|drei|vier|fünf|sechs?|sieb(?:en)?|acht|neun|zehn|elf|zwölf|zwanzig|ßig|zig|und"
    r"|hundert|tausend)+)(?=\w)"
)
_ROMAN = regex.compile(r"\b(X{0,3})(IX|IV|V?I{0,3})(?<=[IVX])(?:e|ème)?\b")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def rescaled(value: float, text: Text) -> Iterator[float]:
    """What other words of `text` may make of one of its numbers."""
    if _HALF.search(text.lower):  # "halb acht" is 7:30 or 19:30, and "half a million" is 500,000
        yield from (value - 1, value + 11, value + 0.5, value / 2, value * 1.5)
    if _BEFORE_THE_HOUR.search(text.lower):  # "ten to six" is 5:50 or 17:50
        yield from (value - 1, value + 11, 60 - value)
    if _TENTHS.search(text.lower):  # 八折 is 20% off, and 85折 15%
        yield from (value * 10, 100 - value * 10, 100 - value)
    if text.lang not in READABLE:  # a scale in a word that we do not know
        yield from (rounded(value * scale) for scale in (1e3, 1e6, 1e9))


def implied(text: Text, values: set[float]) -> Iterator[float]:
    """Values that `text` may express without a number of its own."""
    for words, meant in _WORDS.items():
        if _whole_words(words).search(text.lower):
            yield from meant
    # "six-point", "zweieinhalb" and "dreimal" hold numbers that were not read.
    stems = _GERMAN_COMPOUND.findall(text.lower) if text.lang == "de" else []
    apart = " , ".join([*stems, text.lower.replace("-", " ")])
    values = values | {quantity.value for quantity in quantities(apart, text.lang)}
    yield from values
    yield from (other for value in values for other in rescaled(value, text))
    if "半" in text.lower:
        yield from (0.5, 30)
    if "刻" in text.lower and text.lang == "zh":
        yield from (15, 45)
    for tens, units in _ROMAN.findall(text.prose):
        yield 10 * len(tens) + _ROMAN_UNITS.index(units)
    yield from dates.named(text, "months", short=True)


@cache
def _whole_words(words: str) -> regex.Pattern[str]:
    return regex.compile(rf"\b(?:{words})\b")
