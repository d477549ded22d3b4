import json
import os
import re
import shutil
import subprocess
import sys

import pytest

import styleprofile
from assistant.errors import InputError
from assistant.storage.contacts import Contact, load_contacts, save_contact
from assistant.storage.history import History
from assistant.storage.locations import journals_folder
from assistant.storage.settings import load_settings, save_settings
from assistant.storage.store import ProfileStore, encode, read_profile
from styleprofile.model.folder import SHIPPED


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
        (lambda content: re.sub(rb'"shown": [\d.]+', b'"shown": Infinity', content), "--replace"),
        (lambda content: b"[" * 100_000, "--replace"),
        (lambda content: content.replace(b'"format": 1', b'"format": 2'), "Upgrade"),
    ],
)
def test_a_damaged_profile_is_reported(store, home, ownvoice, damage, advice):
    path = home / "profiles" / "casual.json"
    path.write_bytes(damage(path.read_bytes()))
    for done in (ownvoice("translate", "hello", "--to", "de"), ownvoice("doctor")):
        assert (done.exit_code, advice in done.output) == (2, True)


def test_a_moved_style_model_is_reported(store, casual, ownvoice, tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "mine")
    store.save("own", styleprofile.enroll(casual.lines[:5], model=folder))
    prompt = ["translate", "--to", "de", "--model", "openai/gpt-4o", "--show-prompt"]
    commands = ["doctor"], ["attribute", "--profile", "own"], [*prompt, "--profile", "own"]

    def told():
        outputs = (ownvoice(*words, input="see you later").output for words in commands)
        return {str(folder) in output and "--encoder" in output for output in outputs}

    assert told() == {False}
    folder.rename(tmp_path / "moved")
    assert told() == {True}


# Prints the exit status and the output of each command.
COMMANDS = """
import json, sys
from click.testing import CliRunner
from assistant.cli import ownvoice
results = [CliRunner().invoke(ownvoice, words.split()) for words in sys.argv[1:]]
print(json.dumps([(result.exit_code, result.output) for result in results]))
"""


def read_only(home):
    for path in (home, *home.rglob("*")):
        path.chmod(0o500)
    if os.geteuid():
        return []
    if not shutil.which("setpriv"):
        pytest.skip("permissions do not stop root")
    return ["setpriv", "--bounding-set=-dac_override"]


def full(_home):
    return ["sh", "-c", 'ulimit -f 0 && exec "$@"', "sh"]


@pytest.mark.parametrize("trouble", [read_only, full])
def test_a_home_that_takes_no_writing_is_read_and_left_whole(store, home, trouble):
    def contents():
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    save_contact("boss", Contact(profile="casual"))
    History().add(None, "Hello", "Hallo", {})
    before = contents()
    reading = "history list", "profile list", "contact list"
    writing = "profile set casual --note x", "profile rename casual zed", "contact add x --lang fr"
    writing += ("history delete 1 --yes",)
    command = [*trouble(home), sys.executable, "-c", COMMANDS, *reading, *writing]
    results = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert [code for code, _ in results] == [0] * len(reading) + [2] * len(writing)
    for _, message in results[len(reading) :]:
        assert str(home) in message and "disk space" in message and ".partial" not in message
    assert contents() == before


def test_eight_processes_lose_none_of_each_others_changes(store):
    script = """
import sys
from assistant.storage.history import History
from assistant.storage.store import ProfileStore
for _ in range(3):
    ProfileStore().update("casual", lambda p: p.model_copy(update={"note": p.note + sys.argv[1]}))
    History().add(None, sys.argv[1], "", {})
"""
    copies = [subprocess.Popen([sys.executable, "-c", script, letter]) for letter in "abcdefgh"]
    assert [copy.wait() for copy in copies] == [0] * 8
    assert sorted(store.load("casual").note) == sorted("abcdefgh" * 3)
    assert sorted(entry.source for entry in History().search()) == sorted("abcdefgh" * 3)


def test_a_name_may_have_60_characters_and_any_script(casual):
    for name in ("x" * 60, "हिंदी", "Jose\u0301"):
        assert ProfileStore().save(name, casual).name == name


def test_a_hidden_file_is_no_profile(store):
    (store.folder / "._casual.json").write_bytes(b"\0\5\x16\7")
    assert store.names() == ["casual", "formal"]


def test_a_setting_in_another_case_follows_a_rename(store):
    save_settings(profile="Formal")
    journals_folder("formal").mkdir(parents=True)
    (journals_folder("example") / "left over").mkdir(parents=True)
    store.rename("formal", "example")
    assert (load_settings().profile, store.names()) == ("example", ["casual", "example"])


def test_thirty_changes_can_be_undone(store):
    for _ in range(31):
        store.update("casual", noted("x"))
    assert [store.undo("casual").note for _ in range(30)][-1] == "x"
    with pytest.raises(InputError, match="no change"):
        store.undo("casual")


def test_undo_mends_a_damaged_profile_and_never_restores_one(store, formal):
    store.update("casual", noted("x"))
    (store.folder / "casual.json").write_text("{")
    assert store.undo("casual").note == ""
    (store.folder / "casual.json").write_text("{")
    store.save("casual", formal, replace=True)
    with pytest.raises(InputError, match="damaged"):
        store.undo("casual")
    assert store.load("casual").lines == formal.lines


def test_undo_leaves_a_newer_profile_as_it_is(store):
    store.update("casual", noted("x"))
    (store.folder / "casual.json").write_text('{"format": 2}')
    with pytest.raises(InputError, match="Upgrade"):
        store.undo("casual")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_export_as_windows_saves_it(casual, tmp_path, encoding):
    profile = noted("Schöne Grüße, and say café.")(casual).model_copy(update={"lines": ()})
    (tmp_path / "a.json").write_text(encode(profile).decode(), encoding, newline="\r\n")
    assert read_profile(tmp_path / "a.json") == profile


def test_the_limit_on_a_profiles_file(store):
    path = store.folder / "casual.json"
    path.write_bytes(path.read_bytes().ljust(64 * 2**20))
    assert store.load("casual").lines
    os.truncate(path, 64 * 2**20 + 1)
    with pytest.raises(InputError, match="over 64 MB"):
        store.load("casual")
