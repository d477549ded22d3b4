"""The style card: a profile in plain words, for `profile show` and the screens."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.display import counted
from styleprofile import languages
from styleprofile.address import pronoun
from styleprofile.habits.traits import Trait, examples, traits, usual_address
from styleprofile.privacy import mask
from styleprofile.profile import Address, Gender, Profile
from styleprofile.stylometry.portrait import describe

_EXAMPLES = 2
_EXAMPLES_CONSIDERED = 6


@dataclass(frozen=True)
class HabitEntry:
    name: str
    words: str  # completes "This person ..."
    present: bool
    share: float | None  # of the lines that could show it, those that fit `words`; None if set
    only_in: str | None  # a language other than the person's main one
    examples: tuple[str, ...]

    @property
    def evidence(self) -> str:
        place = f" in {languages.name(self.only_in)}" if self.only_in else ""
        return "set by you" if self.share is None else f"{self.share:.0%}{place}"


@dataclass(frozen=True)
class LanguageEntry:
    lang: str
    lines: int
    address: Address
    address_chosen: bool  # or else inferred from the lines
    gender: Gender | None
    variant: str | None

    @property
    def title(self) -> str:
        return languages.name(self.variant or self.lang)

    @property
    def details(self) -> str:
        word = pronoun(self.address, self.lang)
        address = f"says {word}" if word else f"{self.address} address"
        parts = (
            counted(self.lines, "line") if self.lines else "no lines",
            address if self.address_chosen else word and f"{address} (inferred)",
            self.gender and f"{self.gender} forms",
        )
        return ", ".join(filter(None, parts))


@dataclass(frozen=True)
class Card:
    name: str
    lines: int
    reliability: str
    languages: tuple[LanguageEntry, ...]
    habits: tuple[HabitEntry, ...]
    manner: tuple[str, ...]  # how the person's measures stand out; each completes "This person ..."
    note: str
    corrections: int
    holds_lines: bool


def make_card(profile: Profile) -> Card:
    spoken = dict.fromkeys([*profile.languages, *profile.choices])
    return Card(
        name=profile.name,
        lines=profile.size,
        reliability=profile.reliability,
        languages=tuple(language_entry(profile, lang) for lang in spoken),
        habits=tuple(sorted(_habits(profile), key=lambda habit: not habit.present)),
        manner=tuple(_manner(profile)),
        note=profile.note,
        corrections=len(profile.corrections),
        holds_lines=bool(profile.lines),
    )


def language_entry(profile: Profile, lang: str) -> LanguageEntry:
    chosen = profile.choices_for(lang)
    return LanguageEntry(
        lang=lang,
        lines=profile.line_counts.get(lang, 0),
        address=usual_address(profile, lang),
        address_chosen=chosen.address is not None,
        gender=chosen.gender,
        variant=chosen.variant,
    )


def _habits(profile: Profile) -> Iterator[HabitEntry]:
    """Those of the main language, then those that differ in another."""
    listed: set[tuple[str, bool]] = set()
    quoted: set[str] = set()
    for lang in dict.fromkeys([*profile.languages, *languages.BEST_TESTED]):
        own = tuple(line for line in profile.lines if line.lang == lang)
        for trait in traits(profile, lang):
            key = trait.habit.name, trait.present
            if key in listed or (trait.rate and lang not in profile.line_counts):
                continue
            listed.add(key)
            shown = _examples(profile.model_copy(update={"lines": own}), trait, quoted)
            quoted.update(shown)
            rate = trait.rate
            share = (rate.share if trait.present else 1 - rate.share) if rate else None
            only_in = lang if trait.rate and lang != profile.languages[0] else None
            yield HabitEntry(trait.habit.name, trait.words, trait.present, share, only_in, shown)


def _examples(profile: Profile, trait: Trait, quoted: set[str]) -> tuple[str, ...]:
    """Lines not yet on the card come first. No line illustrates that a rare thing is missing."""
    if not trait.present and trait.habit.present_from < 0.5:
        return ()
    # The card gets shown to others, so it quotes no password, address or number.
    found = [x for x in examples(profile, trait, _EXAMPLES_CONSIDERED) if mask(x) == x]
    return tuple(sorted(found, key=quoted.__contains__)[:_EXAMPLES])


def _manner(profile: Profile) -> list[str]:
    main = profile.languages[0]
    return describe([line.text for line in profile.lines if line.lang == main], main)
