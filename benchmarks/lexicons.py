"""The lexicons against rated word lists, with every seed word left out."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from benchmarks.common import parser, print_table, rows
from styleprofile.stylometry.lexical import POLES, lexicon
from styleprofile.training.stylometry import lexicons, texts, vocabulary

# The list, its language and rating, and the axis with the sign that should follow the rating.
CHECKS = (
    ("words_concreteness", "en", "concreteness", "abstract", -1),
    ("words_formality_de", "de", "formality", "formal", 1),
    ("words_subjectivity", "en", "subjectivity", "subjective", 1),
)


def ratings(data: Path, name: str, lang: str, field: str) -> dict[str, float]:
    """The mean rating of each word that is no seed."""
    seeds = {word for pole in vocabulary.read_seeds(lang).values() for word in pole}
    rated: dict[str, list[float]] = {}
    for row in rows(data, f"papers/{name}"):
        if row.get("sense") is None and row["word"].lower() not in seeds:
            rated.setdefault(row["word"].lower(), []).append(row[field])
    return {word: float(np.mean(values)) for word, values in rated.items()}


def stages(words: vocabulary.Vocabulary, lang: str) -> Iterator[tuple[str, np.ndarray]]:
    """The scores of the listed words, from the paper's method to ours."""
    seeds = vocabulary.read_seeds(lang)
    known, styles = lexicons.labels(words, seeds), lexicons.style_vectors(words, seeds)
    raw = np.subtract(*np.hsplit(styles, 2))
    yield "PMI alone", raw
    yield "Paper's method", lexicons.propagate(lexicons.neighbours(styles, known), raw, known, 0.9)
    yield "Regression alone", lexicons.regress(words, styles, known)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--ablation", action="store_true", help="rebuild each stage (slow)")
    options = arguments.parse_args()
    staged: dict[str, dict[str, np.ndarray]] = {"en": {}, "de": {}}
    if options.ablation:
        writings = texts.writings(options.data)
        for lang in staged:
            words = vocabulary.build(writings[lang], lang, vocabulary.read_seeds(lang))
            assert words.words == list(lexicon(lang).rows), "other data made the shipped lexicon"
            staged[lang] = dict(stages(words, lang))
    table = []
    for name, lang, field, axis, sign in CHECKS:
        rated, shipped = ratings(options.data, name, lang, field), lexicon(lang)
        column, truth = list(POLES).index(axis), sign * np.array(list(rated.values()))
        places = np.array([shipped.rows.get(word, -1) for word in rated])
        scores, listed = shipped.scores(list(rated))[:, column], places >= 0
        earlier = [stage[places[listed], column] for stage in staged[lang].values()]
        table.append(
            [
                f"{field.capitalize()} ({lang})",
                f"{spearmanr(scores, truth)[0]:.3f} ({len(truth):,})",
                f"{spearmanr(scores[listed], truth[listed])[0]:.3f} ({listed.sum():,})",
                *(f"{spearmanr(stage, truth[listed])[0]:.3f}" for stage in earlier),
            ]
        )
    print_table(["Spearman (words)", "All words", "Listed words", *staged["en"]], table)


if __name__ == "__main__":
    main()
