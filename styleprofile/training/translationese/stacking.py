"""Five classifiers of the latent space, and the choice of three by stacking."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from styleprofile.errors import StyleError
from styleprofile.forest import Forest
from styleprofile.translationese.ensemble import Ensemble, Learner, Neighbours, Svm, Trees

Folds = Sequence[tuple[np.ndarray, np.ndarray]]  # rows to fit on, and rows held out
Recipe = Callable[[np.ndarray, np.ndarray], Learner]


@dataclass(frozen=True)
class Choice:
    ensemble: Ensemble
    held_out: np.ndarray  # each chosen learner's out-of-fold chances: [rows, 3]
    coefficients: tuple[float, ...]  # of the stack's logistic regression


def require_xgboost() -> Any:
    try:
        import xgboost
    except ImportError as error:
        raise StyleError("Training a detector needs XGBoost. Run: pip install xgboost") from error
    return xgboost


def choose_ensemble(latents: np.ndarray, labels: np.ndarray, folds: Folds) -> Choice:
    """Each learner's settings, then the best stack of three, all by the held-out folds."""
    tuned: dict[str, tuple[Recipe, np.ndarray]] = {}
    for name, recipes in _RECIPES.items():
        tried = [(recipe, _held_out(recipe, latents, labels, folds)) for recipe in recipes]
        tuned[name] = max(tried, key=lambda pair: np.mean((pair[1] > 0.5) == labels))

    def chances(names: Sequence[str]) -> np.ndarray:
        return np.stack([tuned[name][1] for name in names], axis=1)

    def accuracy(names: Sequence[str]) -> float:
        stacked = cross_val_predict(LogisticRegression(), chances(names), labels, cv=folds)
        return float(np.mean(stacked == labels))

    best = max(combinations(tuned, 3), key=accuracy)
    ensemble = Ensemble(best, tuple(tuned[name][0](latents, labels) for name in best))
    stack = LogisticRegression().fit(chances(best), labels)
    return Choice(ensemble, chances(best), tuple(stack.coef_[0].tolist()))


def _held_out(recipe: Recipe, latents: np.ndarray, labels: np.ndarray, folds: Folds) -> np.ndarray:
    chances = np.empty(len(labels))
    for fit, held in folds:
        chances[held] = recipe(latents[fit], labels[fit])(latents[held])
    return chances


def svm(latents: np.ndarray, labels: np.ndarray, cost: float, narrowness: float) -> Svm:
    gamma = narrowness / float(latents.var(axis=0).sum() + 1e-9)
    fitted = SVC(C=cost, gamma=gamma).fit(latents, labels)
    return Svm(fitted.support_vectors_, fitted.dual_coef_[0], float(fitted.intercept_[0]), gamma)


def random_forest(latents: np.ndarray, labels: np.ndarray) -> Trees:
    forest = RandomForestClassifier(80, min_samples_leaf=3, max_leaf_nodes=64, random_state=0)
    return Trees(Forest.from_sklearn(forest.fit(latents, labels)))


def boosted_trees(latents: np.ndarray, labels: np.ndarray) -> Trees:
    xgboost = require_xgboost()
    settings = {
        "objective": "binary:logistic",
        "base_score": 0.5,
        "max_depth": 3,
        "max_bin": 32,
        "eta": 0.1,
        "subsample": 0.7,
        "colsample_bynode": 0.4,
        "nthread": 1,
    }
    booster = xgboost.train(settings, xgboost.DMatrix(latents, labels), 200)
    trees = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]["trees"]
    return Trees(Forest.from_trees(map(_node_arrays, trees)), boosted=True)


def _node_arrays(tree: dict[str, Any]) -> tuple[Any, ...]:
    # One field holds thresholds and leaf values. XGBoost goes left on <, and Forest on <=.
    numbers = np.array(tree["split_conditions"], np.float32)
    thresholds = np.nextafter(numbers, np.float32(-np.inf))
    return tree["split_indices"], thresholds, tree["left_children"], tree["right_children"], numbers


def neighbours(latents: np.ndarray, labels: np.ndarray, count: int) -> Neighbours:
    return Neighbours(latents, labels.astype(np.float32), count)


def decision_tree(latents: np.ndarray, labels: np.ndarray, depth: int) -> Trees:
    tree = DecisionTreeClassifier(max_depth=depth, min_samples_leaf=5, random_state=0)
    return Trees(Forest.from_sklearn(tree.fit(latents, labels)))


_RECIPES: dict[str, list[Recipe]] = {
    "SVM": [
        partial(svm, cost=cost, narrowness=narrowness)
        for cost, narrowness in ((1, 1), (4, 1), (2, 0.25), (10, 0.1))
    ],
    "random forest": [random_forest],
    "XGBoost": [boosted_trees],
    "k-NN": [partial(neighbours, count=count) for count in (5, 15, 31)],
    "decision tree": [partial(decision_tree, depth=depth) for depth in (3, 6)],
}
