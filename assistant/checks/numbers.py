"""Numbers must survive by value: 3 and drei, 7 pm and 19 Uhr, 2,500 and 2.5k."""

from collections.abc import Iterator

import regex

from assistant.checks import dates
from assistant.checks.comparison import CHAT_FROM, Comparison, Side
from assistant.checks.fault import Doubt, Fault, Findings
from assistant.checks.quantities import (
    HAN_LANGUAGES,
    SPELT_LANGUAGES,
    Number,
    Quantity,
    quantities,
    rounded,
)
from assistant.checks.text import Text
from assistant.checks.units import is_converted

# Words that can stand for a number without being one, in English, German, French and Spanish.
_IMPLIED = {
    r"no|none|kein\w*|aucune?|ningun\w*|ningún|nil|nought": (0,),
    r"both|twice|every other|couple|pair|double\w*|second[aeo]?s?|beide\w?|doppel\w+|paar"
    r"|zwo|amb[oa]s|par"
    r"|dobles?|segund[oa]s?|übermorgen|vorgestern|duo": (2,),
    r"thrice|triple\w*|third|dritt\w+|tiers|terci?[eo]\w*|trio": (3,),
    r"\w*quarters?|\w*viertel\w*|quarts?|cuartos?|quartal\w*|trimestr\w+": (3, 4, 15, 25, 45),
    r"half|halves|\w*halb\w*|hälfte|demie?|moitié|medi[oa]|mitad": (0.5, 1.5, 2, 6, 18, 30, 50, 90),
    r"dozens?|dutzend\w*|douzaines?|docenas?": (6, 12, 24),
    r"weeks?|\w*wochen?|semaines?|semanas?": (7, 8),
    r"fortnight|quinzaine|quincena|(?:two|2) weeks|(?:zwei|2) wochen|(?:deux|2) semaines"
    r"|(?:dos|2) semanas|(?:quinze|15) jours|(?:quince|15) días|(?:vierzehn"
    r"|14) tagen?": (2, 14, 15),
    r"days?|tag(?:en?|s)?|jours?|journée|días?": (24,),
    r"(?:two|2) days|(?:zwei|2) tagen?|(?:deux|2) jours|(?:dos|2) días|48 ?(?:h|stunden"
    r"|h\w+s)": (2, 48),
    r"noon|midday|\w*mittags?|midi|mediodía|midnight|mitternacht|minuit|medianoche": (0, 12, 24),
    r"decades?|jahrzehnt\w*|décennies?|décadas?|dizaines?|decenas?|tens": (10,),
    r"century|jahrhundert\w*|siècle|siglo|centaines?|hundert\w+|centenar\w*|cientos|totally|total"
    r"|absolut\w+|definit\w+|completely|völlig|complètement|sure|certain|sicher|sûre?"
    r"|segur[oa]": (100,),
    r"milliers?|miles|tausend\w+|millenni\w+|grand": (1000,),
    r"twenties|vingtaine|veintena": (20,), r"thirties|trentaine|treintena": (30,),
    r"forties|quarantaine": (40,), r"fifties|cinquantaine": (50,), r"sixties|soixantaine": (60,),
    r"seventies": (70,), r"eighties": (80,), r"nineties": (90,),
}  # fmt: skip
_HALF = regex.compile(r"half|halb|demi|medi[oa]|quarter|viertel|quart\b|cuarto|半")
_TENTHS = regex.compile("[割成折]")
_GERMAN_COMPOUND = regex.compile(
    r"\b((?:zwei|drei|vier|fünf|sechs?|sieb(?:en)?|acht|neun|zehn|elf|zwölf|zwanzig|ßig|zig|und"
    r"|hundert|tausend)+)(?=\w)"
)
_ROMAN = regex.compile(r"\b(X{0,3})(IX|IV|V?I{0,3})(?<=[IVX])(?:e|ème)?\b")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
# "2" and "4" are also how a text message spells "to" and "for".
_TEXTING = regex.compile(
    r"\b(?:u|ur|r|pl[sz]|thx|lol|[24](?:day|nite|mor+ow?|ever|get)|b4|gr8|l8r?)\b"
    r"|\b[24] (?:the|a|me|you|be|go|do|get|see|my|ur|it|that|this|much|late|\p{L}+ing)\b"
)
_WORD_DIGITS = frozenset({"2", "4", "8"})
_ALWAYS_IN_DIGITS = 100
_MOST_STRAYS = 20
_SHORT_SENTENCE = 16  # words
_READABLE = SPELT_LANGUAGES | HAN_LANGUAGES


def check(pair: Comparison) -> Findings:
    lost = list(_unmatched(pair.source.text, pair.candidate.text))
    new = list(_unmatched(pair.candidate.text, pair.source.text))
    # One and zero are articles, pronouns and idioms as often as they are numbers.
    was, now = (
        [number for number in side if number.value > 1 or number.certainty == "digits"]
        for side in (lost, new)
    )
    if was and now and _is_change(was[0], now[0], pair):
        yield Fault("number", f"the number {was[0].shown} became {now[0].shown}")
    elif gone := [number for number in was if _is_gone(number, pair.source, pair.candidate.text)]:
        yield Fault("number", f"the number {gone[0].shown} is missing")
    elif added := [number for number in now if _is_gone(number, pair.candidate, pair.source.text)]:
        yield Fault("number", f"the number {added[0].shown} is not in the source")
    if was or now:
        yield Doubt("number", min(2, len(was) + len(now)))


def _is_change(was: Quantity, now: Quantity, pair: Comparison) -> bool:
    """Two strays are one changed number, unless each may be spelt out in words we cannot read."""
    return (
        _can_read(was, pair.candidate.text)
        or _can_read(now, pair.source.text)
        or was.certainty == now.certainty == "digits"
    )


def _is_gone(number: Quantity, side: Side, other: Text) -> bool:
    if number.value in (0, 1):
        return False
    if number.certainty == "word":  # "mil gracias" is just thanks, and the 3 of mp3 no amount
        plain = number.value < _ALWAYS_IN_DIGITS and len(side.text.words) < _SHORT_SENTENCE
        return plain and side.lacks_counterpart(_word_for(number, side.text))
    return _can_read(number, other) or side.lacks_counterpart(number.shown)


def _word_for(number: Quantity, text: Text) -> str:
    """The one word of `text` that spells the number, or nothing."""
    spelling = (
        w for w in text.words if [q.value for q in quantities(w, text.lang)] == [number.value]
    )
    return next(spelling, "")


def _can_read(number: Quantity, text: Text) -> bool:
    """Whether the number would be found in `text`, however it were written there."""
    significant = "".join(filter(str.isdecimal, number.shown)).strip("0")
    nobody_spells = len(significant) > 2 and number.value > _ALWAYS_IN_DIGITS
    return nobody_spells or text.lang in _READABLE


def _unmatched(text: Text, other: Text) -> Iterator[Quantity]:
    theirs = quantities(other.lower, other.lang)
    offered = {number for quantity in theirs for reading in quantity.readings for number in reading}
    strays = [
        quantity
        for quantity in quantities(text.lower, text.lang)
        if quantity.certainty != "possible" and not _is_among(quantity, offered)
    ][:_MOST_STRAYS]
    if not strays:
        return
    offered |= {Number(value) for value in _implied(other, {number.value for number in offered})}
    texting = text.lang == "en" and (text.chat_share >= CHAT_FROM or _TEXTING.search(text.lower))
    for stray in strays:
        rescaled = (Number(value) for value in _rescaled(stray.value, text))
        if not (
            _is_among(stray, offered)
            or any(_is_offered(number, offered) for number in rescaled)
            or any(is_converted(stray.value, text, their.value, other) for their in theirs)
            or (texting and stray.shown in _WORD_DIGITS)
        ):
            yield stray


def _is_among(quantity: Quantity, offered: set[Number]) -> bool:
    return any(all(_is_offered(n, offered) for n in reading) for reading in quantity.readings)


def _is_offered(number: Number, offered: set[Number]) -> bool:
    return number in offered or any(map(number.equals, offered))


def _rescaled(value: float, text: Text) -> Iterator[float]:
    """What other words of `text` may make of one of its numbers."""
    if _HALF.search(text.lower):  # "halb acht" is 7:30 or 19:30, and "half a million" is 500,000
        yield from (value - 1, value + 11, value + 0.5, value / 2, value * 1.5)
    if _TENTHS.search(text.lower):
        yield from (value * 10, 100 - value * 10)
    if text.lang not in _READABLE:  # a scale in a word that we do not know
        yield from (rounded(value * scale) for scale in (1e3, 1e6, 1e9))


def _implied(text: Text, values: set[float]) -> Iterator[float]:
    """Values that `text` may express without a number of its own."""
    for words, meant in _IMPLIED.items():
        if regex.search(rf"\b(?:{words})\b", text.lower):
            yield from meant
    # "six-point", "zweieinhalb" and "dreimal" hold numbers that were not read.
    stems = _GERMAN_COMPOUND.findall(text.lower) if text.lang == "de" else []
    apart = " , ".join([*stems, text.lower.replace("-", " ")])
    values = values | {quantity.value for quantity in quantities(apart, text.lang)}
    yield from values
    yield from (other for value in values for other in _rescaled(value, text))
    if "半" in text.lower:
        yield from (0.5, 30)
    for tens, units in _ROMAN.findall(text.prose):
        yield 10 * len(tens) + _ROMAN_UNITS.index(units)
    for width in ("wide", "abbreviated"):
        yield from dates.named(text, "months", width)
