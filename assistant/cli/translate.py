"""`ownvoice translate`."""

from typing import Any

import click

from assistant.cli import one_text, options


@click.command("translate")
@click.argument("text", nargs=-1)
@options.language("--to", help="The language to translate into.")
@options.source_language
@options.voice_and_model
@one_text.output_options
def command(text: tuple[str, ...], **flags: Any) -> None:
    """Translate TEXT, or stdin, in your voice.

    Text that is already in the target language is rewritten in your voice.
    """
    one_text.run(text, "translate", **flags)
