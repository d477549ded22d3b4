"""Emotion on EmoBank and Facebook posts, with the paper's ablation, and the chat's tone flag.

Nothing is tuned on a test split. Facebook has ten seeded folds.
"""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks import levels
from benchmarks.common import print_table, rows
from styleprofile.stylometry import emotion
from styleprofile.training.stylometry import emotion as training

_PENALTY = 1.0
_LEVEL_WEIGHT = 0.003
_PAIRS = 300


def prepared(name: str, rated: Sequence[Any], known: np.ndarray, cache: Path) -> tuple[Any, Any]:
    """The kernels of the ablation, and the input of our network."""
    texts = [row["text"] for row in rated]
    counter = CountVectorizer(
        analyzer="char", ngram_range=(1, 4), lowercase=False, dtype=np.float32
    )
    characters = levels.ngram_kernel(counter.fit_transform(texts), known)
    by_level = levels.level_kernels(levels.measured(name, texts, cache))
    return levels.ablations(characters, by_level, _LEVEL_WEIGHT), training.features(texts)


def compared(
    ablation: dict[str, np.ndarray], fitted: np.ndarray, shipped: np.ndarray, ratings: np.ndarray
) -> dict[str, list[str]]:
    """Each system's correlation with each rating."""
    *_, with_levels = ablation.values()
    systems = ablation | {
        "Our network, fitted to the set": fitted,
        "The last two, mixed 1:2": (with_levels + 2 * fitted) / 3,
        "Our network, as shipped": shipped,
    }
    return {
        name: [f"{np.corrcoef(found[:, n], truth)[0, 1]:.3f}" for n, truth in enumerate(ratings.T)]
        for name, found in systems.items()
    }


def emobank(data: Path, cache: Path) -> dict[str, list[str]]:
    rated = [row for row in rows(data, "papers/emobank") if row["split"] != "dev"]
    ratings = np.array([[row[name] for name in emotion.DIMENSIONS] for row in rated], np.float32)
    is_train = np.array([row["split"] == "train" for row in rated])
    kernels, features = prepared("emobank", rated, is_train, cache)
    predicted = {
        name: levels.held_out(kernel, ratings, is_train, _PENALTY) for name, kernel in kernels
    }
    shipped = emotion.predict(features[~is_train], emotion.weights())
    return compared(predicted, shipped, shipped, ratings[~is_train])


def facebook(data: Path, cache: Path) -> dict[str, list[str]]:
    rated = rows(data, "papers/facebook_va")
    # From 1 to 9, onto the network's scale.
    ratings = (np.array([[row["valence"], row["arousal"]] for row in rated], np.float32) + 1) / 2
    folds = np.random.default_rng(0).permutation(len(rated)) % 10
    kernels, features = prepared("facebook_va", rated, folds >= 0, cache)
    predicted = {
        name: levels.out_of_fold(kernel, ratings, folds, _PENALTY) for name, kernel in kernels
    }
    ours = np.zeros_like(ratings)
    for held in (folds == fold for fold in range(10)):
        ours[held] = emotion.predict(features[held], training.fit(features[~held], ratings[~held]))
    return compared(predicted, ours, emotion.predict(features, emotion.weights()), ratings)


def translation_pairs(data: Path) -> dict[str, list[tuple[str, str]]]:
    """Sources and candidates, by how they relate."""
    news = [row for row in rows(data, "selection/wmt") if len(row["source"]) < 300]
    items = [item for trial in rows(data, "trials/wording") for item in trial["items"]]
    errors = rows(data, "selection/meaning_errors")
    posts = rows(data, "papers/facebook_va")
    glad, neutral, sad = (
        [post["text"] for post in posts if low <= post["valence"] <= high]
        for low, high in ((7, 9), (5, 5), (1, 3))
    )
    return {
        "Human translations": [(r["source"], next(iter(r["references"].values()))) for r in news],
        "Styled translations": [(item["source"], item["styled"][0]) for item in items],
        "Translations with an antonym or a negation": [
            (row["source"], row["bad"])
            for row in errors
            if "antonym" in row["phenomenon"] or "negation" in row["phenomenon"]
        ],
        "A neutral post, then an unhappy one": list(zip(neutral, sad, strict=False)),
        "A happy post, then an unhappy one": list(zip(glad, sad, strict=False)),
    }


def main() -> None:
    options = levels.parser(__doc__).parse_args()
    first, second = emobank(options.data, options.cache), facebook(options.data, options.cache)
    print_table(
        ["Pearson r", "EmoBank V", "A", "D", "Facebook V", "A"],
        [[name, *first[name], *second[name]] for name in first],
    )
    table = []
    for name, pairs in translation_pairs(options.data).items():
        sample = random.Random(0).sample(pairs, min(len(pairs), _PAIRS))
        flagged = [emotion.tone_drift(*pair) is not None for pair in sample]
        table.append([name, len(sample), f"{np.mean(flagged):.1%}"])
    print_table(["Tone drift", "Pairs", "Flagged"], table)


if __name__ == "__main__":
    main()
