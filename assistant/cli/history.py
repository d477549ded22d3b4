"""`ownvoice history`."""

from dataclasses import asdict

import click

from assistant.cli import console, options
from assistant.display import counted
from assistant.errors import InputError

_yes = click.confirmation_option(prompt="Delete for good?", help="Do not ask.")


@click.group("history")
def command() -> None:
    """Search, resume and delete the chat's history."""


@command.command()
@click.argument("words", nargs=-1)
@options.as_json
def search(words: tuple[str, ...], as_json: bool) -> None:
    """List turns that hold all WORDS, or else conversations, each after its conversation's id."""
    from assistant.history import History

    entries = History().search(" ".join(words))
    if as_json:
        console.show_json([asdict(entry) for entry in entries])
    elif entries:
        console.show("\n".join(f"{entry.conversation:4}  {entry}" for entry in entries))
    else:
        console.note("Nothing found.")


command.add_command(search, "list")


@command.command()
@click.argument("conversation", type=int, required=False)
@click.pass_context
def resume(context: click.Context, conversation: int | None) -> None:
    """Open the chat on a conversation; by default, the latest."""
    from assistant.history import History
    from assistant.settings import load_settings
    from assistant.tui.launch import open_chat

    known = [entry.conversation for entry in History().search(most=None)]
    if not known or (conversation and conversation not in known):
        raise InputError("There is no such conversation. See `ownvoice history list`.")
    flags = context.find_root().params
    if load_settings(private=flags["private"]).private:
        raise InputError("Private mode has no history. Resume without it.")
    open_chat(resume=conversation or known[0], **flags)


@command.command()
@click.argument("conversation", type=int)
@_yes
def delete(conversation: int) -> None:
    """Delete one conversation."""
    from assistant.history import History

    if not (turns := History().delete_conversation(conversation)):
        raise InputError("There is no such conversation. See `ownvoice history list`.")
    console.note(f"Deleted {counted(turns, 'turn')}.")


@command.command()
@_yes
def clear() -> None:
    """Delete all history, the blind tally and every batch journal."""
    from assistant.history import History

    History().clear()
    console.note("Deleted the history and the batch journals.")


@command.command()
def tally() -> None:
    """Show how often you chose your own voice in the blind test."""
    from assistant.history import History

    console.show(History().tally())
