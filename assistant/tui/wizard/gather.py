"""Collecting and reviewing lines: the start of the wizard, and all of adding to a profile."""

from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Button, Footer, Static

from assistant.display import bar, counted
from assistant.profiles.enrolment import Enrolment
from assistant.tui.widgets import literal, tell
from assistant.tui.wizard.collect import CollectStep
from assistant.tui.wizard.frame import STEPS, Heading, Step
from assistant.tui.wizard.review import ReviewStep
from styleprofile.profile import FULL_ENROLMENT

T = TypeVar("T")


class GatherScreen(Screen[T | None]):
    """Subclasses say what follows the last step, and what leaving does."""

    DEFAULT_CSS = """
    GatherScreen { align-horizontal: center; }
    GatherScreen > #page { max-width: 120; }
    GatherScreen #bar { height: 1; margin-bottom: 1; padding: 0 1; }
    GatherScreen #meter { width: 1fr; }
    GatherScreen #bar Button { margin-left: 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "Back")]
    AUTO_FOCUS = ""
    STEP_NAMES: ClassVar[tuple[str, ...]] = STEPS
    LEAVE = "Skip"

    def __init__(self, title: str, enrolment: Enrolment, already: int = 0) -> None:
        super().__init__()
        self._title, self._already = title, already
        self.enrolment = enrolment
        self.collect = CollectStep(enrolment)
        self.steps: list[Step] = [self.collect, ReviewStep(enrolment)]
        self.step = 0

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            yield Heading()
            yield from self.steps
            with Horizontal(id="bar"):
                yield Static(id="meter")
                yield Button(self.LEAVE, id="back", compact=True)
                yield Button("Continue ⏎", "primary", id="continue", compact=True)
        yield Footer(show_command_palette=False)

    def on_mount(self) -> None:
        self.show_step(0)

    def show_step(self, number: int) -> None:
        self.step = number
        for index, step in enumerate(self.steps):
            step.display = index == number
        self.query_one(Heading).show(self._title, self.STEP_NAMES, number)
        self.query_one("#back", Button).label = "Back" if number else self.LEAVE
        self.steps[number].enter()
        self._show_meter()

    def on_proceed(self) -> None:
        self.action_proceed()

    def action_proceed(self) -> None:
        if self.collect.is_reading:
            return
        if not (self.enrolment.kept if self.step else self.enrolment.lines):
            tell(self, "There are no lines yet. Add some of your writing first.")
        elif self.step + 1 < len(self.steps):
            self.show_step(self.step + 1)
        else:
            self.finish()

    def action_back(self) -> None:
        if self.step:
            self.show_step(self.step - 1)
        elif not self.collect.cancel():
            self.leave()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_back() if event.button.id == "back" else self.action_proceed()

    def on_collect_step_added(self, event: CollectStep.Added) -> None:
        self.lines_changed()

    def on_review_step_changed(self) -> None:
        self.lines_changed()

    def lines_changed(self) -> None:
        self._show_meter()

    def finish(self) -> object:
        raise NotImplementedError

    def leave(self) -> object:
        raise NotImplementedError

    def _show_meter(self) -> None:
        size = self._already + len(self.enrolment.kept)
        enough = size >= FULL_ENROLMENT
        words = (
            f"{counted(size, 'line')}: enough" if enough else f"{size} of {FULL_ENROLMENT} lines"
        )
        meter = literal(bar(size / FULL_ENROLMENT, 20), "$success" if enough else "$primary")
        self.query_one("#meter", Static).update(meter + literal(f" {words}"))
