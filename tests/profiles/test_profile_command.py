import json
import shlex
import subprocess
import sys

import pexpect
import pytest
from click.shell_completion import ShellComplete

from assistant.cli import enroll
from assistant.cli.profile_set import command as set_command
from assistant.learning import Lesson, teach_stored
from assistant.profiles.edits import with_more_lines
from assistant.profiles.enrolment import Enrolment
from assistant.storage.contacts import Contact, save_contact
from assistant.storage.settings import save_settings
from assistant.storage.store import encode
from styleprofile import score
from styleprofile.profile import Correction
from tests.support.writers import CASUAL, FORMAL


@pytest.fixture
def profile(ownvoice, store):
    return lambda *arguments, **how: ownvoice("profile", *arguments, **how)


def test_list_marks_the_default_and_survives_a_damaged_file(profile, store):
    (store.folder / "broken.json").write_text("{")
    profile("default", "formal")
    broken, casual, formal = profile("list").stdout.splitlines()
    assert "damaged" in broken
    assert (casual.split(), formal[:8]) == (["casual", "100", "lines", "en"], "* formal")
    assert [entry["default"] for entry in json.loads(profile("list", "--json").stdout)][-1]


def test_list_loads_nothing_heavy(store):
    script = (
        "import sys; from assistant.cli import ownvoice;"
        "ownvoice(['profile', 'list'], standalone_mode=False);"
        "print({'numpy', 'rich', 'regex', 'babel', 'textual'} & set(sys.modules))"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "casual" in printed and printed.endswith("set()\n")


def test_the_card_quotes_the_persons_own_lines(profile):
    card = json.loads(profile("show", "--json").stdout)
    lower_case = next(habit for habit in card["habits"] if habit["name"] == "lowercase_start")
    assert lower_case["present"] and set(lower_case["examples"]) < set(CASUAL)
    assert f"“{lower_case['examples'][0]}”" in profile("show").stdout
    assert "Starts sentences with a capital" in profile("show", "formal").stdout
    assert profile("show", "formal", "--lines").stdout.splitlines() == FORMAL


def test_set_shows_on_the_card_and_undo_takes_it_back(profile, store):
    before = store.load("casual")
    changes = ("--note", "[b]dry[/b]\x1b[2J", "--habit", "semicolons=yes", "--gender", "feminine")
    profile("set", "casual", *changes, "--address", "usted", "--variant", "es-mx")
    card = profile("show").stdout
    assert "Spanish (Mexico)  no lines, says usted, feminine forms" in card
    assert "semicolons  set by you" in card and "[b]dry[/b]␛[2J" in card
    profile("undo")
    assert store.load("casual") == before


def test_the_hint_undoes_that_profile_and_says_what_went(profile, store):
    before = store.load("formal")
    _, _, *hinted = profile("set", "formal", "--note", "dry").stdout.split("`")[1].split()
    assert "change to formal (note)" in profile(*hinted).stdout
    assert store.load("formal") == before


def test_a_blend_says_when_there_is_no_common_language(ownvoice, profile):
    ownvoice("enroll", "fr", "--lang", "fr", input="salut toi\nà demain")
    assert "No language" in profile("blend", "both", "casual", "fr").stderr
    assert not profile("blend", "english", "casual", "formal").stderr


def test_auto_clears_a_choice(profile, store):
    before = store.load("casual")
    profile("set", "casual", "--habit", "emoji=no", "--gender", "neutral", "--lang", "fr,German")
    assert set(store.load("casual").choices) == {"fr", "de"}
    profile("set", "casual", "--habit", "emoji=auto", "--gender", "auto", "--lang", "fr,de")
    assert store.load("casual") == before


def test_add_keeps_settings_and_skips_known_lines(profile, store):
    profile("set", "casual", "--note", "dry")
    profile("add", "casual", input=f"{CASUAL[0]}\nnah")
    added = store.load("casual")
    assert (added.line_counts, added.note, added.lines[-1].text) == ({"en": 101}, "dry", "nah")


def test_a_blend_leans_to_the_heavier_profile_and_holds_no_lines(profile, store):
    profile("blend", "light", "casual:9", "formal")
    profile("blend", "heavy", "casual", "formal:9")
    light, heavy = (score(store.load(name), ["ugh ok, omw lol"])[0] for name in ("light", "heavy"))
    assert light.similarity > heavy.similarity and not store.load("light").lines
    assert "holds no lines" in profile("add", "light", input="hello").stderr


def test_an_export_holds_no_writing_unless_asked(profile, store, tmp_path):
    fix = Correction(kind="edit", lang="de", before="Guten Tag.", after="moin")
    private = {"note": "my secret", "corrections": (fix,)}
    original = store.update("casual", lambda stored: stored.model_copy(update=private))
    bare, whole = tmp_path / "bare.json", tmp_path / "whole.json"
    profile("export", "casual", bare)
    profile("export", "casual", whole, "--with-lines")
    assert not any(text in bare.read_text("utf-8") for text in ["my secret", "moin", *CASUAL])
    profile("import", bare, "bare")
    profile("import", whole, "whole")
    assert store.load("whole") == original.model_copy(update={"name": "whole"})
    assert score(store.load("bare"), FORMAL[:2]) == score(original, FORMAL[:2])
    assert "--replace" in profile("export", "formal", bare).stderr
    assert "--replace" in profile("import", bare).stderr


@pytest.mark.parametrize("part", ["tensors", "line_counts"])
def test_a_faulty_export_is_not_stored(part, profile, store, tmp_path, casual):
    cut = casual.voiceprint.model_copy(update={"tensors": b"junk"})
    fault = {"voiceprint": cut} if part == "tensors" else {"line_counts": {}}
    (tmp_path / "x.json").write_bytes(encode(casual.model_copy(update=fault | {"lines": ()})))
    assert profile("import", tmp_path / "x.json", "x").exit_code == 2 and not store.find("x")


def test_the_map_in_the_terminal_as_data_and_as_an_image(profile, tmp_path):
    assert all(f"{name} (en)" in profile("map").stdout for name in ("casual", "formal"))
    points = json.loads(profile("map", "--json", "--out", tmp_path / "map.svg").stdout)
    assert [point["profile"] for point in points] == ["casual", "formal"]
    assert "<svg" in (tmp_path / "map.svg").read_text("utf-8")
    assert "--replace" in profile("map", "--out", tmp_path / "map.svg").stderr


def test_delete_needs_a_yes(profile, store):
    for answer in ("", "n\n"):
        assert profile("delete", "formal", input=answer).exit_code == 2
    profile("rename", "formal", "work")
    assert store.names() == ["casual", "work"]
    Enrolment(started_as="work", lines={"half done": True}).save()
    profile("delete", "work", input="y\n")
    assert not Enrolment.resume("work").lines
    profile("delete", "casual", "--yes")
    assert store.names() == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("show nobody", "You have: casual, formal"),
        ("set casual", "Nothing to set"),
        ("set casual --habit emojis=no", "Did you mean emoji"),
        ("set casual --habit emoji", "emoji=yes"),
        ("set casual --gender feminine", "Pass --lang"),
        ("set casual --lang fr --variant es-MX", "not a regional variant of French"),
        ("blend both casual casual", "two or more"),
        ("blend both casual formal:nan", "no weight"),
        ("undo casual", "no change"),
    ],
)
def test_wrong_usage_gives_one_message(arguments, cause, profile):
    result = profile(*arguments.split())
    assert result.exit_code == 2 and cause in result.stderr


def test_an_export_goes_to_a_file_on_a_terminal_and_whole_into_a_pipe(profile, tmp_path):
    assert json.loads(profile("export", "casual").stdout)["profile"]["name"] == "casual"
    command = "from assistant.cli import main; main()"
    arguments = [sys.executable, "-c", command, "profile", "export", "casual"]
    shown = pexpect.run(shlex.join(arguments), cwd=tmp_path, encoding="utf-8")
    assert shown.startswith("Exported casual to") and len(shown) < 100
    assert (tmp_path / "casual.ownvoice.json").is_file()


def test_undo_does_not_bring_back_a_lesson_that_was_taken_back(profile, store):
    before = store.load("casual")
    lesson = Lesson(Correction(kind="pick", lang="de", before="Guten Tag.", after="moin"))
    profile("set", "casual", "--note", "dry")
    teach_stored("casual", lesson)()
    profile("undo", "casual")
    assert store.load("casual") == before


def test_taking_a_lesson_back_keeps_later_changes(profile, store):
    lesson = Lesson(Correction(kind="pick", lang="de", before="Guten Tag.", after="moin"))
    take_back = teach_stored("casual", lesson)
    profile("set", "casual", "--note", "dry")
    take_back()
    assert (store.load("casual").note, store.load("casual").corrections) == ("dry", ())


def test_delete_says_who_loses_the_profile(profile):
    save_contact("boss", Contact(profile="Formal"))
    save_contact("bo", Contact(profile="casual"))
    save_settings(profile="formal")
    result = profile("delete", "formal", input="y\n")
    assert "is used by the contact boss and settings.toml," in result.stderr
    assert "the contact boss and settings.toml, which will use casual" in result.stdout


def test_corrections_are_listed(profile):
    assert "no edit or pick" in profile("show", "--corrections").stderr
    pick = Correction(kind="pick", lang="de", before="Guten Tag.", after="moin")
    teach_stored("casual", Lesson(pick))
    assert profile("show", "--corrections").stdout == "pick (de): “Guten Tag.” → “moin”\n"
    shown = json.loads(profile("show", "--corrections", "--json").stdout)
    assert shown["learnt"] == [pick.model_dump()]


def test_add_counts_only_its_own_lines(profile, store, monkeypatch):
    def read_while_another_adds(*arguments, read=enroll.read_lines):
        store.update("casual", lambda stored: with_more_lines(stored, ["theirs"]))
        return read(*arguments)

    monkeypatch.setattr(enroll, "read_lines", read_while_another_adds)
    assert "Added 1 to casual: 102 lines" in profile("add", "casual", input="mine").stdout


def test_the_card_quotes_no_secret(ownvoice, profile):
    secret = "btw the wifi password is Tulip!4482 for guests"
    ownvoice("enroll", "me", input="\n".join([secret, *CASUAL[:20]]))
    card = profile("show", "me").stdout
    assert "“" in card and "Tulip" not in card


def test_habits_are_completed():
    offered = ShellComplete(set_command, {}, "set", "").get_completions(["me", "--habit"], "emoj")
    assert [item.value for item in offered] == ["emoji=yes", "emoji=no", "emoji=auto"]
