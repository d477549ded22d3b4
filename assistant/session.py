"""Settings, model, profile and recipient, resolved once for a command or a chat."""

from dataclasses import dataclass, replace
from typing import Any

from assistant.contacts import Contact, find_contact
from assistant.errors import InputError
from assistant.models import open_model
from assistant.models.base import Notify
from assistant.pipeline import Pipeline
from assistant.request import Mode, Recipient, Request
from assistant.settings import EMBEDDED, Settings, load_settings
from assistant.store import ProfileStore
from styleprofile import languages
from styleprofile.address import resolve_address
from styleprofile.profile import Profile


@dataclass(frozen=True)
class Session:
    settings: Settings
    pipeline: Pipeline
    profile: Profile | None
    recipient: Recipient

    @classmethod
    def open(
        cls,
        notify: Notify,
        *,
        contact: str | None = None,
        address: str | None = None,
        pipeline: Pipeline | None = None,
        **flags: Any,
    ) -> "Session":
        """`flags` are settings. They win over the contact, which wins over stored settings.

        Pass an earlier session's `pipeline` to keep its model loaded.
        """
        saved = find_contact(contact) if contact else Contact()
        given = {name: value for name, value in flags.items() if value is not None}
        settings = load_settings(**{"to": saved.lang, "profile": saved.profile} | given)
        if flags.get("api_base") and settings.model == EMBEDDED:
            raise InputError("--api-base needs the name of a model on that server. Add --model.")
        recipient = saved.recipient
        if address:
            recipient = replace(recipient, address=resolve_address(address))
        profile = ProfileStore().choose(settings.profile)
        pipeline = pipeline or Pipeline(open_model(settings, notify), settings.sample_tokens)
        return cls(settings, pipeline, profile, recipient)

    def request(
        self, to: str | None = None, source_lang: str | None = None, mode: Mode = "translate"
    ) -> Request:
        """A request with this session's voice, recipient and glossary."""
        if not (language := to or self.settings.to):
            raise InputError("Which language? Pass --to, such as --to de or --to German.")
        request = Request(
            to=languages.resolve(language),
            source_lang=languages.resolve(source_lang) if source_lang else None,
            mode=mode,
            profile=self.profile,
            n=self.settings.n or Request.n,
            recipient=self.recipient,
        )
        if self.settings.glossary:
            from assistant.glossary import read_glossary

            terms = read_glossary(self.settings.glossary.expanduser(), request.to)
            request = replace(request, glossary=terms)
        return request
