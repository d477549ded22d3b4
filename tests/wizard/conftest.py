from contextlib import asynccontextmanager

import keyring
import pytest
from keyring.backend import KeyringBackend

from tests.support.screens import Driver, Host
from tests.support.writers import CASUAL, FORMAL


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    """An empty working and home folder, so that the file chooser finds none of the developer's."""
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def export(desk):
    path = desk / "WhatsApp Chat with Bo Ek.txt"
    messages = [f"Ana Ruiz: {x}" for x in CASUAL] + [f"Bo Ek: {x}" for x in FORMAL[:20]]
    path.write_text("".join(f"09/03/2025, 18:22 - {x}\n" for x in messages), "utf-8")
    return path


@pytest.fixture
def showing():
    @asynccontextmanager
    async def show(screen):
        async with Host(screen).run_test(size=(80, 24)) as pilot:
            driver = Driver(pilot)
            await driver.settle()
            yield driver

    return show


@pytest.fixture
def keys():
    """What a keyring in memory holds, by account."""
    held = {}

    class Memory(KeyringBackend):
        priority = 0

        def get_password(self, _service, account):
            return held.get(account)

        def set_password(self, _service, account, password):
            held[account] = password

    before = keyring.get_keyring()
    keyring.set_keyring(Memory())
    yield held
    keyring.set_keyring(before)
