"""The chat: sending a message, and moving through the conversation and its history."""

import asyncio
import random
from contextlib import suppress
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, ClassVar

from textual import work
from textual.binding import BindingType

from assistant import errors
from assistant.display import CORRECTIONS_STAY
from assistant.storage.history import History, history_file
from assistant.tui.background import in_background
from assistant.tui.chat import actions
from assistant.tui.chat.choices import Choices
from assistant.tui.chat.pickers import BlindPick, HistoryPicker
from assistant.tui.chat.result_actions import ResultActions
from assistant.tui.chat.switch_actions import SwitchActions
from assistant.tui.chat.turn_view import TURNS_SHOWN, TurnView
from assistant.tui.dialogs import Confirm
from assistant.tui.widgets import Composer, report, tell
from styleprofile.languages import base, name

if TYPE_CHECKING:
    from assistant.conversation import Turn

_DOING = {
    "translate": "Translating",
    "write": "Writing",
    "rewrite": "Rewriting",
    "incoming": "Reading",
}


class ChatScreen(ResultActions, SwitchActions):
    BINDINGS: ClassVar[list[BindingType]] = [*actions.bindings()]
    AUTO_FOCUS = "Composer"

    def __init__(self, choices: Choices, resume: int | None = None) -> None:
        super().__init__(choices)
        self._resume_at_start = resume
        self._loading_earlier = asyncio.Lock()

    def on_mount(self) -> None:
        self.show_choices()
        settings = self.choices.settings
        first_run = not (self.choices.profile or settings.profile or settings.private)
        if first_run and not history_file().exists():
            self.action_enrol()
        elif self._resume_at_start:
            self._resume(self._resume_at_start, at_launch=True)
        self.call_after_refresh(self._warm_up)

    @work
    async def on_composer_submitted(self, event: Composer.Submitted) -> None:
        choices = self.choices
        if not choices.to and choices.mode in ("translate", "write"):
            await self.choose_language()
            if not choices.to:
                self.composer.set_text(event.text + self.composer.text)
                return
        failed = self.turns.selected
        if failed and failed.problem and failed.source == event.text and not failed.stop:
            self.turns.drop(failed)  # sending the kept draft again is a retry
        view = TurnView(event.text, choices.mode)
        await self.turns.add(view)
        if choices.mode == "incoming":
            self.action_incoming()  # what is typed next is the reply
        await self._answer(view)

    @work
    async def action_retry(self) -> None:
        if (view := self.turns.selected) and not (view.turn and view.turn.text):
            if self.composer.text == view.source:
                self.composer.clear()
                if self.choices.mode == "incoming":
                    self.action_incoming()
            await self._answer(view)

    def action_cancel(self) -> None:
        for view in self.turns.views:
            view.cancelled = True

    @work
    async def action_previous(self) -> None:
        views, selected = self.turns.views, self.turns.selected
        if selected and selected is not views[0]:
            self.turns.select(views[views.index(selected) - 1])
        else:
            await self._show_earlier()

    def action_next(self) -> None:
        views, selected = self.turns.views, self.turns.selected
        if selected and selected is not views[-1]:
            self.turns.select(views[views.index(selected) + 1])

    @work
    async def action_scroll_back(self) -> None:
        if self.turns.scroll_y:
            self.turns.scroll_page_up(animate=False)
        else:
            await self._show_earlier()

    def action_scroll_on(self) -> None:
        self.turns.scroll_page_down(animate=False)

    def action_new(self) -> None:
        self.start_afresh()

    @work
    async def action_history(self) -> None:
        picker = HistoryPicker(self.history)
        if place := await self.app.push_screen_wait(picker):
            self._resume(*map(int, place.split(":")))
        elif (await in_background(self.conversation)).id in picker.deleted:
            self.start_afresh()

    @work
    async def action_clear_history(self) -> None:
        question = Confirm(
            f"Delete every conversation, the blind tally and all batch journals? {CORRECTIONS_STAY}"
        )
        if await self.app.push_screen_wait(question):
            with report(self):
                for history in (self.history, History()):  # a private chat's is not the stored one
                    await in_background(history.clear)
                self.start_afresh()

    async def _answer(self, view: TurnView) -> None:
        choices, mode = self.choices, view.mode
        to, source_lang, contact = choices.to, choices.source_lang, choices.contact
        blind = choices.blind and mode == "translate"

        def ask(stop: Event) -> "Turn":
            def preview(text: str) -> None:
                if not blind and not stop.is_set():
                    view.preview = text
                    self.post_message(self.Later(view.redraw))

            session, conversation = self.session(), self.conversation()
            turn = conversation.ask(
                session,
                view.source,
                mode,
                to=to,
                source_lang=source_lang,
                contact=contact,
                stop=stop,
                on_preview=preview,
            )
            if blind:
                try:
                    turn.asides["plain"] = conversation.plain(session, turn, stop)
                except errors.EXPECTED as error:  # the result stands without the test
                    if not stop.is_set():
                        self.say(f"No plain translation to compare with. {errors.describe(error)}")
            if not stop.is_set():
                conversation.keep(turn)
            return turn

        view.turn, view.preview = None, ""
        if not (turn := await self.work_on(view, _DOING[mode], ask)):
            self._offer_retry(view)
            return
        if "plain" in turn.asides:
            await self._judge_blindly(turn)
        if turn.incoming:
            self._prepare_reply(turn.result.source_lang)
        view.turn = turn
        view.redraw()
        self.refresh_bindings()

    def _prepare_reply(self, lang: str) -> None:
        """Answer in the language of the message that came in, unless a contact has its own."""
        if base(self.choices.to or "") == lang:
            return
        if self.choices.contact:
            tell(self, f"That was {name(lang)}. To answer in it, press {self.key_for('language')}.")
        else:
            self.switch(to=lang)

    def _offer_retry(self, view: TurnView) -> None:
        if not view.problem or not view.display:
            return
        if not self.composer.text:
            self.choices.mode = view.mode
            self.show_choices()
            self.composer.set_text(view.source)
        view.problem += f"\n  {self.key_for('retry')} tries again"
        if view.turn and view.turn.result.candidates:
            view.problem += f" · {self.key_for('alternatives')} shows what was rejected"
        view.redraw()

    async def _judge_blindly(self, turn: "Turn") -> None:
        texts = random.sample([turn.text, turn.asides["plain"]], 2)
        if texts[0] == texts[1]:
            tell(self, "Your voice and the plain translation came out the same.")
        elif (pick := await self.app.push_screen_wait(BlindPick(texts))) is not None:
            own_voice = texts[pick] == turn.text
            with report(self):
                self.history.record_blind_pick(own_voice=own_voice)
                chosen = "your voice" if own_voice else "the plain one"
                tell(self, f"You chose {chosen}. {self.history.tally()}")
            if not own_voice:
                await in_background(
                    lambda: self.conversation().revise(turn, texts[pick], learn=False)
                )

    @work(exclusive=True, group="resume")
    async def _resume(
        self, conversation: int, at: int | None = None, *, at_launch: bool = False
    ) -> None:
        self.start_afresh()
        with report(self):
            turns = await in_background(
                lambda: self.conversation().resume(conversation, TURNS_SHOWN)
            )
            if at and turns and at < (turns[0].id or 0):  # a search led far back
                turns = await in_background(
                    lambda: self.conversation().resume(conversation, TURNS_SHOWN, at + 1)
                )
            await self.turns.add_earlier(turns)
            for view in self.turns.views:
                if view.turn and view.turn.id == at:
                    self.turns.select(view)
            if turns:
                self.choices.continue_from(turns)
            if at_launch:
                self.choices.restore_launch_flags()
        self.show_choices()

    async def _show_earlier(self) -> None:
        conversation = await in_background(self.conversation)
        async with self._loading_earlier:
            shown = [view.turn.id for view in self.turns.views if view.turn and view.turn.id]
            if shown and conversation.id:
                earlier = partial(conversation.resume, conversation.id, TURNS_SHOWN, shown[0])
                with report(self):
                    await self.turns.add_earlier(await in_background(earlier))

    @work(group="warm-up")
    async def _warm_up(self) -> None:
        def load() -> None:
            with suppress(*errors.EXPECTED):  # the first message meets the same error, and shows it
                self.conversation()
                session = self.session()
                session.pipeline.preload(with_style=True)
                if to := self.choices.to:  # most of a brief is worked out once for each language
                    session.pipeline.brief(session.request(to), [])

        await in_background(load)
