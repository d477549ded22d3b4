import subprocess
import sys

import numpy as np
import pytest

from styleprofile.languages import BEST_TESTED
from styleprofile.stylometry import lexical
from styleprofile.stylometry.analysis import analyze
from styleprofile.stylometry.portrait import describe
from styleprofile.training.stylometry.vocabulary import read_seeds
from tests.support.writers import CASUAL, FORMAL


@pytest.mark.parametrize(
    ("lang", "axis", "higher", "lower"),
    [
        ("en", "abstract", "sympathy theories prudence", "spade saddle lantern"),
        ("en", "subjective", "frightened disgust adorned", "software partition months"),
        ("en", "formal", "requirement commenced provisions", "they've didnt ahh"),
        ("de", "formal", "verabschiedung erforderlichen", "scheißauto rumgekotzt"),
        ("de", "abstract", "gerechte vernünftig notwendigen", "pferde stube kerzen"),
        ("fr", "abstract", "convictions principes incertitude", "fauteuil bottes assiettes"),
        ("es", "abstract", "convicciones principios incertidumbre", "caballos sillas botellas"),
    ],
)
def test_scores_reach_words_that_are_no_seeds(lang, axis, higher, lower):
    seeds = {word for pole in read_seeds(lang).values() for word in pole}
    assert seeds.isdisjoint(f"{higher} {lower}".split())
    column, scores = list(lexical.POLES).index(axis), lexical.lexicon(lang).scores
    above, below = (scores(words.split())[:, column].mean() for words in (higher, lower))
    assert above > 0.1 and below < -0.1


@pytest.mark.parametrize("lang", BEST_TESTED)
def test_the_shipped_lexicon_is_that_of_the_seeds(lang):
    seeds, lexicon = read_seeds(lang), lexical.lexicon(lang)
    assert {word for pole in seeds.values() for word in pole} <= lexicon.rows.keys()
    for column, (axis, opposite) in enumerate(lexical.POLES.items()):
        assert np.median(lexicon.scores(seeds[axis])[:, column]) > 0.6
        assert np.median(lexicon.scores(seeds[opposite])[:, column]) < -0.6


def test_a_share_counts_the_words_at_either_pole():
    analysis = analyze("The dog, the dog, the spoon and the apple. Freedom!", "en", parse=False)
    assert analysis.lexical["abstract"] == pytest.approx(1 / 5)
    assert analysis.telling_words["abstract"] == ["freedom"]
    assert analysis.telling_words["concrete"][0] == "dog"


def test_too_few_telling_words_give_no_share():
    assert set(analyze("It is so.", "en", parse=False).lexical.values()) == {None}


def test_a_portrait_tells_two_writers_apart():
    assert "prefers informal words" in describe(CASUAL, "en")
    assert "prefers formal words" in describe(FORMAL, "en")


def test_a_portrait_needs_both_halves_and_enough_lines():
    assert describe(CASUAL[:50] + FORMAL[:50], "en") == []
    assert describe(FORMAL[:10], "en") == []
    assert describe(["https://example.com"] * 50 + ["…"] * 50, "en") == []


def test_what_translation_uses_loads_no_parser():
    script = (
        "import sys; from styleprofile.stylometry import parsers, portrait;"
        "parsers.installed(); portrait.describe(['We thank you.'] * 40, 'en');"
        "print({'spacy', 'torch', 'scipy', 'sklearn', 'onnxruntime'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
