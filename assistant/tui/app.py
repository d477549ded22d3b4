"""The app around the chat: theme, keys and the command palette."""

from collections.abc import Iterable
from functools import partial

from textual.app import App, SystemCommand
from textual.screen import Screen

from assistant.tui.chat.actions import ACTIONS
from assistant.tui.chat.choices import Choices
from assistant.tui.chat.screen import ChatScreen


class OwnvoiceApp(App[None]):
    TITLE = "ownvoice"
    # At the bottom, notices would cover what is being typed.
    CSS = "ToastRack { dock: top; align: right top; margin-top: 1; }"

    def __init__(self, choices: Choices, resume: int | None = None) -> None:
        super().__init__()
        self.chat = ChatScreen(choices, resume)
        if choices.settings.theme in self.available_themes:
            self.theme = choices.settings.theme

    def get_default_screen(self) -> Screen[None]:
        return self.chat

    def on_mount(self) -> None:
        self.set_keymap(self.chat.choices.settings.keys)
        self.watch(self, "theme", lambda theme: self.chat.remember(theme=theme), init=False)

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        if screen is self.chat:
            for action in ACTIONS:
                if self.chat.check_action(action.id, ()):
                    run = partial(self.chat.run_action, action.id)
                    yield SystemCommand(action.title, self.chat.key_for(action.id), run)
        yield SystemCommand("app: theme", "", self.action_change_theme)
        yield SystemCommand("app: quit", "ctrl+q", self.action_quit)
