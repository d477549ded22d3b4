import json
import sqlite3
from contextlib import closing

import pytest

from assistant.storage.history import History, history_file
from assistant.storage.locations import journals_folder


def test_history_is_searched_and_really_deleted(ownvoice):
    history = History()
    first = history.add(None, "The secret garden", "Der geheime GARTEN", {})
    history.add(None, "100% sure", "Ganz sicher, Jürgen", {})
    assert "garden" in ownvoice("history", "search", "garten", "secret").stdout
    assert [entry.source for entry in history.search("JÜRGEN %")] == ["100% sure"]
    assert history_file().stat().st_mode & 0o777 == 0o600
    assert ownvoice("history", "delete", first.conversation, input="n\n").exit_code == 1
    ownvoice("history", "delete", first.conversation, "--yes")
    assert b"geheime" not in history_file().read_bytes()
    journals_folder("casual").mkdir(parents=True)
    ownvoice("history", "clear", "--yes")
    assert (history.search(), journals_folder().exists()) == ([], False)


def test_resume_takes_the_chats_options_before_or_after(ownvoice, monkeypatch):
    History().add(None, "Hello", "Hallo", {})
    opened = {}
    monkeypatch.setattr("assistant.tui.launch.open_chat", opened.update)
    assert ownvoice("--to", "fr", "history", "resume", "-n", 2).exit_code == 0
    assert (opened["resume"], opened["to"], opened["n"]) == (1, "fr", 2)
    assert "does not apply to `history list`" in ownvoice("--to", "fr", "history", "list").stderr


@pytest.mark.parametrize("number", [99, 10**30])
def test_a_conversation_that_does_not_exist_is_not_asked_about(ownvoice, number):
    History().add(None, "Hello", "Hallo", {})
    done = ownvoice("history", "delete", number)
    assert (done.exit_code, "no such" in done.stderr, "?" in done.output) == (2, True, False)


def test_the_list_leaves_no_conversation_out(ownvoice):
    for number in range(51):
        History().add(None, str(number), "", {})
    assert len(json.loads(ownvoice("history", "list", "--json").stdout)) == 51


def test_reading_creates_nothing(ownvoice, home):
    assert ownvoice("history", "list").exit_code == 0
    assert json.loads(ownvoice("history", "tally", "--json").stdout) == {"own_voice": 0, "plain": 0}
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("page", range(6))
def test_clearing_mends_a_history_that_is_damaged_anywhere(ownvoice, page):
    running = History()
    running.add(None, "The secret garden", "Der geheime Garten", {})
    with history_file().open("r+b") as file:
        file.seek(4096 * page)
        file.write(b"damage" * 20)
    done = ownvoice("history", "search", "garden")
    assert "garden" in done.stdout or (done.exit_code, "history clear" in done.stderr) == (2, True)
    assert ownvoice("history", "clear", "--yes").exit_code == 0
    running.add(None, "Hello", "Hallo", {})
    assert [entry.text for entry in History().search()] == ["Hallo"]


def test_a_damaged_turn_does_not_hide_the_others(ownvoice):
    History().add(None, "Hello", "Hallo", {}), History().add(None, "Thanks", "Danke", {})
    with closing(sqlite3.connect(history_file())) as database, database:
        database.execute("UPDATE turns SET time = 1e99, source = x'00' WHERE id = 1")
    assert "Danke" in ownvoice("history", "list").stdout


def test_a_newer_history_is_left_as_it_is(ownvoice):
    with closing(sqlite3.connect(history_file())) as database:
        database.execute("PRAGMA user_version = 2")
    before = history_file().read_bytes()
    assert "Upgrade" in ownvoice("history", "list").stderr
    assert "Upgrade" in ownvoice("history", "clear", "--yes").stderr
    assert history_file().read_bytes() == before
