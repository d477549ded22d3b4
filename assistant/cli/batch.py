"""`ownvoice batch`."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from assistant.batch.order import JOBS, MOST_JOBS, Order, listed
from assistant.cli import console, options

if TYPE_CHECKING:
    from assistant.batch.job import Batch
    from assistant.batch.progress import Progress

_LOG_SECONDS = 10  # between lines of progress, where there is no terminal


@click.command("batch")
@click.argument(
    "paths", nargs=-1, required=True, type=click.Path(readable=False), metavar="PATH..."
)
@options.language("--to", metavar="L[,L]", help="The languages to translate into.")
@options.source_language
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder to write to.",
)
@options.voice_and_model
@click.option(
    "--columns",
    metavar="C[,C]",
    default="",
    callback=lambda _context, _option, value: listed(value),
    help="A table's columns to translate, by name or by number from 1.",
)
@click.option("--header", is_flag=True, help="With numbered columns: the first row is a header.")
@click.option("--encoding", metavar="NAME", help="The inputs' encoding, if not detected.")
@click.option("--bilingual", is_flag=True, help="Keep the source beside the translation.")
@click.option("--pseudo", is_flag=True, help="Accent the vowels instead, with no model.")
@click.option("--dry-run", is_flag=True, help="Estimate segments, tokens and cost; send nothing.")
@click.option(
    "--max-cost", type=click.FloatRange(0), metavar="USD", help="Never spend more than this."
)
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, MOST_JOBS),
    default=JOBS,
    show_default=True,
    metavar="N",
    help="Requests at once, to a hosted model.",
)
@click.option("--overwrite", is_flag=True, help="Replace outputs that you made or edited.")
@click.option(
    "--report",
    "reports",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write a .html or .json report, weakest segments first.",
)
@click.option("--review", is_flag=True, help="Then pick or edit wordings, weakest first.")
@options.as_json
@click.pass_context
def command(
    context: click.Context, /, dry_run: bool, review: bool, as_json: bool, **flags: Any
) -> None:
    """Translate files, folders and globs in your voice.

    Reads text, Markdown, SRT, WebVTT, HTML, PO, JSON, CSV, TSV, XLIFF, DOCX and EPUB. Only the
    prose changes. If a run is stopped, the same command resumes it.
    """
    from assistant.batch import report, summary
    from assistant.batch.job import Batch
    from assistant.session import Session
    from assistant.storage.store import NO_PROFILE

    if review and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.UsageError("--review needs a terminal. Use --report instead.")
    order = Order(**{field.name: flags.pop(field.name) for field in fields(Order)})
    if order.pseudo:
        flags["profile"] = NO_PROFILE
    with console.status("Reading"):
        batch = Batch(Session.open(console.note, **flags), order, console.note)
    if dry_run:
        usage = batch.estimate()
        if as_json:
            console.show_json(report.estimate(batch, usage))
        else:
            console.show("\n".join(summary.estimate(batch, usage)))
    else:
        with _progress_bar() if sys.stderr.isatty() else _progress_log() as on_progress:
            batch.run(on_progress=on_progress)
        if review and batch.is_reviewable and not batch.stopped_by:
            _review(batch)
        if as_json:
            console.show_json(report.outcome(batch))
        console.note("\n".join(summary.outcome(batch)))
    context.exit(batch.exit_code)


def _review(batch: "Batch") -> None:
    from assistant.tui.launch import prepare_terminal

    prepare_terminal()
    from assistant.tui.batch.review import ReviewScreen
    from assistant.tui.one_screen import OneScreenApp

    OneScreenApp(ReviewScreen(batch)).run()
    batch.write_reports()


@contextmanager
def _progress_bar() -> Iterator[Callable[["Progress"], None]]:
    from rich import progress as rich

    columns = rich.SpinnerColumn(), rich.BarColumn(24), rich.TextColumn("{task.description}")
    with rich.Progress(*columns, console=console.rich_console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda now: bar.update(
            task, total=now.total, completed=now.done, description=str(now)
        )


@contextmanager
def _progress_log() -> Iterator[Callable[["Progress"], None]]:
    due, done = time.monotonic() + _LOG_SECONDS, None

    def log(now: "Progress") -> None:
        nonlocal due, done
        if time.monotonic() >= due and now.done != done:
            due, done = time.monotonic() + _LOG_SECONDS, now.done
            console.note(str(now))

    yield log
