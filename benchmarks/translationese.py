"""Translationese: the paper's method, our detector, and how the shipped detectors transfer.

`paper` and `detector` fit throwaway models in five folds of the English news, split by story.
`transfer` fits nothing.
"""

import hashlib
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks import common, mpnet
from styleprofile import languages
from styleprofile.model.rows import sigmoid
from styleprofile.training.translationese.autoencoder import fit_vae
from styleprofile.training.translationese.fit import fit_detector, folds_by, most_telling_layer
from styleprofile.training.translationese.stacking import choose_ensemble
from styleprofile.training.translationese.topics import fit_masker
from styleprofile.translationese import passages
from styleprofile.translationese.assessment import LEANS, shipped
from styleprofile.translationese.ensemble import Ensemble
from styleprofile.translationese.masking import normalise
from styleprofile.translationese.vae import Vae
from styleprofile.translationese.walk import walk

Predictions = Iterator[tuple[str, np.ndarray]]  # each method's labels for a test fold

WALKS_A_FOLD = 30


@dataclass(frozen=True)
class Document:
    text: str
    story: str
    origin: str


def documents(data: Path, lang: str, origins: Sequence[str]) -> list[Document]:
    by_document = defaultdict(list)
    for row in common.rows(data, "selection/translationese"):
        if row["lang"] == lang and row["origin"] in origins:
            by_document[row["doc"]].append(row)
    return [
        Document("\n\n".join(row["text"] for row in rows), rows[0]["story"], rows[0]["origin"])
        for rows in by_document.values()
    ]


class News:
    """Original and humanly translated English. As in the paper, one masker sees every text."""

    def __init__(self, data: Path, cache: Path | None) -> None:
        found = documents(data, "en", ("native", "translated"))
        self.texts = np.array([document.text for document in found], object)
        self.stories = np.array([document.story for document in found])
        self.labels = np.array([document.origin == "translated" for document in found])
        self.masker = fit_masker(self.texts)
        self._cache = cache

    def embedded(self, inputs: Sequence[str], compute: Callable[[], list]) -> np.ndarray:
        if not self._cache:
            return np.array(compute())
        path = self._cache / f"{hashlib.sha256(' '.join(inputs).encode()).hexdigest()[:16]}.npy"
        if not path.exists():
            self._cache.mkdir(parents=True, exist_ok=True)
            np.save(path, compute())
        return np.load(path)

    def cross_validate(self, predict: Callable[[np.ndarray, np.ndarray], Predictions]) -> None:
        splitter = StratifiedGroupKFold(5, shuffle=True, random_state=0)
        folds = list(splitter.split(self.texts, self.labels, self.stories))
        predicted = defaultdict(lambda: np.zeros(len(self.labels), bool))
        for train, test in folds:
            for method, labels in predict(train, test):
                predicted[method][test] = labels
        body = []
        for method, labels in predicted.items():
            right = labels == self.labels
            mean, low, high = common.interval(right, self.stories)
            spread = np.std([right[test].mean() for _, test in folds], ddof=1)
            f1 = f1_score(self.labels, labels, average="macro")
            body.append(
                (method, f"{mean:.1%}", f"{low:.1%} to {high:.1%}", f"{spread:.1%}", f"{f1:.3f}")
            )
        common.print_table(("Method", "Accuracy", "95% interval", "SD of folds", "Macro F1"), body)

    def by_words(self, texts: np.ndarray, longest: int, model, train, test) -> np.ndarray:
        words = TfidfVectorizer(ngram_range=(1, longest), min_df=2, sublinear_tf=True)
        return (
            make_pipeline(words, model).fit(texts[train], self.labels[train]).predict(texts[test])
        )


def paper(news: News) -> None:
    masked = np.array([mpnet.as_in_the_paper(news.masker.mask(t)) for t in news.texts], object)
    layers = news.embedded(masked, lambda: [mpnet.embed(text) for text in masked])
    choices, walks = [], []

    def predict(train: np.ndarray, test: np.ndarray) -> Predictions:
        labels, folds = news.labels[train], folds_by(news.stories[train])

        def fitted(layer: int) -> tuple[Vae, np.ndarray, Ensemble]:
            vae = fit_vae(layers[train, layer])
            latents = vae.encode(layers[:, layer])
            choice = choose_ensemble(latents[train], labels, folds)
            weighted = zip(choice.ensemble.names, choice.coefficients, strict=True)
            choices.append((layer, ", ".join(f"{name} {weight:.1f}" for name, weight in weighted)))
            return vae, latents, choice.ensemble

        vae, latents, ensemble = fitted(mpnet.LAYERS)
        yield "Paper's method", ensemble.vote(latents[test])
        line = LogisticRegression(max_iter=1000).fit(latents[train], labels)
        yield (
            "Paper's baseline: logistic regression in the latent space",
            line.predict(latents[test]),
        )
        tf_idf = news.by_words(masked, 3, LogisticRegression(C=100), train, test)
        yield "Paper's baseline: TF-IDF of 1-3-grams", tf_idf
        for row in test[:: len(test) // WALKS_A_FOLD][:WALKS_A_FOLD]:
            path = walk(latents[row], ensemble.support, ensemble.vote)
            others = np.delete(np.arange(len(layers)), row)
            nearest, cosine = vae.nearest(path.end, layers[others, -1])
            crossed = news.labels[others[nearest]] != ensemble.vote(latents[[row]])[0]
            walks.append((path.flipped, path.steps, cosine, crossed))

        _, latents, ensemble = fitted(2 * most_telling_layer(layers[train, ::2], labels, folds))
        yield "Paper's method, layer chosen in the training folds", ensemble.vote(latents[test])

    news.cross_validate(predict)
    common.print_table(("Layer", "The three, and their weights in the stack"), choices)
    flipped, steps, cosine, crossed = np.array(walks).T
    done = flipped > 0
    row = (
        f"{done.sum()} of {len(done)}",
        f"{steps[done].mean():.0f} (SD {steps[done].std():.0f})",
        f"{cosine[done].mean():.2f}",
        f"{crossed[done].mean():.0%}",
    )
    common.print_table(
        ("Flipped", "Steps", "Cosine of the match", "Match has the new label"), [row]
    )


def detector(news: News) -> None:
    runs = [passages.sentences_of(text, "en") for text in news.texts]
    masked = [" ".join(map(news.masker.mask, run)) for run in runs]
    embeddings = news.embedded(
        masked, lambda: [passages.read(run, news.masker).embeddings for run in runs]
    )
    sizes = [passages.count_words(*run) for run in runs]
    read = np.array(list(map(passages.Passage, news.texts, masked, sizes, embeddings)))
    plain = np.array([normalise(text) for text in news.texts], object)

    def predict(train: np.ndarray, test: np.ndarray) -> Predictions:
        yield "Word 1-2-gram SVM, nothing masked", news.by_words(plain, 2, LinearSVC(), train, test)
        folds = folds_by(news.stories[train])
        model = fit_detector(read[train], news.labels[train], folds, news.masker, "en").detector
        wording, probe, _ = model.evidence(read[test]).T
        yield "Our detector", model.log_odds(read[test]) > 0
        yield "Its wording model alone", wording > 0
        yield "Its probe alone", probe > 0
        yield "Its VAE and vote alone", model.ensemble.vote(model.latents(read[test]))

    news.cross_validate(predict)


def transfer(data: Path, most: int) -> None:
    body = []
    for lang in languages.BEST_TESTED:
        model, answers = shipped(lang), {}
        for origin, count in (("native", most), ("translated", most), ("machine", most // 2)):
            found = documents(data, lang, [origin])
            chosen = random.Random(0).sample(found, min(count, len(found)))
            read = (model.read(passages.sentences_of(one.text, lang)) for one in chosen)
            answers[origin] = [sigmoid(model.log_odds(parts).mean()) for parts in read]
        for origin in ("translated", "machine"):
            both = answers["native"] + answers[origin]
            labels = np.arange(len(both)) >= len(answers["native"])
            chances = np.array(both)
            weights = 1 / np.bincount(labels)[labels.astype(int)]  # as if equally common
            right = (chances > 0.5) == labels
            claimed = np.maximum(chances, 1 - chances)
            decided = claimed >= LEANS
            figures = (
                np.average(right, weights=weights),
                np.average(claimed, weights=weights),
                np.average(decided, weights=weights),
                (weights * right * decided).sum() / ((weights * decided).sum() or np.nan),
            )
            auc = roc_auc_score(labels, chances)
            body.append((lang, origin, len(both), f"{auc:.2f}", *(f"{x:.0%}" for x in figures)))
    header = (
        "Language",
        "Against",
        "Texts",
        "AUC",
        "Right",
        "Claimed",
        "Decided",
        "Right if decided",
    )
    common.print_table(header, body)


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--only", choices=("paper", "detector", "transfer"))
    parser.add_argument("--cache", type=Path, help="a folder that keeps embeddings between runs")
    parser.add_argument("--most", type=int, default=100, help="texts of each kind in `transfer`")
    arguments = parser.parse_args()
    for part in (paper, detector):
        if arguments.only in (None, part.__name__):
            part(News(arguments.data, arguments.cache))
    if arguments.only in (None, "transfer"):
        transfer(arguments.data, arguments.most)


if __name__ == "__main__":
    main()
