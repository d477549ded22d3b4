import io
import json
import tracemalloc
from collections import Counter

import pytest

from assistant.errors import InputError
from assistant.samples import AuthorNeededError, collection, read_pasted, read_samples


def chat(*messages):
    return "".join(f"09/03/2025, 18:22 - {message}\n" for message in messages)


GROUP = chat(
    "Lison 🌻: a", "Maren Tüll: b", "Maren Ek: c", "+49 151 123-45: d", "Bo: e", "Bo Ek: f"
)


@pytest.mark.parametrize(
    ("name", "line"),
    [("lison", "a"), ("MAREN TULL", "b"), ("Tüll", "b"), ("+4915112345", "d"), ("Bo", "e")],
)
def test_an_author_is_named_loosely(name, line):
    assert read_pasted(GROUP).choose([name]).lines == [line]


@pytest.mark.parametrize(
    ("names", "problem"), [([], "Several people"), (["Maren"], "Several"), (["Li"], "Nobody")]
)
def test_an_unclear_author_is_never_guessed(names, problem):
    with pytest.raises(AuthorNeededError, match=f"(?s){problem}.*Maren Ek: 1 message"):
        read_pasted(GROUP).choose(names)


def test_namesakes_are_told_apart_by_id():
    messages = [{"ts": "1", "user": u, "text": u, "user_profile": {"name": "Al"}} for u in "AB"]
    samples = read_pasted(json.dumps(messages))
    for names in ([], ["Al"]):
        with pytest.raises(AuthorNeededError, match="Al <A>"):
            samples.choose(names)
    assert samples.choose(["Al <B>"]).lines == ["B"]


def test_two_people_whose_names_differ_by_an_emoji_are_not_merged():
    samples = read_pasted(chat("Ana: a", "Ana 🌻: b"))
    with pytest.raises(AuthorNeededError):
        samples.choose()
    assert samples.choose(["Ana"]).lines == ["a"]


def test_naming_an_author_where_there_are_none_is_an_error():
    with pytest.raises(InputError, match="leave out --author"):
        read_pasted("hello there").choose(["Ana"])


def test_a_folder_of_several_kinds(saved, tmp_path):
    saved(chat("Ana: from the chat", "Bo: Kindly."), "chats/bo.txt")
    saved({"_chat.txt": chat("Ana: from the zip")}, "chats/cleo.zip")
    saved(
        "From: Ana <ana@example.org>\nTo: bo@example.com\n\nfrom the mail", "mail/cur/1700000000.x"
    )
    saved("from the notes", "notes.md")
    saved("{", "broken.json")
    for ignored in (".git/notes.txt", "run.py", "LICENSE"):
        saved("Not hers.", ignored)
    samples = read_samples([tmp_path])
    kept = {"from the chat", "from the zip", "from the mail", "from the notes"}
    assert set(samples.choose(["Ana"]).lines) == kept
    assert len(samples.skipped) == 1 and "broken.json" in samples.skipped[0]


@pytest.mark.parametrize("zipped", [False, True])
def test_exports_side_by_side_lose_only_their_attachments(zipped, saved, tmp_path):
    telegram = {"type": "message", "date": "", "from": "Ana", "text": "from telegram"}
    files = {
        "chat.txt": chat("Ana: from whatsapp", "Bo: \u200eMy terms.txt (file attached)"),
        "My terms.txt": "Bo's.",
        "result.json": json.dumps({"messages": [telegram]}),
        "files/terms.txt": "Bo's.",
        "users.json": '[{"id": "U1", "name": "Ana"}]',
        "general/2025-05-06.json": '[{"ts": "1", "user": "U1", "text": "from slack"}]',
        "general/attachments/terms.txt": "Bo's.",
        "diary/notes.txt": "from the notes",
    }
    for name, text in files.items():
        saved(text, f"all/{name}")
    samples = read_samples([saved(files, "all.zip") if zipped else tmp_path / "all"])
    kept = {"from whatsapp", "from telegram", "from slack", "from the notes"}
    assert (set(samples.choose().lines), samples.skipped) == (kept, [])


@pytest.mark.parametrize("prefix", ["./", "notes\\"])
def test_zips_as_windows_and_dropbox_make_them(prefix, lines_of):
    members = {"/": "", f"{prefix}a.txt": "mine", f"{prefix}~$b.txt": "Locked by Bo"}
    assert lines_of(members, "a.zip") == ["mine"]


def test_a_zip_can_be_piped_in(saved):
    stream = io.BytesIO(saved({"_chat.txt": chat("Ana: hello")}, "a.zip").read_bytes())
    assert read_samples([stream]).choose().lines == ["hello"]


def test_a_long_export_is_sampled_evenly_repeatably_and_in_bounded_memory(saved):
    path = saved(chat(*(f"Ana: message {n} {'and so on ' * 25}" for n in range(20_000))))
    expected = read_samples([path]).choose()
    tracemalloc.start()
    chosen = read_samples([path]).choose()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    tenths = Counter(int(line.split()[1]) // 2000 for line in chosen.lines)
    assert (chosen, len(chosen.lines), chosen.messages) == (expected, 1000, 20_000)
    assert len(tenths) == 10 and min(tenths.values()) > 60
    assert peak < path.stat().st_size / 2


def test_an_accent_deep_in_a_long_export_survives(saved):
    path = saved(chat(*["Bo: plain"] * 30_000, "Zoé: déjà réglé"))
    assert read_samples([path]).choose(["Zoé"]).lines == ["déjà réglé"]


def test_a_crowd_is_thinned_but_not_the_named_author(saved, monkeypatch):
    monkeypatch.setattr(collection, "MOST_HELD", 200_000)
    path = saved(chat(*(f"Person {n % 20}: message {n}" for n in range(4000))))
    samples = read_samples([path], ["Person 7"])
    assert len(samples.choose(["Person 7"]).lines) == 200
    assert len(samples.choose(["Person 8"]).lines) < 50
