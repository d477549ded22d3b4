"""Numbers must survive by value: 3 and drei, 7 pm and 19 Uhr, 2,500 and 2.5k."""

from collections.abc import Iterator
from itertools import islice

import regex

from assistant.checks.comparison import CHAT_FROM, Comparison, Side
from assistant.checks.fault import Doubt, Fault, Findings, Slip
from assistant.checks.implied import implied, rescaled
from assistant.checks.quantities import READABLE, Number, Quantity, quantities, value_of
from assistant.checks.text import Text
from assistant.checks.units import is_converted

# "2" and "4" are also how a text message spells "to" and "for".
_TEXTING = regex.compile(
    r"\b(?:u|ur|r|pl[sz]|thx|lol|[24](?:day|nite|mor+ow?|ever|get)|b4|gr8|l8r?)\b"
    r"|\b[24] (?:the|a|me|you|be|go|do|get|see|my|ur|it|that|this|much|late|\p{L}+ing)\b"
)
_WORD_DIGITS = frozenset({"2", "4", "8"})
_ALWAYS_IN_DIGITS = 100
_MOST_STRAYS = 20
_SHORT_SENTENCE = 16  # words


def check(pair: Comparison) -> Findings:
    was = list(_unmatched(pair.source.text, pair.candidate.text))
    now = list(_unmatched(pair.candidate.text, pair.source.text))
    if was and now and _is_change(was[0], now[0], pair):
        yield Fault("number", _became(was[0], now[0]))
    elif gone := [number for number in was if _is_gone(number, pair.source, pair.candidate.text)]:
        if any(_is_surely_gone(number, pair.source.text, pair.candidate) for number in gone):
            yield Fault("number", f"the number {gone[0].shown} is missing")
        else:
            yield Slip(f"the number {gone[0].shown} may be missing")
    elif added := [number for number in now if _is_gone(number, pair.candidate, pair.source.text)]:
        if any(_is_surely_gone(number, pair.candidate.text, pair.source) for number in added):
            yield Fault("number", f"the number {added[0].shown} is not in the source")
        else:
            yield Slip(f"the number {added[0].shown} may not be in the source")
    if was or now:
        yield Doubt("number", min(2, len(was) + len(now)))


def changes(instruction: Text, candidate: Text) -> Iterator[str]:
    """In words, a figure of `instruction` for which `candidate` has another."""
    was, now = (
        [number for number in _unmatched(*texts) if number.certainty == "digits"]
        for texts in ((instruction, candidate), (candidate, instruction))
    )
    if was and now:
        yield _became(was[0], now[0])


def _became(was: Quantity, now: Quantity) -> str:
    return f"the number {_in_full(was)} became {_in_full(now)}"


def _in_full(number: Quantity) -> str:
    """With its scale or its half of the day, which may be all that has changed."""
    first = number.readings[0][0]
    if first.value >= 1000 and len(number.shown) < len(f"{first.value:.0f}"):
        return f"{first.value:,.0f}"
    return (
        f"{number.shown} {first.half_day}" if first.half_day and first.value < 13 else number.shown
    )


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


def _is_surely_gone(number: Quantity, text: Text, other: Side) -> bool:
    """It may be spelt so that we cannot read it, or be part of an idiom, as "unter vier Augen"."""
    nothing_instead = other.is_literal and len(other.text.words) <= len(text.words)
    return _can_read(number, other.text) and (number.certainty == "digits" or nothing_instead)


def _word_for(number: Quantity, text: Text) -> str:
    """The one word of `text` that spells the number, or nothing."""
    return next((word for word in text.words if value_of(word, text.lang) == number.value), "")


def _can_read(number: Quantity, text: Text) -> bool:
    """Whether the number would be found in `text`, however it were written there."""
    significant = "".join(filter(str.isdecimal, number.shown)).strip("0")
    nobody_spells = len(significant) > 2 and number.value > _ALWAYS_IN_DIGITS
    return nobody_spells or text.lang in READABLE


def _unmatched(text: Text, other: Text) -> Iterator[Quantity]:
    ours = [quantity for quantity in quantities(text.lower, text.lang) if quantity.must_survive]
    if not ours:
        return
    theirs = quantities(other.lower, other.lang)
    offered = {number for quantity in theirs for reading in quantity.readings for number in reading}
    strays = list(islice((our for our in ours if not _is_among(our, offered)), _MOST_STRAYS))
    if not strays:
        return
    written = {number.value for number in offered}
    offered |= {Number(value) for value in implied(other, written) if value not in written}
    texting = text.lang == "en" and (text.chat_share >= CHAT_FROM or _TEXTING.search(text.lower))
    for stray in strays:
        meant = (Number(value) for value in rescaled(stray.value, text))
        if not (
            _is_among(stray, offered)
            or any(_is_offered(number, offered) for number in meant)
            or any(is_converted(stray.value, text, their.value, other) for their in theirs)
            or (texting and stray.shown in _WORD_DIGITS)
        ):
            yield stray


def _is_among(quantity: Quantity, offered: set[Number]) -> bool:
    return any(all(_is_offered(n, offered) for n in reading) for reading in quantity.readings)


def _is_offered(number: Number, offered: set[Number]) -> bool:
    return number in offered or any(map(number.equals, offered))
