"""The main screens, drawn from a stored conversation so that no score or timing can vary."""

import asyncio

import pytest

from assistant.checks import Fault
from assistant.conversation import Conversation, Turn
from assistant.models.base import Usage
from assistant.ranking import Candidate
from assistant.result import Result
from assistant.storage.history import History
from assistant.tui.app import OwnvoiceApp
from assistant.tui.chat.choices import Choices
from styleprofile.scoring import Reason, Score

REASONS = (Reason("starts sentences in lower case", True), Reason("uses no chat words", False))


def candidate(text, match, meaning, *faults):
    style = Score(0.5, match, (0.48, 0.86), REASONS, False)
    return Candidate(text, 0, meaning, 0.7, style, 1.0, faults)


def stored_turn(source, *candidates):
    usage = Usage(1, 1450, 96, 0.0039)
    result = Result(
        source, "translate", "en", "de", "example", "a/model", candidates, usage, 1.4, ""
    )
    return Turn(result, result.text)


@pytest.fixture
def shows(snap_compare):
    conversation = Conversation(History(), print)
    conversation.keep(
        stored_turn("thanks [sic] 東京 🎉", candidate("danke [sic] 東京 🎉", 0.52, 0.99))
    )
    conversation.keep(
        stored_turn(
            "I can't come tonight. Do you have time at 7 on Friday?",
            candidate("heute abend kann ich nicht. hast du freitag um 7 zeit?", 0.74, 0.96),
            candidate("heute abend schaff ich's nicht. kannst du freitag um 7?", 0.69, 0.91),
            candidate(
                "heute abend kann ich nicht. hast du zeit?",
                0.7,
                0.4,
                Fault("number", "7 is missing"),
            ),
        )
    )

    def compare(*keys, size=(80, 24), **flags):
        async def once_resumed(pilot):
            pilot.app.chat.composer.cursor_blink = False
            async with asyncio.timeout(60):
                while not pilot.app.chat.choices.to:
                    await pilot.pause(0.02)
            await pilot.press(*keys)

        app = OwnvoiceApp(Choices(profile="example", **flags), resume=conversation.id)
        return snap_compare(app, terminal_size=size, run_before=once_resumed)

    return compare


def test_conversation(shows):
    assert shows()


def test_conversation_large_and_light(shows):
    assert shows(size=(200, 60), theme="textual-light")


def test_alternatives(shows):
    assert shows("ctrl+o", "down")


def test_alternatives_without_colour(shows, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert shows("ctrl+o", "down")
