"""Nothing is paid for twice, and nothing stale is served."""

import errno
import json
import os
import stat
from pathlib import Path

import pytest

from assistant.storage.locations import journals_folder
from assistant.templates import SHIPPED, overrides_folder
from benchmarks.phrasebook import german, sentences
from tests.support.server import Reply

LINES = sentences(6)
GERMAN = list(map(german, LINES))


@pytest.fixture(autouse=True)
def source(write):
    return write("a.txt", LINES)


def journal():
    (path,) = journals_folder().rglob("*.journal")
    return path


def test_repeats_are_sent_once_and_a_rerun_sends_nothing(batch, write, read, sent):
    write("a.txt", LINES * 2)
    assert batch("a.txt", "-n", 1).exit_code == 0
    assert sorted(sent()) == sorted(LINES)
    assert batch("a.txt", "-n", 1).exit_code == 0
    assert (sent(), read("out/a.txt")) == ([], GERMAN * 2)


def test_after_an_edit_only_the_change_is_sent(batch, write, read, sent):
    batch("a.txt", "-n", 1)
    new = "The king stole a sword in the museum."
    write("a.txt", [new, *LINES[1:]])
    batch("a.txt", "-n", 1)
    assert (sent(), read("out/a.txt")) == ([new], [german(new), *GERMAN[1:]])


@pytest.mark.parametrize("change", ["model", "profile", "lines", "prompt", "address"])
def test_a_change_is_never_served_a_stale_result(batch, write, store, sent, change):
    write("a.txt", LINES[:1])
    batch("a.txt")
    if change == "lines":
        store.update("casual", lambda profile: profile.model_copy(update={"note": "Be brief."}))
    if change == "prompt":
        overrides_folder().mkdir()
        (overrides_folder() / "task.jinja").write_text((SHIPPED / "task.jinja").read_text() + "Go.")
    flags = {
        "model": "--model openai/gpt-4o",
        "profile": "--profile formal",
        "address": "--address du",
    }
    assert batch("a.txt", *flags.get(change, "").split()).exit_code == 0
    assert sent() == LINES[:1]


def test_a_new_glossary_entry_sends_the_segments_that_use_it(batch, write, sent, server):
    line = "The baker bought a bicycle in the forest."
    write("a.txt", [line, "The king stole a sword in the museum."])
    batch("a.txt")
    write("terms.csv", ["bicycle,Fahrrad"])
    assert batch("a.txt", "--glossary", "terms.csv").exit_code == 0
    assert sent() == [line]
    assert '"Fahrrad"' in server.requests[0].prompt


def test_a_spent_quota_stops_at_once_and_the_rerun_goes_on(
    batch, write, read, server, sent, folder
):
    lines = sentences(100)
    write("a.txt", lines)
    server.queue = [server.answer, Reply("insufficient_quota", 429)]
    answer, server.answer = server.answer, Reply("insufficient_quota", 429)
    result = batch("a.txt", "-n", 1, "--jobs", 1)
    assert (result.exit_code, len(server.requests)) == (2, 2)
    assert not (folder / "out/a.txt").exists()
    paid, server.answer = set(server.requests[0].sources.values()), answer
    assert batch("a.txt", "-n", 1).exit_code == 0
    assert set(sent()) == set(lines) - paid
    assert read("out/a.txt") == list(map(german, lines))


def test_a_damaged_journal_costs_only_the_damaged_segment(batch, read, sent):
    batch("a.txt", "-n", 1)
    word = GERMAN[2].encode()
    journal().write_bytes(
        b"\0\xff" + journal().read_bytes().replace(word, word.upper()) + b"\n12 [1,"
    )
    assert batch("a.txt", "-n", 1).exit_code == 0
    assert (sent(), read("out/a.txt")) == ([LINES[2]], GERMAN)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_stops_the_run(batch, write, sent, folder):
    batch("a.txt", "-n", 1)
    kept, before = journal().read_bytes(), (folder / "out/a.txt").read_bytes()
    path = journal()
    path.unlink()
    path.symlink_to("/dev/full")
    write("a.txt", sentences(200))
    result = batch("a.txt", "-n", 1, "--jobs", 1)
    assert result.exit_code == 2 and "No space left" in result.stderr
    assert len(sent()) < 100
    assert (folder / "out/a.txt").read_bytes() == before
    path.unlink()
    path.write_bytes(kept)
    write("a.txt", LINES)
    assert (batch("a.txt", "-n", 1).exit_code, sent()) == (0, [])


def test_an_output_that_does_not_fit_on_the_disk_is_written_later(
    batch, read, sent, monkeypatch, folder
):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert batch("a.txt", "-n", 1).exit_code == 2
    assert list((folder / "out").iterdir()) == []
    assert batch("a.txt", "-n", 1).exit_code == 0
    assert (sent(), read("out/a.txt")) == ([], GERMAN)


def test_no_more_is_paid_for_once_an_output_does_not_fit(batch, write, sent, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    for number, line in enumerate(LINES):
        write(f"docs/{number}.txt", [line])
    monkeypatch.setattr(os, "fsync", full)
    result = batch("docs", "-n", 1, "--jobs", 1, "--private")
    assert (result.exit_code, "0.txt" in result.stderr) == (2, True)
    assert len(sent()) < len(LINES)


def test_a_home_that_cannot_be_written_still_translates(batch, read, home):
    (home / "journals").touch()  # permissions would not stop root
    result = batch("a.txt", "-n", 1)
    assert (result.exit_code, read("out/a.txt")) == (0, GERMAN)
    assert "cannot be resumed" in result.stderr


def test_a_private_run_stores_nothing(batch, read, home):
    assert batch("a.txt", "-n", 1, "--private").exit_code == 0
    assert (read("out/a.txt"), list(home.iterdir())) == (GERMAN, [])


def test_a_private_run_that_stops_writes_what_it_has(batch, write, read, server):
    lines = sentences(100)
    write("a.txt", lines)
    server.queue, server.answer = [server.answer], Reply("", 401, delay=0.1)
    assert batch("a.txt", "-n", 1, "--jobs", 1, "--private").exit_code == 2
    assert read("out/a.txt")[0] == german(lines[0])


def test_what_is_stored_is_private_and_goes_with_its_profile(batch, store):
    batch("a.txt")
    stored = [path for path in journals_folder().rglob("*") if path.is_file()]
    assert {stat.S_IMODE(path.stat().st_mode) for path in stored} == {0o600}
    store.delete("casual")
    left = b"".join(path.read_bytes() for path in stored if path.exists())
    assert not any(word.encode() in left for word in ("a.txt", *LINES, *GERMAN))


def test_a_journal_does_not_grow_without_end(batch, write, sent):
    write("a.txt", sentences(120))
    batch("a.txt", "-n", 1)
    size = journal().stat().st_size
    write("a.txt", sentences(120)[:2])
    batch("a.txt", "-n", 1)
    assert journal().stat().st_size < size / 20
    assert (batch("a.txt", "-n", 1).exit_code, sent()) == (0, [])


def test_a_dry_run_estimates_and_changes_nothing(batch, server, home, folder):
    plan = json.loads(batch("a.txt", "--dry-run", "--json").stdout)
    assert (server.requests, list(home.iterdir()), (folder / "out").exists()) == ([], [], False)
    used = json.loads(batch("a.txt", "--json").stdout)["usage"]
    assert (plan["to_send"], plan["estimate"]["requests"]) == (6, used["requests"])
    assert 0.6 < plan["estimate"]["cost"] / used["cost"] < 1.6
    assert "6 segments, 0 to send" in batch("a.txt", "--dry-run").stdout
