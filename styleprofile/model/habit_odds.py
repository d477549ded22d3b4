"""What each readable habit in a text says about whether the person wrote it."""

from collections.abc import Mapping
from math import log

from styleprofile.habits.catalogue import BY_NAME
from styleprofile.model.matcher import ANY_LANGUAGE
from styleprofile.profile import Rate

Habits = Mapping[str, Mapping[str, Rate]]  # by language, then by habit
UsualShares = Mapping[str, Mapping[str, float]]  # the same, among all authors

_USUAL_LINES = 6  # a person is taken to be usual until this many lines say otherwise
_OTHER_LANGUAGES = 0.5


def odds(
    shown: Mapping[str, bool], habits: Habits, usual: UsualShares, lang: str
) -> dict[str, float]:
    """For each habit that a text had the chance to show, the log-likelihood ratio."""
    usual_here = {**usual[ANY_LANGUAGE], **usual.get(lang, {})}
    ratios = {}
    for name in shown.keys() & usual_here.keys():
        share = usual_here[name]
        times, chances = share * _USUAL_LINES, float(_USUAL_LINES)
        for written, rates in habits.items():
            if name in rates:
                weight = 1 if written == lang else _OTHER_LANGUAGES * BY_NAME[name].travels
                times += weight * min(rates[name].shown, rates[name].chances)
                chances += weight * rates[name].chances
        own = times / chances
        ratios[name] = log(own / share if shown[name] else (1 - own) / (1 - share))
    return dict(sorted(ratios.items()))
