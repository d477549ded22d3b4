"""Training the matcher to rank an author's unseen lines above their peers'."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from styleprofile.model import matcher, ngrams
from styleprofile.model.matcher import Sightings, Usage
from styleprofile.model.rows import Weights
from styleprofile.training.style.background import Backgrounds
from styleprofile.training.style.cases import Cases
from styleprofile.training.style.corpus import Corpus, Voice
from styleprofile.training.style.workshop import TorchRows, Workshop

_STEPS = 2000
_RATE = 6e-3
_CASES = 10
_UNSEEN_GENRES = 0.6  # the share of cases whose background knows nothing of their source


class _Batch(NamedTuple):
    seen: Sightings
    lengths: np.ndarray
    own: np.ndarray  # these two pair each author's line with each of the others in its case
    other: np.ndarray


def fit_matcher(
    stage: str,
    corpus: Corpus,
    voices: Sequence[Voice],
    backgrounds: Backgrounds,
    workshop: Workshop,
) -> dict[str, np.ndarray]:
    cases = Cases(voices)

    def one(random: np.random.Generator) -> tuple[Sightings, np.ndarray, np.ndarray]:
        case = cases.draw(random)
        known = backgrounds.for_case(case, unseen_genre=random.random() < _UNSEEN_GENRES)
        enrolled, probes = (
            ngrams.hashed(corpus.at(part)) for part in (case.enrolment, case.probes)
        )
        lines = Counter(corpus.langs[line] for line in case.enrolment)
        usage = Usage.of(ngrams.count(enrolled), lines, enrolled.lengths.mean(), known)
        return matcher.sightings(usage, known, probes, case.probed.lang), probes.lengths, case.own

    def draw(random: np.random.Generator) -> _Batch:
        seen, lengths, owns = zip(*(one(random) for _ in range(_CASES)), strict=True)
        own, case = np.concatenate(owns), np.repeat(range(_CASES), list(map(len, owns)))
        # Tensors cross from a worker in shared memory, where arrays would be copied.
        joined = (torch.from_numpy(np.concatenate(part)) for part in zip(*seen, strict=True))
        pairs = np.nonzero((case[:, None] == case) & own[:, None] & ~own)
        return _Batch(Sightings(*joined), np.concatenate(lengths), *pairs)

    def loss(weights: Weights, batch: _Batch) -> Any:
        rows = TorchRows(batch.lengths, workshop.device)
        found = matcher.evidence(weights, rows, Sightings(*map(workshop.tensor, batch.seen)))
        return torch.nn.functional.softplus(found[batch.other] - found[batch.own]).mean()

    return workshop.fit(stage, matcher.LAYERS, draw, loss, _STEPS, _RATE)
