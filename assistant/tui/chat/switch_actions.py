"""Changing what the chat is set to, and opening the other screens."""

from contextlib import suppress
from typing import Any

from textual import work

from assistant import errors
from assistant.storage.contacts import load_contacts
from assistant.storage.settings import save_settings
from assistant.storage.store import EXAMPLE, ProfileStore
from assistant.tui.background import in_background
from assistant.tui.chat.base import ChatBase
from assistant.tui.chat.pickers import ContactForm, Help, language_picker
from assistant.tui.dialogs import Pick
from assistant.tui.widgets import report, tell
from styleprofile import languages

_NEW, _NONE = "\0new", "\0none"  # values that no name can have


class SwitchActions(ChatBase):
    def switch(self, **flags: Any) -> None:
        with report(self):
            self.choices.change(**flags)
        self.show_choices()

    def remember(self, **settings: Any) -> None:
        """Keep settings for the next start, where that is possible and allowed."""
        if not self.choices.settings.private:
            with suppress(*errors.EXPECTED):
                save_settings(**settings)

    async def choose_language(self) -> None:
        if language := await self.app.push_screen_wait(language_picker("Into which language?", {})):
            self.switch(to=language)
            self.remember(to=self.choices.to)

    @work
    async def action_language(self) -> None:
        await self.choose_language()

    @work
    async def action_source(self) -> None:
        picker = language_picker("From which language?", {_NONE: "Detect it"})
        if language := await self.app.push_screen_wait(picker):
            with report(self):
                self.choices.source_lang = (
                    None if language == _NONE else languages.resolve(language)
                )
            self.show_choices()

    def action_swap(self) -> None:
        choices, turn = self.choices, self.turns.selected and self.turns.selected.turn
        detected = turn.result.source_lang if turn and not turn.incoming else None
        if not (source := choices.source_lang or detected) or source == choices.to:
            tell(self, "Translate something first, so that there is a language to swap with.")
            return
        choices.source_lang = choices.to
        self.switch(to=source)

    def action_mode(self) -> None:
        mode = self.choices.mode
        self.choices.mode = (
            "write" if mode == "translate" else "rewrite" if mode == "write" else "translate"
        )
        self.show_choices()

    def action_incoming(self) -> None:
        self.choices.mode = "translate" if self.choices.mode == "incoming" else "incoming"
        self.show_choices()

    def action_blind(self) -> None:
        with report(self):
            if not self.choices.profile:
                raise errors.InputError("The blind test needs a profile. Choose one first.")
            self.choices.blind = not self.choices.blind
            tell(self, self.history.tally())
        self.show_choices()

    @work
    async def action_address(self) -> None:
        forms = {
            _NONE: "As my profile and my text suggest",
            "informal": "Informal: du, tu, tú",
            "formal": "Formal: Sie, vous, usted",
        }
        if form := await self.app.push_screen_wait(Pick("Form of address", forms)):
            self.switch(address=None if form == _NONE else form)

    @work
    async def action_contact(self) -> None:
        with report(self):
            contacts = load_contacts()
            menu = {name: f"{name}: {contact}" for name, contact in contacts.items()}
            menu |= {_NEW: "New contact…", _NONE: "No contact"}
            name = await self.app.push_screen_wait(Pick("Who are you writing to?", menu))
            if name == _NEW:
                name = await self.app.push_screen_wait(ContactForm(self.choices.to))
            if name:
                self.choices.write_to(None if name == _NONE else name)
        self.show_choices()

    @work
    async def action_profiles(self) -> None:
        from assistant.tui.profiles import ProfilesScreen

        chosen = await self.app.push_screen_wait(
            ProfilesScreen(self.choices.profile, private=self.choices.settings.private)
        )
        current = self.choices.profile
        if chosen:
            self.switch(profile=chosen)
        elif current != EXAMPLE and not (current and ProfileStore().find(current)):
            self.switch(profile=None)  # it was renamed or deleted, or the first was just made

    @work
    async def action_enrol(self) -> None:
        from assistant.tui.wizard import WizardScreen

        if name := await self.app.push_screen_wait(
            WizardScreen(private=self.choices.settings.private)
        ):
            self.choices.forget_model()
            self.switch(profile=name)

    @work
    async def action_model(self) -> None:
        from assistant.tui.wizard import ModelScreen

        if settings := await self.app.push_screen_wait(ModelScreen(self.choices.profile)):
            self.choices.forget_model()
            self.switch(model=settings.model, api_base=settings.api_base)

    @work
    async def action_batch(self) -> None:
        with report(self):
            session = await in_background(self.session)
            from assistant.tui.batch import BatchScreen

            self.app.push_screen(BatchScreen(session))

    def action_help(self) -> None:
        self.app.push_screen(Help(self.choices.settings.keys))
