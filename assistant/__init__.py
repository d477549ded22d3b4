"""Translate and write in a person's own voice."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from assistant.api import load_profile, translate, write
    from assistant.ranking import rank

__all__ = ["load_profile", "rank", "translate", "write"]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `ownvoice --help` imports none of it.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{'ranking' if name == 'rank' else 'api'}"), name)
