"""The map of all profiles, on the whole screen."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer, Static

from assistant import errors
from assistant.storage.store import ProfileStore
from assistant.tui.background import in_background
from assistant.tui.widgets import literal
from assistant.tui.wizard.frame import Heading

_METHODS = {"pca": "PCA", "tsne": "t-SNE"}


class MapScreen(Screen[None]):
    DEFAULT_CSS = "MapScreen Heading { margin-bottom: 0; } MapScreen #plot { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "other_method", "PCA or t-SNE"),
        Binding("escape,m", "dismiss", "Back", key_display="esc"),
    ]

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names
        self._method = "pca"

    def compose(self) -> ComposeResult:
        yield Heading()
        yield Static("Drawing…", id="plot")
        yield Footer(show_command_palette=False)

    def on_resize(self) -> None:
        self._draw()

    def action_other_method(self) -> None:
        self._method = next(method for method in _METHODS if method != self._method)
        self._draw()

    @work(exclusive=True)
    async def _draw(self) -> None:
        self.query_one(Heading).show(f"Profiles by person and language ({_METHODS[self._method]})")
        plot, (width, height) = self.query_one("#plot", Static), self.app.size

        def draw() -> Text:
            from assistant.profiles.plot import as_text

            profiles = list(map(ProfileStore().load, self._names))
            return as_text(profiles, width, height - 2, self._method)

        try:
            plot.update(await in_background(draw))
        except errors.EXPECTED as error:
            plot.update(literal(errors.describe(error)))
