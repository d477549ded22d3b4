"""Widgets that keep the user's text as text."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Checkbox, TextArea

from assistant import errors
from assistant.display import printable


def literal(text: str, style: str = "") -> Content:
    """Content in which brackets are no markup and escape codes do nothing."""
    return Content(printable(text).expandtabs(4)).stylize(style)


def tell(widget: Widget, message: str) -> None:
    widget.notify(printable(message), markup=False, timeout=2 + len(message) / 20)


@contextmanager
def report(widget: Widget) -> Iterator[None]:
    """Show a failure that the user can mend, and carry on."""
    try:
        yield
    except errors.EXPECTED as error:
        message = printable(errors.describe(error))
        widget.notify(message, severity="error", markup=False, timeout=12)


class Tick(Checkbox):
    """Shows its state without colour too."""

    @property
    def BUTTON_INNER(self) -> str:  # type: ignore[override]
        return "✓" if self.value else " "


class Composer(TextArea):
    """A box of several lines in which Enter submits and Ctrl+J adds a line."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", show=False),
        Binding("ctrl+j,shift+enter", "new_line", show=False),
    ]

    class Submitted(Message):
        def __init__(self, text: str) -> None:
            super().__init__()
            self.text = text

    async def on_key(self, event: events.Key) -> None:
        # Left to Textual, a bound key such as Backspace acts after the letters queued behind it.
        bound = None if event.is_printable else self.screen.active_bindings.get(event.key)
        if bound and bound.node is self and await self.app.run_action(bound.binding.action, self):
            event.stop()
            event.prevent_default()

    def action_new_line(self) -> None:
        self.replace("\n", *self.selection, maintain_selection_offset=False)

    def action_submit(self) -> None:
        if self.text.strip():
            self.submit()

    def submit(self) -> None:
        self.post_message(self.Submitted(self.text))

    def on_paste(self, event: events.Paste) -> None:
        # Terminals send a pasted line end as a carriage return.
        event.text = event.text.replace("\r\n", "\n").replace("\r", "\n")

    def get_line(self, line_index: int) -> Text:
        return Text(printable(self.document.get_line(line_index)), end="", no_wrap=True)

    def set_text(self, text: str) -> None:
        self.load_text(text)
        self.move_cursor(self.document.end)
