"""`ownvoice enroll`, and the reading of samples that `profile add` shares."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click

from assistant.cli import console, options
from assistant.display import counted
from assistant.errors import CancelledError, InputError

if TYPE_CHECKING:
    from assistant.samples import Selection
    from styleprofile.profile import Profile

files_argument = click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path())
author_option = click.option(
    "--author",
    "authors",
    multiple=True,
    metavar="A",
    help="Whose messages to take from an export: a name, an address or an id. May be repeated.",
)
lang_option = options.language("--lang", help="The language of the lines, if not detected.")


@click.command("enroll")
@click.argument("name")
@files_argument
@author_option
@lang_option
@click.option("--replace", is_flag=True, help="Replace a profile of the same name.")
@click.option("--default", is_flag=True, help="Make it the default profile.")
@click.option(
    "--encoder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="A style model made by `ownvoice train`.",
)
@options.as_json
def command(
    name: str,
    files: tuple[str, ...],
    authors: tuple[str, ...],
    lang: str | None,
    replace: bool,
    default: bool,
    encoder: Path | None,
    as_json: bool,
) -> None:
    """Learn a voice from about 100 lines of your own writing.

    FILE is text, Markdown, DOCX, CSV, mbox, .eml, an export from WhatsApp, Telegram, Slack,
    Discord, Facebook or Instagram, or a folder or zip of them. With no FILE it reads what is piped
    in, or opens the wizard.
    """
    from assistant.profiles.edits import new_profile
    from assistant.storage.store import ProfileStore
    from styleprofile import languages

    store = ProfileStore()
    if not files and Path(name).is_file() and Path(name).suffix:
        raise InputError(f"Name the profile first: `ownvoice enroll NAME {name}`.")
    store.check_name(name, replace=replace)
    tag = languages.resolve(lang) if lang else None
    selection = None
    if not files and sys.stdin.isatty() and sys.stdout.isatty():
        profile = store.load(_run_wizard(name, replace=replace, lang=tag, encoder=encoder))
    else:
        selection = read_lines(files, authors, tag)
        with console.status(f"Learning from {counted(len(selection.lines), 'line')}"):
            profile = new_profile(selection.lines, tag, encoder)
        profile = store.save(name, profile, replace=replace)
    if default:
        store.set_default(profile.name)
    report(f"Enrolled {profile.name}", profile, selection, as_json=as_json)


def _run_wizard(name: str, **how: Any) -> str:
    from assistant.tui.launch import prepare_terminal

    prepare_terminal()
    from assistant.tui.one_screen import OneScreenApp
    from assistant.tui.wizard import WizardScreen

    wizard = WizardScreen(name, **how)
    OneScreenApp(wizard).run()
    if not wizard.saved_as:
        raise CancelledError("Nothing was enrolled. To go on, run the same command again.")
    return wizard.saved_as


def read_lines(files: Sequence[str], authors: Sequence[str], lang: str | None) -> "Selection":
    """One person's lines from `files`, or from stdin for `-` or for none."""
    from assistant.samples import read_samples
    from assistant.storage.locations import typed_path

    if not files and sys.stdin.isatty():
        raise InputError("There is nothing to read. Name a file, or pipe text in.")
    inputs: list[Path | IO[bytes]] = [
        sys.stdin.buffer if file == "-" else typed_path(file) for file in files or ["-"]
    ]
    with console.status("Reading") as update:
        samples = read_samples(
            inputs, authors, lambda file, count: update(f"{file}: {counted(count, 'message')}")
        )
    for problem in samples.skipped:
        console.note(f"Skipped: {problem}")
    selection = samples.choose(authors, lang)
    for remark in samples.passed_over(authors):
        console.note(remark)
    return selection


def summary(profile: "Profile", default: str | None) -> dict[str, Any]:
    return {
        "name": profile.name,
        "lines": profile.size,
        "languages": {lang: profile.line_counts[lang] for lang in profile.languages},
        "reliability": profile.reliability,
        "default": profile.name == default,
    }


def report(
    done: str, profile: "Profile", selection: "Selection | None" = None, *, as_json: bool
) -> None:
    """Say what a new or enlarged profile holds, and how far to trust it."""
    from assistant.storage.store import ProfileStore
    from styleprofile import languages
    from styleprofile.profile import FULL_ENROLMENT

    if as_json:
        facts = summary(profile, ProfileStore().default())
        if selection and selection.authors:
            labels = [author.label for author in selection.authors]
            facts |= {"authors": labels, "messages": selection.messages}
        console.show_json(facts)
    else:
        written = ", ".join(map(languages.name, profile.languages))
        console.show(f"{done}: {counted(profile.size, 'line')} in {written}.")
        if selection and selection.authors:
            writers = " and ".join(author.label for author in selection.authors)
            if files := selection.unnamed_files:
                writers += f", and {counted(files, 'file')} with no author's name"
            console.show(f"Read {counted(selection.messages, 'message')} by {writers}.")
        console.show(f"Reliability is {profile.reliability}.")
    if profile.size < FULL_ENROLMENT and profile.lines:
        console.note(
            "Warning: the sample is small. "
            f"Add to it with `ownvoice profile add {shlex.quote(profile.name)} FILE`."
        )
