"""Each limit in docs/profiles.md from both sides, and input that is no export at all."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.errors import InputError
from assistant.files import archives
from assistant.profiles import edits
from assistant.profiles.enrolment import Enrolment
from assistant.samples import collection, read_pasted, read_samples, reading

MAIL = "From: ana@example.org\nTo: bo@example.com\n\n"


def chat(authors):
    return "".join(f"09/03/2025, 18:22 - P{n}: hi\n" for n in range(authors))


@pytest.mark.parametrize(("given", "taken"), [(1000, 1000), (1001, 1000)])
def test_lines_in_one_enrolment(given, taken):
    assert len(read_pasted("\n".join(f"line {n}" for n in range(given))).choose().lines) == taken


def test_lines_in_a_profile(casual, monkeypatch):
    enrolment = Enrolment()
    assert enrolment.add(map(str, range(10_000))) == 10_000
    with pytest.raises(InputError, match="10,000 lines"):
        enrolment.add(["one more"])
    monkeypatch.setattr(edits, "MOST_STORED_LINES", casual.size + 1)
    assert edits.with_more_lines(casual, ["one more"]).size == casual.size + 1
    with pytest.raises(InputError, match="at most"):
        edits.with_more_lines(casual, ["one more", "two more"])


def test_the_note(casual):
    assert len(edits.with_note(casual, "a" * 2000).note) == 2000
    with pytest.raises(InputError, match="2,000 characters"):
        edits.with_note(casual, "a" * 2001)


@pytest.mark.parametrize(
    ("size", "start", "name", "cause"),
    [
        (2_000_000_000, "%PDF-", "a.txt", "not a text file"),
        (2_000_000_001, "%PDF-", "a.txt", "limit of 2,000 MB"),
        (20_000_000, "", "a.docx", "is damaged"),
        (20_000_001, "", "a.docx", "limit of 20 MB"),
    ],
)
def test_the_size_of_a_file(size, start, name, cause, saved):
    path = saved(f"{start}é", name)
    with path.open("ab") as file:
        file.truncate(size)
    with pytest.raises(InputError, match=cause):
        read_samples([path])


def test_what_is_read_out_of_a_zip(saved, monkeypatch):
    path = saved({"a.txt": "hello", "b.txt": "there", "c.jpg": bytes(1000)}, "a.zip")
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 10)
    assert not read_samples([path]).skipped
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 9)
    assert "unpacks to more" in read_samples([path]).skipped[0]


@pytest.mark.parametrize("module", [archives, reading])
def test_files_in_a_zip_or_folder(module, saved, monkeypatch):
    zipped = saved({"a.txt": "one", "b.txt": "two"}, "a.zip")
    path = zipped if module is archives else saved("three").parent
    monkeypatch.setattr(module, "MAX_MEMBERS", 2)
    assert "two" in read_samples([path]).choose().lines
    monkeypatch.setattr(module, "MAX_MEMBERS", 1)
    with pytest.raises(InputError, match="limit of 1 files"):
        read_samples([path])


def test_a_cell():
    def table(size):
        return 'author,text\nAna,"' + (f"{'a' * 1023}\n" * 129)[:size] + '"\n'

    assert read_pasted(table(131_072)).writers
    with pytest.raises(InputError, match="cell of over 131,072"):
        read_pasted(table(131_073))


def test_authors(monkeypatch):
    monkeypatch.setattr(collection, "MOST_AUTHORS", 2)
    assert len(read_pasted(chat(2)).writers) == 2
    with pytest.raises(InputError, match="limit of 2 authors"):
        read_pasted(chat(3))


@pytest.mark.parametrize("over", [0, 1])
def test_one_message(over):
    text = "a" * (20_000 - len(" end") + over) + " end"
    day = json.dumps([{"ts": "1", "user": "U1", "text": text}])
    assert read_pasted(day).choose(lang="en").lines[-1].endswith("end") is not bool(over)


@pytest.mark.parametrize(
    ("filler", "kept"),
    [
        ("\n" * 998, True),
        ("\n" * 999, False),
        (f">{'x' * 9998}\n" * 99, True),
        (f">{'x' * 9998}\n" * 100, False),
    ],
    ids=["1,000 lines", "1,001 lines", "under 1 MB", "over 1 MB"],
)
def test_one_mail(filler, kept):
    lines = read_pasted(f"{MAIL}it begins.\n{filler}it ends.").choose(lang="en").lines
    assert ("it ends." in lines) is kept


PIECES = [
    *("09/03/2025, 18:22 - ", "[09.03.25, 18:22:05] ", "Ana: ", "\u200e", "<Media omitted>", "\n"),
    *(
        "From x Mon Mar 3 09:15:00 2025\n",
        "From: a@b.c\n",
        "To: x\n",
        "=?utf-8?b?A?=",
        "=?x?q?=FF?=",
    ),
    *(
        "Content-Type: multipart/mixed; boundary=b\n",
        "Content-Type: text/html; charset=\0\n",
        "--b\n",
    ),
    *("author,text\n", '"', ",", ";", "\t", "<p>", "<blockquote>", "> ", "```", "-- \n", " ", "."),
    *(
        "=" * 62 + "\nGuild: x\n",
        "[5/6/2025 8:18 AM] ana\n",
        "Subject,Body\n",
        "Bo wrote:\n",
        "\\x1B",
    ),
]
exports = st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=40).map("".join)
keys = st.sampled_from(
    [
        "messages",
        "type",
        "date",
        "text",
        "from",
        "from_id",
        "ts",
        "user",
        "id",
        "author",
        "content",
        "timestamp",
    ]
)
values = st.recursive(
    st.none() | st.integers() | st.sampled_from(["message", "hello <@U1> <@>", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=6),
    max_leaves=15,
)


@given(exports | values.map(json.dumps), st.sampled_from(["txt", "csv", "mbox", "md", "json"]))
def test_any_content_gives_tidy_lines_or_a_clear_error(tmp_path_factory, text, suffix):
    path = tmp_path_factory.getbasetemp() / f"fuzzed.{suffix}"
    path.write_bytes(text.encode("utf-8-sig", "replace"))
    with suppress(InputError):
        samples = read_samples([path])
        for line in samples.select(samples.writers, "en").lines:
            assert line and line == line.strip() and not set(line) & set("\n\r\x1b\0")
