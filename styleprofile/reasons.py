"""The habits that did most to raise or lower a text's match, in words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from styleprofile import preferences
from styleprofile.habits.catalogue import BY_NAME, observe
from styleprofile.model import habit_odds
from styleprofile.profile import Profile

_FEWEST, _MOST = 2, 3
_WORTH_A_MENTION = 0.15  # in log-odds
_ABSENCE = 0.6  # what a text does is easier to see than what it lacks


@dataclass(frozen=True)
class Reason:
    """A habit that moved a score. `words` completes "This text ..."."""

    words: str
    raised: bool


def reasons(
    profile: Profile, sentences: Sequence[str], lang: str, usual: habit_odds.UsualShares
) -> tuple[Reason, ...]:
    weights: dict[tuple[str, bool], float] = defaultdict(float)
    for sentence in sentences:
        shown = observe(sentence, lang)
        measured = habit_odds.odds(shown, profile.habits, usual, lang)
        for name, odds in (measured | preferences.odds(profile, sentence, lang)).items():
            weights[name, shown[name]] += odds * (1 if shown[name] else _ABSENCE)
    found: dict[str, Reason] = {}
    for (name, shows), weight in sorted(weights.items(), key=lambda item: -abs(item[1])):
        if len(found) >= (_MOST if abs(weight) >= _WORTH_A_MENTION else _FEWEST):
            break
        habit = BY_NAME[name]
        found.setdefault(name, Reason(habit.does if shows else habit.avoids, weight > 0))
    return tuple(found.values())
