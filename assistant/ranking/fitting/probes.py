"""Linear probes that tell names and negations from a token's state.

The states are alike across languages, so a probe also works in those that gave it no label.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import regex
from sklearn.linear_model import LogisticRegression

from assistant.checks import negation
from assistant.checks.text import Text
from assistant.checks.tokens import PROBES, Tokens, read
from assistant.ranking.fitting import corpus

_CAPITALISED = regex.compile(r"\b\p{Lu}\p{Ll}+\b")
_INSIDE = regex.compile(r"(?<=[\w,] )\p{Lu}\p{Ll}{2,}\b")
_NOVEL_LINES = 1200
_PLAIN_TOKENS = 30_000  # of those that a probe must not fire on

Labelled = Iterator[tuple[Tokens, np.ndarray]]


def fit(data: Path, pairs: Sequence[corpus.Pair]) -> dict[str, np.ndarray]:
    texts = {Text(pair.text, pair.lang) for pair in pairs}
    ordered = sorted(texts, key=lambda text: (text.lang, text.marked))
    labelled = {"name": _names(data, ordered), "negation": _negations(ordered)}
    models = [_probe(labelled[name]) for name in PROBES]
    return {
        "slopes": np.stack([model.coef_[0] for model in models], axis=1),
        "offsets": np.array([model.intercept_[0] for model in models]),
    }


def _probe(labelled: Labelled) -> LogisticRegression:
    states, marks = zip(*((t.probed, m) for t, m in labelled), strict=True)
    rows, labels = np.concatenate(states), np.concatenate(marks)
    kept = labels | (np.random.default_rng(0).random(len(labels)) < _PLAIN_TOKENS / len(labels))
    return LogisticRegression(C=0.03, max_iter=300).fit(rows[kept], labels[kept])


def _names(data: Path, texts: Sequence[Text]) -> Labelled:
    """A name has a capital inside sentences, outside German, and is never seen without one."""
    novels = [Text(row["text"], row["lang"]) for row in corpus.trainable_lines(data, "eltec")]
    cased = [
        text for text in (*texts, *novels) if text.lang in ("en", "fr", "es", "it", "pt", "ru")
    ]
    lower = Counter(word for text in cased for word in text.plain.split() if word.islower())
    inside = Counter(word for text in cased for word in _INSIDE.findall(text.plain))
    names = {word for word, count in inside.items() if count > 3 * lower[word.lower()]}
    named = [t for t in novels if t.lang != "de" and len(t.plain) < 150 and _INSIDE.search(t.plain)]
    for text in (*texts, *random.Random(0).sample(named, _NOVEL_LINES)):
        if _CAPITALISED.search(text.plain) and text.lang not in ("ja", "zh", "ko", "hi", "vi"):
            yield _marked(text, names.intersection(_CAPITALISED.findall(text.plain)))


def _negations(texts: Sequence[Text]) -> Labelled:
    for text in texts:
        if negation.count(text) in (0, 1):
            yield _marked(text, {found[0].split()[-1] for found in negation.negations(text)})


def _marked(text: Text, words: set[str]) -> tuple[Tokens, np.ndarray]:
    (tokens,) = read(text, [])
    marks = np.zeros(len(tokens), bool)
    for word in words:
        marks[tokens.find(word)] = True
    return tokens, marks
