import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.contacts import Contact, load_contacts, save_contact
from assistant.errors import InputError
from assistant.history import History, history_file
from assistant.learning import Lesson
from assistant.locations import journals_folder
from assistant.settings import load_settings, save_settings
from assistant.splitting import split, split_segment
from assistant.store import ProfileStore


def noted(note):
    return lambda profile: profile.model_copy(update={"note": profile.note + note})


def test_a_profile_comes_back_whole_from_a_private_versioned_file(store, casual, home):
    path = home / "profiles" / "casual.json"
    assert store.load("Casual") == casual.model_copy(update={"name": "casual"})
    assert json.loads(path.read_bytes())["format"] == 1
    assert path.stat().st_mode & 0o777 == 0o600
    assert path.parent.stat().st_mode & 0o777 == 0o700


def test_a_name_is_only_overwritten_on_request_and_that_can_be_undone(store, casual, formal):
    with pytest.raises(InputError, match="--replace"):
        store.save("CASUAL", formal)
    assert store.save("casual", formal, replace=True).lines == formal.lines
    assert store.undo("casual").lines == casual.lines


@pytest.mark.parametrize("name", ["../out", "a/b", "", ".hidden", "none", "x" * 61])
def test_unsafe_names_are_refused(casual, name):
    with pytest.raises(InputError, match="cannot name"):
        ProfileStore().save(name, casual)


def test_the_default_survives_a_rename_and_moves_on_after_a_delete(store):
    store.rename("casual", "zed")
    assert store.default() == "zed"
    store.delete("zed")
    assert store.default() == "formal"


def test_contacts_and_settings_outlive_their_profile(store):
    save_contact("boss", Contact(lang="de", profile="formal"))
    save_settings(profile="formal")
    store.delete("formal")
    assert (load_contacts()["boss"], load_settings().profile) == (Contact(lang="de"), None)


def test_deleting_leaves_no_trace(store, home):
    store.update("casual", noted("x"))
    journals_folder("casual").mkdir(parents=True)
    store.delete("casual")
    assert [path for path in home.rglob("*") if "casual" in path.name] == []


@pytest.mark.parametrize(
    ("damage", "advice"),
    [
        (lambda content: content[:500], "--replace"),
        (lambda content: b"\xff\x00", "--replace"),
        (lambda content: b"[" * 100_000, "--replace"),
        (lambda content: content.replace(b'"format": 1', b'"format": 2'), "Upgrade"),
    ],
)
def test_a_damaged_profile_is_reported(store, home, ownvoice, damage, advice):
    path = home / "profiles" / "casual.json"
    path.write_bytes(damage(path.read_bytes()))
    for done in (ownvoice("translate", "hello", "--to", "de"), ownvoice("doctor")):
        assert (done.exit_code, advice in done.output) == (2, True)


def test_a_full_disk_leaves_the_old_profile(store, home, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        store.update("casual", noted("lost"))
    assert store.load("casual").note == ""
    assert list(home.rglob("*.partial")) == []


def test_eight_processes_lose_none_of_each_others_changes(store):
    script = """
import sys
from assistant.history import History
from assistant.store import ProfileStore
for _ in range(3):
    ProfileStore().update("casual", lambda p: p.model_copy(update={"note": p.note + sys.argv[1]}))
    History().add(None, sys.argv[1], "", {})
"""
    copies = [subprocess.Popen([sys.executable, "-c", script, letter]) for letter in "abcdefgh"]
    assert [copy.wait() for copy in copies] == [0] * 8
    assert sorted(store.load("casual").note) == sorted("abcdefgh" * 3)
    assert sorted(entry.source for entry in History().search()) == sorted("abcdefgh" * 3)


def test_saving_a_setting_keeps_the_users_comments(home):
    (home / "settings.toml").write_text("# mine\nn = 3\n[keys]\ncopy = 'f7'\n")
    save_settings(to="de")
    assert (load_settings().to, load_settings().n, load_settings().keys) == (
        "de",
        3,
        {"copy": "f7"},
    )
    assert "# mine" in (home / "settings.toml").read_text()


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


def test_a_damaged_history_is_reported_and_can_be_cleared(ownvoice):
    history_file().write_bytes(b"not a database" * 100)
    done = ownvoice("history", "list")
    assert (done.exit_code, "history clear" in done.stderr) == (2, True)
    ownvoice("history", "clear", "--yes")
    assert ownvoice("history", "list").exit_code == 0


MODEL_TEXT = "Ich kann heute Abend leider nicht kommen."


@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        ("ich kann heute abend leider nicht kommen", []),
        ("Leider kann ich heute Abend nicht.", []),
        ("wird bei mir nix mehr, sorry", ["wird bei mir nix mehr, sorry"]),
        (f"{MODEL_TEXT} Holen wir bald nach!", ["Holen wir bald nach!"]),
    ],
)
def test_only_what_the_user_wrote_joins_their_lines(casual, edit, lines):
    lesson = Lesson.from_edit(MODEL_TEXT, edit, "de", [MODEL_TEXT], casual)
    taught = lesson.teach(casual)
    assert [line.text for line in taught.lines if line.lang == "de"] == lines
    assert [(fix.before, fix.after) for fix in taught.corrections] == [(MODEL_TEXT, edit)]
    undone = lesson.take_back(taught)
    assert (undone.lines, undone.corrections) == (casual.lines, ())


PARTS = ["One two.", "Three?", " ", "  ", "\n", "\r\n", "\n\n", "- ", "1. ", "```\n", "\t", "é"]


@given(st.lists(st.sampled_from(PARTS), min_size=1, max_size=40).map("".join))
def test_splitting_loses_nothing(text):
    layout = split(text, "en")
    assert layout.join(layout.pieces, "en").split() == text.split()
    assert layout.join(layout.pieces, "en").count("\n\n") == text.count("\n\n")


def test_a_segment_is_never_cut_inside_a_pair_of_markers():
    layout = split_segment("One. <g1>Two. Three.</g1> Four. Five.", "en", longest=5)
    assert all(piece.count("<g1>") == piece.count("</g1>") for piece in layout.pieces)
    assert len(layout.pieces) > 2
