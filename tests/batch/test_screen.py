"""The batch screens, driven by keys."""

import asyncio
import os
import pty
import subprocess
from contextlib import asynccontextmanager
from select import select

import pytest
from textual.app import App
from textual.widgets import Input

from assistant.session import Session
from assistant.tui.batch import BatchScreen
from assistant.tui.dialogs import Ask
from assistant.tui.widgets import Composer
from benchmarks.faults import OWNVOICE
from benchmarks.phrasebook import german, sentences
from tests.support.server import Reply

LINES = sentences(3)


@pytest.fixture
def screen(server, batch):
    @asynccontextmanager
    async def opened(**fields):
        session = Session.open(print, model=server.options[1], api_base=server.options[3], to="de")
        async with App().run_test(notifications=True) as pilot:
            await pilot.app.push_screen(BatchScreen(session))
            for name, value in ({"paths": "a.txt", "out": "out"} | fields).items():
                pilot.app.screen.query_one(f"#{name}", Input).value = value
            yield pilot

    return opened


async def do(pilot, *keys):
    """Press the keys, and wait for all that they start but a review."""
    await pilot.press(*keys)
    async with asyncio.timeout(90):
        while any(w.is_running and w.name != "action_review" for w in pilot.app.workers):
            await asyncio.sleep(0.02)
    await pilot.pause()


def log(pilot):
    return str(pilot.app.screen.query_one("#log").content)


async def test_estimate_run_pick_and_rerun(screen, batch, write, read, server, sent):
    write("a.txt", LINES[:1])
    async with screen() as pilot:
        await do(pilot, "ctrl+s")
        assert "1 to send" in log(pilot) and "$" in log(pilot) and not server.requests
        await do(pilot, "ctrl+t")
        (first,) = read("out/a.txt")
        await do(pilot, "ctrl+r")
        await do(pilot, "enter", "down", "enter")
        (picked,) = read("out/a.txt")
    assert picked != first and picked in [german(LINES[0], version) for version in range(3)]
    assert batch("a.txt", "--model", "openai/gpt-4o").exit_code == 0
    assert (sent(), read("out/a.txt")) == ([], [picked])
    assert "your edits" in batch("a.txt", "--profile", "example").stderr
    assert "your edits" in batch("a.txt", "--private").stderr
    write("moved/a.txt", LINES[:1])
    assert "your edits" in batch("moved").stderr
    assert read("out/a.txt") == [picked]
    assert batch("a.txt", "--profile", "example", "--overwrite").exit_code == 0


@pytest.mark.parametrize("count", [500, 501])
async def test_the_review_shows_up_to_500_segments(screen, write, count):
    write("a.txt", sentences(count))
    async with screen() as pilot:
        await do(pilot, "ctrl+t")
        await do(pilot, "ctrl+r")
        assert pilot.app.screen.query_one("#segments").option_count == 500
        assert f"500 of {count} segments" in str(pilot.app.screen.query_one("Heading").content)


async def test_a_failed_segment_comes_first_and_can_be_typed(screen, batch, write, read, server):
    write("a.txt", LINES)
    answer = server.answer
    server.answer = lambda asked: "" if LINES[2] in asked.sources.values() else answer(asked)
    async with screen() as pilot:
        await do(pilot, "ctrl+t")
        assert "1 FAILED" in log(pilot)
        await do(pilot, "ctrl+r")
        await do(pilot, "e")
        pilot.app.screen.query_one(Composer).set_text("Mit <g1>Marke.")
        await do(pilot, "enter")
        assert isinstance(pilot.app.screen, Ask) and read("out/a.txt")[2] == LINES[2]
        pilot.app.screen.query_one(Composer).set_text("Mein [/b] eigener Satz.")
        await do(pilot, "enter")
        await do(pilot, "escape")
        await do(pilot)
        assert "FAILED" not in log(pilot)
    assert (batch("a.txt").exit_code, server.requests) == (0, [])
    assert read("out/a.txt")[2] == "Mein [/b] eigener Satz."


def test_review_from_the_command_line(server, batch, write):
    write("a.txt", LINES[:1])
    assert "needs a terminal" in batch("a.txt", "--review").stderr
    batch("a.txt")
    terminal, its_other_end = pty.openpty()
    command = [*OWNVOICE, "batch", "a.txt", "--to", "de", "--out", "out", *server.options]
    process = subprocess.Popen(
        [*command, "--review"], preexec_fn=lambda: os.login_tty(its_other_end)
    )
    os.close(its_other_end)
    for awaited, keys in ((b"1 of 1 segments", b"\x11"), (b"0 requests", b"")):  # Ctrl+Q
        shown = b""
        while awaited not in shown:
            assert select([terminal], [], [], 90)[0], shown
            shown += os.read(terminal, 9999)
        os.write(terminal, keys)
    assert process.wait(60) == 0


async def test_escape_cancels_and_then_leaves(screen, write, server, folder):
    write("a.txt", LINES)
    server.answer = Reply(delay=300)
    async with screen() as pilot:
        await pilot.press("ctrl+t")
        async with asyncio.timeout(90):
            while not server.requests:
                await asyncio.sleep(0.02)
        await do(pilot, "escape")
        assert "Interrupted" in log(pilot) and not (folder / "out").exists()
        await do(pilot, "escape")
        assert not isinstance(pilot.app.screen, BatchScreen)


@pytest.mark.parametrize("field", [{"paths": ""}, {"to": "Elvish"}, {"max_cost": "lots"}])
async def test_a_wrong_field_is_reported(screen, write, server, field):
    write("a.txt", LINES)
    async with screen(**field) as pilot:
        await do(pilot, "ctrl+t")
        assert pilot.app.screen.query("Toast") and not server.requests
