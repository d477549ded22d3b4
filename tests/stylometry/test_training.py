import numpy as np
import pytest
from scipy import sparse

from styleprofile.attribution import probabilities
from styleprofile.stylometry import emotion, lexical
from styleprofile.training.stylometry import attribution, lexicons, vocabulary
from styleprofile.training.stylometry import emotion as emotion_training
from styleprofile.training.stylometry.texts import Writing

POLES = (*lexical.POLES, *lexical.POLES.values())


def invented(rng):
    return "".join(rng.choice(list("bdfgklmnprstaeiou"), 7))


def test_a_lexicon_follows_the_company_that_words_keep(tmp_path):
    rng = np.random.default_rng(0)
    kin = {pole: [invented(rng) for _ in range(20)] for pole in POLES}
    seeds = {pole: words[:12] for pole, words in kin.items()}
    writings = [
        Writing("made up", [" ".join(rng.choice(kin[pole], 8))])
        for pole in POLES
        for _ in range(40)
    ]
    words = vocabulary.build(writings, "en", seeds)
    styles = lexicons.style_vectors(words, seeds)
    for column, pole in enumerate(POLES):
        assert styles[words.words.index(kin[pole][-1])].argmax() == column
    lexicons.induce(words, seeds).write(tmp_path, "en")
    stored = lexical.lexicon("en", tmp_path)
    abstract, concrete = (stored.scores(kin[pole][12:])[:, 1] for pole in ("abstract", "concrete"))
    assert abstract.mean() > 0.1 and concrete.mean() < -0.1


def test_labels_spread_along_the_graph_and_seeds_stay():
    chain = sparse.csr_array([[0, 1, 0, 0], [0.5, 0, 0.5, 0], [0, 0.5, 0, 0.5], [0, 0, 1, 0]])
    known = np.array([[1], [np.nan], [np.nan], [-1]])
    scores = lexicons.propagate(chain, np.zeros((4, 1)), known, from_neighbours=1)
    assert scores.ravel() == pytest.approx([1, 1 / 3, -1 / 3, -1], abs=1e-3)


def test_the_emotion_network_predicts_in_numpy_what_it_learnt():
    rows = np.random.default_rng(0).normal(5, 2, (1200, 12)).astype(np.float32)
    ratings = 2 + rows[:, :3] / 5
    predicted = emotion.predict(rows[1000:], emotion_training.fit(rows[:1000], ratings[:1000]))
    assert np.abs(predicted - ratings[1000:]).mean() < 0.15


def test_calibration_makes_timid_matches_decisive():
    rng = np.random.default_rng(0)
    cases = [
        (rng.normal([[0.56 if truth == 0 else 0.44], [0.44]], 0.1, (2, length)), truth)
        for length in (1, 10)
        for truth in (0, -1) * 30
    ]
    fitted = attribution.fit(cases)
    assert probabilities(fitted.log_odds(np.repeat([[0.56], [0.44]], 10, axis=1)))[0] > 0.95
    assert probabilities(fitted.log_odds(np.full((2, 10), 0.44)))[-1] > 0.95


def test_train_names_what_the_folder_lacks(ownvoice, tmp_path):
    result = ownvoice("train", "stylometry", "--data", tmp_path, "--out", tmp_path / "out")
    assert result.exit_code == 2
    assert "authors/*.train.jsonl.gz" in result.stderr
