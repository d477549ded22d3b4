"""The order that `rank` gives. Every sentence here is model-written."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations, product

import pytest

import styleprofile
from assistant import rank
from assistant.errors import InputError
from styleprofile.embedders.local import local_embedder
from styleprofile.profile import Correction, LanguageChoices

EN_DE = {"source_lang": "en", "target_lang": "de"}
DE_EN = {"source_lang": "de", "target_lang": "en"}
TOPICS = ("the report", "the tickets", "the keys", "the photos", "the invoice", "the recipe")


@pytest.fixture(scope="module")
def casual():
    starts = (
        "hey can u send me {}",
        "lol i totally forgot {}",
        "gonna grab {} later",
        "idk abt {}",
    )
    return styleprofile.enroll([s.format(t) for s, t in product(starts, TOPICS)], lang="en")


@pytest.fixture(scope="module")
def formal():
    starts = (
        "I would be grateful if you could forward {}.",
        "Please accept my apologies for the delay concerning {}.",
        "We shall review {} in due course.",
        "I regret that I am unable to provide {} at present.",
    )
    return styleprofile.enroll([s.format(t) for s, t in product(starts, TOPICS)], lang="en")


def best(*arguments, **options):
    return rank(*arguments, **options)[0].text


def test_every_candidate_comes_back_with_its_scores(casual):
    texts = ["I will be late.", "gonna be late", "I will be late."]
    ranked = rank("Ich komme später.", texts, casual, **DE_EN)
    assert sorted((one.index, one.text) for one in ranked) == list(enumerate(texts))
    assert [one.score for one in ranked] == sorted((one.score for one in ranked), reverse=True)
    for one in ranked:
        assert 0.2 < one.meaning <= 1
        assert 0 < one.agreement <= 1
        assert (one.match, one.similarity) == (one.style.match, one.style.similarity)


def test_without_a_profile_there_is_no_style_and_in_write_mode_no_meaning():
    (one,) = rank("Thank Kim.", ["Danke, Kim!"], mode="write", **EN_DE)
    assert (one.meaning, one.style, one.match, one.similarity) == (None, None, None, None)


def test_the_order_of_the_input_does_not_matter(casual):
    texts = ["I will be late.", "gonna be late", "I'm running late.", "Ich komme später."]
    orders = {
        tuple((one.text, one.score) for one in rank("Ich komme später.", order, casual, **DE_EN))
        for order in permutations(texts)
    }
    assert len(orders) == 1


def test_each_profile_gets_its_own_voice(casual, formal):
    source = "Tut mir leid, ich kann dir den Plan heute nicht schicken."
    texts = ["sorry cant send u the plan today", "I am sorry, I cannot send you the plan today."]
    assert best(source, texts, casual, **DE_EN) == texts[0]
    assert best(source, texts, formal, **DE_EN) == texts[1]


def test_a_fault_outweighs_style_agreement_and_the_models_preference(casual):
    texts = ["gonna need 13 chairs", "gonna need 13 chairs", "We shall require 12 chairs."]
    ranked = rank("Wir brauchen 12 Stühle.", texts, casual, preferred=0, **DE_EN)
    assert [bool(one.faults) for one in ranked] == [False, True, True]


@pytest.mark.parametrize(
    "wrong",
    [
        "Meine Schwester hat das alte Haus am See gekauft.",
        "Mein Bruder hat das alte Haus am See verkauft.",
        "Meine Schwester hat das Haus verkauft.",
        "Meine Schwester hat das alte house am See verkauft.",
    ],
)
def test_a_small_change_of_meaning_lowers_the_score(wrong):
    right = "Meine Schwester hat das alte Haus am See verkauft."
    first, second = rank("My sister sold the old house by the lake.", [wrong, right], **EN_DE)
    assert first.text == right
    assert first.meaning > second.meaning


def test_the_preferred_text_stands_among_equals():
    texts = ["Der Zug hat Verspätung.", "Der Zug ist verspätet.", "Der Zug kommt zu spät."]
    for index, text in enumerate(texts):
        assert best("The train is late.", texts, preferred=index, **EN_DE) == text


def test_the_persons_typography_overrules_the_preferred_text(casual):
    texts = ["I am bringing the cake tomorrow.", "im bringing the cake tomorrow"]
    assert (
        best("Ich bringe morgen den Kuchen mit.", texts, casual, preferred=0, **DE_EN) == texts[1]
    )


def test_twins_made_by_rule_gain_no_agreement_and_lose_no_meaning():
    texts = ["Der Zug hat Verspätung.", "Der Zug ist verspätet.", "Der Zug kommt zu spät."]
    twin = "der zug hat verspätung"
    before, after = (
        {one.text: one for one in rank("The train is late.", given, **EN_DE)}
        for given in (texts, [*texts, twin])
    )
    assert [after[text].agreement for text in texts] == [before[text].agreement for text in texts]
    assert after[twin].meaning == after[texts[0]].meaning


@pytest.mark.parametrize(
    ("lang", "source", "informal", "formal"),
    [
        ("de", "Can you help me?", "Kannst du mir helfen?", "Können Sie mir helfen?"),
        ("de", "You are right.", "Du hast recht.", "Sie haben recht."),
        ("de", "Please close the door.", "Schließ bitte die Tür.", "Schließen Sie bitte die Tür."),
        ("fr", "Can you help me?", "Tu peux m'aider ?", "Pouvez-vous m'aider ?"),
        ("es", "Can you help me?", "¿Puedes ayudarme?", "¿Puede ayudarme?"),
    ],
)
def test_the_form_of_address_that_was_asked_for_wins(lang, source, informal, formal):
    options = {"source_lang": "en", "target_lang": lang, "preferred": 0}
    assert best(source, [formal, informal], address="informal", **options) == informal
    assert best(source, [informal, formal], address="formal", **options) == formal


@pytest.mark.parametrize(
    ("lang", "source", "texts"),
    [
        (
            "de",
            "They know you are right.",
            ["Sie wissen, dass du recht hast.", "Die wissen, du hast recht."],
        ),
        ("de", "They are late.", ["Sie sind spät dran.", "Die sind spät dran."]),
        ("fr", "Are you guys coming?", ["Vous venez, les gars ?", "Tu viens ?"]),
    ],
)
def test_they_and_the_plural_are_not_the_formal_you(lang, source, texts):
    options = {"source_lang": "en", "target_lang": lang, "preferred": 0, "address": "informal"}
    assert best(source, texts, **options) == texts[0]


class TestCorrections:
    SOURCE = "Der Film war toll."
    TEXTS = ("The movie was great.", "The film was great.")

    def choice(self, profile, *corrections):
        corrected = profile.model_copy(update={"corrections": corrections})
        return best(self.SOURCE, self.TEXTS, corrected, preferred=0, **DE_EN)

    def correction(self, old, new, kind="edit", lang="en"):
        before, after = (f"Which {word} shall we see tonight?" for word in (old, new))
        return Correction(kind=kind, lang=lang, before=before, after=after)

    def test_an_edit_carries_over_to_another_sentence(self, formal):
        assert self.choice(formal) == self.TEXTS[0]
        assert self.choice(formal, self.correction("movie", "film")) == self.TEXTS[1]

    def test_picks_count_too(self, formal):
        pick = self.correction("movie", "film", kind="pick")
        assert self.choice(formal, pick, pick) == self.TEXTS[1]

    def test_the_later_correction_holds(self, formal):
        changes = self.correction("movie", "film"), self.correction("film", "movie")
        assert self.choice(formal, changes[0], *changes) == self.TEXTS[0]

    def test_a_correction_stays_in_its_language(self, formal):
        assert self.choice(formal, self.correction("movie", "film", lang="fr")) == self.TEXTS[0]

    def test_a_deleted_final_stop_carries_over(self, formal):
        edit = Correction(kind="edit", lang="en", before="See you soon.", after="See you soon")
        corrected = formal.model_copy(update={"corrections": (edit,)})
        texts = ["The film was great.", "The film was great"]
        assert best(self.SOURCE, texts, corrected, preferred=0, **DE_EN) == texts[1]


def with_gender(profile, lang, gender):
    return profile.model_copy(update={"choices": {lang: LanguageChoices(gender=gender)}})


@pytest.mark.parametrize(
    ("lang", "source", "masculine", "feminine"),
    [
        ("fr", "i'm so tired", "je suis trop fatigué", "je suis trop fatiguée"),
        ("fr", "i'm not happy", "je ne suis pas heureux", "je ne suis pas heureuse"),
        ("fr", "i'm ready", "je suis prêt", "je suis prête"),
        ("fr", "sorry for the delay", "désolé du retard", "désolée du retard"),
        ("es", "i'm very tired", "estoy muy cansado", "estoy muy cansada"),
        ("es", "i am a teacher", "soy profesor", "soy profesora"),
    ],
)
def test_the_persons_gender_wins(casual, lang, source, masculine, feminine):
    options = {"source_lang": "en", "target_lang": lang, "preferred": 0}
    woman, man = (with_gender(casual, lang, gender) for gender in ("feminine", "masculine"))
    assert best(source, [masculine, feminine], woman, **options) == feminine
    assert best(source, [feminine, masculine], man, **options) == masculine


@pytest.mark.parametrize(
    ("source", "texts"),
    [
        ("you are tired", ["tu es fatigué", "tu es fatiguée"]),
        ('he said "i am tired"', ['il a dit "je suis fatigué"', 'il a dit "je suis fatiguée"']),
        ("i am the author", ["je suis l'auteur", "je suis le poète"]),
        ("i broke my arm", ["je me suis cassé le bras", "je me suis cassée le bras"]),
    ],
)
def test_the_persons_gender_bears_on_nothing_else(casual, source, texts):
    options = {"source_lang": "en", "target_lang": "fr"}
    woman = with_gender(casual, "fr", "feminine")
    assert rank(source, texts, woman, **options) == rank(source, texts, casual, **options)


def test_languages_may_be_names_regional_tags_or_left_out():
    source, texts = "I will call you tomorrow morning.", ["Ich rufe dich morgen früh an."]
    for options in ({"source_lang": "English", "target_lang": "de-AT"}, {}):
        ranked = rank(source, [source, *texts], **options)
        assert [[fault.kind for fault in one.faults] for one in ranked] == [[], ["copy"]]


def test_mistaken_arguments_are_named():
    assert rank("Hello.", []) == []
    with pytest.raises(InputError, match="in a list"):
        rank("Hello.", "Hallo.")
    with pytest.raises(InputError, match="preferred"):
        rank("Hello.", ["Hallo."], preferred=1)
    with pytest.raises(InputError, match="cut_off"):
        rank("Hello.", ["Hallo."], cut_off=[1])
    with pytest.raises(InputError, match="1,000,000 characters"):
        rank("Hello.", ["a" * 999_995])


def test_threads_get_the_same_result(casual):
    def ranked(number):
        texts = [f"i need {number} chairs", f"I need {number + 1} chairs."]
        return rank(f"Ich brauche {number} Stühle.", texts, casual, **DE_EN)

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(ranked, range(10, 26)))
    assert together == [ranked(number) for number in range(10, 26)]


def test_the_checks_and_the_style_model_share_one_pass_over_a_paragraph(formal, monkeypatch):
    embedder, embedded = local_embedder(), []
    read_all = embedder.read_all
    monkeypatch.setattr(embedder, "read_all", lambda new: embedded.extend(new) or read_all(new))
    source = " ".join(f"Wir schicken Ihnen morgen den Bericht Nummer {n}." for n in range(9))
    sentences = [f"We shall send you report number {n} tomorrow morning." for n in range(9)]
    rank(source, [" ".join(sentences)], formal, **DE_EN)
    assert [text for text in embedded if text.startswith("We ")] == sentences


def test_ranking_loads_no_training_library():
    script = (
        "import sys, assistant.ranking as ranking; ranking.preload(True);"
        "print(*{'torch', 'sklearn', 'scipy', 'transformers'} & set(sys.modules))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout.strip() == ""
