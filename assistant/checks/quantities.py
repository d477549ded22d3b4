"""Reads the numbers in a text by value: digits of any script, words, times, dates and scales."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import regex
from text_to_num import alpha2digit

_SPELT = frozenset({"en", "de", "fr", "es", "it", "pt", "nl", "da"})
_HAN = frozenset({"zh", "ja"})
READABLE = _SPELT | _HAN  # the languages whose number words are read

_DECIMAL_POINT = frozenset({"en", "es", "zh", "ja", "ko", "hi", "th", "he", "ar", "ms"})
_SCALES = {
    1e3: r"k|thousand|tsd|tausend|mille|mil|mila|тыс\w*|тис\w*|tys\w*|tis\w*|हज़?ार|千|천",
    1e4: "万|萬|만",
    1e5: "lakhs?|लाख",
    1e6: r"m|mn|mio|mill|mln|mil[ljy]?i?[oóõ]n\w*|milh\w+|млн|м[иі]л[ль]+[ийі]он\w*|मिलियन|百万",
    1e7: "crores?|करोड़|千万",
    1e8: "亿|億|억",
    1e9: r"b|bn|billions?|mrd|mds?|mld|mil[lj]?i?ard\w*|bilh\w+|млрд|м[иі]л[ль]+(?:иа"
    r"|я)рд\w*|अरब|बिलियन|十亿",
    1e12: r"tn|trillions?|bio|billion(?:en)?|bill[oó]n(?:es)?|трлн|триллион\w*|万亿|兆",
}  # fmt: skip
_SCALE_PATTERNS = {scale: regex.compile(words) for scale, words in _SCALES.items()}
_SCALE = r"万亿|[百千十][万萬亿億]|[千万萬亿億兆천만억]|[\p{L}\p{M}]+"
_UNITS_TOO = frozenset({"k", "b", "mil", "mille", "mila"})  # 5 b may be a flat

# A space only joins a group of three digits.
_NUMBER = regex.compile(
    r"(?P<glued>[a-z]-?)?(?P<digits>\d+(?:[.,'٫٬]\d+|[ \xa0\u202f\u2009]\d{3}(?!\d))*)"
    rf"(?=(?:\s?(?P<power>10{{3,12}})\b|[\s-]?(?P<scale>{_SCALE}))?)"
)
_DIGITS = regex.compile(r"\d+")
_SEPARATOR = regex.compile(r"\D")
_THOUSANDS = regex.compile(r"(?!0)\d{1,3}(?:(\D)(?:\d\d\1)*\d{3}(?:\1\d{3})*)")
_WHOLE_HOUR = regex.compile(r"(?<=\d[:h]|\dh |\d heures )00\b")
_CLOCK = regex.compile(
    r"\d(?::\d\d| ?(?:h|hs|uhr|uur|heures?|horas?)(?![a-z])|[時时点시])|las \d|alle \d|час"
)
_AFTERNOON = regex.compile(
    r"\d ?p\.?m\b|tonight|evening|afternoon|abend|nachmittag|soir|midi|tarde|noche"
)
_HALF_DAY = regex.compile(
    r"(?:[:.h]\d\d)? ?(?:uhr|h|heures?)? ?(?:"
    r"(?P<am>a\.? ?m\b(?! \p{L}+(?:tag|woch|abend))|in the morning|morgens|früh|du matin"
    r"|(?<!12 )de la mañana)"
    r"|(?P<pm>p\.? ?m\b|in the (?:evening|afternoon)|abends|nachmittags|du soir|de la tarde))"
)
_DECADES = frozenset(range(1910, 2040, 10)) - {2000}
_NOT_NUMBERS = regex.compile(
    r"\b(?:per|pour|por) ?c[ie]+nto?\b|\bacht (?:geben|nehmen)|\bsept\.|24/7|<3+(?!\w|[.,]\d| \w)"
    r"|\b(?:y|menos) cuarto\b|\b\w++-feira|\b(?:de|tout|comme) neuf(?! \w)|\bthanks a million"
    r"|(?<=\d )cents?\b|\bsegunda mano"
)
_FRACTION_SIGN = regex.compile("[¼-¾⅓-⅞]")
_FRACTION = regex.compile(
    r"(?<![\w/.,:])(?:(\d+) +)?(1(?=/[2-48])|2(?=/3)|3(?=/[48]))/(\d)(?![/\d])"
)
_SPOKEN_YEAR = regex.compile(r"\b(19|20) ([1-9]\d)\b")

_CLOCK_FACE = regex.compile("[時时点]")
_HAN_DIGITS = {
    char: n for chars in ("零一二三四五六七八九", "〇壹两") for n, char in enumerate(chars)
}
_HAN_DIGITS["兩"] = 2
_HAN_POWERS = {"十": 10, "百": 100, "千": 1000}
_HAN_MYRIADS = {"万": 1e4, "萬": 1e4, "亿": 1e8, "億": 1e8, "兆": 1e12}
_HAN_NUMBER = regex.compile(
    r"(?:[零〇一二两兩三四五六七八九十百千万萬亿億兆]"
    r"|(?<!\d[.,]?)\d++(?:[.,]\d++)*+ ?(?=[十百千万萬亿億兆]))+\d*+"
)

Certainty = Literal["digits", "word", "possible"]


@dataclass(frozen=True)
class Number:
    value: float
    aliases: frozenset[float] = frozenset()  # what a translation may write instead: 19 for 7 pm
    half_day: str | None = None

    def equals(self, other: "Number") -> bool:
        if self.half_day and other.half_day and self.half_day != other.half_day:
            return False
        return (
            self.value == other.value or self.value in other.aliases or other.value in self.aliases
        )


@dataclass(frozen=True)
class Quantity:
    """Something written as one number. `3.5` is that value, or else the 3 and the 5 of a date."""

    shown: str
    readings: tuple[tuple[Number, ...], ...]
    certainty: Certainty

    @property
    def value(self) -> float:
        return self.readings[0][0].value

    @property
    def must_survive(self) -> bool:
        # In words, one and zero are articles, pronouns and idioms as often as they are numbers.
        return self.certainty == "digits" or (self.certainty == "word" and self.value > 1)


@lru_cache(maxsize=32)
def quantities(lower: str, lang: str) -> tuple[Quantity, ...]:
    """The numbers in a text that is in lower case."""
    text = _NOT_NUMBERS.sub(" ", lower)
    text = _FRACTION_SIGN.sub(lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), text)
    text = text.replace("\N{FRACTION SLASH}", "/")
    written = set(_DIGITS.findall(text))
    text = _WHOLE_HOUR.sub("", text) if written else text
    found = list(_han_quantities(text)) if lang in _HAN else []
    if "/" in text:
        found += map(_fraction, _FRACTION.finditer(text))
        text = _FRACTION.sub(" ", text)
    if lang in _SPELT:
        text = alpha2digit(text, lang, 0)
    if lang == "en" and not written & {"19", "20"}:  # nineteen eighty-four
        text = _SPOKEN_YEAR.sub(r"\1\2", text)
    numbers = list(_NUMBER.finditer(text)) if _DIGITS.search(text) else []
    if not numbers:
        return tuple(found)
    clock = bool(_CLOCK.search(lower)), bool(_AFTERNOON.search(lower))
    scaled_until = 0
    for number in numbers:
        if number.start("digits") < scaled_until:
            continue
        scaled_until = number.end("power")
        in_digits = _SEPARATOR.split(number["digits"])[0] in written and not number["glued"]
        certainty: Certainty = "digits" if in_digits else "word"
        if lang in _HAN and _is_part_of_han_number(number):
            certainty = "possible"
        found.append(Quantity(number["digits"], _readings(number, lang, *clock), certainty))
    return tuple(found)


@lru_cache(maxsize=4096)
def value_of(word: str, lang: str) -> float | None:
    """The number that one word in lower case stands for, if any."""
    found = quantities(word, lang)
    return found[0].value if len(found) == 1 else None


def _fraction(found: regex.Match[str]) -> Quantity:
    """Its value, or else its parts, since 3/4 may be a date."""
    whole, above, below = (float(part or 0) for part in found.groups())
    parts = tuple(Number(part) for part in (whole, above, below) if part)
    return Quantity(found[0], ((Number(whole + above / below),), parts), "digits")


def _readings(
    number: regex.Match[str], lang: str, clock: bool, afternoon: bool
) -> tuple[tuple[Number, ...], ...]:
    digits, word = number["digits"], number["scale"] or ""
    values = _values(digits, lang)
    scales = [float(number["power"])] if number["power"] else _scales(word, lang)
    scaled = tuple((Number(rounded(value * scale)),) for value in values for scale in scales)
    if scaled and word != "m":
        return scaled + tuple((Number(value),) for value in values if word in _UNITS_TOO)

    said = _HALF_DAY.match(number.string, number.end())
    if said and lang == "de" and said[0].endswith("am"):  # "um 7 am Bahnhof"
        said = None

    parts = _SEPARATOR.split(digits)

    def plain(value: float) -> Number:
        aliases = {value % 100} if value in _DECADES else set()
        if value < 100 and (len(parts) > 1 or _follows_mark(number)):
            aliases |= {1900 + value, 2000 + value}
        if clock and 12 < value <= 24:
            aliases.add(value - 12)
        if afternoon and value < 12:
            aliases.add(value + 12)
        if value == 12 and said and said["am"]:
            aliases.add(0)
        half_day = said.lastgroup if said else "pm" if clock and 12 < value < 24 else None
        return Number(value, frozenset(aliases), half_day)

    readings: list[tuple[Number, ...]] = [(plain(value),) for value in values]
    if len(parts) > 1 and not (parts[-1] == "000" or _is_grouped(digits)):
        told = [parts[0], *(part for part in parts[1:] if part != "00")]
        readings.append(tuple(plain(float(part)) for part in told))
    readings += scaled  # 5 m is metres more often than millions
    return tuple(readings) or ((Number(float("".join(parts))),),)


def _values(digits: str, lang: str) -> list[float]:
    """What the digits are worth as one number. A date or a version is worth nothing."""
    parts = _SEPARATOR.split(digits)
    if len(parts) == 1:
        return [float(digits)]
    values = []
    grouped = _THOUSANDS.fullmatch(digits)
    if grouped:
        values.append(float("".join(parts)))
    whole, mark = digits[: -len(parts[-1]) - 1], digits[-len(parts[-1]) - 1]
    own_mark = mark == ("." if lang in _DECIMAL_POINT else ",") or (lang, mark) == ("es", ",")
    is_decimal = mark in ".,٫" and mark not in whole and (own_mark or not grouped)
    if is_decimal and (len(parts) == 2 or _THOUSANDS.fullmatch(whole)):
        values.append(float(f"{''.join(parts[:-1])}.{parts[-1]}"))
    return values


def _scales(word: str, lang: str) -> list[float]:
    if lang == "en" and word == "billion":
        return [1e9]
    found = [scale for scale, words in _SCALE_PATTERNS.items() if word and words.fullmatch(word)]
    return found[-1:] if lang in ("de", "fr") else found  # their Billion is a million millions


def _is_grouped(digits: str) -> bool:
    """A space may be between two numbers, but 2,002 is one."""
    grouped = _THOUSANDS.match(digits)
    if not grouped or digits[grouped.end() :][:1].isdecimal():  # as in 15.03.2026
        return False
    return grouped[1] in ".,'" and digits.count(".") < 3  # not 10.100.200.1


def _follows_mark(number: regex.Match[str]) -> bool:
    """As a short year does in '99, 5/3/24 and 2019–20."""
    return number.start() > 0 and number.string[number.start() - 1] in "'/-–"


def _is_part_of_han_number(number: regex.Match[str]) -> bool:
    around = number.string[max(0, number.start("digits") - 1) : number.end() + 2]
    return any(char in _HAN_MYRIADS or char in _HAN_POWERS for char in around)


def _han_quantities(text: str) -> Iterator[Quantity]:
    """Han numerals also spell ordinary words, so alone they are only possible numbers."""
    for numeral in _HAN_NUMBER.findall(text):
        total = group = digit = 0.0
        for symbol in regex.findall(r"\d[\d.,]*|\S", numeral):
            if symbol in _HAN_POWERS:
                group, digit = group + (digit or 1) * _HAN_POWERS[symbol], 0
            elif symbol in _HAN_MYRIADS:
                scale = _HAN_MYRIADS[symbol]
                if total >= scale:
                    total += (group + digit) * scale
                else:
                    total = (total + group + digit or 1) * scale
                group = digit = 0
            elif symbol in _HAN_DIGITS:
                digit = digit * 10 + _HAN_DIGITS[symbol]
            else:
                digit = next(iter(_values(symbol, "zh")), 0)
        value = rounded(total + group + digit)
        aliases = {value + 12} if value < 12 and _CLOCK_FACE.search(text) else set()
        certainty: Certainty = "digits" if numeral[0].isdecimal() else "possible"
        yield Quantity(numeral, ((Number(value, frozenset(aliases)),),), certainty)


def rounded(value: float) -> float:
    return float(f"{value:.12g}")  # 1.1 × 1e3 is not quite 1100
