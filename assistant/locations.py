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


def _home() -> Path | None:
    home = os.environ.get("OWNVOICE_HOME")
    return Path(home).expanduser() if home else None
