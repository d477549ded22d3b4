"""Make the shipped translationese detectors, from the trainable corpora alone.

The labelled sets are left in WORK/LANG as original.txt and translated.txt.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from benchmarks import common, round_trips
from styleprofile import languages
from styleprofile.training.translationese.fit import Fit, train
from styleprofile.translationese import passages, storage
from styleprofile.translationese.assessment import WEIGHTS
from styleprofile.translationese.detector import Detector
from styleprofile.translationese.vae import Affine

BATCHES = 4
BLOG_WORDS, BLOG_TEXTS_A_SITE = 250, 30
NOTE = (
    "A hint, not proof: it was learnt from machine translation, it often misses a human "
    "translator, and plain or technical prose can sound translated to it."
)

Scored = tuple[np.ndarray, np.ndarray]  # log odds, and whether each text is translated


def fitted(data: Path, lang: str, work: Path) -> tuple[Fit, set[str]]:
    """The detector of `lang`, and the original sentences that it has seen."""
    # By corpus, so that a held-out fold is for the most part another genre.
    pairs = sorted(round_trips.pairs(data, lang, BATCHES, work), key=lambda pair: pair[0])
    _, originals, translations = zip(*pairs, strict=True)
    sets = {"original": "\n\n".join(originals), "translated": "\n\n".join(translations)}
    (work / lang).mkdir(exist_ok=True)
    for name, text in sets.items():
        (work / lang / f"{name}.txt").write_text(text, "utf-8")
    return train([sets["original"]], [sets["translated"]], lang), set(originals)


def blog_texts(data: Path, lang: str, seen: set[str]) -> Iterator[tuple[list[str], bool]]:
    """Blog posts, which are the only trainable prose that people have translated."""

    def site(row: dict[str, str]) -> tuple[str, bool]:
        return row["doc"].partition("/")[0], row["origin"] == "translated"

    rows = common.rows(data, "authors/openblogs.train")
    rows = [row for row in rows if row["lang"] == lang and row["text"] not in seen]
    if any(row["origin"] == "translated" for row in rows):
        for (_, translated), of_site in groupby(sorted(rows, key=site), site):
            runs = passages.cut([row["text"] for row in of_site], BLOG_WORDS, BLOG_TEXTS_A_SITE)
            yield from ((run, translated) for run in runs)


def scored(detector: Detector, texts: list[tuple[list[str], bool]]) -> Scored:
    log_odds = [detector.log_odds(detector.read(sentences)).mean() for sentences, _ in texts]
    return np.array(log_odds), np.array([translated for _, translated in texts])


def tempering(sets: list[Scored]) -> float:
    """The factor on log odds that best fits these sets, each set and label counting the same."""
    log_odds, labels = map(np.concatenate, zip(*sets, strict=True))
    weights = np.concatenate([1 / np.bincount(kinds)[kinds.astype(int)] for _, kinds in sets])
    line = LogisticRegression(fit_intercept=False, C=1e4).fit(log_odds[:, None], labels, weights)
    return float(line.coef_[0, 0])


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--work", type=Path, required=True, help="keeps the round trips")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()

    fits, blogs, body = {}, {}, []
    for lang in languages.BEST_TESTED:
        fits[lang], seen = fitted(arguments.data, lang, arguments.work)
        by_people = "none"
        if texts := list(blog_texts(arguments.data, lang, seen)):
            log_odds, labels = blogs[lang] = scored(fits[lang].detector, texts)
            by_people = f"{roc_auc_score(labels, log_odds):.2f} ({len(texts)} texts)"
        words = passages.count_words(*seen)
        body.append((lang, f"{words:,}", f"{fits[lang].accuracy:.0%}", by_people))
    common.print_table(("Language", "Words", "Held-out round trips", "AUC on blogs"), body)

    # Round trips are too easy, so people's translations say how sure a detector may be. English
    # has none of those, and borrows the others' with their round trips.
    strict = tempering([*blogs.values()])
    mixed = tempering([*blogs.values(), *((fits[tag].held_out, fits[tag].labels) for tag in blogs)])
    for lang, fit in fits.items():
        factor = strict if lang in blogs else mixed
        print(f"{lang}: log odds are multiplied by {factor:.2f}.")
        blend = Affine(factor * fit.detector.blend.weights, factor * fit.detector.blend.bias)
        tempered = replace(fit.detector, blend=blend, note=NOTE)
        storage.save(tempered, arguments.out / f"{lang}.safetensors", private=False)


if __name__ == "__main__":
    main()
