"""Prompts are Jinja templates in `prompts/`; a user's file of the same name takes its place."""

import json
from functools import cache, partial
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

from assistant.errors import InputError
from assistant.storage.locations import config_folder
from styleprofile import address, languages

SHIPPED = Path(__file__).parent.parent / "prompts"


def overrides_folder() -> Path:
    return config_folder() / "prompts"


def render(name: str, **values: Any) -> str:
    """The template `name`, filled in. Values are never read as template code."""
    try:
        return _environment(overrides_folder()).get_template(name).render(values).strip()
    except Exception as error:  # a user's template is code, and can raise anything
        raise InputError(
            f"The prompt {name} is faulty: {error}. Mend or remove it in {overrides_folder()}."
        ) from error


def sources() -> bytes:
    """The text of every prompt, shipped and overriding, to tell when one has changed."""
    paths = (path for folder in (SHIPPED, overrides_folder()) for path in folder.glob("*.jinja"))
    return b"".join(path.read_bytes() for path in sorted(paths))


@cache
def _environment(overrides: Path) -> SandboxedEnvironment:
    environment = SandboxedEnvironment(
        loader=FileSystemLoader([overrides, SHIPPED], encoding="utf-8-sig"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        language=languages.name,
        pronoun=address.pronoun,
        tojson=partial(json.dumps, ensure_ascii=False),  # Jinja's own escapes for HTML
    )
    return environment
