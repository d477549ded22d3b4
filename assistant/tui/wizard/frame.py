"""What the steps of the wizard have in common."""

from collections.abc import Sequence

from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from assistant.tui.widgets import literal

STEPS = ("Writing", "Review", "Style", "Model")


# For a step's list, in which Enter would otherwise act on the highlighted row.
ENTER_PROCEEDS = Binding("enter", "screen.proceed", show=False)


class Proceed(Message):
    """The user is done with this step."""


class Step(Vertical):
    def enter(self) -> None:
        """Bring the step up to date and give it the focus."""


class Heading(Static):
    """A screen's title and, in a wizard, where the user is."""

    DEFAULT_CSS = "Heading { height: 1; padding: 0 1; margin-bottom: 1; background: $panel; }"

    def show(self, title: str, steps: Sequence[str] = (), current: int = 0) -> None:
        marks = (
            literal(f" {n + 1} {step} ", "bold reverse" if n == current else "dim")
            for n, step in enumerate(steps)
        )
        self.update(literal(f"{title}   ", "bold") + Content(" ").join(marks))
