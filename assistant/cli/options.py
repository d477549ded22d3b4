"""Options that several commands share, and their shell completion."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from assistant.errors import EXPECTED

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def complete_language(_context: click.Context, _option: click.Parameter, typed: str) -> list[str]:
    from styleprofile.languages import COMMON

    return [tag for tag in COMMON if tag.startswith(typed)]


def complete_profile(_context: click.Context, _option: click.Parameter, typed: str) -> list[str]:
    from assistant.storage.store import ProfileStore

    return [name for name in ProfileStore().names() if name.startswith(typed)]


def complete_contact(_context: click.Context, _option: click.Parameter, typed: str) -> list[str]:
    from assistant.storage.contacts import load_contacts

    with suppress(*EXPECTED):  # a message would be taken for completions
        return [name for name in load_contacts() if name.startswith(typed)]
    return []


def complete_address(_context: click.Context, _option: click.Parameter, typed: str) -> list[str]:
    return [form for form in ("formal", "informal") if form.startswith(typed)]


def language(*names: str, help: str, metavar: str = "L") -> Decorator:
    return click.option(*names, metavar=metavar, shell_complete=complete_language, help=help)


def together(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


as_json = click.option("--json", "as_json", is_flag=True, help="Report everything as JSON.")
source_language = language("--from", "source_lang", help="The source language, if not detected.")
profile = click.option(
    "--profile",
    metavar="NAME",
    shell_complete=complete_profile,
    help="Whose voice; 'none' for a plain translation.",
)
address = click.option(
    "--address",
    metavar="FORM",
    shell_complete=complete_address,
    help="How to address the reader: formal or informal (or du, Sie, tu, vous, usted).",
)

# These reach a command as the keyword arguments of `assistant.session.Session.open`.
voice_and_model = together(
    profile,
    click.option(
        "--contact", metavar="NAME", shell_complete=complete_contact, help="A saved recipient."
    ),
    address,
    click.option("-n", "n", type=int, metavar="N", help="How many candidates to ask for."),
    click.option(
        "--model",
        metavar="M",
        help="'embedded', PROVIDER/MODEL, a local folder, or hf:ORG/MODEL.",
    ),
    click.option("--api-base", metavar="URL", help="The server that runs --model."),
    click.option("--timeout", type=float, metavar="S", help="Seconds to wait for a server."),
    click.option(
        "--glossary",
        type=click.Path(dir_okay=False, path_type=Path),
        help="A CSV or TSV file of terms.",
    ),
    click.option(
        "--private", is_flag=True, default=None, help="Store no history, journal or correction."
    ),
)
