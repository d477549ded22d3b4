"""`ownvoice attribute`: whose voice a text is in."""

import sys
from dataclasses import asdict
from pathlib import Path

import click

from assistant.cli import console, options
from assistant.errors import InputError


@click.command("attribute")
@click.argument(
    "file",
    required=False,
    type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path),
)
@click.option(
    "--profile",
    "names",
    metavar="NAME",
    multiple=True,
    shell_complete=options.complete_profile,
    help="Compare with this profile only; may be repeated.",
)
@options.language("--lang", help="The language, if not detected.")
@options.as_json
def command(file: Path | None, names: tuple[str, ...], lang: str | None, as_json: bool) -> None:
    """Say which stored profile a text is closest to, or that it is none of them.

    Without FILE, or with -, the text is read from stdin.
    """
    from assistant.analysis.reading import STDIN, name_of, read_text
    from assistant.analysis.verdict import describe
    from assistant.storage.store import ProfileStore, lost_encoder
    from styleprofile.attribution import attribute
    from styleprofile.scoring import is_blend

    if not file and sys.stdin.isatty():
        raise click.UsageError("Name a FILE, or pipe a text in.")
    file = file or STDIN
    store = ProfileStore()
    profiles = {profile.name: profile for profile in map(store.load, names or store.names())}
    if not names:  # a blend would take the odds from its own members
        profiles = {name: profile for name, profile in profiles.items() if not is_blend(profile)}
    if not profiles:
        raise InputError(
            "There is no profile of a person yet. Make one with `ownvoice enroll NAME`."
        )
    for notice in filter(None, map(lost_encoder, profiles.values())):
        console.note(notice)
    text = read_text(file)
    with console.status("Comparing"):
        found = attribute(text, list(profiles.values()), lang)
    if as_json:
        console.show_json({"format": 1, "file": name_of(file), **asdict(found)})
    else:
        console.show(describe(found))
