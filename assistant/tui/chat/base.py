"""The chat's layout and state, and how it does slow work for a turn."""

import asyncio
from collections.abc import Callable
from threading import Event, Lock
from typing import TYPE_CHECKING, TypeVar

from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Static

from assistant import errors
from assistant.storage.history import History
from assistant.tui.background import in_background
from assistant.tui.chat.actions import BY_ID
from assistant.tui.chat.choices import Choices
from assistant.tui.chat.key_line import KeyLine
from assistant.tui.chat.turn_view import TurnList, TurnView
from assistant.tui.widgets import Composer, literal, tell
from styleprofile import languages

if TYPE_CHECKING:
    from assistant.conversation import Conversation
    from assistant.session import Session

T = TypeVar("T")

_CANCEL_POLL_SECONDS = 0.05
_INVITATIONS = {
    "translate": ("translate", "Type what you want to say"),
    "write": ("write", "Say what to write, such as: tell Sam that I will be late"),
    "rewrite": ("rewrite", "Type or paste a text to put into your voice"),
    "incoming": ("read", "Paste the message that you received"),
}


class _MessageBox(Composer):
    def submit(self) -> None:
        super().submit()
        self.clear()  # at once, since the next keys may already be waiting


class ChatBase(Screen[None]):
    DEFAULT_CSS = """
    ChatBase #status {
        height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; text-overflow: ellipsis;
    }
    ChatBase Composer, ChatBase Composer:focus {
        height: auto; max-height: 40%; border: round $primary; background: $background;
        border-subtitle-color: $text-muted;
    }
    """

    class Later(Message):
        """Carries a call from a background thread to the screen's."""

        def __init__(self, call: Callable[[], object]) -> None:
            super().__init__()
            self.call = call

    def __init__(self, choices: Choices) -> None:
        super().__init__()
        self.choices = choices
        self.history = History(private=choices.settings.private)
        self.turns = TurnList(Static(id="welcome"))
        self.composer = _MessageBox(highlight_cursor_line=False)
        self._conversation: Conversation | None = None
        self._making = Lock()

    def compose(self) -> ComposeResult:
        yield Static(id="status")
        yield self.turns
        yield self.composer
        yield KeyLine()

    def on_chat_base_later(self, message: Later) -> None:
        message.call()

    def key_for(self, action: str) -> str:
        return self.choices.settings.keys.get(action, BY_ID[action].key)

    def show_choices(self) -> None:
        choices = self.choices
        source = languages.name(choices.source_lang) if choices.source_lang else "auto"
        target = languages.name(choices.to) if choices.to else "(choose a language)"
        details = (
            {"translate": f"{source} → {target}", "write": f"write {target}"}.get(
                choices.mode, choices.mode
            ),
            f"as {choices.profile}" if choices.profile else "no profile",
            choices.contact and f"to {choices.contact}",
            choices.recipient.address,
            choices.blind and "blind test",
            choices.settings.private and "nothing is stored",
            choices.settings.model,
        )
        status = literal("ownvoice  ", "bold") + literal(" · ".join(d for d in details if d))
        self.query_one("#status", Static).update(status)
        verb, self.composer.placeholder = _INVITATIONS[choices.mode]
        self.composer.border_subtitle = f"enter {verb} · ctrl+j new line"
        whose = (
            f"It comes back in the voice of {choices.profile}, with scores for style and meaning."
            if choices.profile
            else f"To hear it in your own voice, make a profile ({self.key_for('profiles')})."
        )
        self.query_one("#welcome", Static).update(
            literal(f"Type a message below and press Enter.\n{whose}")
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        needs = BY_ID[action].needs if action in BY_ID else ""
        turn = self.turns.selected.turn if self.turns.selected else None
        if needs == "work":
            return any(view.stop for view in self.turns.views)
        if needs and turn:
            return bool(
                {"turn": turn, "candidates": turn.result.candidates, "text": turn.text}[needs]
            )
        return not needs

    def say(self, message: str) -> None:
        """A notice, from any thread."""
        self.post_message(self.Later(lambda: tell(self, message)))

    def session(self) -> "Session":
        """Slow: for background threads."""
        return self.choices.session(self.say)

    def conversation(self) -> "Conversation":
        """Slow the first time: for background threads."""
        from assistant.conversation import Conversation

        with self._making:
            self._conversation = self._conversation or Conversation(self.history, self.say)
            return self._conversation

    def start_afresh(self) -> None:
        for view in self.turns.views:
            self.turns.drop(view)
        self._conversation = None

    async def work_on(self, view: TurnView, doing: str, call: Callable[[Event], T]) -> T | None:
        """Run `call` in the background. A failure or Escape shows on the turn, and gives None."""
        if view.stop:
            return None
        view.stop = stop = Event()
        view.doing, view.problem, view.cancelled = doing, "", False
        view.redraw()
        self.refresh_bindings()
        task = asyncio.ensure_future(in_background(lambda: call(stop)))
        try:
            # A thread cannot be stopped, but nobody has to wait for it.
            while not task.done():
                await asyncio.wait([task], timeout=_CANCEL_POLL_SECONDS)
                if view.cancelled:
                    raise errors.CancelledError("Cancelled.")
            return task.result()
        except errors.EXPECTED as error:
            view.failed_with(error)
            return None
        finally:
            task.cancel()
            stop.set()
            view.stop, view.doing = None, ""
            view.redraw()
            self.refresh_bindings()
