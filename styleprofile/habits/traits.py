"""Which habits a person has, in any language: their rates, overruled by their corrections."""

from dataclasses import dataclass

from styleprofile.habits.catalogue import HABITS, Habit, observe
from styleprofile.languages import base
from styleprofile.profile import Address, Profile, Rate

_FEWEST_CHANCES = 3
_CASUAL_FROM = 2


@dataclass(frozen=True)
class Trait:
    """A habit that the person has, or notably lacks."""

    habit: Habit
    present: bool
    rate: Rate | None  # None where the person set it themselves

    @property
    def words(self) -> str:
        return self.habit.does if self.present else self.habit.avoids


def traits(profile: Profile, lang: str) -> list[Trait]:
    """The traits to expect when this person writes `lang`, which the profile need not hold."""
    lang = base(lang)
    possible = (habit for habit in HABITS if not habit.languages or lang in habit.languages)
    return [trait for habit in possible if (trait := _trait(profile, habit, lang))]


def rate_in(profile: Profile, habit: Habit, lang: str) -> Rate | None:
    """The habit's rate in `lang` or, where that is too little to go by, in all languages."""
    rates = [profile.habits.get(base(lang), {}).get(habit.name)]
    if habit.travels and not (rates[0] and rates[0].chances >= _FEWEST_CHANCES):
        rates = [rates_of.get(habit.name) for rates_of in profile.habits.values()]
    chances = sum(rate.chances for rate in rates if rate)
    if chances < _FEWEST_CHANCES:
        return None
    return Rate(shown=sum(rate.shown for rate in rates if rate), chances=chances)


def examples(profile: Profile, trait: Trait, most: int = 2) -> list[str]:
    """Short lines of the person's own that show the trait."""
    found: list[str] = []
    for line in sorted(profile.lines, key=lambda line: abs(len(line.text) - 45)):
        if observe(line.text, line.lang).get(trait.habit.name) == trait.present:
            found.append(line.text)
            if len(found) == most:
                break
    return found


def is_casual(profile: Profile) -> bool:
    """Whether the person's habits add up to a casual register."""
    weight = 0
    for trait in traits(profile, profile.languages[0]):
        if trait.present:
            weight += trait.habit.casual
        elif trait.habit.name == "formal_address":
            weight -= trait.habit.casual
    return weight >= _CASUAL_FROM


def usual_address(profile: Profile, lang: str) -> Address:
    """What the person chose, else what their lines show, else what their register implies."""
    if chosen := profile.choices_for(lang).address:
        return chosen
    for written in (lang, *profile.languages):
        for trait in traits(profile, written):
            if trait.habit.name == "formal_address":
                return "formal" if trait.present else "informal"
    return "informal" if is_casual(profile) else "formal"


def _trait(profile: Profile, habit: Habit, lang: str) -> Trait | None:
    if habit.name in profile.habit_overrides:
        return Trait(habit, profile.habit_overrides[habit.name], None)
    rate = rate_in(profile, habit, lang)
    if rate is None:
        return None
    if rate.share >= habit.present_from and rate.shown >= 2:
        return Trait(habit, True, rate)
    # Missing a rare habit says nothing until it has had the chances to show twice.
    could_have_shown = rate.chances * habit.present_from >= 2
    if habit.absent_to is not None and rate.share <= habit.absent_to and could_have_shown:
        return Trait(habit, False, rate)
    return None
