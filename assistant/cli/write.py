"""`ownvoice write`."""

from typing import Any

import click

from assistant.cli import one_text, options


@click.command("write")
@click.argument("instruction", nargs=-1)
@options.language("--lang", "--to", "to", help="The language to write in; else the instruction's.")
@options.voice_and_model
@one_text.output_options
def command(instruction: tuple[str, ...], **flags: Any) -> None:
    """Write new text in your voice, as INSTRUCTION or stdin asks."""
    one_text.run(instruction, "write", **flags)
