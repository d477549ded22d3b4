"""Translating and writing from Python."""

import logging
from dataclasses import replace
from functools import lru_cache
from typing import Any

from assistant.models import open_model
from assistant.pipeline import Pipeline
from assistant.request import Mode
from assistant.result import Result
from assistant.session import Session
from assistant.storage.settings import Settings, load_settings
from assistant.storage.store import NO_PROFILE, ProfileStore
from assistant.texts import TextJob
from styleprofile.profile import Profile

_notify = logging.getLogger("ownvoice").warning


def translate(
    text: str,
    to: str | None = None,
    profile: Profile | str | None = None,
    *,
    source_lang: str | None = None,
    **options: Any,
) -> Result:
    """`text` in the language `to`, in the voice of a profile or of a stored profile's name.

    `options` are those of the command line: n, model, api_base, address, contact, glossary and
    timeout. A contact or the settings can stand for `to`.
    Raises an OwnvoiceError, or a StyleError for an unknown language.
    """
    return _run(text, to, profile, source_lang, "translate", options)


def write(
    instruction: str, lang: str | None = None, profile: Profile | str | None = None, **options: Any
) -> Result:
    """New text that follows `instruction`. Otherwise like `translate`."""
    return _run(instruction, lang, profile, None, "write", options)


def load_profile(name: str) -> Profile:
    """The stored profile of that name, for `rank` and `styleprofile.score`."""
    return ProfileStore().load(name)


def _run(
    text: str,
    to: str | None,
    profile: Profile | str | None,
    source_lang: str | None,
    mode: Mode,
    options: dict[str, Any],
) -> Result:
    settings = load_settings(**{k: v for k, v in options.items() if k in Settings.model_fields})
    pipeline = _pipeline(
        settings.model, settings.api_base, settings.timeout, settings.sample_tokens
    )
    name = profile if isinstance(profile, str) else NO_PROFILE
    request = Session.open(_notify, pipeline=pipeline, profile=name, **options).request(
        to, source_lang, mode
    )
    if isinstance(profile, Profile):
        request = replace(request, profile=profile)
    return TextJob(pipeline, text, request).run()


@lru_cache(maxsize=2)
def _pipeline(model: str, api_base: str | None, timeout: float, sample_tokens: int) -> Pipeline:
    """Kept between calls, so that a model is loaded once."""
    settings = Settings(model=model, api_base=api_base, timeout=timeout)
    return Pipeline(open_model(settings, _notify), sample_tokens)
