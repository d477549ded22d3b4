"""`ownvoice profile set`: what the person tells us about themselves."""

import shlex
from typing import TYPE_CHECKING, Any

import click

from assistant.cli import console, options
from assistant.errors import InputError

if TYPE_CHECKING:
    from styleprofile.profile import Profile

_AUTO = "auto"
_ANSWERS = {"yes": True, "on": True, "no": False, "off": False, _AUTO: None}


def _complete_habit(_context: click.Context, _option: click.Parameter, typed: str) -> list[str]:
    from styleprofile.habits.catalogue import BY_NAME

    settings = (f"{habit}={answer}" for habit in BY_NAME for answer in ("yes", "no", _AUTO))
    return [setting for setting in settings if setting.startswith(typed)]


@click.command("set")
@click.argument("name", shell_complete=options.complete_profile)
@click.option("--note", metavar="TEXT", help="Anything else about how you write; '' removes it.")
@click.option(
    "--habit",
    "habits",
    multiple=True,
    metavar="HABIT=yes|no|auto",
    shell_complete=_complete_habit,
    help="Correct a habit, such as emoji=no. May be repeated.",
)
@options.language("--lang", metavar="L[,L]", help="The languages that the next three are for.")
@click.option(
    "--gender",
    type=click.Choice(["feminine", "masculine", "neutral", _AUTO], case_sensitive=False),
    help="Your own grammatical gender.",
)
@click.option("--variant", metavar="TAG", help="Your regional variant, such as es-MX; or auto.")
@click.option(
    "--address",
    metavar="FORM",
    shell_complete=options.complete_address,
    help="Your usual address: formal, informal or auto.",
)
@click.option("--forget-corrections", is_flag=True, help="Forget your edits and picks.")
@options.as_json
def command(
    name: str,
    note: str | None,
    habits: tuple[str, ...],
    lang: str | None,
    forget_corrections: bool,
    as_json: bool,
    **choices: str | None,
) -> None:
    """Correct habits, add a note, or set your gender, variant and address in a language."""
    from dataclasses import asdict

    from assistant.profiles.card import make_card
    from assistant.profiles.edits import with_choices, with_habit, with_note, without_corrections
    from assistant.storage.store import ProfileStore

    changes = _changes(choices)
    if note is None and not (habits or changes or forget_corrections):
        raise InputError("Nothing to set. Pass --note, --habit, --gender, --variant or --address.")
    langs = _languages(lang, changes) if changes else []

    def change(profile: "Profile") -> "Profile":
        for habit in habits:
            profile = with_habit(profile, *_correction(habit))
        for tag in langs:
            profile = with_choices(profile, tag, **changes)
        if forget_corrections:
            profile = without_corrections(profile)
        return profile if note is None else with_note(profile, note)

    profile = ProfileStore().update(name, change)
    if as_json:
        console.show_json(asdict(make_card(profile)))
    else:
        undo = f"ownvoice profile undo {shlex.quote(profile.name)}"
        console.show(f"Changed {profile.name}. `{undo}` takes it back.")


def _changes(choices: dict[str, str | None]) -> dict[str, Any]:
    from styleprofile.address import resolve_address

    changes = {key: None if value == _AUTO else value for key, value in choices.items() if value}
    if address := changes.get("address"):
        changes["address"] = resolve_address(address)
    return changes


def _languages(lang: str | None, changes: dict[str, Any]) -> list[str]:
    if lang:
        return lang.split(",")
    if len(variant := changes.get("variant") or "") > 3:
        return [variant]  # a whole tag names its language
    raise InputError("Which language is that for? Pass --lang, such as --lang fr or --lang fr,es.")


def _correction(text: str) -> tuple[str, bool | None]:
    habit, _, answer = text.lower().partition("=")
    if answer not in _ANSWERS:
        raise InputError(f"Cannot read --habit {text}. Write {habit}=yes, =no or =auto.")
    return habit.replace("-", "_"), _ANSWERS[answer]
