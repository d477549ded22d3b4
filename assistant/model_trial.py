"""Trying a hosted model before choosing it: what it would be sent, and whether it answers."""

from dataclasses import dataclass, field
from threading import Event

from assistant.brief import Brief
from assistant.errors import InputError, UnreachableError
from assistant.models.base import Draft
from assistant.models.hosted import HostedModel
from assistant.models.hosted.endpoint import Endpoint
from assistant.pipeline import Pipeline
from assistant.request import Request, Segment
from assistant.storage import credentials
from assistant.storage.settings import Settings
from styleprofile import languages
from styleprofile.profile import Profile

GREETING = "Good morning."


@dataclass(frozen=True)
class _EndpointWithKey(Endpoint):
    typed_key: str = field(default="", repr=False)

    @property
    def key(self) -> str:
        return self.typed_key


def what_is_sent(settings: Settings, profile: Profile | None) -> str:
    """The whole request that would translate a greeting in this voice."""
    model = HostedModel(settings.model, settings.api_base)
    request = Request(languages.resolve(settings.to or "de"), "en", profile=profile)
    brief = Pipeline(model, settings.sample_tokens).brief(request, [Segment(GREETING)])
    return "\n\n".join(message["content"] for message in model.prompts(brief)[0])


def connect(settings: Settings, key: str, stop: Event) -> str:
    """The model's translation of a greeting. No profile goes along.

    A new `key` reaches the keyring only once it has worked, so a typo never replaces a good one.
    """
    model = HostedModel(settings.model, settings.api_base, min(settings.timeout, 30))
    model.retries = 0
    if key:
        model.endpoint = _EndpointWithKey(settings.model, settings.api_base, key)
    brief = Brief("translate", (Segment(GREETING),), "en", "fr", n=1)
    drafts = [event.text for event in model.generate(brief, stop) if isinstance(event, Draft)]
    if not drafts:
        raise UnreachableError(f"{model.endpoint.server} sent an empty reply. Try another model.")
    if key and not stop.is_set():
        account = model.endpoint.provider, settings.api_base
        credentials.save_key(key, *account)
        if credentials.find_key(*account) != key:
            variable = " or ".join(credentials.key_variables(*account))
            raise InputError(f"The keyring did not keep the key. Set {variable} and start again.")
    return drafts[0]
