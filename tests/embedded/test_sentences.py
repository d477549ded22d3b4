"""The rules around the small translators."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.models.embedded import french, german
from assistant.models.embedded.sentences import Sentence, join, split


def read(text, lang="en", **options):
    return [part.text for part in split(text, lang, **options) if isinstance(part, Sentence)]


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        ("im late sry", "en", ["I'm late sorry."]),
        ("its a shame ur car is ill", "en", ["It's a shame your car is ill."]),
        ("where are u lol call me!!", "en", ["Where are you?", "Call me!"]),
        ("iPhones, i.e. phones, in the U.S.", "en", ["iPhones, i.e. phones, in the U.S."]),
        ("I ❤️ you", "en", ["I X1Z you"]),
        ("jsp si ca marche mdr", "fr", ["Je ne sais pas si ça marche."]),
        ("hab die Änderung vllt", "de", ["Habe die änderung vielleicht."]),
    ],
)
def test_casual_text_is_tidied(text, lang, expected):
    assert read(text, lang) == expected


def test_no_sentence_is_longer_than_the_model_can_take():
    for text in ("word " * 500, "x" * 2000, "one two three four, " * 100):
        assert max(map(len, read(text))) <= 301


PIECES = [
    *("Blue", "Green trees", "Ω", "{name}", "<x1/>", "https://example.com/a", "😀", ":)", "X1Z"),
    *("42", "\U000f0001", "lol", "- Stones"),
]


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", ", ", "! ", "\n\n"]))))
def test_a_model_that_copies_gives_the_text_back(pieces):
    text = "".join(piece + gap for piece, gap in pieces)
    parts = split(text, "en", knows=str.isascii)
    assert join(parts, [part.text for part in parts if isinstance(part, Sentence)]) == text


@given(st.text())
def test_any_text_can_be_split_and_readdressed(text):
    assert all("".join(sentence.split()).isascii() for sentence in read(text, knows=str.isascii))
    assert german.informal(text, text) == french.informal(text, text) == text


@pytest.mark.parametrize(
    ("formal", "informal"),
    [
        ("Können Sie mir Ihren Bericht schicken?", "Kannst du mir deinen Bericht schicken?"),
        ("Geben Sie Bescheid, wenn Sie ankommen.", "Gib Bescheid, wenn du ankommst."),
        ("Sie arbeiten zu viel.", "Du arbeitest zu viel."),
        ("Ich rufe Sie an und helfe Ihnen.", "Ich rufe dich an und helfe dir."),
        ("Machen Sie sich keine Sorgen.", "Mach dir keine Sorgen."),
        ("Ich hoffe, Sie bald zu sehen.", "Ich hoffe, dich bald zu sehen."),
        ("Schön, Sie kennenzulernen.", "Schön, dich kennenzulernen."),
        ("Das ist für Sie.", "Das ist für dich."),
    ],
)
def test_sie_becomes_du(formal, informal):
    assert german.informal(formal, "you") == informal


def test_an_opening_sie_that_means_they_stays():
    assert german.informal("Sie mögen Sie.", "They like you.") == "Sie mögen dich."


@pytest.mark.parametrize(
    ("formal", "informal"),
    [
        ("Pouvez-vous m'envoyer votre rapport ?", "Peux-tu m'envoyer ton rapport ?"),
        ("N'oubliez pas vos clés, s'il vous plaît.", "N'oublie pas tes clés, s'il te plaît."),
        ("Vous ne vous souvenez pas de votre voiture.", "Tu ne te souviens pas de ta voiture."),
        ("Je vous attends chez vous.", "Je t'attends chez toi."),
        ("Lopez vous attend.", "Lopez t'attend."),
        ("Le rendez-vous est assez tôt.", "Le rendez-vous est assez tôt."),
    ],
)
def test_vous_becomes_tu(formal, informal):
    assert french.informal(formal, "Lopez") == informal
