import pytest
from hypothesis import given
from hypothesis import strategies as st

from styleprofile.errors import StyleError
from styleprofile.stylometry import prose
from styleprofile.stylometry.analysis import Unavailable, analyze, analyze_lines


def surface(text, lang="en"):
    return analyze(text, lang, parse=False).surface


def test_counts_are_means_over_sentences_and_paragraphs():
    found = surface("Yes, we came; we saw. It rained.\n\nNote this: tea, milk, and sugar.")
    assert found["words_per_sentence"] == pytest.approx(13 / 3)
    assert found["commas_per_sentence"] == 1
    assert found["semicolons_per_sentence"] == pytest.approx(1 / 3)
    assert found["colons_per_sentence"] == pytest.approx(1 / 3)
    assert found["sentences_per_paragraph"] == 1.5


def test_numbers_links_and_emoticons_are_no_punctuation():
    found = surface("Pay 1,000 by 10:30 at https://example.com/a,b;c please ;) :D")
    assert [found[f"{mark}_per_sentence"] for mark in ("commas", "semicolons", "colons")] == [0] * 3


@pytest.mark.parametrize(
    ("text", "lang", "sentences", "commas", "semicolons"),
    [
        ("今日は晴れ、明日は雨です。行きます。", "ja", 2, 0.5, 0),
        ("Привет, мир; как дела? Хорошо.", "ru", 2, 0.5, 0.5),
        ("مرحبا، كيف حالك؛ أنا بخير.", "ar", 1, 1, 1),
        ("Τι κάνεις;", "el", 1, 0, 0),
    ],
)
def test_any_language_has_a_surface(text, lang, sentences, commas, semicolons):
    analysis = analyze(text, lang)
    assert analysis.sentences == sentences
    assert analysis.surface["commas_per_sentence"] == commas
    assert analysis.surface["semicolons_per_sentence"] == semicolons
    for level in (analysis.lexical, analysis.syntactic, analysis.semantic):
        assert isinstance(level, Unavailable)
        assert "English, French, German and Spanish" in level.reason


@pytest.mark.parametrize(
    ("paragraph", "lang", "expected"),
    [
        ('"I go. You stay," he said.', "en", ['"I go.', 'You stay," he said.']),
        ('"Who?" she asked. "Me!"', "en", ['"Who?" she asked.', '"Me!"']),
        ("Dr. Roe's dogs' bowls are here.", "en", ["Dr. Roe's dogs' bowls are here."]),
        ("« Tu viens ? » dit-il. « Oui ! »", "fr", ["« Tu viens ? » dit-il.", "« Oui ! »"]),
        ("Am 3. Mai kam er. »Gut.«", "de", ["Am 3. Mai kam er.", "»Gut.«"]),
    ],
)
def test_sentences_end_inside_quotations_too(paragraph, lang, expected):
    assert prose.sentences(paragraph, lang) == expected


@given(st.text(alphabet="aB .!?,\"'«»”\n。"), st.sampled_from(["en", "fr", "ja"]))
def test_splitting_loses_no_letter(text, lang):
    found = [s for paragraph in prose.paragraphs(text) for s in prose.sentences(paragraph, lang)]
    assert [c for c in "".join(found) if c.isalpha()] == [c for c in text if c.isalpha()]


@given(st.text().map("Word {}".format), st.sampled_from(["en", "fr", "zh"]))
def test_any_text_gives_finite_values(text, lang):
    assert all(0 <= value < 1e6 for value in analyze(text, lang, parse=False).values.values())


def test_wrapping_line_ends_and_accents_change_nothing():
    clean = "The café on the corner was shut, so we walked on.\n\nIt rained."
    saved = (
        "\ufeffThe cafe\u0301 on the corner\r\nwas shut,  so we walked on.\r\n \r\nIt rained.\r\n"
    )
    assert analyze(saved, "en", parse=False) == analyze(clean, "en-GB", parse=False)


def test_separate_lines_have_no_paragraphs():
    values = analyze_lines(["see you at five", "bring the tickets"], "en", parse=False).values
    assert values["words_per_sentence"] == 3.5
    assert "sentences_per_paragraph" not in values


@pytest.mark.parametrize("text", ["", " \n\n", "12 + 3 = 15"])
def test_a_text_without_words_is_refused(text):
    with pytest.raises(StyleError, match="no words"):
        analyze(text, "en")
