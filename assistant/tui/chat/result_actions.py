"""What the user can do with a result."""

import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from textual import work
from textual.app import SuspendNotSupported

from assistant import errors
from assistant.display import CORRECTIONS_STAY, counted
from assistant.files.decoding import decode
from assistant.storage.locations import typed_path
from assistant.tui.background import in_background
from assistant.tui.chat.base import ChatBase
from assistant.tui.chat.turn_view import TurnView
from assistant.tui.dialogs import Ask, Confirm
from assistant.tui.widgets import report, tell
from styleprofile.files import write_atomically

if TYPE_CHECKING:
    from assistant.conversation import Turn


class ResultActions(ChatBase):
    """`check_action` offers these only while a turn is selected."""

    @property
    def _selected(self) -> tuple[TurnView, "Turn"]:
        view = self.turns.selected
        assert view and view.turn
        return view, view.turn

    @work
    async def action_alternatives(self) -> None:
        from assistant.tui.chat.alternatives import Alternatives

        view, turn = self._selected
        match await self.app.push_screen_wait(Alternatives(turn)):
            case "copy", text:
                await self._copy(text)
            case "edit", text:
                await self._revise(view, turn, await self.app.push_screen_wait(Ask("Edit", text)))
            case "pick", text:
                await self._revise(view, turn, text)

    @work
    async def action_copy(self) -> None:
        await self._copy(self._selected[1].text)

    @work
    async def action_edit(self) -> None:
        view, turn = self._selected
        await self._revise(view, turn, await self.app.push_screen_wait(Ask("Edit", turn.text)))

    @work
    async def action_external_edit(self) -> None:
        view, turn = self._selected
        with report(self), tempfile.TemporaryDirectory() as folder, suppress(SuspendNotSupported):
            editor = _editor()
            path = Path(folder, "ownvoice.txt")
            path.write_bytes(turn.text.encode())
            with self.app.suspend():
                subprocess.run([*editor, path], check=False)
            await self._revise(view, turn, decode(path.read_bytes(), "The edit").rstrip("\n"))

    @work
    async def action_save(self) -> None:
        text = self._selected[1].text
        if not (name := await self.app.push_screen_wait(Ask("Save as", "translation.txt"))):
            return
        with report(self):
            path = typed_path(name.strip()).absolute()
            question = Confirm(f"{path} exists. Replace it?", "Replace")
            if path.exists() and not await self.app.push_screen_wait(question):
                return
            write_atomically(path, text.encode())
            tell(self, f"Saved as {path}.")

    @work
    async def action_more(self) -> None:
        view, turn = self._selected
        added = await self.work_on(
            view,
            "Asking for more",
            lambda stop: self.conversation().more(self.session(), turn, stop),
        )
        if added == 0:
            tell(self, "The model found no other wording.")
        elif added and self.is_active and view is self.turns.selected and not self.composer.text:
            self.action_alternatives()

    def action_compare(self) -> None:
        self._add_aside("plain", "Translating plainly")

    def action_back(self) -> None:
        self._add_aside("back", "Translating back")

    @work
    async def action_undo(self) -> None:
        with report(self):
            turn = await in_background(lambda: self.conversation().undo())
            tell(self, "Undone." if turn else "There is no pick or edit to undo.")
            for view in self.turns.views:
                view.redraw()

    @work
    async def action_delete_turn(self) -> None:
        view, turn = self._selected
        question = Confirm(f"Delete this turn from the history? {CORRECTIONS_STAY}")
        if await self.app.push_screen_wait(question):
            with report(self):
                await in_background(lambda: self.conversation().delete(turn))
                self.turns.drop(view)

    @work
    async def _add_aside(self, label: str, doing: str) -> None:
        view, turn = self._selected

        def add(stop: Event) -> None:
            conversation = self.conversation()
            make: Callable[..., str] = conversation.plain if label == "plain" else conversation.back
            turn.asides[label] = make(self.session(), turn, stop)
            conversation.keep(turn)

        await self.work_on(view, doing, add)

    async def _copy(self, text: str) -> None:
        def copy_locally() -> None:
            import pyperclip

            with suppress(pyperclip.PyperclipException):  # over SSH there is only the terminal's
                pyperclip.copy(text)

        self.app.copy_to_clipboard(text)
        tell(self, "Copied.")
        await in_background(copy_locally)

    async def _revise(self, view: TurnView, turn: "Turn", text: str | None) -> None:
        if not text or text == turn.text:
            return
        learn = not self.choices.settings.private
        view.problem = ""
        with report(self):
            lesson = await in_background(
                lambda: self.conversation().revise(turn, text, learn=learn)
            )
            if lesson:
                gain = f", with {counted(len(lesson.lines), 'new line')}" if lesson.lines else ""
                tell(self, f"Learnt{gain}. {self.key_for('undo')} undoes it.")
        view.redraw()
        self.refresh_bindings()


def _editor() -> list[str]:
    named = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ""
    with suppress(ValueError):  # a quote that is never closed
        command = [named] if shutil.which(named) else shlex.split(named)
        if command and shutil.which(command[0]):
            return command
    raise errors.InputError("Set EDITOR to an installed editor, and start again.")
