import os
import signal

import pytest
from click.testing import CliRunner
from hypothesis import settings

import styleprofile
from assistant.cli import ownvoice as command_line
from assistant.storage.store import ProfileStore
from tests.support import writers
from tests.support.server import Server

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")
# A shell's background job ignores Ctrl+C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test gets an empty ownvoice home, and none of the developer's keys or settings."""
    for name in list(os.environ):
        if name.startswith("OWNVOICE_") or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("OWNVOICE_HOME", str(folder))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring")
    return folder


@pytest.fixture
def server():
    with Server() as running:
        yield running


@pytest.fixture
def ownvoice():
    """Runs the command line in this process; the result has stdout, stderr and exit_code."""

    def run(*arguments, input=None):
        words = list(map(str, arguments))
        return CliRunner().invoke(command_line, words, input=input, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def casual():
    return styleprofile.enroll(writers.CASUAL, lang="en")


@pytest.fixture(scope="session")
def formal():
    return styleprofile.enroll(writers.FORMAL, lang="en")


@pytest.fixture
def store(casual, formal):
    """A store with the profiles `casual`, the default, and `formal`."""
    profiles = ProfileStore()
    profiles.save("casual", casual)
    profiles.save("formal", formal)
    return profiles
