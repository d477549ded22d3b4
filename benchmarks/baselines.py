"""What the product is compared with. `enroll(lines, lang)` gives a scorer of `(texts, lang)`."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge

from benchmarks.common import rows
from styleprofile.embedders.local import local_embedder
from styleprofile.model.rows import Array, Weights, dense, relu, unit
from styleprofile.training.style import topics
from styleprofile.training.style.corpus import Corpus, Voice, by_peers, corpus_files, read_corpus
from styleprofile.training.style.siamese import contrastive_loss
from styleprofile.training.style.workshop import Workshop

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


class PaperRecipe:
    """The last layer, a two-layer Siamese head with contrastive loss, and cosine to the mean.

    One quick run on a sample of the trainable authors, without augmentation or the forest.
    """

    name = "paper's recipe"

    def __init__(self, data: Path) -> None:
        corpus = sample_of_authors(corpus_files([data / "authors"]), authors=12, lines=40)
        meanings = local_embedder().embed(corpus.texts)
        random = np.random.default_rng(0)
        found = []
        for peers in by_peers(corpus.voices).values():
            clusters = topics.clusters(meanings[np.concatenate([voice.lines for voice in peers])])
            found += [topics.triplets(peers, clusters, random) for _ in range(5)]
        triplets = np.concatenate(found)

        def loss(weights: Weights, batch: np.ndarray) -> Array:
            pairs, same_author = topics.balanced_pairs(batch)
            embedded = self._head(weights, workshop.tensor(meanings[pairs]))
            return contrastive_loss(embedded, workshop.tensor(same_author))

        layers = {"hidden": (meanings.shape[1], 256), "out": (256, 128)}
        with TemporaryDirectory() as folder:
            workshop = Workshop(Path(folder))
            self._weights = workshop.fit(
                "head", layers, lambda random: random.choice(triplets, 128), loss, 600, 2e-3
            )

    def enroll(self, lines: Sequence[str], lang: str) -> Scorer:
        mean = unit(self._styles(lines).mean(axis=0))
        return lambda texts, _lang: self._styles(texts) @ mean

    def _styles(self, texts: Sequence[str]) -> np.ndarray:
        meanings = np.array([reading.meaning for reading in local_embedder().read(texts)])
        return self._head(self._weights, meanings)

    @staticmethod
    def _head(weights: Weights, meanings: Array) -> Array:
        return unit(dense(weights, "out", relu(dense(weights, "hidden", meanings))))


def sample_of_authors(files: Sequence[Path], authors: int, lines: int) -> Corpus:
    """From each source and language with that many authors, lines from all their documents."""
    whole, sample = read_corpus(files, most_lines=400), Corpus()
    for peers in by_peers(whole.voices).values():
        usable = [voice for voice in peers if voice.has_documents and len(voice.lines) >= lines]
        for voice in usable[:authors] if len(usable) >= authors else ():
            kept = np.linspace(0, len(voice.lines) - 1, lines).astype(int)
            places = sample.add(whole.at(voice.lines[kept]), voice.lang)
            sample.voices.append(
                Voice(voice.source, voice.author, voice.lang, places, voice.docs[kept])
            )
    return sample
