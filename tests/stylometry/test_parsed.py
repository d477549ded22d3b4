"""The syntactic and semantic levels, on real parses of model-written sentences."""

import pytest

from styleprofile.errors import StyleError
from styleprofile.stylometry import parsers
from styleprofile.stylometry.analysis import analyze

LANGUAGES = ("en", "de", "fr", "es")
SENTENCES = {
    "simple": (
        "She opened the door and smiled.",
        "Sie öffnete die Tür und lächelte.",
        "Elle a ouvert la porte et a souri.",
        "Ella abrió la puerta y sonrió.",
    ),
    "compound": (
        "It was late; nobody came.",
        "Der Hund bellte und die Katze lief weg.",
        "Le chien aboyait et le chat dormait.",
        "Yo llamé y no contestaron.",
    ),
    "complex loose": (
        "We stayed at home because it was raining.",
        "Wir blieben zu Hause, weil es regnete.",
        "Nous sommes restés à la maison parce qu'il pleuvait.",
        "Nos quedamos en casa porque llovía.",
    ),
    "complex periodic": (
        "The man who sold the house has left the country.",
        "Obwohl es regnete, gingen wir spazieren.",
        "Quand il pleut, nous restons à la maison.",
        "Aunque llovía, salimos a pasear.",
    ),
    "compound_complex periodic": (
        "When the bell rang, the children stood up and the teacher left.",
        "Als die Glocke läutete, standen die Kinder auf und der Lehrer ging.",
        "Quand la cloche a sonné, les enfants sont sortis et le professeur a fermé la porte.",
        "Cuando sonó la campana, los niños salieron y el profesor cerró la puerta.",
    ),
    "compound_complex loose": (
        "She called, but he did not answer because he was asleep.",
        "Sie rief an, aber er antwortete nicht, weil er schlief.",
        "Elle a appelé, mais il n'a pas répondu parce qu'il dormait.",
        "Ella llamó, pero él no contestó porque dormía.",
    ),
    "simple passive": (
        "The bridge has been closed since May.",
        "Die Brücke ist im Mai gesperrt worden.",
        "Le pont sera construit en mai.",
        "El puente ha sido cerrado en mayo.",
    ),
    "fragment": ("What an idiot!", "Was für ein Idiot!", "Quel idiot !", "¡Qué idiota!"),
}
LETTERS = {
    "en": "The letter was written by my aunt. My aunt opened the letter. My aunt is a doctor.",
    "de": "Der Brief wurde von meiner Tante geschrieben. Meine Tante öffnete den Brief. "
    "Meine Tante ist Ärztin.",
    "fr": "La lettre a été écrite par ma tante. Ma tante a ouvert la lettre. Ma tante est médecin.",
    "es": "La carta fue escrita por mi tía. Mi tía abrió la carta. Mi tía es médica.",
}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("structure", SENTENCES)
def test_structure(pipeline, lang, structure):
    sentence = SENTENCES[structure][LANGUAGES.index(lang)]
    shares = analyze(sentence, lang, parser_folder=pipeline(lang)).syntactic
    assert [name for name, share in shares.items() if share] == structure.split()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_roles_see_through_the_passive(pipeline, lang):
    analysis = analyze(LETTERS[lang], lang, parser_folder=pipeline(lang))
    aunt, letter, *_ = analysis.semantic
    assert aunt.roles == {"agent": 2, "described": 1}
    assert letter.roles == {"patient": 2}
    assert len(letter.verbs) == 2
    assert analysis.syntactic["passive"] == pytest.approx(1 / 3)


def test_a_name_of_two_words_is_one_entity(pipeline):
    text = "Ada Lovelace wrote the notes. Everyone admired Ada Lovelace."
    first = analyze(text, "en", parser_folder=pipeline("en")).semantic[0]
    assert (first.name, first.roles) == ("Ada Lovelace", {"agent": 1, "patient": 1})


def test_an_endless_sentence_is_counted_whole_and_parsed_in_part(pipeline):
    analysis = analyze("we ran and " * 20_000, "en", parser_folder=pipeline("en"))
    assert analysis.words == 60_000
    assert analysis.syntactic["passive"] == 0


def test_a_missing_parser_names_its_download(no_parsers):
    analysis = analyze("Das ist gut.", "de")
    assert "python -m spacy download de_core_news_sm" in analysis.syntactic.reason
    assert analysis.semantic == analysis.syntactic
    assert "simple" not in analysis.values


def test_the_variable_names_a_folder_of_pipelines(pipeline, no_parsers, tmp_path, monkeypatch):
    (tmp_path / "any-name").symlink_to(pipeline("de"))
    monkeypatch.setenv("OWNVOICE_PARSERS", str(tmp_path))
    found = parsers.installed()
    assert found == {"en": None, "fr": None, "de": tmp_path / "any-name", "es": None}
    with pytest.raises(StyleError, match="not a folder"):
        parsers.installed(tmp_path / "missing")


def test_a_damaged_parser_leaves_the_other_levels(tmp_path):
    (tmp_path / "meta.json").write_text('{"lang": "en", "pipeline": ["parser"]}')
    (tmp_path / "config.cfg").write_text("[nlp")
    analysis = analyze("It rains.", "en", parser_folder=tmp_path)
    assert "Download it again" in analysis.syntactic.reason
    assert analysis.words == 2
