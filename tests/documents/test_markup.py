import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.segments import markup

SOURCE = "A <g1>red <x2/></g1> <g3>kite</g3>."
parts = st.sampled_from(["<g1>", "</g1>", "<g2>", "</g2>", "<x3/>", "sea", " ", ".", "海"])
texts = st.lists(parts, max_size=8).map("".join)


def test_plain_keeps_words_apart():
    assert markup.plain("<x1/> Hi <x2/>, <g3>go</g3> up<x4/>now") == "Hi, go up now"


@pytest.mark.parametrize(
    ("candidate", "intact"),
    [
        ("<g3>Cerf</g3> <g1>rouge</g1> <x2/>", True),
        ("<g3>Cerf</g3> <g1>rouge</g1>", False),
        ("<g3>Cerf</g3> <g1>rouge</g1> <x2/><x2/>", False),
        ("<g3>Cerf <g1>rouge</g3></g1> <x2/>", False),
        ("<g3></g3>Cerf <g1>rouge</g1> <x2/>", False),
    ],
)
def test_is_intact(candidate, intact):
    assert markup.is_intact(SOURCE, candidate) is intact


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "I have <g1>read</g1> the <g2>book</g2> twice.",
            "Ich habe das <g2>Buch</g2> zweimal <g1>gelesen</g1>.",
        ),
        ("Hold it in your <g1>left</g1> hand.", "Sujétalo con la mano <g1>izquierda</g1>."),
        ("Ask for <x1/> or enter <x2/>.", "Demandez <x1/> ou saisissez <x2/>."),
    ],
)
def test_markers_land_on_the_matching_words(source, expected):
    assert markup.project(source, markup.plain(expected)) == expected


@given(texts, texts)
def test_any_text_is_taken_and_no_word_is_lost(source, translation):
    def letters(text):
        return markup.MARKER.sub("", text).replace(" ", "")

    assert markup.is_intact(source, source)
    assert letters(markup.project(source, translation)) == letters(translation)
