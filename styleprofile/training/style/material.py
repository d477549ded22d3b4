"""Everything that the networks learn from, read and embedded once."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from styleprofile.embedders.base import Embedder
from styleprofile.errors import StyleError
from styleprofile.training.style import augmentation, topics
from styleprofile.training.style.background import Backgrounds
from styleprofile.training.style.cases import cohorts
from styleprofile.training.style.corpus import FEWEST_LINES, Corpus, Voice, by_peers, read_corpus
from styleprofile.training.style.embedding import Embedded, embed
from styleprofile.training.style.quirks import add_rule_made_authors
from styleprofile.training.style.register import add_pairs
from styleprofile.training.style.workshop import Workshop

_FEWEST_PEERS = 6
_HELD_OUT_AUTHORS = 0.2
_HELD_OUT_GENRES = 0.32  # as a share of the lines
_FEWEST_SOURCES = 4  # to hold any out whole


@dataclass(frozen=True)
class Inputs:
    corpus: Sequence[Path]
    register_pairs: Path | None = None
    pools: Sequence[str] = ()  # files, or "aya"
    most_lines: int = 400  # of one author in one language


@dataclass(frozen=True)
class Material:
    corpus: Corpus
    embedded: Embedded
    backgrounds: Backgrounds
    register_pairs: np.ndarray
    triplets: np.ndarray
    augmented: dict[Voice, Voice]
    unseen_sources: set[str]
    held_out: set[Voice]  # real voices that the rehearsal does not learn from

    @property
    def real(self) -> list[Voice]:
        return [voice for voice in self.corpus.voices if not voice.model]

    def triplets_of(self, voices: Sequence[Voice]) -> np.ndarray:
        lines = np.concatenate([voice.lines for voice in voices])
        return self.triplets[np.isin(self.triplets, lines).all(axis=1)]


def gather(inputs: Inputs, embedder: Embedder, workshop: Workshop) -> Material:
    corpus = read_corpus(inputs.corpus, inputs.most_lines)
    real = list(corpus.voices)
    unseen_sources, held_out = _hold_out(real)
    register_pairs = add_pairs(corpus, inputs.register_pairs)
    pool = augmentation.add_pool(corpus, inputs.pools, workshop.random("pool"))
    add_rule_made_authors(corpus, workshop.random("quirks"))
    embedded = embed(corpus.texts, embedder, workshop)

    # Held-out authors are clustered apart, so that no triplet mixes them with the others.
    groups = [
        *cohorts([voice for voice in real if voice in held_out]),
        *cohorts([voice for voice in real if voice not in held_out]),
    ]

    def triplets(at: int) -> np.ndarray:
        meanings = embedded.meanings(np.concatenate([voice.lines for voice in groups[at]]))
        return topics.triplets(groups[at], topics.clusters(meanings), workshop.random("topics", at))

    lent = [voice for voice in real if voice.lang in pool]

    def borrowed(at: int) -> np.ndarray:
        own, offered = lent[at].lines, pool[lent[at].lang]
        return offered[augmentation.borrowed(embedded.meanings(own), embedded.meanings(offered))]

    loans = zip(lent, workshop.each("augmentation", borrowed, len(lent)), strict=True)
    return Material(
        corpus,
        embedded,
        Backgrounds(corpus, real),
        register_pairs,
        np.concatenate(list(workshop.each("topics", triplets, len(groups)))),
        {voice: augmentation.augmented(voice, lines) for voice, lines in loans},
        unseen_sources,
        held_out,
    )


def _hold_out(voices: Sequence[Voice]) -> tuple[set[str], set[Voice]]:
    """The smallest sources whole, since users write in unseen genres, and some authors of each."""
    usable = by_peers(voice for voice in voices if voice.has_documents)
    groups = [peers for peers in usable.values() if len(peers) >= _FEWEST_PEERS]
    if not groups:
        raise StyleError(
            f"Training needs a file with {_FEWEST_PEERS} or more authors in one language, each "
            f"with {FEWEST_LINES} or more lines from two or more documents. Add authors."
        )
    lines: Counter[str] = Counter()
    for voice in voices:
        lines[voice.source] += len(voice.lines)
    sources, room = set(), _HELD_OUT_GENRES * lines.total() * (len(lines) >= _FEWEST_SOURCES)
    for source, count in reversed(lines.most_common()):
        if (room := room - count) >= 0 and source != max(groups, key=len)[0].source:
            sources.add(source)
    authors = set()
    for peers in groups:
        shuffled = sorted(peers, key=lambda voice: zlib.crc32(voice.author.encode()))
        chosen = shuffled[: max(round(len(peers) * _HELD_OUT_AUTHORS), _FEWEST_PEERS // 2)]
        authors |= {(voice.source, voice.author) for voice in chosen}
    held = (v for v in voices if v.source in sources or (v.source, v.author) in authors)
    return sources, set(held)
