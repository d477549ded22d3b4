"""The wizard: from someone's writing to a stored profile and a model."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from textual import work

from assistant import errors
from assistant.display import counted
from assistant.profiles.edits import check_new_name
from assistant.profiles.enrolment import Enrolment
from assistant.storage.settings import load_settings
from assistant.storage.store import ProfileStore
from assistant.tui.background import in_background
from assistant.tui.widgets import report, tell
from assistant.tui.wizard.collect import CollectStep
from assistant.tui.wizard.gather import GatherScreen
from assistant.tui.wizard.model import ModelScreen
from assistant.tui.wizard.style import StyleStep

TITLE = "Teach ownvoice your voice"


class WizardScreen(GatherScreen[str]):
    """Dismisses with the new profile's name, or with None. `private` keeps no unfinished work."""

    def __init__(
        self,
        name: str | None = None,
        *,
        replace: bool = False,
        lang: str | None = None,
        encoder: Path | None = None,
        private: bool = False,
    ) -> None:
        self._problem = None
        enrolment = Enrolment(started_as=name, name=name or "")
        self._keeps_work = False
        try:
            self._keeps_work = not (private or load_settings().private)
            enrolment = Enrolment.resume(name) if self._keeps_work else enrolment
        except errors.EXPECTED as error:
            self._problem = errors.describe(error)
        super().__init__(TITLE, enrolment)
        self._replaces = name if replace else None
        self._style = StyleStep(enrolment, lang, encoder)
        self.steps.append(self._style)
        self.saved_as: str | None = None

    def on_mount(self) -> None:
        if self._problem:
            tell(self, self._problem)
        elif kept := self.enrolment.kept:
            self.collect.say(f"Still here from last time: {counted(len(kept), 'line')}.")
        self.call_after_refresh(self._warm_up)

    def on_unmount(self) -> None:
        with suppress(OSError):  # there is no screen left to say it on
            self._keep_work()

    def on_collect_step_added(self, event: CollectStep.Added) -> None:
        if not self.enrolment.name and event.author:
            self.enrolment.name = _free_name(event.author)

    def show_step(self, number: int) -> None:
        if self.steps[number] is self._style and not self.enrolment.name:
            self.enrolment.name = _free_name("me")
        super().show_step(number)

    def lines_changed(self) -> None:
        super().lines_changed()
        with report(self):
            self._keep_work()

    def leave(self) -> None:
        if self.enrolment.kept and self._keeps_work:
            tell(self, "Your lines are kept for when you come back to the wizard.")
        self.dismiss(None)

    @work
    async def finish(self) -> None:
        name, profile = self.enrolment.name, self._style.profile
        if not profile:
            self._style.retry()
        if not profile or self.saved_as:
            return
        with report(self):
            if name != self._replaces:
                check_new_name(name)
            self.saved_as = ProfileStore().save(name, profile, replace=name == self._replaces).name
            if self._keeps_work:
                self.enrolment.discard()
        if not self.saved_as:
            self._style.name_box.focus()
            return
        await self.app.push_screen_wait(ModelScreen(self.saved_as, wizard=TITLE))
        self.dismiss(self.saved_as)

    def _keep_work(self) -> None:
        if self._keeps_work and not self.saved_as:
            self.enrolment.save()

    @work
    async def _warm_up(self) -> None:
        """Fetch and load the style model while the user looks for their files."""

        def load() -> None:
            from styleprofile.scoring import preload

            preload()

        with suppress(*errors.EXPECTED):  # learning meets the same error, and shows it
            await in_background(load)


def _free_name(author: str) -> str:
    """The author's first name, with a number if a profile has it already."""
    word = re.search(r"[^\W\d_]{2,30}", author)
    name = word[0].lower() if word and word[0].lower() != "none" else "me"
    numbered = (f"{name}-{n}" if n > 1 else name for n in count(1))
    return next(name for name in numbered if not ProfileStore().find(name))
