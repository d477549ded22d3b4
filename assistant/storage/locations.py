"""Where the user's settings and data live. Asking creates nothing."""

import os
from pathlib import Path

import platformdirs


def config_folder() -> Path:
    """Settings, contacts and prompt overrides."""
    return _home() or platformdirs.user_config_path("ownvoice", appauthor=False)


def data_folder() -> Path:
    """Profiles, history and batch journals."""
    return _home() or platformdirs.user_data_path("ownvoice", appauthor=False)


def journals_folder(profile: str | None = None) -> Path:
    """All batch journals, or those of one profile, which are deleted with it."""
    folder = data_folder() / "journals"
    return folder / profile if profile else folder


def typed_path(name: str | Path) -> Path:
    """A path as the user wrote it, with ~ for their home."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises for an unknown ~user)


def _home() -> Path | None:
    home = os.environ.get("OWNVOICE_HOME")
    return typed_path(home) if home else None
