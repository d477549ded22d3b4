"""`ownvoice history`."""

from dataclasses import asdict
from typing import Any

import click

from assistant.cli import console, options
from assistant.display import CORRECTIONS_STAY, counted
from assistant.errors import InputError

_NO_SUCH = "There is no such conversation. See `ownvoice history list`."

_yes = click.option("--yes", "-y", is_flag=True, help="Do not ask.")


@click.group("history")
def command() -> None:
    """Search, resume and delete the chat's history."""


@command.command()
@click.argument("words", nargs=-1)
@options.as_json
def search(words: tuple[str, ...], as_json: bool) -> None:
    """List turns that hold all WORDS, or else conversations, each after its conversation's id."""
    from assistant.storage.history import History

    entries = History().search(" ".join(words), most=None)
    if as_json:
        console.show_json([asdict(entry) for entry in entries])
    elif entries:
        console.show("\n".join(f"{entry.conversation:4}  {entry}" for entry in entries))
    else:
        console.note("Nothing found.")


command.add_command(search, "list")


@command.command()
@click.argument("conversation", type=int, required=False)
@options.language("--to", help="The language to translate into.")
@options.voice_and_model
def resume(conversation: int | None, **flags: Any) -> None:
    """Open the chat on a conversation; by default, the latest."""
    from assistant.storage.history import History
    from assistant.storage.settings import load_settings
    from assistant.tui.launch import open_chat

    known = [entry.conversation for entry in History().search(most=None)]
    if not known or conversation not in (None, *known):
        raise InputError(_NO_SUCH)
    if load_settings(private=flags["private"]).private:
        raise InputError("Private mode has no history. Resume without it.")
    open_chat(resume=conversation or known[0], **flags)


@command.command()
@click.argument("conversation", type=int)
@_yes
def delete(conversation: int, yes: bool) -> None:
    """Delete one conversation."""
    from assistant.storage.history import History

    history = History()
    last_turns = {entry.conversation: entry for entry in history.search(most=None)}
    if conversation not in last_turns:
        raise InputError(_NO_SUCH)
    if not yes:
        console.note(str(last_turns[conversation]))
        click.confirm("Delete this conversation for good?", abort=True, err=True)
    console.note(f"Deleted {counted(history.delete_conversation(conversation), 'turn')}.")


@command.command()
@_yes
def clear(yes: bool) -> None:
    """Delete all history, the blind tally and every batch journal."""
    from assistant.storage.history import History

    if not yes:
        question = "Delete every conversation, the blind tally and all batch journals for good?"
        click.confirm(question, abort=True, err=True)
    History().clear()
    console.note(f"Deleted the history and the batch journals. {CORRECTIONS_STAY}")


@command.command()
@options.as_json
def tally(as_json: bool) -> None:
    """Show how often you chose your own voice in the blind test."""
    from assistant.storage.history import History

    if as_json:
        own_voice, plain = History().blind_picks()
        console.show_json({"own_voice": own_voice, "plain": plain})
    else:
        console.show(History().tally())
