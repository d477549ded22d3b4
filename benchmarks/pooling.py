"""Three ways to pool a profile: mean style embeddings, a forest's votes, or its leaves.

The forest is a throwaway, taught to name trainable authors from their style embeddings. Each
held-out author is enrolled on their first lines and probed on lines from other documents.
"""

import numpy as np
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier
from sklearn.preprocessing import OneHotEncoder, normalize

from benchmarks import common
from benchmarks.baselines import sample_of_authors
from styleprofile.model import folder
from styleprofile.training.style.cases import Cases
from styleprofile.training.style.corpus import Corpus, corpus_files
from styleprofile.training.style.validation import auc


def styles(corpus: Corpus) -> np.ndarray:
    read = folder.load().read
    return np.concatenate(
        [read(corpus.at(v.lines), [v.lang] * len(v.lines)).style for v in corpus.voices]
    )


def main() -> None:
    authors = common.parser(__doc__).parse_args().data / "authors"
    taught = sample_of_authors(corpus_files([authors]), authors=10, lines=25)
    tested = sample_of_authors(sorted(authors.glob("*.dev.jsonl.gz")), authors=6, lines=50)
    known, unknown = styles(taught), styles(tested)
    names = np.repeat(range(len(taught.voices)), [len(voice.lines) for voice in taught.voices])
    forest = RandomForestClassifier(min_samples_leaf=5, random_state=0).fit(known, names)
    leaves = OneHotEncoder(handle_unknown="ignore").fit(forest.apply(known))
    vectors = {
        "style embeddings": unknown,
        "the forest's votes": forest.predict_proba(unknown),
        "the forest's leaves": leaves.transform(forest.apply(unknown)),
    }

    maker, random = Cases(tested.voices), np.random.default_rng(0)
    cases = [maker.make(voice, voice, random, size=35, own=15, others=60) for voice in maker.voices]
    body = []
    for name, rows in vectors.items():
        rows = normalize(sparse.csr_array(rows))
        areas = [auc(rows[c.probes] @ rows[c.enrolment].mean(axis=0), c.own) for c in cases]
        figures = common.interval(areas, [case.probed.author for case in cases])
        body.append([name, common.shown(figures)])
    common.print_table(["Mean of", "AUC"], body)


if __name__ == "__main__":
    main()
