"""The `ownvoice` command: finds the subcommand, and turns failures into messages and exit codes."""

import gc
import io
import os
import sys
import threading
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from assistant import errors
from assistant.cli import console, options

# Each is a module here that defines `command`.
COMMANDS = (
    *("enroll", "translate", "write", "batch", "profile", "contact", "history"),
    *("analyze", "attribute", "train", "doctor"),
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in COMMANDS else None

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            from difflib import get_close_matches

            for close in get_close_matches(args[0], COMMANDS, n=1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {close!r}?")
        if args[0] in COMMANDS and not ctx.resilient_parsing:
            _hand_on(ctx, args)
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly
        except errors.EXPECTED as error:
            console.note(f"Error: {errors.describe(error)}")
            ctx.exit(errors.exit_code(error))
        except KeyboardInterrupt:
            console.note("Interrupted.")
            ctx.exit(errors.CancelledError.exit_code)


@click.group(
    "ownvoice",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@options.language("--to", help="The language to translate into.")
@options.voice_and_model
@click.version_option(package_name="ownvoice")
@click.pass_context
def ownvoice(context: click.Context, /, **flags: Any) -> None:
    """Translate and write in your own voice.

    With no command, opens the chat, or translates what is piped in.
    """
    if context.invoked_subcommand:
        return
    if sys.stdin.isatty() and sys.stdout.isatty():
        from assistant.tui.launch import open_chat

        open_chat(**flags)
    else:
        from assistant.cli.translate import command

        context.invoke(command, **flags)


def _command(name: str) -> click.Command:
    return import_module(f"{__name__}.{name}").command


def _hand_on(context: click.Context, words: list[str]) -> None:
    """So that an option means the same before the command as after it."""
    given = {name: value for name, value in context.params.items() if value is not None}
    path, command = words[:1], _command(words[0])
    defaults: dict[str, Any] = given
    if isinstance(command, click.Group) and words[1:] and words[1] in command.commands:
        path, command, defaults = words[:2], command.commands[words[1]], {words[1]: given}
    unknown = given.keys() - {option.name for option in command.params}
    for option in context.command.params:
        if option.name in unknown:
            context.fail(f"{option.opts[0]} does not apply to `{' '.join(path)}`. Leave it out.")
    context.default_map = {words[0]: defaults}


def main() -> None:
    # Our matrices are small: BLAS threads would only fight the embedder's for the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # looking for them is slow
    # By default, collecting is a third of litellm's import; larger steps would stall typing.
    gc.set_threshold(10_000, 1, 1000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        ownvoice(prog_name="ownvoice")
    except SystemExit as leaving:
        if threading.active_count() == 1:
            raise
        # Shutting the interpreter down under a thread that is in a model's native code crashes.
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(leaving.code if isinstance(leaving.code, int) else 1)
