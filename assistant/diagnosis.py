"""What is installed, stored and missing, found without the network or any model."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from jinja2 import Environment, TemplateError

from assistant import errors, templates
from assistant.display import counted
from assistant.glossary import check_present
from assistant.models import embedded
from assistant.storage import credentials, locations
from assistant.storage.contacts import load_contacts
from assistant.storage.history import History, history_file
from assistant.storage.settings import load_settings, settings_file
from assistant.storage.store import ProfileStore, lost_encoder
from styleprofile import hub, languages
from styleprofile.embedders.local import MODEL
from styleprofile.stylometry import parsers


@dataclass(frozen=True)
class Finding:
    topic: str
    name: str
    state: Literal["ok", "missing", "broken"]  # what is missing is optional or comes by itself
    detail: str


KeyCheck = Callable[[dict[str, str]], None]  # raises InputError


def examine(check_keys: KeyCheck) -> Iterator[Finding]:
    """`check_keys` judges the chat's keys, which only the terminal app knows."""
    store = ProfileStore()
    yield Finding("Set-up", "ownvoice", "ok", version("ownvoice"))
    yield _tried("Set-up", "settings", partial(_describe_settings, check_keys))
    yield _tried("Set-up", "contacts", _describe_contacts)
    if history_file().exists():
        yield _tried("Set-up", "history", History().tally)
    for path in sorted(templates.overrides_folder().glob("*.jinja")):
        yield _tried("Set-up", f"prompt {path.name}", partial(_describe_override, path))
    for name, path in {
        "settings": settings_file(),
        "shipped prompts": templates.SHIPPED,
        "prompt overrides": templates.overrides_folder(),
        "profiles": store.folder,
        "history": history_file(),
        "batch journals": locations.journals_folder(),
        "converted models": hub.cache_folder(MODEL).parent,
    }.items():
        yield Finding("Paths", name, "ok", str(path))
    for name in store.names():
        yield _tried("Profiles", name, partial(_describe_profile, store, name))
    if not store.names():
        yield Finding("Profiles", "yours", "missing", "run `ownvoice enroll NAME FILE`")
    cached = bool(hub.cached(MODEL))
    yield _optional("Models", MODEL, cached and "downloaded", "downloads when first needed")
    for model, cached in embedded.status():
        advice = f"downloads when needed, or at once with --model hf:{model}"
        yield _optional("Models", model, cached and "downloaded", advice)
    for prefix, provider in credentials.PROVIDERS.items():
        if provider.key_variables:
            found = bool(credentials.find_key(prefix)) and "key found"
            yield _optional("Keys", provider.title, found, f"set {provider.key_variables[0]}")
    for lang, folder in parsers.installed().items():
        advice = f"run `{parsers.install_command(lang)}`"
        yield _optional(
            "Parsers, for analyze", languages.name(lang), bool(folder) and str(folder), advice
        )


def _describe_settings(check_keys: KeyCheck) -> str:
    settings = load_settings()
    if settings.profile:
        ProfileStore().usable(settings.profile)
    if settings.to:
        languages.resolve(settings.to)
    if settings.glossary:
        check_present(locations.typed_path(settings.glossary))
    if settings.keys:
        check_keys(settings.keys)
    return f"model {settings.model}" + (" on your own server" if settings.api_base else "")


def _describe_contacts() -> str:
    contacts = load_contacts()
    for contact in contacts.values():
        if contact.profile:
            ProfileStore().usable(contact.profile)
    return counted(len(contacts), "contact")


def _describe_override(path: Path) -> str:
    if not (templates.SHIPPED / path.name).exists():
        raise errors.InputError("No prompt has this name. Name it as one of the shipped prompts.")
    try:
        Environment().parse(path.read_text("utf-8-sig"))
    except (TemplateError, UnicodeError) as error:
        raise errors.InputError(f"It is faulty: {error}. Mend or remove it.") from error
    return "yours"


def _describe_profile(store: ProfileStore, name: str) -> str:
    default = " (default)" if name == store.default() else ""
    profile = store.load(name)
    if problem := lost_encoder(profile):
        raise errors.InputError(problem)
    return profile.reliability + default


def _tried(topic: str, name: str, describe: Callable[[], str]) -> Finding:
    try:
        return Finding(topic, name, "ok", describe())
    except errors.EXPECTED as error:
        return Finding(topic, name, "broken", errors.describe(error))


def _optional(topic: str, name: str, found: str | Literal[False] | None, advice: str) -> Finding:
    return Finding(topic, name, "ok" if found else "missing", found or advice)
