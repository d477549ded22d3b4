"""A trained detector: three kinds of evidence, one verdict, and what would flip it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from styleprofile.translationese import walk
from styleprofile.translationese.ensemble import Ensemble
from styleprofile.translationese.masking import Masker
from styleprofile.translationese.passages import Passage, cut, read
from styleprofile.translationese.vae import Affine, Vae
from styleprofile.translationese.wording import Wording

_MOST_WORDS = 20_000  # of a longer text, evenly spread
# The paper's step is too short to flip a clear case within its hundred steps.
_STEPS = (walk.STEP, 4 * walk.STEP, 16 * walk.STEP)


@dataclass(frozen=True)
class Slopes:
    """How one measure of style moves with the latent space."""

    measure: str
    slopes: np.ndarray  # [latent]
    spread: float  # among the training passages
    rises: bool  # towards the second label


@dataclass(frozen=True)
class Detector:
    lang: str
    labels: tuple[str, str]
    note: str  # how far to trust it
    words: int  # of a training passage
    masker: Masker
    wording: Wording
    probe: Affine  # of the embeddings at all layers
    layer: int  # the row of the embeddings that the autoencoder reads
    vae: Vae
    ensemble: Ensemble
    blend: Affine  # from the evidence to log odds
    drift: np.ndarray  # how the first two scores move with the latent space: [latent, 2]
    measures: tuple[Slopes, ...] = ()

    def read(self, sentences: Sequence[str]) -> list[Passage]:
        """A text in passages like those of training."""
        return [
            read(run, self.masker) for run in cut(sentences, self.words, _MOST_WORDS // self.words)
        ]

    def latents(self, passages: Sequence[Passage]) -> np.ndarray:
        return self.vae.encode(self.embeddings(passages))

    def embeddings(self, passages: Sequence[Passage]) -> np.ndarray:
        return np.array([passage.embeddings[self.layer] for passage in passages])

    def evidence(self, passages: Sequence[Passage]) -> np.ndarray:
        """The wording's, the probe's and the ensemble's scores: [passages, 3]."""
        return np.c_[
            [self.wording.score(passage.masked) for passage in passages],
            self.probe(np.array([passage.embeddings.ravel() for passage in passages])),
            self.ensemble.support(self.latents(passages)),
        ]

    def log_odds(self, passages: Sequence[Passage]) -> np.ndarray:
        """Of the second label, for each passage. Less text than in training counts for less."""
        shares = np.array([min(1, passage.words / self.words) for passage in passages])
        return self.blend(self.evidence(passages)) * np.sqrt(shares)

    def flip(self, start: np.ndarray, log_odds: float) -> np.ndarray | None:
        """The first point on a walk from `start` where these odds would have changed sides."""

        def moving_part(latents: np.ndarray) -> np.ndarray:
            return self.blend(np.c_[latents @ self.drift, self.ensemble.support(latents)])

        offset = log_odds - moving_part(start[None])[0]
        for step in _STEPS:
            path = walk.walk(start, moving_part, lambda at: moving_part(at) + offset > 0, step)
            if path.flipped:
                return path.end
        return None
