"""Changes that the user makes to profiles, the same from the command line and the screens."""

import difflib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from assistant.errors import InputError
from assistant.storage.store import ProfileStore
from styleprofile import languages
from styleprofile.profile import LanguageChoices, Line, Profile

LONGEST_NOTE = 2000
MOST_STORED_LINES = 10_000

_HEAVIEST = 1_000_000
_PARTS = {
    "lines": "lines",
    "corrections": "corrections",
    "note": "note",
    "habit_overrides": "habits",
    "choices": "gender, variant or address",
}


def new_profile(lines: Sequence[str], lang: str | None, encoder: Path | None) -> Profile:
    """A `lang` such as es-MX is also taken as the person's variant."""
    from styleprofile import enroll

    profile = enroll(lines, lang=lang, model=encoder)
    return with_choices(profile, lang, variant=lang) if lang and "-" in lang else profile


def check_new_name(name: str) -> None:
    """As the store's own check, without its advice for the command line."""
    if ProfileStore().find(name):
        raise InputError(f"A profile named {name} exists. Choose another name.")
    ProfileStore().check_name(name)


def with_note(profile: Profile, note: str) -> Profile:
    if len(note) > LONGEST_NOTE:
        raise InputError(f"The note is over {LONGEST_NOTE:,} characters. Shorten it.")
    return profile.model_copy(update={"note": note.strip()})


def with_habit(profile: Profile, habit: str, present: bool | None) -> Profile:
    """None leaves it to the person's lines again."""
    from styleprofile.habits.catalogue import BY_NAME

    if habit not in BY_NAME:
        close = difflib.get_close_matches(habit, BY_NAME, n=1)
        hint = f"Did you mean {close[0]}? " if close else ""
        raise InputError(f"Unknown habit {habit!r}. {hint}Give one of: {', '.join(BY_NAME)}.")
    others = {name: value for name, value in profile.habit_overrides.items() if name != habit}
    overrides = others if present is None else others | {habit: present}
    return profile.model_copy(update={"habit_overrides": overrides})


def with_choices(profile: Profile, lang: str, **changes: Any) -> Profile:
    """Set gender, variant or address for one language; None clears one."""
    lang = languages.base(languages.resolve(lang))
    if variant := changes.get("variant"):
        changes["variant"] = _variant_of(lang, variant)
    chosen = LanguageChoices.model_validate(profile.choices_for(lang).model_dump() | changes)
    choices = profile.choices | {lang: chosen}
    kept = {tag: choice for tag, choice in choices.items() if choice != LanguageChoices()}
    return profile.model_copy(update={"choices": kept})


def without_corrections(profile: Profile) -> Profile:
    return profile.model_copy(update={"corrections": ()})


def check_holds_lines(profile: Profile) -> None:
    if not profile.lines:
        raise InputError(
            f"{profile.name!r} holds no lines, so new ones would replace all that it has learnt. "
            "Enrol them as another profile, then blend the two."
        )


def with_more_lines(profile: Profile, texts: Sequence[str], lang: str | None = None) -> Profile:
    from styleprofile.scoring import with_lines

    check_holds_lines(profile)
    known = dict.fromkeys(line.text for line in profile.lines)
    new = [text for text in texts if text not in known]
    if not new:
        raise InputError(f"{profile.name!r} has all of these lines already. Give other writing.")
    if len(known) + len(new) > MOST_STORED_LINES:
        raise InputError(
            f"A profile holds at most {MOST_STORED_LINES:,} lines. Enrol these as another one."
        )
    # Among the old lines, a few short new ones are not taken for another language.
    tags = [lang] * len(new) if lang else languages.detect_lines([*known, *new])[len(known) :]
    added = [Line(text=text, lang=tag) for text, tag in zip(new, tags, strict=True)]
    return with_lines(profile, [*profile.lines, *added])


def undo(name: str) -> tuple[Profile, str]:
    """Take back the latest change; returns the profile, and what was taken back in words."""
    store, undone = ProfileStore(), None
    with suppress(InputError):  # undo is also the way out of a damaged file
        undone = store.load(name)
    restored = store.undo(name)
    changed = [
        words
        for part, words in _PARTS.items()
        if undone and getattr(undone, part) != getattr(restored, part)
    ]
    detail = f" ({', '.join(changed)})" if changed else ""
    return restored, f"Took back the latest change to {restored.name}{detail}"


def parse_weight(text: str) -> float:
    with suppress(ValueError):
        if 0 < (weight := float(text)) <= _HEAVIEST:
            return weight
    raise InputError(f"{text!r} is no weight. Give a number above 0, up to {_HEAVIEST:,}.")


def blend_profiles(weights: Sequence[tuple[str, float]]) -> Profile:
    from styleprofile import blend

    store = ProfileStore()
    weighted = [(store.load(name), weight) for name, weight in weights]
    if len({profile.name for profile, _ in weighted}) < 2:
        raise InputError("A blend needs two or more different profiles. Name another.")
    return blend(weighted)


def _variant_of(lang: str, variant: str) -> str:
    """`es-MX` for `es-MX`, `MX` or `Mexican Spanish`."""
    bare_region = len(variant) == 2 or variant.isdigit()
    tag = languages.resolve(f"{lang}-{variant}" if bare_region else variant)
    if languages.base(tag) != lang or "-" not in tag:
        raise InputError(
            f"{variant!r} is not a regional variant of {languages.name(lang)}. "
            "Give a tag such as es-MX or en-GB."
        )
    return tag
