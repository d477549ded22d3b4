"""Whole processes: what they import, where they connect, what they leave behind."""

import json
import os
import signal
import subprocess
import sys
from threading import Event

import pytest

from tests.support.server import translating
from tests.support.writers import CASUAL

SOURCE, GERMAN = "The weather is very good today.", "Das Wetter ist heute sehr gut."

# Runs the command line, and reports its imports and every attempt to reach an address.
WATCHED = """
import json, logging, os, sys
logging.basicConfig(level=logging.DEBUG, filename=sys.argv[1] + ".log")
reached = []

def watch(event, details):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname"):
        address = details[1] if event == "socket.connect" else details[:2]
        reached.append(address)
        if address[0] != "127.0.0.1":
            raise OSError("tests stay on this machine")

sys.addaudithook(watch)
report = open(sys.argv.pop(1), "w")
from assistant.cli import ownvoice
code = ownvoice(standalone_mode=False)
json.dump([list(sys.modules), reached], report)
report.close()
os._exit(code or 0)
"""


@pytest.fixture
def watched(tmp_path):
    def run(*arguments):
        report = tmp_path / "report"
        command = [sys.executable, "-c", WATCHED, report, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        modules, done.reached = json.loads(report.read_text())
        done.modules, done.log = set(modules), (tmp_path / "report.log").read_text()
        return done

    return run


@pytest.mark.parametrize("arguments", [["--help"], ["profile", "list"], ["translate", "--help"]])
def test_quick_commands_import_nothing_heavy(watched, store, arguments):
    assert not watched(*arguments).modules & {"numpy", "litellm", "torch", "textual", "sklearn"}


def test_a_hosted_run_reaches_only_its_server_and_logs_nothing_private(
    watched, server, store, home, monkeypatch
):
    monkeypatch.setenv("OWNVOICE_API_KEY", "sk-not-for-logs")
    server.answer = translating({SOURCE: [GERMAN]})
    done = watched("translate", SOURCE, "--to", "de", *server.options)
    assert done.stdout == "das wetter ist heute sehr gut\n"
    assert {tuple(address) for address in done.reached} == {("127.0.0.1", server.server_port)}
    assert not done.modules & {"torch", "transformers", "sklearn", "styleprofile.training"}
    stored = "".join(path.read_text() for path in home.rglob("*") if path.is_file())
    assert "sk-not-for-logs" not in done.log + done.stderr + stored
    assert not [line for line in CASUAL if line in done.log + done.stderr]


def test_the_defaults_open_no_connection_once_the_models_are_cached(
    watched, ownvoice, store, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-a-choice")
    assert ownvoice("translate", SOURCE, "--to", "de", "-n", 1).exit_code == 0
    done = watched("translate", SOURCE, "--to", "de", "-n", "1")
    assert ("wetter" in done.stdout, done.reached) == (True, [])
    assert not [text for text in ("sk-not", *CASUAL) if text in done.log + done.stderr]


def start(*arguments, **options):
    command = [sys.executable, "-c", "from assistant.cli import main; main()", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


def test_ctrl_c_ends_a_waiting_run_with_130(server):
    asked, released = Event(), Event()
    server.answer = lambda _request: asked.set() or (released.wait(120) and "")
    process = start(
        *("translate", SOURCE, "--to", "de", *server.options),
    )
    assert asked.wait(100)
    process.send_signal(signal.SIGINT)
    _, stderr = process.communicate(timeout=60)
    released.set()
    assert (process.returncode, stderr) == (130, b"Interrupted.\n")


def test_a_closed_pipe_ends_quietly(server):
    process = start("translate", SOURCE, "--to", "de", "--show-prompt", *server.options)
    process.stdout.close()
    assert process.stderr.read() == b""


def test_the_shell_completes_profiles(store):
    words = {"COMP_WORDS": "ownvoice translate --profile fo", "COMP_CWORD": "3"}
    process = start(env=os.environ | words | {"_OWNVOICE_COMPLETE": "bash_complete"})
    assert process.communicate()[0] == b"plain,formal\n"
