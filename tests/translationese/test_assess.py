import json
import subprocess
import sys
from dataclasses import asdict

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from styleprofile.errors import StyleError
from styleprofile.translationese import assess, passages, storage
from styleprofile.translationese.assessment import WEIGHTS
from tests.translationese.texts import plain, stilted

# Model-written: a passage as a native might put it, and as a word-for-word translator would.
SHIPPED = {
    "en": (
        "We'd barely got the tent up when the rain set in, and it didn't let up all weekend. "
        "By Sunday the kids were climbing the walls, so we packed it in and headed home early. "
        "Funny thing is, they've been nagging us to go back ever since. I'm in no rush myself, "
        "though I'll probably cave once the clocks go forward.",
        "When the construction of the tent was completed, the rain began, and it was not finished "
        "during the entire weekend. On Sunday, the children were very restless, which is why we "
        "have decided to return to the house. It is interesting that they want to return since "
        "this time. I am not in a hurry, but it is possible that I will agree in the spring.",
    ),
    "de": (
        "Kaum stand das Zelt, fing es auch schon an zu schütten, und zwar das ganze Wochenende "
        "lang. Am Sonntag war mit den Kindern dann gar nichts mehr anzufangen, also haben wir "
        "halt zusammengepackt. Seitdem liegen sie uns trotzdem ständig damit in den Ohren. Mich "
        "zieht da ja nichts hin, aber im Frühjahr lasse ich mich wohl doch wieder breitschlagen.",
        "Wir hatten das Zelt errichtet, als der Regen begann, und er wurde während des gesamten "
        "Wochenendes nicht beendet. Am Sonntag waren die Kinder sehr unruhig, so dass wir "
        "beschlossen haben, nach Hause zu gehen. Es ist interessant, dass sie uns gebeten haben, "
        "zurückzukehren. Ich bin nicht in Eile, aber es ist möglich, dass ich dies im Frühjahr "
        "akzeptieren werde.",
    ),
    "fr": (
        "À peine la tente montée, voilà qu'il se met à tomber des cordes, et ce jusqu'au dimanche "
        "soir. Les enfants n'y tenant plus, on a fini par plier bagage. Eh bien, figurez-vous "
        "qu'ils ne cessent depuis de nous en rebattre les oreilles ! Pour ma part, rien ne presse, "
        "même si je finirai sans doute par céder aux beaux jours.",
        "Nous avons installé la tente lorsque la pluie a commencé, et elle n'a pas été arrêtée "
        "pendant le week-end. Le dimanche, les enfants ont été très agités, c'est pourquoi nous "
        "avons décidé de retourner à la maison. Il est intéressant qu'ils nous ont demandé de "
        "revenir. Je ne suis pas pressé, mais il est possible que je vais être d'accord.",
    ),
    "es": (
        "Nada más montar la tienda se puso a llover a cántaros, y ya no paró hasta el domingo. "
        "Como a los críos no había quien los aguantara, recogimos los bártulos y nos volvimos. "
        "Pues bien, desde entonces no hacen más que darnos la lata con volver. A mí no me corre "
        "ninguna prisa, aunque seguro que acabo cediendo en cuanto llegue el buen tiempo.",
        "Hemos instalado la tienda cuando la lluvia ha comenzado, y no ha sido terminada durante "
        "todo el fin de semana. En el domingo, los niños estaban muy nerviosos, y por lo tanto "
        "hemos decidido ir a la casa. Es interesante que ellos están pidiendo regresar. Yo no "
        "estoy en una prisa, pero es posible que estoy de acuerdo en la primavera.",
    ),
}


@pytest.mark.parametrize("lang", SHIPPED)
def test_the_shipped_detectors_hear_a_word_for_word_translation(lang):
    native, literal = (assess(text, lang) for text in SHIPPED[lang])
    assert native.probability < 0.5 < literal.probability
    assert (native.towards, literal.towards) == ("translated", "original")
    assert literal.contrast
    assert "not proof" in literal.note


def test_the_shipped_detectors_fit_in_three_megabytes():
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 3_000_000


def test_a_lone_surrogate_is_overlooked():
    assert assess(SHIPPED["en"][0] + "\ud83d", "en") == assess(SHIPPED["en"][0], "en")


def test_names_and_typography_do_not_move_the_score():
    text = SHIPPED["en"][0] + ' "Never again," said Tom Baker in Leeds.'
    other = SHIPPED["en"][0].replace("'", "’") + " “Never again,” said Li Wei in Wuhan."
    assert assess(text, "en").probability == pytest.approx(assess(other, "en-GB").probability)


@pytest.mark.parametrize(
    "text", ["", " \n", "12 34 !!", "Only a few words here.", "ALL IN CAPITALS HERE. " * 30]
)
def test_a_short_text_gets_no_score(text):
    found = assess(text, "en")
    assert (found.verdict, found.probability) == ("too short", None)


def test_another_language_gets_no_score(detector):
    for found in (assess("parola " * 99, "it"), assess(SHIPPED["de"][0], "de", detector=detector)):
        assert (found.verdict, found.probability) == ("not available in this language", None)
        assert "ownvoice train translationese" in found.note


def test_a_trained_detector_explains_what_would_flip_a_text(detector):
    found = assess(stilted(12, seed=7), "en", detector=detector)
    assert (found.verdict, found.towards) == ("sounds stilted", "plain")
    assert found.cues
    assert all(cue in stilted(12, seed=7).lower() for cue in found.cues)
    changes = {shift.label for shift in found.contrast}
    assert changes & {"shorter sentences", "fewer commas", "fewer passive sentences"}
    assert not changes & {"longer sentences", "more commas", "more passive sentences"}
    assert json.loads(json.dumps(asdict(found)))["passage"] is None


def test_the_nearest_passage_is_of_the_other_kind_and_the_same_language(detector):
    wanted = plain(7, seed=5)
    unfit = [stilted(4, seed=6), SHIPPED["de"][0], "So it goes."]
    text = stilted(12, seed=7)
    assert assess(text, "en", detector=detector, corpus=[*unfit, wanted]).passage == wanted
    found = assess(text, "en", detector=detector, corpus=unfit)
    assert found.passage is None
    assert found.note.endswith("No passage of the corpus sounds plain.")


def test_a_stored_detector_answers_as_the_trained_one(fit, detector):
    texts = plain(6, 8), stilted(3, 9), plain(3, 8) + " " + stilted(2, 9)
    read = [passages.read(passages.sentences_of(t, "en"), fit.detector.masker) for t in texts]
    stored = storage.load(detector)
    assert stored.log_odds(read) == pytest.approx(fit.detector.log_odds(read), abs=0.1)
    assert b"turns out" not in detector.read_bytes().lower()


def damaged_copies(detector):
    arrays = load_file(detector)
    with safe_open(detector, "numpy") as file:
        header = file.metadata()["translationese"]
    yield arrays, "{}"
    yield arrays, header.replace('"Vae"', '"Popen"')
    yield arrays, header.replace('"labels": ["plain", "stilted"]', '"labels": []')
    yield {name: array[:1] if array.ndim == 2 else array for name, array in arrays.items()}, header
    yield (
        {n: a * np.nan if a.dtype.kind == "f" and a.ndim else a for n, a in arrays.items()},
        header,
    )


def test_a_damaged_detector_is_refused(detector, tmp_path):
    path = tmp_path / "bad.safetensors"
    for arrays, header in damaged_copies(detector):
        save_file(arrays, path, {"translationese": header})
        with pytest.raises(StyleError, match="damaged"):
            storage.load(path)
    for content in (b"", b"plain text, no weights", detector.read_bytes()[:-99]):
        path.write_bytes(content)
        with pytest.raises(StyleError, match="not a translationese detector"):
            storage.load(path)
    save_file({}, path, {"translationese": '{"version": 2}'})
    with pytest.raises(StyleError, match="newer ownvoice"):
        storage.load(path)


def test_assessing_loads_no_training_library_and_no_parser():
    script = (
        "import sys; from styleprofile.translationese import assess;"
        f"assert assess({SHIPPED['en'][1]!r}, 'en').contrast;"
        "print(*{'torch', 'sklearn', 'scipy', 'xgboost', 'spacy'} & set(sys.modules))"
    )
    assert not subprocess.check_output([sys.executable, "-c", script]).strip()
