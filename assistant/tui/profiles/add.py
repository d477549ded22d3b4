"""Adding more writing to a stored profile."""

from functools import partial

from textual import work

from assistant.display import counted
from assistant.profiles.edits import with_more_lines
from assistant.profiles.enrolment import Enrolment
from assistant.storage.store import ProfileStore
from assistant.tui.background import in_background
from assistant.tui.dialogs import Confirm
from assistant.tui.widgets import report
from assistant.tui.wizard.frame import STEPS
from assistant.tui.wizard.gather import GatherScreen
from styleprofile.profile import Profile


class AddLinesScreen(GatherScreen[Profile]):
    """Dismisses with the enlarged profile, or with None."""

    STEP_NAMES = STEPS[:2]
    LEAVE = "Cancel"

    def __init__(self, profile: Profile) -> None:
        super().__init__(f"Add to {profile.name}", Enrolment(name=profile.name), profile.size)

    @work
    async def finish(self) -> None:
        page = self.query_one("#page")
        if page.loading:
            return
        page.loading = True
        change = partial(with_more_lines, texts=self.enrolment.kept)
        with report(self):
            self.dismiss(
                await in_background(lambda: ProfileStore().update(self.enrolment.name, change))
            )
        page.loading = False

    @work
    async def leave(self) -> None:
        kept = len(self.enrolment.kept)
        question = Confirm(f"Leave without adding {counted(kept, 'line')}?", "Leave")
        if kept and not await self.app.push_screen_wait(question):
            return
        self.dismiss(None)
