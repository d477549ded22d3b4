"""The two output streams: results on stdout, everything else on stderr."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from assistant.display import printable


def note(message: str) -> None:
    """A line of progress, advice or warning."""
    print(printable(message), file=sys.stderr, flush=True)


def show(text: str) -> None:
    """A result. A pipe gets it exactly; a terminal gets no control characters."""
    click.echo(printable(text) if sys.stdout.isatty() else text, color=True)


def show_json(value: Any) -> None:
    show(json.dumps(value, ensure_ascii=False, indent=2))


def rich_console(*, stderr: bool = False) -> Any:
    """A Rich console that takes no string for markup."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


@contextmanager
def status(doing: str) -> Iterator[Callable[[str], None]]:
    """A spinner on a terminal's stderr. Yields a way to show a text beside it."""
    if not sys.stderr.isatty():
        yield lambda _text: None
        return
    from rich.text import Text

    with rich_console(stderr=True).status(f"{doing}…") as spinner:
        yield lambda text: spinner.update(Text(" ".join(printable(text)[:300].split()), "dim"))
