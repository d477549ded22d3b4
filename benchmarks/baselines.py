"""What the product is compared with. `enroll(lines, lang)` gives a scorer of `(texts, lang)`."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge

from benchmarks.common import rows

Scorer = Callable[[Sequence[str], str], np.ndarray]


class NGram:
    """Ridge on cased character 1-4-grams: the person's lines against 800 others'."""

    name = "n-gram"

    def __init__(self, data: Path) -> None:
        by_lang = defaultdict(list)
        for path in sorted(data.glob("authors/*.train.jsonl.gz")):
            for row in rows(data, f"authors/{path.name.removesuffix('.jsonl.gz')}"):
                by_lang[row["lang"]].append(row["text"])
        with_authors = set(by_lang)
        for row in rows(data, "selection/formality"):
            if row["split"] == "train" and (lang := row["pair"][-2:]) not in with_authors:
                by_lang[lang] += [row["formal"], row["informal"]]
        random = np.random.default_rng(0)
        self._others = {
            lang: [texts[at] for at in random.permutation(len(texts))[:800]]
            for lang, texts in by_lang.items()
        }

    def enroll(self, lines: Sequence[str], lang: str) -> Scorer:
        others = self._others.get(lang, self._others["en"])
        grams = TfidfVectorizer(analyzer="char", ngram_range=(1, 4), lowercase=False)
        labels = [1] * len(lines) + [0] * len(others)
        ridge = Ridge(alpha=1).fit(grams.fit_transform([*lines, *others]), labels)
        return lambda texts, _lang: ridge.predict(grams.transform(texts))
