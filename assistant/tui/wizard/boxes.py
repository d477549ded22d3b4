"""The boxes that take writing in: a file chooser and a text box. Both take drops and pastes."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, OptionList

from assistant.tui.background import in_background
from assistant.tui.widgets import Composer, literal, tell
from assistant.tui.wizard import paths
from assistant.tui.wizard.frame import Proceed

_SUGGESTED = "★"


class Given(Message):
    """Files to read, or text."""

    def __init__(self, writing: Sequence[Path] | str) -> None:
        super().__init__()
        self.writing = writing


def take_paste(widget: Widget, event: events.Paste) -> None:
    """Paths and text of several lines are read at once; anything else is left to the box."""
    text = event.text.replace("\r\n", "\n").replace("\r", "\n")
    if (dropped := paths.dropped_paths(text)) or "\n" in text.strip():
        event.prevent_default()
        widget.post_message(Given(dropped or text))
    event.stop()


class WritingBox(Composer):
    """Enter adds what was typed or, with nothing typed, goes on."""

    def __init__(self, text: str, id: str, placeholder: str) -> None:
        super().__init__(text, id=id, placeholder=placeholder)
        self.unread: list[str] = []  # entered, and not yet added

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    def take_back(self, *entered: str) -> None:
        """Show again what was not added, above what has been typed since."""
        for text in reversed(entered):
            self.unread.remove(text)
            self.set_text(f"{text}\n{self.text}".rstrip("\n"))

    def on_paste(self, event: events.Paste) -> None:
        take_paste(self, event)

    def action_submit(self) -> None:
        if self.text.strip():
            self.submit()
        else:
            self.post_message(Proceed())


class _PathInput(Input):
    def on_paste(self, event: events.Paste) -> None:
        take_paste(self, event)


class FileChooser(Vertical):
    """A path, above what it could be completed to. Empty, it offers the exports that it finds."""

    DEFAULT_CSS = """
    FileChooser Input, FileChooser Input:focus { border: round $primary; background: transparent; }
    FileChooser OptionList { height: 1fr; max-height: 100%; border: none; background: transparent; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", "Choose", key_display="↑↓"),
    ]

    def __init__(self, placeholder: str, *, for_samples: bool) -> None:
        super().__init__()
        self._for_samples = for_samples
        self.offers_first = False  # whether Enter alone takes the first export found
        self._input = _PathInput(placeholder=placeholder, select_on_focus=False)
        self._list = OptionList()
        self._list.can_focus = False
        self._rows: list[tuple[Path, bool]] = []  # and whether choosing it takes it

    def compose(self) -> ComposeResult:
        yield self._input
        yield self._list

    def on_mount(self) -> None:
        self._list_matches("")

    def clear(self) -> None:
        self.offers_first = False
        self._input.clear()
        self._list.highlighted = None

    def on_input_changed(self, event: Input.Changed) -> None:
        self._list.highlighted = None
        self._list_matches(event.value)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self._list.highlighted is not None:
            self._choose(self._list.highlighted)
        elif not event.value.strip():
            self.post_message(Proceed())
        elif given := paths.paths_in(event.value):
            self.post_message(Given(given))
        elif len(matches := paths.completions(event.value)) == 1:
            self._take_or_open(matches[0], not paths.is_folder(matches[0]))
        else:
            tell(
                self, "Choose one with ↑ and ↓." if matches else "There is no such file or folder."
            )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self._choose(event.option_index)

    def action_move(self, step: int) -> None:
        self._list.action_cursor_down() if step > 0 else self._list.action_cursor_up()

    def _choose(self, index: int) -> None:
        self._take_or_open(*self._rows[index])

    def _take_or_open(self, path: Path, take: bool) -> None:
        if take:
            self.post_message(Given([path]))
        else:
            self._input.value = paths.shown(path.resolve())
            self._input.action_end()

    @work(exclusive=True)
    async def _list_matches(self, typed: str) -> None:
        rows = await in_background(lambda: self._matches(typed))
        self._rows = [(path, take) for _, path, take in rows]
        self._list.set_options(literal(label) for label, _, _ in rows)
        if self.offers_first and not typed and rows[0][0].startswith(_SUGGESTED):
            self._list.highlighted = 0

    def _matches(self, typed: str) -> list[tuple[str, Path, bool]]:
        rows = []
        folder = paths.as_path(typed)
        if self._for_samples and not typed:
            rows += [
                (f"{_SUGGESTED} {paths.shown(path)}", path, True) for path in paths.likely_exports()
            ]
        if not typed or (typed.endswith(("/", "\\")) and paths.is_folder(folder)):
            if self._for_samples and typed:
                rows.append((f"{_SUGGESTED} Read everything in this folder", folder, True))
            rows.append(("  ../", folder / "..", False))
        for path in paths.completions(typed):
            is_folder = paths.is_folder(path)
            rows.append((f"  {path.name}{'/' * is_folder}", path, not is_folder))
        return rows
