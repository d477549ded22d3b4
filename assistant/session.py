"""Settings, model, profile and recipient, resolved once for a command or a chat."""

from dataclasses import dataclass, replace
from typing import Any

from assistant.errors import InputError
from assistant.flags import resolve_flags
from assistant.models import open_model
from assistant.models.base import Notify
from assistant.pipeline import Pipeline
from assistant.request import Mode, Recipient, Request
from assistant.storage.locations import typed_path
from assistant.storage.settings import Settings
from assistant.storage.store import ProfileStore, lost_encoder
from styleprofile import languages
from styleprofile.profile import Profile


@dataclass(frozen=True)
class Session:
    settings: Settings
    pipeline: Pipeline
    profile: Profile | None
    recipient: Recipient

    @classmethod
    def open(cls, notify: Notify, *, pipeline: Pipeline | None = None, **flags: Any) -> "Session":
        """Pass an earlier session's `pipeline` to keep its model loaded."""
        settings, recipient = resolve_flags(**flags)
        profile = ProfileStore().choose(settings.profile)
        if problem := lost_encoder(profile):
            notify(problem)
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

            terms = read_glossary(typed_path(self.settings.glossary), request.to)
            request = replace(request, glossary=terms)
        return request
