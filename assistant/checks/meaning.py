"""The graded meaning score, and the faults that only the alignment of the whole text shows."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from assistant.checks.alignment import IDENTICAL, SUPPORT
from assistant.checks.comparison import CHAT_FROM, Comparison
from assistant.checks.copying import is_same_in_both
from assistant.checks.fault import Doubt, Fault
from assistant.checks.weights import shipped

DOUBTS = ("number", "name", "negation", "language", "copy", "foreign", "marks")
# What the gate tells apart, after "sound".
GAPS = (
    Fault("omission", "part of the source is missing"),
    Fault("addition", "it says something that the source does not"),
    Fault("meaning", "it does not say what the source says"),
)
USUAL_TOKENS = 20
_CLAUSE, _SENTENCE, _LONG = 6, 14, 50  # tokens
_LOST_SENTENCE = 0.43  # its mean support
_BEYOND_SUSPICION = 2.5  # log-odds
_UNSUPPORTED = 0.4

Weights = Mapping[str, np.ndarray]


@dataclass(frozen=True)
class Evidence:
    """All that the two fitted models read."""

    source: np.ndarray  # of `alignment`, a row for each token
    candidate: np.ndarray
    cosine: float
    doubts: tuple[float, ...]  # a weight for each of DOUBTS
    chat: float  # how much of either text is spelt so that the embedder can hardly read it
    may_copy: bool = False  # whether a word that is left as it was is right, as in a rewrite

    @classmethod
    def of(cls, pair: Comparison, doubts: Iterable[Doubt]) -> "Evidence":
        weights = dict.fromkeys(DOUBTS, 0.0)
        for doubt in doubts:
            weights[doubt.kind] += doubt.weight
        sides = pair.source.evidence, pair.candidate.evidence
        may_copy = pair.rewrite or is_same_in_both(pair)
        return cls(*sides, pair.cosine, tuple(weights.values()), pair.chat_share, may_copy)

    @property
    def size(self) -> float:
        return (len(self.source) + 2) / USUAL_TOKENS

    @property
    def ratio(self) -> float:
        return math.log((len(self.candidate) + 3) / (len(self.source) + 3))

    def flaws(self) -> list[float]:
        """Signs in the text as a whole, each of which can only lower the score."""
        distance = math.sqrt(max(0.0, 1 - self.cosine))
        return [distance, max(0.0, self.ratio), max(0.0, -self.ratio), *self.doubts]

    def outline(self) -> list[float]:
        """What the gate reads."""
        overall = [math.log(self.size), self.ratio, self.cosine, self.chat]
        return [*overall, *_coverage(self.source), *_coverage(self.candidate)]


def log_odds(evidence: Evidence, weights: Weights | None = None) -> float:
    """That the meaning is kept. Each token without a good counterpart costs, as does each flaw."""
    weights = weights or shipped("meaning")
    tokens = np.concatenate([evidence.source, evidence.candidate])
    costs = np.logaddexp(0, _network(tokens, weights))
    if evidence.may_copy:  # the network learnt from translations, where a copy is a mistake
        kept = tokens[:, IDENTICAL] > 0
        costs[kept] *= 1 - kept.mean() ** 2  # a few shared words excuse nothing
    # The first output prices what the source loses, the second what the candidate adds.
    cost = costs[: len(evidence.source), 0].sum() + costs[len(evidence.source) :, 1].sum()
    start, growth, dilution, allowance, scale = weights["shape"].tolist()
    cost *= math.exp(-allowance * evidence.chat)
    flaws = weights["flaws"] @ evidence.flaws()
    odds = start + growth * math.log(evidence.size) - cost / evidence.size**dilution - flaws
    return scale * float(odds)


def lone_stretch(evidence: Evidence) -> Fault | None:
    """A sentence with no counterpart in a long text. It hardly shows in what the gate reads."""
    if min(len(evidence.source), len(evidence.candidate)) > _LONG and evidence.chat < CHAT_FROM:
        for fault, tokens in zip(GAPS, (evidence.source, evidence.candidate), strict=False):
            if _stretches(tokens, _SENTENCE).min() < _LOST_SENTENCE:
                return fault
    return None


def gap(evidence: Evidence, odds: float) -> Fault | None:
    """An omission, an addition or another meaning, where that is beyond a free translation."""
    if odds > _BEYOND_SUSPICION:
        return None
    weights = shipped("gate")
    verdicts = _network(np.array(evidence.outline(), np.float32), weights)
    sure = against_sound(verdicts) > weights["threshold"]
    return GAPS[verdicts[1:].argmax()] if sure else None


def against_sound(verdicts: np.ndarray) -> np.ndarray:
    return np.logaddexp.reduce(verdicts[..., 1:], axis=-1) - verdicts[..., 0]


def _network(inputs: np.ndarray, weights: Weights) -> np.ndarray:
    hidden = np.maximum(0, inputs @ weights["hidden"] + weights["hidden_offsets"])
    return hidden @ weights["output"] + weights["output_offsets"]


def _coverage(tokens: np.ndarray) -> list[float]:
    """How well one text is supported: overall, at its weakest stretch, and at both ends."""
    support = tokens[:, SUPPORT]
    stretches = _stretches(tokens, _CLAUSE)
    return [
        support.sum() / len(support),
        np.count_nonzero(support < _UNSUPPORTED) / len(support),
        stretches.min(),
        stretches.max(),
        _stretches(tokens, _SENTENCE).min(),
        min(stretches[0], stretches[-1]),
    ]


def _stretches(tokens: np.ndarray, size: int) -> np.ndarray:
    """The mean support of each run of tokens of that size."""
    size = min(size, len(tokens))
    return np.convolve(tokens[:, SUPPORT], np.full(size, 1 / size), "valid")
