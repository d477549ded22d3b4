"""settings.toml and contacts.toml, which people also edit by hand."""

import pytest

from assistant.errors import InputError
from assistant.storage.contacts import load_contacts
from assistant.storage.settings import load_settings, save_settings


def test_saving_a_setting_keeps_the_users_comments(home):
    (home / "settings.toml").write_text("# mine\nn = 3\n[keys]\ncopy = 'f7'\n")
    save_settings(to="de")
    assert (load_settings().to, load_settings().n, load_settings().keys) == (
        "de",
        3,
        {"copy": "f7"},
    )
    assert "# mine" in (home / "settings.toml").read_text()


def test_a_file_of_comments_alone_is_kept_too(home):
    (home / "settings.toml").write_text("# model = 'ollama/llama3.2'\n")
    save_settings(to="de")
    assert "llama3.2" in (home / "settings.toml").read_text()


def test_a_linked_file_stays_linked(home, tmp_path):
    (tmp_path / "dotfile").write_text("n = 3\n")
    (home / "settings.toml").symlink_to(tmp_path / "dotfile")
    save_settings(to="de")
    assert 'to = "de"' in (tmp_path / "dotfile").read_text()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_contacts_as_notepad_saves_them(ownvoice, home, encoding):
    text = '# Für die Arbeit\r\n["Frau Müller"]\r\nlang = "de"\r\n'
    (home / "contacts.toml").write_bytes(text.encode(encoding))
    assert ownvoice("contact", "add", "Léa", "--lang", "fr").exit_code == 0
    assert {name: each.lang for name, each in load_contacts().items()} == {
        "Frau Müller": "de",
        "Léa": "fr",
    }


@pytest.mark.parametrize("name", ["settings.toml", "contacts.toml"])
@pytest.mark.parametrize(
    "content", [b"to = ", b"\0" * 99, b"a = " + b"[" * 5000], ids=["cut", "zeros", "nested"]
)
def test_a_damaged_file_is_named_and_nothing_changes(ownvoice, home, store, name, content):
    (home / name).write_bytes(content)
    for done in (ownvoice("profile", "rename", "casual", "zed"), ownvoice("doctor")):
        assert (done.exit_code, name in done.output) == (2, True)
    assert ((home / name).read_bytes(), store.names()) == (content, ["casual", "formal"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("settings.toml", "profile = 'gone'"),
        ("settings.toml", "glossary = 'gone.csv'"),
        ("settings.toml", "to = 'gone for good'"),
        ("contacts.toml", "boss.profile = 'gone'"),
        ("prompts/gone.jinja", "Translate."),
        ("prompts/system.jinja", "{% gone %}"),
    ],
)
def test_the_doctor_finds_what_points_nowhere(ownvoice, home, name, content):
    (home / "prompts").mkdir()
    (home / name).write_text(content)
    done = ownvoice("doctor")
    assert (done.exit_code, "gone" in done.stdout) == (2, True)


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ("cpy = 'f7'", "'cpy' is no action (try copy)"),
        ("more = 'f77'", "'f77' is no key"),
        ("compare = 'f7,ctrl+e'", "ctrl+e is the key of both edit and compare"),
        ("copy = 'ctrl+e'\nedit = 'alt+e,f7'\nsave = 'ctrl+slash'", None),
    ],
)
def test_the_doctor_checks_the_keys(ownvoice, home, keys, problem):
    (home / "settings.toml").write_text(f"[keys]\n{keys}")
    done = ownvoice("doctor")
    assert done.exit_code == (2 if problem else 0)
    assert (problem or "ok       settings: model") in done.stdout


def test_a_windows_path_in_double_quotes_is_explained(home):
    (home / "settings.toml").write_text(r'glossary = "C:\Users\ana\terms.csv"')
    with pytest.raises(InputError, match="single quotes"):
        load_settings()


def test_the_limit_on_candidates():
    assert load_settings(n=20).n == 20
    with pytest.raises(InputError, match="20"):
        load_settings(n=21)
