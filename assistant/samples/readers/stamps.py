"""The date and time that open a message in a chat log, however the phone spells them."""

import re
from functools import lru_cache
from typing import NamedTuple

_MARKS = "\u200e\u200f\u202a-\u202e\ufeff"
_OPENING = re.compile(
    rf"[\s{_MARKS}]*+(?:\[(?P<bracketed>[^\]]{{9,60}})\][{_MARKS}]*\s?(?:- )?"
    r"|(?P<colon>\d[\d./, -]{6,12}\d[:.]\d\d[:.]\d\d(?:\s[AaPp][Mm])?): "
    rf"|(?P<dashed>[^\[].{{10,50}}?)[\s{_MARKS}][-–][{_MARKS}]*\s)"
)
_DIGITS = re.compile(r"\d")
# The rest look at a stamp's shape, in which every digit is 0.
_TIME = re.compile(r"(?<!0)00?(?:[:.：]| ?h ?)00(?!0)")
_DATE = re.compile(r"0[./-] ?00?(?!0)|0\D{1,16}0000|0\D{3,16}00(?![:0])|0[年년]")
_WORD = re.compile(r"[^\W\d]+")
_STARTS_WITH_MONTH = re.compile(r"(?:[^\W\d]+[.,]* ){1,2}00?\D{1,16}0000")


class Stamp(NamedTuple):
    bracketed: bool
    numbers: int  # how many it holds: 5 with a year, 6 with seconds too
    rest: str  # of the line


def find_stamp(line: str) -> Stamp | None:
    opening = _OPENING.match(line)
    if not opening or not opening.lastgroup:
        return None
    bracketed = opening.lastgroup == "bracketed"
    numbers = _count_numbers(_DIGITS.sub("0", opening[opening.lastgroup]), bracketed)
    return Stamp(bracketed, numbers, line[opening.end() :]) if numbers else None


def is_date_and_time(text: str) -> bool:
    return bool(_count_numbers(_DIGITS.sub("0", text), bracketed=True))


@lru_cache(maxsize=1024)
def _count_numbers(shape: str, bracketed: bool) -> int:
    """0 for a shape that is not a date with a time."""
    shape = " ".join(re.sub(f"[{_MARKS}]", "", shape).split())
    numbers, words = len(re.findall("0+", shape)), len(_WORD.findall(shape))
    opens_well = bracketed or shape.startswith("0") or _STARTS_WITH_MONTH.match(shape)
    enough = numbers >= 5 or (numbers == 4 and (bracketed or words))
    plausible = opens_well and enough and numbers <= 9 and words <= 7
    return numbers if plausible and _TIME.search(shape) and _DATE.search(shape) else 0
