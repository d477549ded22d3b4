"""The third step: the style card, which the user may correct, and the profile's name."""

from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Label

from assistant import errors
from assistant.profiles.enrolment import Enrolment
from assistant.tui.background import in_background
from assistant.tui.widgets import report
from assistant.tui.wizard.card_editor import CardEditor
from assistant.tui.wizard.frame import ENTER_PROCEEDS, Proceed, Step
from styleprofile.profile import Profile


class _Card(CardEditor):
    BINDINGS: ClassVar[list[BindingType]] = [
        ENTER_PROCEEDS,
        Binding("tab", "app.focus_previous", "Name"),
    ]


class StyleStep(Step):
    DEFAULT_CSS = """
    StyleStep > Horizontal { height: 1; padding: 0 1; }
    StyleStep Label { margin-right: 2; }
    StyleStep Input { width: 32; }
    """

    def __init__(self, enrolment: Enrolment, lang: str | None, encoder: Path | None) -> None:
        super().__init__()
        self._enrolment, self._lang, self._encoder = enrolment, lang, encoder
        self._learnt_from: list[str] = []
        self._editor = _Card()
        self.name_box = Input(compact=True)
        self.profile: Profile | None = None  # None while it is being learnt

    def compose(self) -> ComposeResult:
        yield Horizontal(Label("Profile name"), self.name_box)
        yield self._editor

    def enter(self) -> None:
        self.name_box.value = self._enrolment.name
        self.screen.set_focus(self._editor)
        if not self.profile or self._learnt_from != self._enrolment.kept:
            self._learn()

    def retry(self) -> None:
        if not any(worker.node is self for worker in self.workers):
            self._learn()

    def on_input_submitted(self) -> None:
        self.post_message(Proceed())

    def on_input_changed(self, event: Input.Changed) -> None:
        self._enrolment.name = event.value.strip()

    async def on_card_editor_edited(self, event: CardEditor.Edited) -> None:
        with report(self):
            if self.profile:
                self.profile = event.change(self.profile)
                self._enrolment.take_choices(self.profile)
                await self._editor.show(self.profile)

    @work(exclusive=True)
    async def _learn(self) -> None:
        self.profile, self._learnt_from = None, self._enrolment.kept
        self._editor.say("Learning your style… The first time, this downloads a model.")
        try:
            profile = await in_background(lambda: self._enrolment.learn(self._lang, self._encoder))
        except errors.EXPECTED as error:
            self._editor.say(f"{errors.describe(error)}\n\nYour lines are kept. Enter tries again.")
        else:
            await self._editor.show(profile)
            self.profile = profile
