from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import RandomForestClassifier

from styleprofile.embedders.local import local_embedder
from styleprofile.errors import StyleError
from styleprofile.forest import Forest
from styleprofile.model import ngrams
from styleprofile.model.sentences import LONGEST, pieces

texts = st.lists(st.text("ab A.1 ,語\2", max_size=12), min_size=1, max_size=5)


@pytest.fixture(scope="module")
def fitted():
    rows = np.random.default_rng(0).normal(size=(300, 4))
    return RandomForestClassifier(8, random_state=0).fit(rows, rows[:, 0] * rows[:, 1] > 0)


def test_a_stored_forest_votes_as_scikit_learn_does(fitted):
    rows = np.random.default_rng(1).normal(size=(200, 4))
    stored = Forest.from_arrays(Forest.from_sklearn(fitted).to_arrays(), features=4)
    assert stored.predict(rows) == pytest.approx(fitted.predict_proba(rows)[:, 1])


@pytest.mark.parametrize(
    ("array", "value"), [("left", 10**6), ("right", 0), ("feature", 4), ("roots", -1)]
)
def test_a_forest_that_points_astray_is_refused(fitted, array, value):
    arrays = Forest.from_sklearn(fitted).to_arrays()
    arrays[array][1] = value
    with pytest.raises(StyleError, match="damaged"):
        Forest.from_arrays(arrays, features=4)


@given(texts)
def test_a_texts_keys_do_not_depend_on_its_neighbours(lines):
    apart = np.concatenate([ngrams.hashed([line]).keys for line in lines])
    assert np.array_equal(ngrams.hashed(lines).keys, apart)


@given(texts)
def test_counts_are_of_the_lines_that_hold_a_key(lines):
    expected = Counter(key for line in lines for key in set(ngrams.hashed([line]).keys.flat))
    table = ngrams.count(ngrams.hashed(lines))
    assert dict(zip(table.keys, table.values, strict=True)) == expected


@given(st.lists(st.sampled_from(["word ", "End. ", "\n", "x" * 450, "語。"]), max_size=150))
def test_pieces_are_short_and_lose_nothing(parts):
    text = "".join(parts)
    cut = pieces(text, "en")
    assert max(map(len, cut)) <= LONGEST
    assert "".join("".join(cut).split()) == "".join(text.split())


def test_the_embedder_keeps_the_order_of_texts_of_mixed_length():
    lines = ["a long sentence " * 30, "Hi", "Wie geht es dir heute?", "short one " * 9, "Hi there"]
    alone = np.concatenate([local_embedder().embed([line]) for line in lines])
    assert local_embedder().embed(lines) == pytest.approx(alone, abs=1e-4)
