"""The wizard on its own, for `ownvoice enroll NAME`."""

from textual.app import App

from assistant.settings import load_settings
from assistant.tui.wizard.screen import WizardScreen


class WizardApp(App[str | None]):
    """Exits with the new profile's name, or with None."""

    ENABLE_COMMAND_PALETTE = False

    def __init__(self, wizard: WizardScreen) -> None:
        super().__init__()
        self.wizard = wizard
        if (theme := load_settings().theme) in self.available_themes:
            self.theme = theme

    def on_mount(self) -> None:
        self.push_screen(self.wizard, self.exit)
