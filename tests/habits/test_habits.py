import pytest
from hypothesis import given
from hypothesis import strategies as st

import styleprofile
from styleprofile import languages
from styleprofile.address import address_in
from styleprofile.errors import StyleError
from styleprofile.habits.catalogue import observe
from styleprofile.habits.edits import EDITS, impose, in_voice
from styleprofile.habits.traits import examples, traits, usual_address
from styleprofile.privacy import mask
from styleprofile.profile import LanguageChoices
from tests.support.writers import CASUAL


def held(profile, lang):
    return {trait.habit.name: trait.present for trait in traits(profile, lang)}


def test_two_writers_have_opposite_traits(casual, formal):
    for habit in ("lowercase_start", "no_final_stop", "contractions"):
        assert held(casual, "en")[habit] is True
        assert held(formal, "en")[habit] is False


def test_habits_of_one_language_do_not_travel(casual):
    assert held(casual, "de")["lowercase_start"] is True
    assert "contractions" not in held(casual, "de")
    assert "space_before_marks" not in held(casual, "fr")


def test_a_correction_overrules_the_lines(casual):
    corrected = casual.model_copy(update={"habit_overrides": {"lowercase_start": False}})
    assert held(corrected, "en")["lowercase_start"] is False


def test_examples_are_the_persons_own_and_show_the_trait(casual):
    [trait] = [each for each in traits(casual, "en") if each.habit.name == "chat_words"]
    shown = examples(casual, trait)
    assert len(shown) == 2
    assert all(line in CASUAL and observe(line, "en")["chat_words"] for line in shown)


def test_address_follows_the_choice_then_the_lines_then_the_register(casual, formal):
    assert (usual_address(casual, "de"), usual_address(formal, "de")) == ("informal", "formal")
    says_tu = styleprofile.enroll(["Tu viens demain ?", "Je te rappelle.", "Merci à toi."], "fr")
    assert usual_address(says_tu, "de") == "informal"
    chosen = casual.model_copy(update={"choices": {"de": LanguageChoices(address="formal")}})
    assert usual_address(chosen, "de-AT") == "formal"


@pytest.mark.parametrize(
    ("text", "lang", "form"),
    [
        ("Kommst du morgen?", "de", "informal"),
        ("Kommen Sie morgen?", "de", "formal"),
        ("Sie kommen morgen.", "de", None),
        ("J'ai un rendez-vous.", "fr", None),
        ("Pouvez-vous venir ?", "fr", "formal"),
        ("¿Puede usted venir?", "es", "formal"),
        ("Can you come?", "en", None),
    ],
)
def test_the_form_of_address_in_a_text(text, lang, form):
    assert address_in(text, lang) == form


@pytest.mark.parametrize(
    ("text", "lang", "source", "edited"),
    [
        (
            "Ich komme morgen. Das Auto ist kaputt.",
            "de",
            "",
            "ich komme morgen. das auto ist kaputt",
        ),
        ("Können Sie die PDF an McCoy senden?", "de", "", "können Sie die PDF an McCoy senden?"),
        ("Wir sehen Anna in Köln.", "de", "We see Anna in Cologne.", "wir sehen Anna in köln"),
        ("Frag nach Dr. Weber.", "de", "Ask for Dr. Weber.", "frag nach Dr. Weber"),
        ("Siehe https://example.org/A_b.", "de", "", "siehe https://example.org/A_b"),
        ("Tippe „Blue Horse“ ein.", "de", 'Type "Blue Horse".', "tippe „Blue Horse“ ein"),
        ("Tu viens demain ?", "fr", "", "tu viens demain ?"),
        ("¿Vienes mañana?", "es", "", "¿vienes mañana?"),
        ("<g1>Hallo {Name}.</g1>", "de", "", "<g1>hallo {Name}</g1>"),
        ("I do not know who I am.", "en", "", "i don't know who i am"),
        ("Some of it is for both of you.", "en", "", "some of it is for both of you"),
        ("Am 3. sind es 20 °C, also am 3.", "de", "", "am 3. sind es 20 °C, also am 3."),
        ("Nimm Vitamin D bei 5 W!", "de", "", "nimm vitamin D bei 5 W!"),
        ("Işık İyi.", "tr", "", "ışık iyi"),
    ],
)
def test_a_casual_voice_by_rule(casual, text, lang, source, edited):
    assert in_voice(text, traits(casual, lang), lang, source=source) == edited


def test_a_formal_voice_completes_sentences_but_not_labels(formal):
    habits = traits(formal, "de")
    assert in_voice("es regnet", habits, "de", source="It is raining.") == "Es regnet."
    assert in_voice("neue Datei", habits, "de", source="new file") == "neue Datei"
    assert in_voice("Oder ggf. morgen.", habits, "de", source="Or later.") == "Oder ggf. morgen."


def test_a_mark_is_doubled_only_where_the_source_doubles_it(casual):
    doubles = traits(casual.model_copy(update={"habit_overrides": {"repeated_marks": True}}), "de")
    assert in_voice("kommst du?", doubles, "de", source="coming?") == "kommst du?"
    assert in_voice("kommst du?", doubles, "de", source="coming??") == "kommst du??"


def test_contractions_are_not_spelt_out_before_their_subject(formal):
    edited = in_voice("I don't mind. Don't you dare.", traits(formal, "en"), "en")
    assert edited == "I do not mind. Don't you dare."


WORDS = [
    "Das",
    "ist",
    "I",
    "do not",
    "it's",
    "42",
    "3.5",
    "...",
    "?",
    "!",
    ".",
    '"so"',
    "«oui»",
    "¿",
]
KEPT = ["https://example.org/A'b?C=1", "{Name}", "%s", "<x1/>", "`Do not.`", "Ann@Example.org"]


@given(
    st.lists(st.sampled_from(WORDS + KEPT), max_size=10),
    st.sampled_from(sorted(EDITS)),
    st.booleans(),
    st.sampled_from(languages.BEST_TESTED),
)
def test_no_edit_touches_links_placeholders_or_numbers(words, habit, present, lang):
    text = " ".join(words)
    edited = impose(text, habit, present, lang)
    assert all(edited.count(kept) == text.count(kept) for kept in [*KEPT, "42", "3.5"])


@pytest.mark.parametrize(
    ("line", "masked"),
    [
        ("write to jo.b+x@mail.example.org ok", "write to [email] ok"),
        ("ring +44 (0)20 7946 0958 later", "ring [number] later"),
        ("c'est le 06 12 34 56 78", "c'est le [number]"),
        ("au 06\u202f12\u202f34\u202f56 ou 555\u2011123\u20114567", "au [number] ou [number]"),
        ("card 4111 1111 1111 1111", "card [number]"),
        ("IBAN DE89 3704 0044 0532 0130 00 bitte", "IBAN [account] bitte"),
        ("the wifi password is hunter2 btw", "the wifi password is [secret] btw"),
        ("DB_PASSWORD=hunter2", "DB_PASSWORD=[secret]"),
        ('"password": "hunter2"', '"password": [secret]'),
        ("my password is sunshine, dont tell", "my password is [secret], dont tell"),
        ("at docs.example.com/d/1aBcD3/edit", "at [link]"),
        ("login is priya88 and pass is hunter2", "login is [secret] and pass is [secret]"),
        ("le code de l'immeuble c'est 45B12", "le code de l'immeuble c'est [secret]"),
        ("ur code is 482913 and sort code 20-45-77", "ur code is [secret] and sort code [secret]"),
        ("exp 04/28 cvv 123", "exp [secret] cvv [secret]"),
        ("QQ 12 34 56 C at SE15 4QL", "[account] at [address]"),
        ("wifi pw Sunshine! see you", "wifi pw [secret] see you"),
        ("Passwort: geheim", "Passwort: [secret]"),
        ("key sk-abcdefghijklmnop1234 leaked", "key [secret] leaked"),
        ("see https://example.org/reset?t=abc now", "see [link] now"),
        ("we're at 12 Bindery Lane now", "we're at [address] now"),
        ("ich wohne Lindenstraße 5a", "ich wohne [address]"),
        ("au 8 rue des Lilas demain", "au [address] demain"),
        ("vivo en calle Mayor 14", "vivo en [address]"),
    ],
)
def test_private_details_are_masked(line, masked):
    assert mask(line) == masked


@pytest.mark.parametrize(
    "line",
    [
        "see you on 12.03.2024 at 7",
        "from 1990-2000",
        "it cost 1 500 000",
        "my password is too long",
        "the code is a mess, i'll pass on that",
        "thanks for the code review! i'll pass tonight!",
    ],
)
def test_ordinary_lines_are_not_masked(line):
    assert mask(line) == line


@pytest.mark.parametrize(
    ("given_as", "tag"),
    [("DE", "de"), ("German", "de"), ("deutsch", "de"), ("pt_br", "pt-BR"), ("zh-hant", "zh-Hant")],
)
def test_languages_are_tags_or_names(given_as, tag):
    assert languages.resolve(given_as) == tag


def test_an_unknown_language_gets_a_suggestion():
    with pytest.raises(StyleError, match="Did you mean German"):
        languages.resolve("Germn")


def test_short_lines_follow_their_neighbours_but_a_second_language_is_found():
    german = [
        f"Ich habe heute leider keine Zeit mehr für den {n}. Termin gefunden." for n in range(5)
    ]
    assert languages.detect_lines([*CASUAL, *german]) == ["en"] * 100 + ["de"] * 5


def test_a_german_date_ends_no_sentence():
    parts = ["Das gilt bis zum 30. Juni; danach nicht. ", "Das ist bald."]
    assert languages.sentences("".join(parts), "de") == parts


@given(st.text("ab .?\n。é", max_size=40))
def test_sentences_join_to_the_text(text):
    assert "".join(languages.sentences(text, "en")) == text
