"""Sampling from a chat model made by `graph`, on ONNX Runtime.

All prompts and drafts of a call are one tree of tokens, so what they share is computed once, and
what the next call shares with this one is not computed again.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from threading import Event

import numpy as np

from assistant.models.base import raise_if_stopped
from styleprofile.onnx_session import open_session, stated_threads

_TOKENS_A_PASS = 128  # `stop` is heard between passes
_ROOT = -1


@dataclass(frozen=True)
class Sampling:
    temperature: float
    top_p: float
    top_k: int
    repetition_penalty: float


@dataclass(frozen=True)
class Job:
    prompt: list[int]
    most_tokens: int


@dataclass(frozen=True)
class Branch:
    """A reply in the making. It stands for `drafts` of them until they go different ways."""

    job: int
    drafts: int
    greedy: bool
    tokens: tuple[int, ...] = ()
    cut_off: bool = False


class Decoder:
    def __init__(self, folder: Path, ends: frozenset[int]) -> None:
        self._session = open_session(folder / "model.onnx", stated_threads())
        self._ends = ends
        self._cache = {
            port.name: np.empty((port.shape[0], 1, 0, port.shape[3]), np.float32)
            for port in self._session.get_inputs()
            if port.name.startswith("cache")
        }
        # For each cached token: itself, and the slot of the one before it.
        self._tokens: list[int] = []
        self._parents: list[int] = []

    def sample(
        self,
        jobs: Sequence[Job],
        n: int,
        sampling: Sampling,
        stop: Event,
        *,
        greedy: bool,
        seed: int,
    ) -> Iterator[Branch]:
        """Up to `n` different replies to each job, as they end. One of them may be `greedy`."""
        random = np.random.default_rng(seed)
        self._forget_all_but(jobs[0].prompt)
        slots, logits = zip(*[self.read(job.prompt, stop) for job in jobs], strict=True)
        growing = [Branch(job, n, greedy) for job in range(len(jobs))]
        while growing:
            raise_if_stopped(stop)
            grown, parents = [], []
            for branch, slot, scores in zip(growing, slots, logits, strict=True):
                for token, drafts, first in _choose(branch, scores, sampling, random):
                    tokens = branch.tokens if token in self._ends else (*branch.tokens, token)
                    cut_off = (
                        token not in self._ends and len(tokens) >= jobs[branch.job].most_tokens
                    )
                    child = Branch(branch.job, drafts, branch.greedy and first, tokens, cut_off)
                    if token in self._ends or cut_off:
                        yield child
                    else:
                        grown.append(child)
                        parents.append(slot)
            if growing := grown:
                slots = tuple(range(len(self._tokens), len(self._tokens) + len(grown)))
                logits = tuple(self._run([b.tokens[-1] for b in grown], parents, len(grown)))

    def read(self, prompt: list[int], stop: Event) -> tuple[int, np.ndarray]:
        """The slot of the prompt's last token, and the logits after it."""
        known = self._known(prompt)
        last = known - 1
        for start in range(known, len(prompt), _TOKENS_A_PASS):
            raise_if_stopped(stop)
            tokens, first = prompt[start : start + _TOKENS_A_PASS], len(self._tokens)
            logits = self._run(tokens, [last, *range(first, first + len(tokens) - 1)], 1)
            last = len(self._tokens) - 1
        return last, logits[0]

    def _known(self, prompt: list[int]) -> int:
        """How many of the prompt's tokens the cache starts with. The last is always read anew."""
        cached = zip(self._tokens, self._parents, prompt[:-1], strict=False)
        same = (token == own and parent == at - 1 for at, (token, parent, own) in enumerate(cached))
        return sum(takewhile(bool, same))

    def _forget_all_but(self, prompt: list[int]) -> None:
        known = self._known(prompt)
        del self._tokens[known:], self._parents[known:]
        self._cache = {name: part[:, :, :known].copy() for name, part in self._cache.items()}

    def _run(self, tokens: list[int], parents: list[int], wanted: int) -> np.ndarray:
        """Add the tokens to the tree, and return the logits after the last `wanted` of them."""
        old, tree = len(self._parents), self._parents + parents
        sees = np.zeros((len(tokens), len(tree)), bool)
        for row, slot in enumerate(range(old, len(tree))):
            path = []
            while slot != _ROOT:
                path.append(slot)
                slot = tree[slot]
            sees[row, path] = True
        feeds = {
            "tokens": np.array(tokens, np.int64),
            "positions": sees.sum(axis=1, dtype=np.int64) - 1,
            "mask": np.where(sees, np.float32(0), np.float32(-1e30)),
            "wanted": np.arange(len(tokens) - wanted, len(tokens), dtype=np.int64),
        }
        logits, *cache = self._session.run(None, feeds | self._cache)
        self._cache = dict(zip(self._cache, cache, strict=True))
        self._tokens, self._parents = self._tokens + tokens, tree
        return logits


def _choose(
    branch: Branch, logits: np.ndarray, sampling: Sampling, random: np.random.Generator
) -> Iterator[tuple[int, int, bool]]:
    """The next tokens, the drafts that take each, and whether it is the first choice.

    Drafts draw without replacement, so they part wherever a second token is plausible.
    """
    logits = logits.copy()
    said = list(set(branch.tokens))
    logits[said] /= sampling.repetition_penalty ** np.sign(logits[said])
    top = np.argpartition(-logits, min(sampling.top_k, len(logits) - 1))[: sampling.top_k]
    top = top[np.argsort(-logits[top])]
    scaled = (logits[top] - logits[top[0]]) / sampling.temperature
    chances = np.exp(scaled) / np.exp(scaled).sum()
    plausible = np.count_nonzero(np.cumsum(chances) - chances < sampling.top_p)
    luck = scaled[:plausible] + random.gumbel(size=plausible)
    if branch.greedy:
        luck[0] = np.inf
    first, *others = top[np.argsort(-luck)[: branch.drafts]].tolist()
    yield first, branch.drafts - len(others), True
    for token in others:
        yield token, 1, False
