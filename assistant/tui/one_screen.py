"""A screen without the chat behind it: the wizard for `enroll`, the review for `batch`."""

from typing import Any

from textual.app import App
from textual.screen import Screen

from assistant.storage.settings import load_settings


class OneScreenApp(App[Any]):
    """Exits with the screen's result."""

    ENABLE_COMMAND_PALETTE = False

    def __init__(self, screen: Screen[Any]) -> None:
        super().__init__()
        self._only_screen = screen
        if (theme := load_settings().theme) in self.available_themes:
            self.theme = theme

    def on_mount(self) -> None:
        self.push_screen(self._only_screen, self.exit)
