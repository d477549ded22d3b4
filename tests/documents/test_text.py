import textwrap

import pytest

from assistant.segments.splitting import split
from tests.documents import examples


def test_a_wrapped_paragraph_is_one_unit_and_all_else_stays(translated):
    assert translated("a.txt", examples.TEXT).texts == [
        "NOTICE",
        "The pool is shut on Monday while the tiles are being mended, so please use the river. "
        "Mr. Odd has approx. ten spare towels here.",
        "Bring soap.",
        "See <x1/> or <x2/>.",
        "The end",
    ]


@pytest.mark.parametrize(
    "lines",
    [
        "The first of these lines has lost its final full stop\n"
        + "\n".join(["Each of the others is a sentence, on its own line."] * 5),
        "Milk\nEggs\nBread and butter",
        "hey whats up with the thing you said yesterday\ni dont know really it was kind of weird",
        "This is one sentence on a line, and it is fairly long.\nSo is this one, and no shorter.",
    ],
)
def test_lines_that_stand_alone_are_not_joined(translated, lines):
    assert translated("a.txt", lines).texts == lines.split("\n")


def test_a_bullet_runs_on_below_itself(translated):
    assert translated("a.txt", "- bring the\n  long hose\n- go").texts == [
        "bring the long hose",
        "go",
    ]


def test_a_translation_is_wrapped_like_its_source(translated):
    source = (
        "> The pool is shut on Monday while the tiles are\n> being mended by a man from the town.\n"
    )
    result = translated("a.txt", source, lambda _: "aa bb cc dd ee ff gg hh ii")
    assert result.text == "> aa bb cc dd ee\n> ff gg hh ii\n"


@pytest.mark.parametrize(
    "kept",
    ["https://a.example/b?c=d", "me@a.example", "`run it`", "{name}", "{{ a.b }}", "%(item)s",
     "<think>", "</g1>", "read_me", "notes.txt", "/etc/hosts", "--force", "@mention"],
)  # fmt: skip
def test_what_is_not_prose_stays(translated, kept):
    assert translated("a.txt", f"See {kept}, too.").text == f"Séé {kept}, tóó."


def test_an_address_ends_where_japanese_goes_on(translated):
    result = translated("a.txt", "詳しくはexample.comかhttps://a.example/bを見てください。")
    assert result.texts == ["詳しくは<x1/>か<x2/>を見てください。"]


def test_prices_and_percentages_are_prose(translated):
    text = "Pay $5 or 50% off, and/or {a little more}."
    assert translated("a.txt", text).texts == [text]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-8"])
def test_the_encoding_and_its_mark_stay(translated, encoding):
    result = translated("a.txt", "\ufeffOpen the door.".encode(encoding))
    assert result.content == "\ufeffOpén thé dóór.".encode(encoding)


def test_a_code_page_stays_while_it_can(translated):
    content = "Le cœur coûte 45 €.".encode("cp1252")
    kept = translated("a.txt", content, lambda _: "Größe", encoding="cp1252")
    assert (kept.content, kept.warnings) == ("Größe".encode("cp1252"), [])
    changed = translated("a.txt", content, lambda _: "Сердце", encoding="cp1252")
    assert changed.text == "Сердце"
    assert "UTF-8" in changed.warnings[0]


def test_ascii_becomes_utf8(translated):
    result = translated("a.txt", "The tag \x1b[31m is red." + " So it is." * 20)
    assert result.text.startswith("Thé tág \x1b[31m")


@pytest.mark.parametrize("suffix", ["txt", "md", "srt", "vtt", "html", "po", "json", "csv"])
@pytest.mark.parametrize("blank", ["", " \r\n\t\n"])
def test_a_blank_file_has_no_units(translated, suffix, blank):
    result = translated(f"a.{suffix}", blank)
    assert (result.texts, result.text) == ([], blank)


def test_bilingual(translated):
    result = translated("a.txt", "One.\n\n42\n\nTwo.", bilingual=True)
    assert result.text == "One.\n\nOné.\n\n42\n\nTwo.\n\nTwó."
    assert "no bilingual form" in translated("a.html", "One", bilingual=True).warnings[0]


def test_verses_of_one_length_are_not_joined(translated):
    verses = [f"And down the lane the miller drove cart {n}," for n in range(5)] + ["And slept."]
    assert translated("a.txt", "\n".join(verses)).texts == verses


def test_files_and_typed_text_are_unwrapped_alike(translated):
    paragraph = (
        "Der Vorstand hat am Montag beschlossen, dass die Mitglieder den Beitrag künftig im "
        "Januar zahlen. Wer Fragen dazu hat, kann sich bis zum Ende des Monats an die "
        "Kassenwartin wenden, die jeden Freitag im Vereinsheim ist."
    )
    wrapped = textwrap.fill(paragraph, 50)
    assert "\nMitglieder" in wrapped
    assert translated("a.txt", wrapped).texts == list(split(wrapped, "de").pieces) == [paragraph]


def test_separate_accents_are_sent_as_whole_letters(translated):
    result = translated("a.txt", "Cafe\u0301", str)
    assert (result.texts, result.text) == (["Caf\u00e9"], "Cafe\u0301")
