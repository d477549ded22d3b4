"""How options combine: they win over the contact, which wins over the stored settings."""

from dataclasses import replace
from typing import Any

from assistant.errors import InputError
from assistant.request import Recipient
from assistant.storage.contacts import Contact, find_contact
from assistant.storage.settings import EMBEDDED, Settings, load_settings
from styleprofile.address import resolve_address


def resolve_flags(
    contact: str | None = None, address: str | None = None, **flags: Any
) -> tuple[Settings, Recipient]:
    saved = find_contact(contact) if contact else Contact()
    given = {name: value for name, value in flags.items() if value is not None}
    settings = load_settings(**{"to": saved.lang, "profile": saved.profile} | given)
    if "api_base" in given and settings.model == EMBEDDED:
        raise InputError("--api-base needs the name of a model on that server. Add --model.")
    if address:
        return settings, replace(saved.recipient, address=resolve_address(address))
    return settings, saved.recipient
