"""The habits that did most to raise or lower a text's match, in words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from styleprofile import preferences
from styleprofile.habits.catalogue import BY_NAME, Habit, observe
from styleprofile.habits.traits import rate_in
from styleprofile.model import habit_odds
from styleprofile.profile import Profile

_FEWEST, _MOST = 2, 3
_WORTH_A_MENTION = 0.15  # in log-odds
_ABSENCE = 0.6  # what a text does is easier to see than what it lacks
_SAME_SUBJECT = {"long_sentences": "short_sentences"}  # two reasons about it would seem at odds


@dataclass(frozen=True)
class Reason:
    """A habit that moved a score. `words` completes "This text ..."."""

    words: str
    raised: bool


def reasons(
    profile: Profile, sentences: Sequence[str], lang: str, usual: habit_odds.UsualShares
) -> tuple[Reason, ...]:
    seen: dict[str, list[tuple[bool, float]]] = defaultdict(list)
    for sentence in sentences:
        shown = observe(sentence, lang)
        measured = habit_odds.odds(shown, profile.habits, usual, lang)
        for name, odds in (measured | preferences.odds(profile, sentence, lang)).items():
            seen[name].append((shown[name], odds))
    weighed = [_weighed(BY_NAME[name], chances) for name, chances in seen.items()]
    found: dict[str, Reason] = {}
    for habit, shows, weight in sorted(weighed, key=lambda one: -abs(one[2])):
        if len(found) >= (_MOST if abs(weight) >= _WORTH_A_MENTION else _FEWEST):
            break
        if _has(profile, habit, lang) == (shows != (weight > 0)):
            continue  # it would blame the text for what the person mostly does, or the reverse
        reason = Reason(habit.does if shows else habit.avoids, weight > 0)
        found.setdefault(_SAME_SUBJECT.get(habit.name, habit.name), reason)
    return tuple(found.values())


def _has(profile: Profile, habit: Habit, lang: str) -> bool | None:
    """Whether the person has `habit`, if we know. Their odds only say that they outdo others."""
    if habit.name in profile.habit_overrides:
        return profile.habit_overrides[habit.name]
    rate = rate_in(profile, habit, lang)
    return rate.share >= habit.present_from if rate else None


def _weighed(habit: Habit, chances: Sequence[tuple[bool, float]]) -> tuple[Habit, bool, float]:
    """Whether the text as a whole shows `habit`, and the log-odds of the sentences that agree."""
    shows = sum(shown for shown, _ in chances) / len(chances) >= habit.present_from
    odds = sum(odds for shown, odds in chances if shown == shows)
    return habit, shows, odds * (1 if shows else _ABSENCE)
