"""The installed command in a real pseudo-terminal, so that keys are decoded from bytes."""

import base64
import sys
from pathlib import Path

import pexpect

from tests.support.server import translating


def test_paste_new_line_translate_copy_and_quit(server, store, monkeypatch):
    server.answer = translating(
        {
            "Good morning.": ["Guten Morgen."],
            "The shop is closed.": ["Der Laden ist geschlossen."],
            "Thanks": ["Danke"],
        }
    )
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("PATH", "")  # keeps the developer's own clipboard out of it
    command = str(Path(sys.executable).with_name("ownvoice"))
    app = pexpect.spawn(command, ["--to", "de", *server.options], dimensions=(24, 80), timeout=90)
    app.expect_exact("Type a message")
    app.send("\x1b[200~Good morning.\rThe shop is closed.\x1b[201~")
    app.expect_exact("The shop is closed.")
    app.send("\nThanks\r")
    app.expect_exact("tokens")
    app.send("\x19")
    app.expect_exact(base64.b64encode(b"guten morgen\nder laden ist geschlossen\ndanke"))
    app.send("\x11")
    app.expect(pexpect.EOF)
    assert app.wait() == 0
