"""A number keeps its sign and its currency. Miles may become kilometres, if it changes too."""

import math

import regex

from assistant.checks.comparison import Comparison
from assistant.checks.fault import Fault, Findings
from assistant.checks.text import Text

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
_FAHRENHEIT = regex.compile(r"fahrenheit|° ?f\b|\d ?f\b|degrees")
_ROUNDING = 0.06
_CURRENCIES = regex.compile(
    r"(?P<dollars>\$|\busd\b|\bd[oó]ll?ar|доллар)|(?P<euros>€|\beur(?:os?)?\b|евро\b)"
    r"|(?P<pounds>£|\bgbp\b|\b(?:pounds?|pfund|livres|libras)\b)|(?P<yen>¥|\byen)"
)
_NEGATIVE = regex.compile(r"(?<=[\p{L}:=] |\()[-−]\d+")
_BELOW_ZERO = regex.compile(
    r"[-−–]\s?\d|minus|moins|menos|below|unter|sous|bajo|минус|零下|マイナス"
)


def check(pair: Comparison) -> Findings:
    source, candidate = pair.source.text, pair.candidate.text
    if not any(map(str.isdecimal, source.lower)):
        return
    was, now = ({c.lastgroup for c in _CURRENCIES.finditer(t.lower)} for t in (source, candidate))
    if len(was) == len(now) == 1 and was != now:
        yield Fault("number", f"{was.pop()} became {now.pop()}")
    if (negative := _NEGATIVE.search(source.lower)) and not _BELOW_ZERO.search(candidate.lower):
        yield Fault("number", f"the number {negative[0]} has lost its sign")


def is_converted(value: float, text: Text, other_value: float, other: Text) -> bool:
    """Whether either value is the other in metric units."""
    return any(
        math.isclose(metric, converted, rel_tol=_ROUNDING)
        for imperial, side, metric in ((value, text, other_value), (other_value, other, value))
        for converted in _in_metric(imperial, side)
    )


def _in_metric(value: float, text: Text) -> list[float]:
    if text.lang != "en":
        return []
    named = [units for units in _FACTORS if regex.search(rf"(?<![a-z])(?:{units})\b", text.lower)]
    celsius = [(value - 32) / 1.8] if _FAHRENHEIT.search(text.lower) else []
    return [value * factor for units in named for factor in _FACTORS[units]] + celsius
