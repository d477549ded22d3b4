import json

import pytest

from assistant.storage.store import ProfileStore
from tests.support.writers import CASUAL, FORMAL

GERMAN = [
    "Ich hole schnell Brötchen, willst du auch welche?",
    "Die Heizung spinnt schon wieder, kannst du mal schauen?",
    "Sag mir Bescheid, wenn du heute losfährst!",
]


@pytest.fixture
def chat(tmp_path):
    path = tmp_path / "chat.txt"
    messages = [f"Ana Ruiz: {x}" for x in CASUAL[:12]] + [f"Bo: {x}" for x in FORMAL[:3]]
    path.write_text("".join(f"09/03/2025, 18:22 - {x}\n" for x in messages), "utf-8")
    return path


def test_piped_lines_in_two_languages(ownvoice):
    result = ownvoice("enroll", "me", "--json", input="\n".join(CASUAL + GERMAN))
    report = json.loads(result.stdout)
    assert (report["languages"], report["default"]) == ({"en": 100, "de": 3}, True)
    assert report["reliability"].startswith("good") and not result.stderr


def test_several_authors_are_listed_and_nothing_is_stored(ownvoice, chat):
    result = ownvoice("enroll", "me", chat)
    assert result.exit_code == 2 and not ProfileStore().names()
    assert "Ana Ruiz: 12 messages" in result.stderr and "Bo: 3 messages" in result.stderr


def test_one_author_of_a_file_and_stdin(ownvoice, chat):
    result = ownvoice("enroll", "me", chat, "-", "--author", "ana", input=CASUAL[12])
    assert (
        "12 messages by Ana Ruiz, and 1 file" in result.stdout
        and "sample is small" in result.stderr
    )
    assert [line.text for line in ProfileStore().load("me").lines] == CASUAL[:13]


def test_a_name_is_replaced_only_on_request(ownvoice, store):
    assert ownvoice("enroll", "Formal", input="hello there").exit_code == 2
    assert store.load("formal").size == 100
    ownvoice("enroll", "formal", "--replace", "--default", "--lang", "en-GB", input="hello there")
    replaced = store.load(store.default())
    assert (replaced.name, replaced.size, replaced.choices["en"].variant) == ("formal", 1, "en-GB")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["me"], "no lines"),
        (["me", "missing.txt"], "no file or folder"),
        (["../me"], "cannot name a profile"),
        (["me", "--lang", "Germn"], "Did you mean German"),
    ],
)
def test_wrong_input_gives_one_message(arguments, cause, ownvoice):
    result = ownvoice("enroll", *arguments, input=" \n")
    assert result.exit_code == 2 and cause in result.stderr and not result.stdout


def test_what_gave_no_lines_is_mentioned(ownvoice, tmp_path):
    chats = tmp_path / "chats"
    chats.mkdir()
    for file, names in {"a.txt": ["Ana", "Ana Li"], "b.txt": ["Ana García", "Cy"]}.items():
        (chats / file).write_text("".join(f"09/03/2025, 18:22 - {x}: hi\n" for x in names), "utf-8")
    (empty := tmp_path / "empty.txt").touch()
    told = ownvoice("enroll", "a", *chats.iterdir(), empty, "--author", "Ana").stderr
    assert "b.txt has no messages by Ana; it has Ana García, Cy." in told
    assert "empty.txt has no messages." in told and "a.txt" not in told and "Left out" not in told
    assert "Left out Ana García. Pass" in ownvoice("enroll", "b", chats, "--author", "Ana").stderr
