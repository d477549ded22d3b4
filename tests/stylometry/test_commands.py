import json
import subprocess
import sys

import pytest
from lxml import html

import styleprofile
from assistant.analysis.reading import MOST_CHARACTERS
from styleprofile import attribution
from tests.support.writers import CASUAL, FORMAL

LETTER = (
    "The café on the corner had been closed by the council, so we walked down to the harbour and "
    "looked for another one.\n\nIt rained; nobody minded. We came home late."
)
RUSSIAN = "Мы долго шли вдоль реки, пока не стемнело. Потом начался дождь, и все вернулись домой."
STRANGER = [
    "The wind came howling over the moor, and the old shepherd drew his cloak about him.",
    '"Who goes there?" cried the sentry, raising his lantern to the stranger\'s face.',
    "Far below them the river wound like a silver ribbon through the sleeping valley.",
    "She had never, in all her wanderings, beheld so desolate a shore.",
    "At dawn the horsemen rode out, their banners streaming behind them.",
    '"Alas!" said the miller\'s daughter, and she wept bitterly.',
] * 3


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.fixture
def analyze(ownvoice):
    def run(*arguments):
        result = ownvoice("analyze", *arguments, "--json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return run


def test_json_has_an_object_a_file_with_every_level(analyze, save, pipeline):
    files = save("a.txt", LETTER), save("b.txt", RUSSIAN)
    english, russian = analyze(*files, "--parsers", pipeline("en"))
    assert (english["file"], english["lang"], russian["lang"]) == (str(files[0]), "en", "ru")
    assert english["surface"]["sentences_per_paragraph"] == 1.5
    assert english["syntactic"]["passive"] == pytest.approx(1 / 3)
    assert "council" in [entity["name"] for entity in english["semantic"]["entities"]]
    assert 1 < english["emotion"]["valence"] < 5
    assert "translationese" not in english
    assert russian["surface"]["commas_per_sentence"] == 1
    for level in ("lexical", "syntactic", "semantic"):
        assert russian[level].keys() == {"available", "reason"}
        assert russian[level]["available"] is False


def test_parsing_does_not_load_torch(save, pipeline):
    script = (
        "import sys; from assistant.cli import ownvoice; ownvoice(standalone_mode=False);"
        "print({'spacy', 'torch'} & sys.modules.keys())"
    )
    arguments = ["analyze", save("a.txt", LETTER), "--no-emotion", "--parsers", pipeline("en")]
    shown = subprocess.check_output([sys.executable, "-c", script, *arguments], encoding="utf-8")
    assert shown.splitlines()[-1] == "{'spacy'}"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("windows.txt", LETTER.replace("\n", "\r\n").encode("cp1252")),
        ("notepad.TXT", LETTER.encode("utf-16")),
        ("wrapped", LETTER.replace("so we ", "so\nwe ").replace("\n\n", "\n\n\n")),
        ("notes.md", "```\nx = 1; y = 2\n```\n\n" + LETTER.replace("harbour", "[harbour](a.html)")),
        ("page.html", "<style>p {}</style><p>" + LETTER.replace("\n\n", "</p><p>") + "</p>"),
    ],
)
def test_the_way_a_text_is_saved_changes_nothing(analyze, save, no_parsers, name, content):
    clean, saved = analyze(save("clean.txt", LETTER), save(name, content), "--no-emotion")
    assert saved | {"file": ""} == clean | {"file": ""}


def test_paragraphs_in_another_language_are_left_out_and_named(ownvoice, save, no_parsers):
    shown = ownvoice("analyze", save("a.txt", f"{LETTER}\n\n{RUSSIAN}")).stdout
    assert "3 sentences" in shown
    assert "left out: 1 in Russian" in shown
    assert "python -m spacy download en_core_web_sm" in " ".join(shown.split())


def test_two_profiles_stand_side_by_side(ownvoice, store, no_parsers):
    shown = ownvoice("analyze", "--profile", "casual", "--profile", "formal", "--no-emotion").stdout
    assert "more informal words" in " ".join(shown.split()).partition("Beside formal, casual")[2]
    row = next(line for line in shown.splitlines() if "Formal vs informal" in line)
    assert row.count("●") == 2
    assert row.index("▼") < row.index("▲")
    assert max(map(len, shown.splitlines())) <= 80


def test_the_page_is_self_contained_and_keeps_text_as_text(ownvoice, save, tmp_path, no_parsers):
    file, page = save("<img src=x>.txt", LETTER), tmp_path / "out.html"
    for _ in range(2):  # an earlier page is replaced
        assert ownvoice("analyze", file, "--html", page, "--no-emotion").exit_code == 0
    root = html.fromstring(page.read_bytes())
    assert root.findtext(".//h1") == file.name
    assert not root.xpath("//script | //*[@src or @href]")
    assert (
        root.xpath("normalize-space(//tr[th='Sentences a paragraph']//*[@class='value'])")
        == "1.5 ▼"
    )


def test_the_page_never_replaces_another_file(ownvoice, save):
    file = save("essay.html", f"<p>{LETTER}</p>")
    assert ownvoice("analyze", file, "--html", file).exit_code == 2
    assert file.read_text("utf-8") == f"<p>{LETTER}</p>"


def test_translationese_is_added_on_request(ownvoice, analyze, save, no_parsers):
    file = save("a.txt", " ".join(FORMAL[::4]))
    (found,) = analyze(file, "--translationese", "--no-emotion")
    assert 0 <= found["translationese"]["probability"] <= 1
    shown = ownvoice("analyze", file, "--translationese", "--no-emotion").stdout
    assert found["translationese"]["verdict"].lower() in shown.lower()


@pytest.mark.parametrize("command", ["analyze", "attribute"])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param(b"", "holds no words", id="empty"),
        pytest.param(bytes(range(256)) * 4, "not a text file", id="binary"),
        pytest.param(b"word " * (MOST_CHARACTERS // 5 + 1), "over the limit", id="long"),
    ],
)
def test_bad_files_are_refused(ownvoice, store, save, command, content, message):
    result = ownvoice(command, save("a.txt", content))
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_text_over_the_limit_is_not_parsed(ownvoice, save, monkeypatch):
    monkeypatch.delattr("assistant.documents.read")
    assert "over the limit" in ownvoice("analyze", save("a.md", "Ja.\n" * 800_000)).stderr


@pytest.mark.parametrize("command", [["analyze", "--no-emotion"], ["attribute"]])
@pytest.mark.parametrize("dash", [[], ["-"]])
def test_a_pipe_is_read_like_a_file(ownvoice, store, save, no_parsers, command, dash):
    file = save("a.txt", LETTER)
    piped = ownvoice(*command, *dash, "--json", input=LETTER.encode("utf-16")).stdout
    saved = ownvoice(*command, file, "--json").stdout
    assert piped == saved.replace(json.dumps(str(file)), '"stdin"') != ""


@pytest.mark.parametrize("name", ["chat.txt", "WhatsApp Chat.zip"])
def test_a_chat_export_is_not_taken_for_prose(ownvoice, save, name):
    chat = "".join(f"1/2/24, 9:0{n} AM - {who}: see you there\n" for n, who in enumerate("ABAB"))
    done = ownvoice("analyze", save(name, chat))
    assert (done.exit_code, "--author" in done.stderr) == (2, True)


def test_a_profile_needs_lines_in_the_language(ownvoice, store, casual, formal):
    store.save("team", styleprofile.blend([(casual, 1), (formal, 1)]))
    assert "holds no lines" in ownvoice("analyze", "--profile", "team").stderr
    assert "no lines in German" in ownvoice("analyze", "--profile", "casual", "--lang", "de").stderr


@pytest.fixture(scope="module")
def halves():
    """Profiles that have not seen the lines to attribute."""
    return {
        name: styleprofile.enroll(lines[:80], lang="en")
        for name, lines in (("casual", CASUAL), ("formal", FORMAL))
    }


@pytest.mark.parametrize(
    ("lines", "author"), [(CASUAL[80:], "casual"), (FORMAL[80:], "formal"), (STRANGER, None)]
)
def test_attribute_names_the_author_or_nobody(ownvoice, store, halves, save, lines, author):
    for name, profile in halves.items():
        store.save(name, profile, replace=True)
    file = save("a.txt", "\n".join(lines))
    found = json.loads(ownvoice("attribute", file, "--json").stdout)
    assert found["profile"] == author
    assert found["none"] + sum(s["probability"] for s in found["suspects"]) == pytest.approx(1)
    headline = f"Closest to {author}." if author else "None of these profiles."
    shown = ownvoice("attribute", file).stdout
    assert shown.startswith(headline)
    assert ("A stranger who writes alike" in shown) == bool(author)


def test_attribute_does_not_settle_for_the_only_profile(ownvoice, store, save):
    file = save("a.txt", "\n".join(FORMAL[:20]))
    found = json.loads(ownvoice("attribute", file, "--profile", "casual", "--json").stdout)
    assert found["profile"] is None


@pytest.mark.parametrize(("per_line", "scored"), [(2, 10), (10, 20)])
def test_attribute_keeps_messages_whole_and_cuts_prose(formal, monkeypatch, per_line, scored):
    seen, score = [], attribution.score
    monkeypatch.setattr(attribution, "score", lambda *given: seen.extend(given[1]) or score(*given))
    lines = [" ".join(FORMAL[start : start + per_line]) for start in range(0, 20, per_line)]
    assert attribution.attribute("\n".join(lines), [formal]).sentences == 20
    assert len(seen) == scored


def test_attribute_leaves_out_a_blend_but_not_an_export(ownvoice, store, casual, formal, save):
    store.save("team", styleprofile.blend([(casual, 1), (formal, 1)]))
    store.save("sent", formal.model_copy(update={"lines": ()}))
    store.save("few", styleprofile.enroll(formal.lines[:10]).model_copy(update={"lines": ()}))
    found = json.loads(ownvoice("attribute", save("a.txt", LETTER), "--json").stdout)
    suspects = {suspect["profile"] for suspect in found["suspects"]}
    assert suspects == {"casual", "formal", "sent", "few"}


def test_attribute_needs_a_profile(ownvoice, save):
    assert "ownvoice enroll" in ownvoice("attribute", save("a.txt", LETTER)).stderr
