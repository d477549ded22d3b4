import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from styleprofile import Line, Profile, blend, enroll, score
from styleprofile.errors import StyleError
from styleprofile.profile import LanguageChoices, Voiceprint
from styleprofile.scoring import refreshed, with_lines
from tests.support.writers import CASUAL, FORMAL

CHATTY = "yeah i'm gonna miss the start, don't wait for me haha"
STIFF = "I regret that I shall arrive somewhat late; please do not wait for me."
DU, SIE = "Kannst du mir sagen, wann du ankommst?", "Können Sie mir sagen, wann Sie ankommen?"


def matches(profile, texts, lang="en"):
    return [result.match for result in score(profile, texts, lang)]


def test_each_person_prefers_their_own_way_of_saying_it(casual, formal):
    chatty, stiff = score(casual, [CHATTY, STIFF], "en")
    assert chatty.match > 0.5 > stiff.match
    assert chatty.similarity > stiff.similarity
    chatty, stiff = score(formal, [CHATTY, STIFF], "en")
    assert stiff.match > chatty.match


@pytest.mark.parametrize(
    ("lang", "chatty", "stiff"),
    [
        ("de", "ich komm etwas später, wart nicht auf mich", "Ich werde mich leider verspäten."),
        ("fr", "je serai un peu en retard, m'attends pas", "Je serai malheureusement en retard."),
        ("pl", "trochę się spóźnię, nie czekaj na mnie", "Niestety spóźnię się na spotkanie."),
    ],
)
def test_style_carries_into_another_language(casual, formal, lang, chatty, stiff):
    by_casual, by_formal = (matches(person, [chatty, stiff], lang) for person in (casual, formal))
    assert by_casual[0] > by_casual[1]
    assert by_formal[0] < by_formal[1]


def test_the_register_of_one_language_decides_the_address_in_another():
    things = ("le dossier", "la clé", "le billet", "la lettre", "le plan", "la photo")
    tu = enroll([f"Est-ce que tu peux m'envoyer {thing} ?" for thing in things], "fr")
    vous = enroll([f"Est-ce que vous pouvez m'envoyer {thing} ?" for thing in things], "fr")
    du, sie = matches(tu, [DU, SIE], "de")
    assert du > sie
    du, sie = matches(vous, [DU, SIE], "de")
    assert du < sie


def test_a_chosen_address_outranks_the_lines(casual):
    chosen = casual.model_copy(update={"choices": {"de": LanguageChoices(address="formal")}})
    du, sie = matches(casual, [DU, SIE], "de")
    assert du > sie
    du, sie = matches(chosen, [DU, SIE], "de")
    assert du < sie


def test_a_corrected_habit_outranks_the_lines(casual):
    texts = ["see you at the station later", "See you at the station later"]
    corrected = casual.model_copy(update={"habit_overrides": {"lowercase_start": False}})
    lower, upper = matches(casual, texts)
    assert lower > upper
    lower, upper = score(corrected, texts, "en")
    assert lower.match < upper.match
    assert ("starts sentences in lower case", False) in [(r.words, r.raised) for r in lower.reasons]


def test_a_score_explains_itself(casual):
    chatty, stiff, short = score(casual, [CHATTY, STIFF, "ok"], "en")
    assert len(chatty.reasons) in (2, 3)
    assert all(reason.raised for reason in chatty.reasons)
    assert not stiff.reasons[0].raised
    assert stiff.match < chatty.typical[0] < chatty.typical[1] <= 1
    assert short.too_short
    assert not chatty.too_short


def test_a_longer_text_is_explained_as_a_whole(formal):
    letter = "\n".join(["Dear Ms Roe,", f"thank you. {FORMAL[0]}", *FORMAL[1:4]])
    line, whole = score(formal, [FORMAL[0], letter], "en")
    assert "starts sentences in lower case" not in [reason.words for reason in whole.reasons]
    assert whole.typical[0] > line.typical[0]


def test_a_score_depends_on_neither_its_neighbours_nor_threads(casual):
    texts = [CHATTY, STIFF, DU, "", CHATTY, " ".join(FORMAL[:12])]
    together = matches(casual, texts, None)
    with ThreadPoolExecutor(4) as threads:
        alone = [found for [found] in threads.map(lambda t: matches(casual, [t], None), texts)]
    assert alone == pytest.approx(together, abs=1e-3)
    assert score(casual, []) == []


def test_a_long_text_is_judged_to_its_end(formal):
    opening = " ".join(FORMAL[:8])
    kept_up, dropped = matches(
        formal, [f"{opening} {FORMAL[9]}", "\n".join([opening, *CASUAL[:30]])]
    )
    assert kept_up > 0.5 > dropped


@settings(max_examples=25)
@example(text="half an emoji \ud83d. " * 30)
@given(st.text(st.characters(), max_size=30) | st.text("a .!\n\2\3İ😀語", max_size=450))
def test_any_text_gets_a_score_in_range(casual, text):
    [result] = score(casual, [text], "en")
    assert 0 < result.match < 1
    assert -1 <= result.similarity <= 1


def test_enrolment_drops_blanks_and_repeats_and_keeps_languages():
    profile = enroll([" olá ", "", "olá", Line(text="Guten Morgen", lang="de-AT")], "pt-BR")
    assert [(line.text, line.lang) for line in profile.lines] == [
        ("olá", "pt"),
        ("Guten Morgen", "de"),
    ]
    assert profile.line_counts == {"pt": 1, "de": 1}
    assert score(profile, ["bom dia"], "Portuguese")[0].typical is None


@pytest.mark.parametrize("lines", [[], ["", "  \n"]])
def test_enrolment_needs_a_line(lines):
    with pytest.raises(StyleError, match="no lines"):
        enroll(lines)


def test_a_name_is_no_profile():
    with pytest.raises(StyleError, match="'anna' is no Profile"):
        score("anna", [CHATTY])


def test_lines_in_the_target_language_teach_its_wording(casual):
    learnt = [f"moin, dat {word} is echt nich so wild" for word in ("wetter", "essen", "ding")]
    texts = ["moin, dat is nich so schlimm", "hallo, das ist nicht so schlimm"]
    taught = with_lines(casual, [*casual.lines, *(Line(text=text, lang="de") for text in learnt)])
    before, after = matches(casual, texts, "de"), matches(taught, texts, "de")
    assert after[0] > before[0]
    assert after[0] > after[1]


def test_a_voiceprint_scores_alone_and_holds_no_text(casual):
    shared = Profile.model_validate_json(casual.model_copy(update={"lines": ()}).model_dump_json())
    assert score(shared, [CHATTY]) == score(casual, [CHATTY])
    phrases = [line[:8] for line in CASUAL]
    assert not any(phrase.encode() in shared.voiceprint.tensors for phrase in phrases)


def test_a_voiceprint_stays_small_and_keeps_a_rare_language():
    lines = [Line(text=f"note {number}", lang="en") for number in range(3000)]
    profile = enroll([*lines, Line(text="Bis morgen!", lang="de")])
    assert len(profile.voiceprint.tensors) < 500_000
    assert profile.line_counts == {"en": 3000, "de": 1}


def test_no_reason_goes_against_what_the_person_mostly_does():
    mails = [
        (
            f"Sehr geehrte Frau {name},",
            f"anbei sende ich Ihnen {thing}.",
            f"Bitte prüfen Sie {thing}.",
        )
        for name in ("Voss", "Krause", "Yilmaz", "Brandt")
        for thing in ("das Angebot", "die Rechnung", "den Vertrag", "die Pläne")
    ]
    profile = enroll([line for mail in mails for line in mail], "de")
    for one in score(profile, ["Wir liefern am Freitag.", "wir liefern am Freitag."], "de"):
        assert not [reason for reason in one.reasons if reason.words.startswith("starts")]


def test_a_profile_from_an_older_model_is_rebuilt_from_its_lines():
    profile = enroll(CASUAL[:20], "en")
    older = {"voiceprint": Voiceprint(encoder="style-old", tensors=b""), "note": "kept"}
    stale = profile.model_copy(update=older)
    assert refreshed(stale) == profile.model_copy(update={"note": "kept"})
    assert score(stale, [CHATTY]) == score(profile, [CHATTY])
    with pytest.raises(StyleError, match="another style model"):
        score(stale.model_copy(update={"lines": ()}), [CHATTY])


@pytest.mark.parametrize("kept", [0, 100, -1])
def test_a_damaged_voiceprint_is_named(casual, kept):
    cut = casual.voiceprint.model_copy(update={"tensors": casual.voiceprint.tensors[:kept]})
    with pytest.raises(StyleError, match="damaged"):
        score(casual.model_copy(update={"voiceprint": cut}), [CHATTY])


def test_a_blend_leans_to_its_heavier_member(casual, formal):
    mostly_casual, mostly_formal = (blend([(casual, w), (formal, 10 - w)]) for w in (9, 1))
    by_casual, by_formal = (matches(mix, [CHATTY, STIFF]) for mix in (mostly_casual, mostly_formal))
    assert by_casual[0] > by_casual[1]
    assert by_formal[0] < by_formal[1]
    assert mostly_casual.lines == ()
    lower_case = [p.habits["en"]["lowercase_start"].share for p in (mostly_casual, casual)]
    assert lower_case[0] == pytest.approx(0.9 * lower_case[1], abs=0.02)


def test_a_blend_of_one_is_that_person(casual):
    alone = blend([(casual, 3)])
    assert matches(alone, [CHATTY, STIFF]) == pytest.approx(
        matches(casual, [CHATTY, STIFF]), abs=0.01
    )


@pytest.mark.parametrize("weights", [(), (0,), (2, -1), (float("nan"),), (float("inf"), 1)])
def test_a_blend_needs_positive_weights(casual, weights):
    with pytest.raises(StyleError, match="positive weights"):
        blend([(casual, weight) for weight in weights])


def test_scoring_imports_no_training_library():
    script = (
        "import sys, styleprofile as s; s.score(s.enroll(['hi there'], 'en'), ['hello'], 'en');"
        "print(*sorted({'torch', 'sklearn', 'scipy', 'transformers'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
