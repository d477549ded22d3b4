"""Miles may become kilometres, if the number changes with them."""

import math

import regex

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
