"""What the person told us, as it bears on a score. It outranks what their lines show."""

import numpy as np

from styleprofile.habits.catalogue import BY_NAME, observe
from styleprofile.habits.edits import impose
from styleprofile.habits.traits import is_casual, rate_in
from styleprofile.profile import Profile

_KEPT, _BROKEN = 0.3, -1.5  # log-odds, for a habit that the person set
_CHOSEN_ADDRESS_LINES = 30
_FEWEST_ADDRESSED_LINES = 3


def odds(profile: Profile, text: str, lang: str) -> dict[str, float]:
    """Log-odds for each habit that the person set and `text` had the chance to show."""
    if not profile.habit_overrides:
        return {}
    shown = observe(text, lang)
    found = {}
    for name, wanted in profile.habit_overrides.items():
        if name in shown:
            # Nobody uses an emoji in every line: such a habit is only as strong as it is usual.
            strength = min(2 * BY_NAME[name].present_from, 1) if wanted > shown[name] else 1
            found[name] = _KEPT if shown[name] == wanted else _BROKEN * strength
    return found


def as_measured(profile: Profile, text: str, lang: str) -> str:
    """`text` typed as the person's lines are wherever they overruled those lines.

    The networks know only the lines, and would otherwise hold the wish against the text.
    """
    for name in sorted(profile.habit_overrides.keys() & BY_NAME.keys()):
        if rate := rate_in(profile, BY_NAME[name], lang):
            text = impose(text, name, rate.share >= 0.5, lang)
    return text


def registers(profile: Profile, counted: np.ndarray, lang: str) -> np.ndarray:
    """Formal and informal lines to go by, given how many of each the person wrote."""
    chosen = profile.choices_for(lang).address
    formal = chosen == "formal" if chosen else profile.habit_overrides.get("formal_address")
    if formal is not None:
        return _CHOSEN_ADDRESS_LINES * np.array([formal, not formal])
    # English shows no address, but whoever writes it casually would say du or tu.
    if counted.sum() < _FEWEST_ADDRESSED_LINES and is_casual(profile):
        return np.add(counted, (0, _FEWEST_ADDRESSED_LINES))
    return counted
