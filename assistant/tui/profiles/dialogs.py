"""The profile screen's questions: what to blend, and which file to import."""

from collections.abc import Sequence
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Button, Input, Label, Static

from assistant.profiles.edits import check_new_name, parse_weight
from assistant.tui.dialogs import Dialog
from assistant.tui.widgets import literal, report
from assistant.tui.wizard.boxes import FileChooser, Given
from assistant.tui.wizard.paths import is_folder


class BlendForm(Dialog[tuple[str, list[tuple[str, float]]]]):
    """Dismisses with the blend's name, and the profiles in it with their weights."""

    DEFAULT_CSS = """
    BlendForm VerticalScroll { height: auto; max-height: 50vh; margin: 1 0; }
    BlendForm .field { height: 1; }
    BlendForm .field Label { width: 24; }
    BlendForm .field Input { width: 1fr; }
    """
    HINT = "tab next · enter blend · esc back"
    AUTO_FOCUS = "Input"

    def __init__(self, names: Sequence[str], first: str) -> None:
        super().__init__("Blend")
        partner = next((name for name in names if name != first), None)
        self._weights = {
            name: Input("1" * (name in (first, partner)), "not in it", type="number", compact=True)
            for name in names
        }
        self._new_name = Input("blend", compact=True)

    def body(self) -> ComposeResult:
        yield Static("A shared voice, which holds nobody's lines. Give each profile a weight.")
        with VerticalScroll(can_focus=False):
            for name, box in self._weights.items():
                yield Horizontal(Label(literal(name)), box, classes="field")
        yield Horizontal(Label("Name of the blend"), self._new_name, classes="field")
        yield Horizontal(Button("Blend", "primary", compact=True), id="buttons")

    def on_input_submitted(self) -> None:
        self.on_button_pressed()

    def on_button_pressed(self) -> None:
        with report(self):
            name = self._new_name.value.strip()
            check_new_name(name)
            typed = {part: box.value for part, box in self._weights.items()}
            weights = [(part, parse_weight(x)) for part, x in typed.items() if x.strip("0.")]
            self.dismiss((name, weights))


class ImportDialog(Dialog[Path]):
    DEFAULT_CSS = "ImportDialog > #box { width: 90; height: 20; }"
    HINT = "↑↓ choose · enter import · esc back"

    def __init__(self) -> None:
        super().__init__("Import a profile")

    def body(self) -> ComposeResult:
        yield FileChooser("Drop an exported profile here, or type its path", for_samples=False)

    def on_given(self, event: Given) -> None:
        if isinstance(path := event.writing[0], Path) and not is_folder(path):
            self.dismiss(path)
