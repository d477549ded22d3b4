"""What a writing style is: learn one from a person's lines and score texts against it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from styleprofile.profile import Line, Profile
    from styleprofile.scoring import Score, blend, enroll, score

__all__ = ["Line", "Profile", "Score", "blend", "enroll", "score"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that a command that scores nothing never imports numpy.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = "profile" if name in ("Line", "Profile") else "scoring"
    return getattr(import_module(f"{__name__}.{home}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
