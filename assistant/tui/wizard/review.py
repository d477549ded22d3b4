"""The second step: looking over the lines, and dropping those that should not be kept."""

from functools import lru_cache
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, OptionList, Static

from assistant.display import counted
from assistant.profiles.edits import MOST_STORED_LINES
from assistant.profiles.enrolment import Enrolment
from assistant.tui.widgets import literal
from assistant.tui.wizard.frame import ENTER_PROCEEDS, Step


class _Lines(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [ENTER_PROCEEDS]


class ReviewStep(Step):
    DEFAULT_CSS = """
    ReviewStep > Static { padding: 0 1; }
    ReviewStep Input { display: none; }
    ReviewStep OptionList, ReviewStep OptionList:focus {
        height: 1fr; max-height: 100%; border: round $primary; background: transparent;
        background-tint: transparent;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,delete,d", "toggle_line", "Drop or keep", key_display="space"),
        Binding("a", "toggle_listed", "All listed"),
        Binding("slash", "search", "Find"),
        Binding("escape", "close_search", "Show all"),
        Binding("down", "leave_search", show=False),
    ]

    class Changed(Message):
        """A line was dropped or taken back."""

    def __init__(self, enrolment: Enrolment) -> None:
        super().__init__()
        self._enrolment = enrolment
        self._listed: list[str] = []
        self._list = _Lines()
        self._search = Input(placeholder="Find lines that contain…", compact=True)

    def compose(self) -> ComposeResult:
        yield Static(id="advice")
        yield self._search
        yield self._list

    def enter(self) -> None:
        advice = "These lines will be kept. Drop any that are private, or not like you."
        if private := sum(map(_looks_private, self._enrolment.lines)):
            advice += (
                f"\n{counted(private, 'line')} at the top may hold a secret, address or number."
            )
        self.query_one("#advice", Static).update(advice)
        self._fill()
        self.screen.set_focus(self._list)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "close_search" or self._search.display

    def on_input_submitted(self) -> None:
        self.action_leave_search()

    def action_search(self) -> None:
        self._search.display = True
        self.screen.set_focus(self._search)

    def action_leave_search(self) -> None:
        self.screen.set_focus(self._list)

    def action_close_search(self) -> None:
        self._search.clear()
        self._search.display = False
        self.action_leave_search()
        self.refresh_bindings()

    def action_toggle_line(self) -> None:
        if (index := self._list.highlighted) is not None:
            self._toggle(index)
            self._list.highlighted = min(index + 1, len(self._listed) - 1)

    def action_toggle_listed(self) -> None:
        lines = self._enrolment.lines
        lines |= dict.fromkeys(self._listed, not any(lines[line] for line in self._listed))
        self._fill()
        self.post_message(self.Changed())

    def on_input_changed(self) -> None:
        self._fill()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._toggle(event.option_index)

    def _toggle(self, index: int) -> None:
        line = self._listed[index]
        self._enrolment.lines[line] ^= True
        self._list.replace_option_prompt_at_index(index, self._row(line))
        self.post_message(self.Changed())

    def _fill(self) -> None:
        wanted = self._search.value.casefold()
        found = (line for line in self._enrolment.lines if wanted in line.casefold())
        self._listed = sorted(found, key=_looks_private, reverse=True)
        self._list.set_options(map(self._row, self._listed))
        self._list.highlighted = 0 if self._listed else None

    def _row(self, line: str) -> Content:
        if self._enrolment.lines[line]:
            flag = literal("private? " * _looks_private(line), "bold $text-warning")
            return Content("✓ ") + flag + literal(line)
        return Content("✗ ") + literal(line, "dim strike")


@lru_cache(MOST_STORED_LINES)
def _looks_private(line: str) -> bool:
    from styleprofile.privacy import mask

    return mask(line) != line
