"""Lending an author the lines of an outside pool that lie nearest to theirs, topic by topic.

Borrowed lines only ever train the Siamese encoder. They join no profile.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from styleprofile.errors import DownloadError, StyleError
from styleprofile.model.rows import unit
from styleprofile.model.sentences import pieces
from styleprofile.training.records import language_of, read_rows
from styleprofile.training.style.corpus import Corpus, Voice
from styleprofile.training.style.topics import clusters

AYA = "aya"

_AYA_REPOSITORY = "CohereLabs/aya_dataset"
_AYA_FILE = "data/train-00000-of-00001.parquet"
_POOL_LINES_A_LANGUAGE = 1000
_MOST_A_TOPIC = 15
_SHARE_OF_A_TOPIC = 0.7
_BORROWED_DOC = -1


def add_pool(
    corpus: Corpus, pools: Sequence[str], random: np.random.Generator
) -> dict[str, np.ndarray]:
    """Store a sample of the pools in each of the corpus's languages, and give its places."""
    wanted = {voice.lang for voice in corpus.voices}
    texts: dict[str, list[str]] = defaultdict(list)
    for pool in pools:
        for text, lang in _aya() if pool == AYA else _file(Path(pool)):
            if lang in wanted:
                texts[lang] += filter(None, pieces(text, lang))
    if pools and not texts:
        raise StyleError("The pool has no text in the corpus's languages. Name another pool.")
    return {
        lang: corpus.add(
            [all_[at] for at in random.permutation(len(all_))[:_POOL_LINES_A_LANGUAGE]], lang
        )
        for lang, all_ in texts.items()
    }


def borrowed(own: np.ndarray, pool: np.ndarray) -> np.ndarray:
    """Which of the pool's meanings to keep: in each of the person's topics, the nearest."""
    own_topics, pool_topics = np.split(clusters(np.concatenate([own, pool])), [len(own)])
    kept: list[int] = []
    for topic in np.unique(own_topics):
        offered = np.flatnonzero(pool_topics == topic)
        nearness = pool[offered] @ unit(own[own_topics == topic].mean(axis=0))
        count = min(_MOST_A_TOPIC, int(_SHARE_OF_A_TOPIC * len(offered)))
        kept += offered[np.argsort(-nearness)[:count]].tolist()
    return np.array(kept, int)


def augmented(voice: Voice, lines: np.ndarray) -> Voice:
    docs = np.concatenate([voice.docs, np.full(len(lines), _BORROWED_DOC)])
    return replace(voice, lines=np.concatenate([voice.lines, lines]), docs=docs)


def _file(path: Path) -> Iterator[tuple[str, str]]:
    return ((row["text"], language_of(row["lang"])) for row in read_rows(path, ("lang", "text")))


def _aya() -> Iterable[tuple[str, str]]:
    from huggingface_hub import hf_hub_download

    try:
        from pyarrow import parquet
    except ImportError as error:
        raise StyleError("Reading Aya needs pyarrow. Run: pip install pyarrow") from error
    try:
        path = hf_hub_download(_AYA_REPOSITORY, _AYA_FILE, repo_type="dataset")
    except Exception as error:  # the hub client lets its transport's own errors through
        raise DownloadError(
            f"{_AYA_REPOSITORY} could not be downloaded. "
            "Check the connection to huggingface.co, or give a corpus file as the pool."
        ) from error
    columns = parquet.read_table(path, columns=["targets", "language_code"]).to_pydict()
    return zip(columns["targets"], map(language_of, columns["language_code"]), strict=True)
