import os

import pytest

from styleprofile.stylometry import parsers

# Read now, because each test's environment is cleared.
INSTALLED = parsers.installed()


@pytest.fixture
def pipeline():
    """Gives the folder of a language's parser. Only CI insists on having one."""

    def find(lang):
        if not INSTALLED[lang]:
            give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
            give_up(f"No parser for {lang}: run .ci/parsers")
        return INSTALLED[lang]

    return find


@pytest.fixture
def no_parsers(monkeypatch):
    monkeypatch.setattr(parsers, "find_spec", lambda name: None)
