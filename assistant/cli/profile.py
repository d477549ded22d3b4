"""`ownvoice profile`: look at, change, share and delete stored profiles."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assistant import errors
from assistant.cli import console, enroll, options
from assistant.cli.profile_set import command as set_command
from assistant.display import counted

if TYPE_CHECKING:
    from assistant.storage.store import ProfileStore
    from styleprofile.profile import Profile

name_argument = click.argument("name", shell_complete=options.complete_profile)
optional_name = click.argument("name", required=False, shell_complete=options.complete_profile)
replace_option = click.option("--replace", is_flag=True, help="Replace what has that name.")


@click.group("profile")
def command() -> None:
    """List, show, change, blend, share and delete profiles."""


command.add_command(set_command)


@command.command("list")
@options.as_json
def list_profiles(as_json: bool) -> None:
    """List the profiles; * marks the default."""
    store = _store()
    default = store.default()
    entries: list[dict[str, Any]] = []
    for name in store.names():
        try:
            entries.append(enroll.summary(store.load(name), default))
        except errors.EXPECTED as error:
            problem = errors.describe(error)
            entries.append({"name": name, "default": name == default, "problem": problem})
    if as_json:
        console.show_json(entries)
        return
    if not entries:
        console.note("There are no profiles yet. Make one with `ownvoice enroll NAME`.")
    width = max((len(entry["name"]) for entry in entries), default=0)
    for entry in entries:
        details = entry.get("problem") or (
            f"{counted(entry['lines'], 'line'):>11}  {', '.join(entry['languages'])}"
        )
        console.show(f"{'*' if entry['default'] else ' '} {entry['name']:{width}}  {details}")


@command.command()
@optional_name
@click.option("--lines", "with_lines", is_flag=True, help="Print the stored lines.")
@click.option("--corrections", is_flag=True, help="Print the edits and picks that it has learnt.")
@options.as_json
def show(name: str | None, with_lines: bool, corrections: bool, as_json: bool) -> None:
    """Show a profile's style card: its habits, languages and reliability."""
    from dataclasses import asdict

    from assistant.profiles.card import make_card
    from assistant.profiles.card_text import card_text

    profile = _store().load(name or _default())
    if as_json:
        facts = asdict(make_card(profile))
        if with_lines:
            facts["texts"] = [line.model_dump() for line in profile.lines]
        if corrections:
            facts["learnt"] = [correction.model_dump() for correction in profile.corrections]
        console.show_json(facts)
        return
    if with_lines:
        none = f"{profile.name} holds habits and vectors, and none of the lines behind them."
        _show_rows([line.text for line in profile.lines], none)
    if corrections:
        rows = [f"{c.kind} ({c.lang}): “{c.before}” → “{c.after}”" for c in profile.corrections]
        _show_rows(rows, f"{profile.name} has learnt from no edit or pick yet.")
    if not (with_lines or corrections):
        console.rich_console().print(card_text(make_card(profile)), soft_wrap=True)


@command.command()
@name_argument
@enroll.files_argument
@enroll.author_option
@enroll.lang_option
@options.as_json
def add(
    name: str, files: tuple[str, ...], authors: tuple[str, ...], lang: str | None, as_json: bool
) -> None:
    """Add more of your writing, from the same kinds of file as `enroll`."""
    from assistant.profiles.edits import with_more_lines
    from styleprofile import languages

    size = _store().load(name).size  # a wrong name is reported before any reading
    tag = languages.resolve(lang) if lang else None
    selection = enroll.read_lines(files, authors, tag)

    def enlarge(stored: "Profile") -> "Profile":
        nonlocal size
        size = stored.size  # another copy may have added lines meanwhile
        return with_more_lines(stored, selection.lines, tag)

    with console.status("Learning"):
        after = _store().update(name, enlarge)
    done = f"Added {after.size - size:,} to {after.name}"
    enroll.report(done, after, selection, as_json=as_json)


@command.command()
@click.argument("name")
@click.argument(
    "parts",
    nargs=-1,
    required=True,
    metavar="PROFILE[:WEIGHT]...",
    shell_complete=options.complete_profile,
)
@replace_option
@options.as_json
def blend(name: str, parts: tuple[str, ...], replace: bool, as_json: bool) -> None:
    """Make NAME, the shared voice of several profiles. It holds nobody's lines."""
    from assistant.profiles.edits import blend_profiles, parse_weight

    _store().check_name(name, replace=replace)
    pairs = (part.replace("=", ":").partition(":") for part in parts)
    weights = [(part, parse_weight(weight or "1")) for part, _, weight in pairs]
    profile = _store().save(name, blend_profiles(weights), replace=replace)
    enroll.report(f"Blended {profile.name}", profile, as_json=as_json)
    if not set.intersection(*(set(_store().load(part).languages) for part, _ in weights)):
        console.note(
            "No language is in all of them. In each, the blend leans to those who write it."
        )


@command.command("map")
@click.argument("names", nargs=-1, metavar="[NAME]...", shell_complete=options.complete_profile)
@click.option("--method", type=click.Choice(["pca", "tsne"]), default="pca", show_default=True)
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="A .png, .svg or .pdf file."
)
@replace_option
@options.as_json
def map_profiles(
    names: tuple[str, ...], method: str, out: Path | None, replace: bool, as_json: bool
) -> None:
    """Plot profiles by person and language; all of them, if none is named."""
    from assistant.profiles import plot
    from assistant.profiles.sharing import check_target

    profiles = list(map(_store().load, dict.fromkeys(names or _store().names() or [_default()])))
    if out:
        check_target(out, replace=replace)
        plot.save_image(profiles, out, method)
        console.note(f"Saved the map as {out}.")
    if as_json:
        console.show_json(plot.points(profiles, method))
    elif not out:
        terminal = console.rich_console()
        size = min(terminal.width, 120), min(terminal.height - 2, 30)
        terminal.print(plot.as_text(profiles, *size, method))


@command.command()
@name_argument
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("--with-lines", is_flag=True, help="Include your lines, corrections and note.")
@replace_option
@options.as_json
def export(name: str, file: Path | None, with_lines: bool, replace: bool, as_json: bool) -> None:
    """Write a profile's habits and vectors to FILE: by default NAME.ownvoice.json, or a pipe."""
    from assistant.profiles.sharing import export_name, export_profile, shareable

    profile = _store().load(name)
    if file is None and sys.stdout.isatty():
        file = Path(export_name(profile.name))
    if file is None or file == Path("-"):
        console.show(shareable(profile, with_lines=with_lines).decode())
        return
    export_profile(profile, file, with_lines=with_lines, replace=replace)
    message = f"Exported {profile.name} to {file}, {'with' if with_lines else 'without'} its lines."
    _done(message, as_json, name=profile.name, file=str(file), with_lines=with_lines)


@command.command("import")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("name", required=False)
@replace_option
@options.as_json
def import_profile(file: Path, name: str | None, replace: bool, as_json: bool) -> None:
    """Store an exported profile, under NAME or the name that it had."""
    from assistant.profiles.sharing import read_export

    exported = read_export(file)
    profile = _store().save(name or exported.name or file.stem, exported, replace=replace)
    enroll.report(f"Imported {profile.name}", profile, as_json=as_json)


@command.command()
@name_argument
@click.argument("new_name")
@options.as_json
def rename(name: str, new_name: str, as_json: bool) -> None:
    """Rename a profile. Contacts that use it follow."""
    _store().rename(name, new_name)
    _done(f"Renamed {name} to {new_name}.", as_json, name=new_name, was=name)


@command.command()
@name_argument
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@options.as_json
def delete(name: str, yes: bool, as_json: bool) -> None:
    """Delete a profile, with its earlier versions and batch journals."""
    from assistant.profiles.deletion import delete_profile, users_of, who_loses_it

    name = _store().existing(name)
    users = users_of(name)
    if not yes:
        try:
            yes = click.confirm(f"Delete {name} for good?{who_loses_it(users)}", err=True)
        except click.Abort:
            if sys.stdin.isatty():
                raise KeyboardInterrupt from None
        if not yes:
            raise errors.InputError(f"{name} was not deleted. Answer y, or pass --yes.")
    was_default = name == _store().default()
    delete_profile(name)
    done = f"Deleted {name}.{who_loses_it(users, deleted=True)}"
    _done(done, as_json, deleted=name, was_used_by=users)
    if was_default and (successor := _store().default()):
        console.note(f"The default is now {successor}. Change it with `ownvoice profile default`.")


@command.command()
@optional_name
@options.as_json
def default(name: str | None, as_json: bool) -> None:
    """Show the default profile, or make NAME the default."""
    if name:
        _store().set_default(name)
    chosen = _default()
    _done(f"{chosen} is now the default." if name else chosen, as_json, default=chosen)


@command.command()
@optional_name
@options.as_json
def undo(name: str | None, as_json: bool) -> None:
    """Take back the latest change to a profile."""
    from assistant.profiles import edits

    profile, done = edits.undo(name or _default())
    enroll.report(done, profile, as_json=as_json)


def _store() -> "ProfileStore":
    from assistant.storage.store import ProfileStore

    return ProfileStore()


def _default() -> str:
    if name := _store().default():
        return name
    raise errors.InputError("There are no profiles yet. Make one with `ownvoice enroll NAME`.")


def _show_rows(rows: list[str], if_none: str) -> None:
    console.show("\n".join(rows)) if rows else console.note(if_none)


def _done(message: str, as_json: bool, **facts: Any) -> None:
    console.show_json(facts) if as_json else console.show(message)
