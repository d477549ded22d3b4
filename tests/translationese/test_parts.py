import numpy as np
import pytest
import xgboost
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC

from styleprofile.training.translationese import linear, stacking
from styleprofile.training.translationese.autoencoder import fit_vae
from styleprofile.training.translationese.fit import folds_by
from styleprofile.training.translationese.topics import fit_masker
from styleprofile.translationese import passages, walk
from styleprofile.translationese.masking import Masker, normalise
from tests.translationese.texts import plain

MASKER = Masker(frozenset({"the", "she", "yesterday"}), frozenset({"election"}))


@pytest.fixture(scope="module")
def clouds():
    """Two clouds in 50 dimensions that overlap a little."""
    labels = np.arange(200) % 2 == 1
    points = np.random.default_rng(0).normal(size=(200, 50))
    points[:, :4] += 1.8 * labels[:, None]
    return points.astype(np.float32), labels


@pytest.mark.parametrize(
    ("sentence", "masked"),
    [
        ("Yesterday I met Ana María López-Vega.", "yesterday i met x."),
        ("Okafor won the election by 1,204.5 votes.", "x won the _ by 0 votes."),
        ("He said: “She left The Hague.”", 'x said: "she left x."'),
        ("See https://example.com/a or ana@example.com now", "x or x now"),
    ],
)
def test_names_topics_and_figures_are_masked(sentence, masked):
    assert MASKER.mask(sentence) == masked


@pytest.mark.parametrize(
    "typeset", ["“it’s” — so…?", "„it's“ – so... ?", "«\xa0it´s\u202f» -- so…\u202f?"]
)
def test_typography_is_no_evidence(typeset):
    assert normalise(typeset) == '"it\'s" - so...?'


def test_topic_words_are_those_that_come_in_bursts():
    texts = [plain(3, seed) for seed in range(100)]
    for n in range(8):
        texts[n] += " the volcano, the volcano, the volcano."
        texts[10 * n + 9] += " so nevertheless it is."
    topical = fit_masker(texts).topical
    assert "volcano" in topical
    assert "nevertheless" not in topical


@given(st.text(), st.integers(1, 300))
def test_cutting_keeps_every_sentence_in_order(text, words):
    sentences = passages.sentences_of(text, "en")
    assert [one for run in passages.cut(sentences, words) for one in run] == sentences
    assert all("\n" not in MASKER.mask(sentence) for sentence in sentences)


def test_an_endless_sentence_is_read_whole():
    pieces = passages.sentences_of("and so on " * 1000, "en")
    assert passages.count_words(*pieces) == 3000
    assert max(map(len, pieces)) < 700


def test_the_stored_svm_decides_as_scikit_learn_does(clouds):
    ours = stacking.svm(*clouds, cost=1, narrowness=1)
    theirs = SVC(gamma=ours.gamma).fit(*clouds)
    fresh = clouds[0][::-1] / 2 + clouds[0] / 2
    assert ours(fresh) == pytest.approx(
        1 / (1 + np.exp(-2 * theirs.decision_function(fresh))), abs=1e-4
    )


def test_the_stored_trees_decide_as_xgboost_does(clouds, monkeypatch):
    boosters, real = [], xgboost.train
    monkeypatch.setattr(xgboost, "train", lambda *a: boosters.append(real(*a)) or boosters[0])
    ours = stacking.boosted_trees(*clouds)
    assert ours(clouds[0]) == pytest.approx(boosters[0].inplace_predict(clouds[0]), abs=1e-4)


def test_three_are_chosen_and_a_walk_flips_their_vote(clouds):
    points, labels = clouds
    ensemble = stacking.choose_ensemble(
        points[:150], labels[:150], folds_by(np.arange(150))
    ).ensemble
    assert len(set(ensemble.names)) == 3
    assert (ensemble.vote(points[150:]) == labels[150:]).mean() > 0.85

    start = points[150]
    path = walk.walk(start, ensemble.support, ensemble.vote, step=0.05)
    assert path.flipped
    assert ensemble.vote(path.end[None]) != ensemble.vote(start[None])
    assert np.abs(path.end - start).sum() <= path.steps * 8 * 0.05 + 1e-6


def test_a_walk_gives_up_where_nothing_flips():
    path = walk.walk(np.zeros(50), lambda at: at[:, 0], lambda at: at[:, 0] > 1000)
    assert (path.flipped, path.steps) == (False, walk.MOST_STEPS)


def test_the_autoencoder_finds_its_way_back_to_a_row():
    random = np.random.default_rng(0)
    rows = 5 + random.normal(size=(256, 6)) @ random.normal(size=(6, 192))
    vae = fit_vae(rows)
    latents = vae.encode(rows)
    assert latents.shape == (256, 50)
    assert np.square(vae.decode(latents) - rows).mean() < 0.2 * rows.var()
    assert sum(vae.nearest(latents[n], rows)[0] == n for n in range(50)) > 35


def test_noise_earns_no_confidence():
    random = np.random.default_rng(0)
    labels = np.arange(400) < 100
    _, held_out = linear.fit_probe(random.normal(size=(400, 500)), labels, folds_by(np.arange(400)))
    log_odds = linear.fit_blend(held_out[:, None], labels)(held_out[:, None])
    assert np.abs(log_odds).mean() < 0.25
