"""Settings: flags, then OWNVOICE_* variables, then settings.toml."""

import os
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from assistant.errors import InputError
from assistant.storage.credentials import PROVIDERS, canonical
from assistant.storage.home_files import first_problem, read_toml, update_toml
from assistant.storage.locations import config_folder
from styleprofile.profile import Record

EMBEDDED = "embedded"
MOST_CANDIDATES = 20


class Settings(Record):
    model: str = EMBEDDED
    api_base: str | None = Field(default=None, pattern=r"^https?://[^/\s]")
    to: str | None = None
    profile: str | None = None  # None for the default profile
    n: int | None = Field(default=None, ge=1, le=MOST_CANDIDATES)  # None for the command's own
    glossary: Path | None = None
    timeout: float = Field(default=60, gt=0, le=3600)  # seconds of silence from a server
    sample_tokens: int = Field(default=6000, ge=0)  # for the person's lines in a prompt
    private: bool = False  # store nothing
    theme: str = "textual-dark"
    keys: dict[str, str] = Field(default_factory=dict)  # the chat's keys, by action


def settings_file() -> Path:
    return config_folder() / "settings.toml"


def load_settings(**flags: Any) -> Settings:
    """The settings in force. A flag that is None was not given."""
    variables = {
        name: os.environ.get(f"OWNVOICE_{name.upper()}") or None for name in Settings.model_fields
    }
    layers = {
        "the options": flags,
        "the OWNVOICE_* variables": variables,
        str(settings_file()): read_toml(settings_file()),
    }
    merged: dict[str, Any] = {}
    for place, layer in layers.items():
        given = {k: v for k, v in layer.items() if v is not None and k not in merged}
        _validated(given, place)
        if _is_another_provider(merged.get("model"), layer.get("model")):
            given.pop("api_base", None)  # that server was set for the model that is overruled
        merged |= given
    return Settings.model_validate(merged)


def save_settings(**changes: Any) -> None:
    """Write these settings to the file; None removes one."""
    _validated({k: v for k, v in changes.items() if v is not None}, "the new settings")
    update_toml(settings_file(), changes)


def _is_another_provider(model: str | None, overruled: object) -> bool:
    provider = canonical((model or "").partition("/")[0])
    if provider not in PROVIDERS or not isinstance(overruled, str):
        return False
    prefix = canonical(overruled.partition("/")[0])
    return provider != (prefix if prefix in PROVIDERS else "openai")


def _validated(values: dict[str, Any], place: str) -> None:
    try:
        Settings.model_validate(values)
    except ValidationError as error:
        problem = first_problem(error)
        if problem.startswith("api_base"):
            problem = "api_base: give a URL such as http://localhost:8000/v1"
        raise InputError(
            f"Wrong setting in {place} ({problem}). Correct it and try again."
        ) from None
