"""What users have stored must open in every later release.

`format_1/` is a home as the first release wrote it, with model-written text. Never write it again:
a new format gets a folder of its own.
"""

import shutil
from pathlib import Path

import pytest

from assistant.batch.journal import Journal
from assistant.batch.piece import Option
from assistant.conversation import Conversation
from assistant.models.base import Draft
from assistant.profiles.enrolment import Enrolment
from assistant.storage.contacts import Contact, load_contacts
from assistant.storage.history import History
from assistant.storage.settings import load_settings
from assistant.storage.store import ProfileStore
from styleprofile import score

BAKER, KING = "The baker bought a bicycle in the forest.", "The king stole a sword in the museum."
GERMAN = "der bäcker kaufte ein fahrrad im wald"


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(Path(__file__).with_name("format_1"), home, dirs_exist_ok=True)


def test_the_profile():
    profile = ProfileStore().choose(None)
    assert (profile.name, profile.size, profile.note) == ("ana", 4, "Keep it short.")
    assert profile.lines[0].text == "ok see you at the station"
    assert profile.habits["en"]["lowercase_start"].share == 1
    assert profile.habit_overrides == {"lowercase_start": True}
    assert profile.choices_for("es").variant == "es-MX"
    assert [(fix.before, fix.after) for fix in profile.corrections] == [("Bis später.", "bis dann")]
    assert ProfileStore().undo("ana").note == ""


def test_an_export_without_lines_still_scores():
    profile = ProfileStore().load("ana").model_copy(update={"lines": ()})
    casual, formal = score(profile, ["ok see you later", "We await your reply."], lang="en")
    assert casual.match > formal.match


def test_the_settings_and_contacts():
    settings = load_settings()
    assert (settings.to, settings.n, settings.keys) == ("de", 2, {"copy": "f7"})
    boss = Contact(lang="de", profile="ana", address="formal", gender="feminine", plural=True)
    assert load_contacts() == {"boss": boss}


def test_the_history():
    (turn,) = Conversation(History(), pytest.fail).resume(1, most=10)
    assert (turn.result.source, turn.text, turn.contact) == (BAKER, GERMAN, "boss")
    assert (round(turn.candidate.match, 2), turn.asides) == (0.53, {"back": BAKER})
    assert [len(candidate.faults) for candidate in turn.result.candidates] == [0, 0, 1]
    assert History().blind_picks() == (1, 0)


def test_the_enrolment():
    enrolment = Enrolment.resume("ben")
    assert enrolment.lines == {"See you on Sunday.": True, "Dropped line.": False}
    assert (enrolment.question, enrolment.typed) == (2, {"answer": "Half a sen"})
    assert (enrolment.note, enrolment.choices["de"].address) == ("No emoji.", "formal")


def test_the_journal(home):
    memory = Journal(next(home.rglob("*.journal"))).read()
    (model, options), _ = memory.results.values()
    assert (model, options[0]) == ("openai/gpt-4o-mini", Option(GERMAN, 0.956, 0.526, 0.809))
    assert options[-1].faults[0].kind == "language"
    assert list(memory.splits.values()) == [13]
    assert [drafts for *_, drafts in memory.replies.values()] == [
        [Draft(0, "Der Bäcker kauf", True)]
    ]


def test_an_edit_in_the_journal_still_reaches_the_output(ownvoice, server, home, tmp_path):
    (source := tmp_path / "a.txt").write_text(KING)
    next(home.rglob("*.journal")).rename(Journal.of(source, "de", ProfileStore().load("ana")).path)
    assert ownvoice("batch", source, "--out", tmp_path / "out", *server.options).exit_code == 0
    assert (tmp_path / "out/a.txt").read_text("utf-8") == "Der König klaute im Museum ein Schwert."
