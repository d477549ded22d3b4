"""`ownvoice analyze`: a style at four levels."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from assistant.cli import console, options

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("analyze")
@click.argument(
    "files", nargs=-1, type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
)
@click.option(
    "--profile",
    "profiles",
    metavar="NAME",
    multiple=True,
    shell_complete=options.complete_profile,
    help="Analyse a stored profile; may be repeated.",
)
@options.language("--lang", help="The language, if not detected.")
@click.option(
    "--parsers",
    "parser_folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of spaCy pipelines.",
)
@click.option("--emotion/--no-emotion", default=True, help="Predict emotion (on by default).")
@click.option("--translationese", is_flag=True, help="Say how translated the text sounds.")
@click.option("--detector", type=_FILE, help="A detector from `train translationese`.")
@click.option(
    "--corpus",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="Files or folders in which to find the nearest passage of the other kind.",
)
@click.option(
    "--html", type=click.Path(dir_okay=False, path_type=Path), help="Also write an HTML page."
)
@options.as_json
def command(
    files: tuple[Path, ...],
    profiles: tuple[str, ...],
    lang: str | None,
    corpus: tuple[Path, ...],
    html: Path | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Explain the style of texts or profiles. Two are compared side by side.

    With neither, or with -, the text is read from stdin.
    """
    from assistant.analysis import page, reading, report, subject, terminal
    from assistant.storage.store import ProfileStore
    from styleprofile import languages

    if not files and not profiles:
        if sys.stdin.isatty():
            raise click.UsageError("Name a FILE, or a profile with --profile.")
        files = (reading.STDIN,)
    if html:
        page.check_free(html)
    choices = subject.Choices(lang and languages.base(languages.resolve(lang)), **flags)
    if corpus or choices.detector:
        choices = replace(choices, translationese=True, corpus=reading.read_texts(corpus))
    texts = [(reading.name_of(path), reading.read_text(path)) for path in files]
    with console.status("Analysing"), _without_torch():
        people = [ProfileStore().load(name) for name in profiles]
        subjects = [subject.of_text(name, text, choices) for name, text in texts]
        subjects += [subject.of_profile(profile, choices) for profile in people]
    reports = report.reports(subjects)
    if html:
        page.write(html, reports)
        console.note(f"Wrote {html}.")
    if as_json:
        console.show_json([each.as_json() for each in subjects])
    else:
        screen = console.rich_console()
        screen.print(terminal.draw(reports, screen.width))


@contextmanager
def _without_torch() -> Iterator[None]:
    """spaCy imports PyTorch if it can, which takes seconds, and its parsers never use it."""
    if "torch" in sys.modules:
        yield
        return
    sys.modules["torch"] = None  # type: ignore[assignment]  # makes importing it fail
    try:
        yield
    finally:
        del sys.modules["torch"]
