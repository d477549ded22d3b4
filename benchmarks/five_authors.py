"""The paper's Table 1: five authors at every level, ours beside the paper's in brackets."""

from collections import defaultdict

import numpy as np
from scipy.stats import spearmanr

from benchmarks.common import parser, print_table, rows
from styleprofile.stylometry.analysis import Analysis, analyze
from styleprofile.stylometry.measures import MEASURES

AUTHORS = ("Lincoln", "Twain", "Wilde", "Kipling", "Dickens")
PAPER = {
    "words_per_sentence": (30.88, 23.22, 20.35, 19.29, 26.77),
    "commas_per_sentence": (1.28, 1.14, 0.82, 0.93, 1.42),
    "semicolons_per_sentence": (0.11, 0.31, 0.05, 0.57, 0.19),
    "colons_per_sentence": (0.03, 0.08, 0.01, 0.02, 0.03),
    "sentences_per_paragraph": (3.52, 5.59, 5.19, 5.35, 4.53),
    "literary": (0.91, 0.73, 0.69, 0.61, 0.75),
    "abstract": (0.71, 0.64, 0.58, 0.39, 0.54),
    "subjective": (0.57, 0.58, 0.68, 0.48, 0.57),
    "formal": (0.87, 0.74, 0.70, 0.57, 0.62),
    "simple": (0.09, 0.18, 0.17, 0.26, 0.13),
    "compound": (0.21, 0.23, 0.24, 0.24, 0.21),
    "complex": (0.31, 0.27, 0.26, 0.25, 0.30),
    "compound_complex": (0.35, 0.28, 0.26, 0.23, 0.29),
    "loose": (0.17, 0.09, 0.07, 0.03, 0.16),
    "periodic": (0.12, 0.14, 0.11, 0.08, 0.12),
}
_WITH_SPREAD = ("words_per_sentence", "sentences_per_paragraph")


def row(name: str, books: dict[str, list[Analysis]]) -> list[str]:
    measure, paper = MEASURES[name], PAPER.get(name)
    values = np.array([[book.values[name] for book in books[author]] for author in AUTHORS])
    cells = []
    for place, own in enumerate(values):
        spread = f" ± {own.std():.1f}" if name in _WITH_SPREAD else ""
        printed = f" ({measure.format(paper[place])})" if paper else ""
        cells.append(measure.format(own.mean()) + spread + printed)
    agreement = f"{spearmanr(values.mean(axis=1), paper)[0]:.2f}" if paper else ""
    return [measure.label, *cells, agreement]


def favourites(books: list[Analysis]) -> str:
    """The entities that are among the most frequent in the most books, with their main role."""
    found = defaultdict(list)
    for entity in (entity for book in books for entity in book.semantic):
        found[entity.name.lower()].append(entity)
    described = []
    for name in sorted(found, key=lambda name: -len(found[name]))[:4]:
        roles = [
            r for e in found[name] for r, n in e.roles.items() if r != "other" for _ in range(n)
        ]
        described.append(f"{name} ({max(sorted(set(roles)), key=roles.count)})")
    return ", ".join(described)


def main() -> None:
    books = defaultdict(list)
    for book in rows(parser(__doc__).parse_args().data, "papers/gutenberg_five_authors"):
        books[book["author"].split()[-1]].append(analyze(book["text"], "en"))
    table = [row(name, books) for name in (*PAPER, "fragment", "passive")]
    print_table(["Measure", *AUTHORS, "Spearman"], table)
    print_table(["Author", "Entities"], [[author, favourites(books[author])] for author in AUTHORS])


if __name__ == "__main__":
    main()
