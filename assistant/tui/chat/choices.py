"""What the chat is set to. Light, so that the screen is up before any model code is imported."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from assistant.flags import resolve_flags
from assistant.storage.contacts import Contact, find_contact, load_contacts
from assistant.storage.store import NO_PROFILE, ProfileStore
from styleprofile import languages

if TYPE_CHECKING:
    from assistant.conversation import ChatMode, Turn
    from assistant.models.base import Notify
    from assistant.session import Session


class Choices:
    def __init__(self, **flags: Any) -> None:
        self.mode: ChatMode = "translate"
        self.source_lang: str | None = None
        self.blind = False
        self._flags: dict[str, Any] = {}
        self._own_profile: str | None = None  # chosen by the user, and not by a contact
        self._opened: tuple[object, Session] | None = None
        self._lock = threading.Lock()
        self._launch_flags = {name: value for name, value in flags.items() if value is not None}
        self.change(**flags)

    def change(self, **flags: Any) -> None:
        """Set flags, or with None leave them to the contact and the settings. All or nothing."""
        self._apply(self._flags | flags)
        self._own_profile = flags.get("profile", self._own_profile)

    def write_to(self, name: str | None) -> None:
        """What a contact holds replaces earlier choices, and its profile goes when it does."""
        contact = find_contact(name) if name else Contact()
        flags = {"to": contact.lang or self.to, "profile": contact.profile or self._own_profile}
        self._apply(self._flags | flags | {"contact": name, "address": None})

    def continue_from(self, turns: "Sequence[Turn]") -> None:
        """Take up a conversation's language, and its contact and profile where they still exist."""
        last = turns[-1]
        self.write_to(last.contact if last.contact in load_contacts() else None)
        flags = {"to": last.result.source_lang if last.incoming else last.result.target_lang}
        voice = next((turn.result.profile for turn in reversed(turns) if not turn.incoming), None)
        if voice and ProfileStore().find(voice):
            flags["profile"] = voice
        self._apply(self._flags | flags)

    def restore_launch_flags(self) -> None:
        """They win over the conversation that the chat was opened on."""
        if contact := self._launch_flags.get("contact"):
            self.write_to(contact)
        self.change(**self._launch_flags)

    def _apply(self, flags: dict[str, Any]) -> None:
        settings, recipient = resolve_flags(**flags)
        to = languages.resolve(settings.to) if settings.to else None
        store = ProfileStore()
        profile = store.usable(settings.profile or store.default() or NO_PROFILE)
        self.settings, self.recipient, self.to = settings, recipient, to
        self.profile = None if profile == NO_PROFILE else profile
        self.contact: str | None = flags.get("contact")
        self._flags = flags

    def session(self, notify: "Notify") -> "Session":
        """Slow the first time, and after a change: call it in the background."""
        from assistant.session import Session

        with self._lock:
            flags = self._flags | {"profile": self.profile or NO_PROFILE}
            # The revision also notices what the profile has learnt, here or in another copy.
            state = self.settings, self.recipient, self.profile, ProfileStore().revision()
            if self._opened is None or self._opened[0] != state:
                earlier = self._opened[1] if self._opened else None
                keeps = earlier is not None and all(
                    getattr(earlier.settings, name) == getattr(self.settings, name)
                    for name in ("model", "api_base")
                )
                pipeline = earlier.pipeline if earlier and keeps else None
                self._opened = state, Session.open(notify, pipeline=pipeline, **flags)
            return self._opened[1]

    def forget_model(self) -> None:
        """So that a key which was just saved is read."""
        self._opened = None
