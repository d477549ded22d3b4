"""Small questions. Each dismisses with its answer, or with None on Escape."""

from collections.abc import Mapping
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import Button, Input, OptionList, Static
from textual.widgets.option_list import Option

from assistant.tui.widgets import Composer, literal

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """A titled box over the screen. Subclasses fill it in `body`."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 60%; }
    Dialog > #box {
        width: 72; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
        border: round $primary; border-subtitle-color: $text-muted; background: $surface;
    }
    Dialog OptionList, Dialog OptionList:focus {
        height: auto; max-height: 60vh; border: none; padding: 0; background-tint: transparent;
    }
    Dialog Composer { height: auto; min-height: 5; max-height: 70vh; }
    Dialog #buttons { height: auto; align-horizontal: right; margin-top: 1; }
    Dialog #buttons Button { margin-left: 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Back")]
    HINT = "esc back"

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = literal(self.heading)
            box.border_subtitle = self.HINT
            yield from self.body()

    def body(self) -> ComposeResult:
        yield from ()

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        # A second Enter that was already queued would close the screen underneath.
        return super().dismiss(result) if self.app.screen is self else AwaitComplete.nothing()


class Pick(Dialog[str]):
    """One of `choices` (value: label), narrowed by typing. With `or_typed`, anything typed."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
    ]
    HINT = "↑↓ choose · enter select · esc back"

    def __init__(self, heading: str, choices: Mapping[str, str], *, or_typed: bool = False) -> None:
        super().__init__(heading)
        self._choices, self._or_typed = choices, or_typed

    def body(self) -> ComposeResult:
        yield Input(placeholder="Type to narrow down", compact=True)
        yield OptionList()

    def on_mount(self) -> None:
        self.list_matches("")

    def matching(self, typed: str) -> Mapping[str, str]:
        wanted = typed.strip().casefold()
        found = [item for item in self._choices.items() if wanted in " ".join(item).casefold()]
        return dict(sorted(found, key=lambda item: item[0].casefold() != wanted))

    def on_input_changed(self, event: Input.Changed) -> None:
        self.list_matches(event.value)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if option := self.query_one(OptionList).highlighted_option:
            self.dismiss(option.id)
        elif self._or_typed and event.value.strip():
            self.dismiss(event.value.strip())

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option.id)

    def action_move(self, step: int) -> None:
        options = self.query_one(OptionList)
        options.action_cursor_down() if step > 0 else options.action_cursor_up()

    def list_matches(self, typed: str) -> None:
        options = self.query_one(OptionList)
        found = self.matching(typed)
        options.set_options(Option(literal(label), id=value) for value, label in found.items())
        options.highlighted = 0 if found else None


class Ask(Dialog[str]):
    """A text, starting from `initial`."""

    HINT = "enter accept · ctrl+j new line · esc back"

    def __init__(self, heading: str, initial: str = "") -> None:
        super().__init__(heading)
        self._initial = initial

    def body(self) -> ComposeResult:
        yield Composer()

    def on_mount(self) -> None:
        self.query_one(Composer).set_text(self._initial)

    def on_composer_submitted(self, event: Composer.Submitted) -> None:
        self.dismiss(event.text)


class Confirm(Dialog[bool]):
    """Whether to do something that cannot be undone. Enter alone keeps things as they are."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "dismiss(True)", "Yes"),
        Binding("n", "dismiss", "No"),
    ]
    HINT = "y yes · n no"

    def __init__(self, question: str, action: str = "Delete") -> None:
        super().__init__(action)
        self._question = question

    def body(self) -> ComposeResult:
        yield Static(literal(self._question))
        with Horizontal(id="buttons"):
            yield Button("Cancel", compact=True)
            yield Button(self.heading, "error", id="yes", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.id == "yes")
