"""A source and one candidate, aligned token by token: what every check looks at."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from assistant.checks.alignment import SUPPORT, Features, align
from assistant.checks.text import Text
from assistant.checks.tokens import LANGUAGES, Tokens, read
from styleprofile.languages import BEST_TESTED

CHAT_FROM = 0.3  # the chat share from which a word may hide behind any spelling
_UNSUPPORTED = 0.55
_WELL_SUPPORTED = 0.62
_LITERAL = 0.65  # mean support


@dataclass(frozen=True)
class Side:
    text: Text
    tokens: Tokens
    evidence: np.ndarray  # of `alignment`, a row for each token
    counterparts: np.ndarray  # for each token, the place of the nearest in the other text
    trusted: bool  # whether the embedder knows both languages

    def support(self, words: str) -> float | None:
        """How well the other text renders `words`, as a cosine; None if we cannot tell."""
        cosines = self.evidence[self.tokens.find(words), SUPPORT]
        return float(cosines.mean()) if self.trusted and len(cosines) else None

    def support_around(self, words: str, reach: int = 8) -> float:
        """The same for the tokens on either side of `words`."""
        where, cosines = self.tokens.find(words), self.evidence[:, SUPPORT]
        before, after = cosines[: where.start][-reach:], cosines[where.stop :][:reach]
        around = np.concatenate([before, after])
        return float(around.mean()) if self.trusted and len(around) else 0.0

    def lacks_counterpart(self, words: str) -> bool:
        support = self.support(words)
        return support is not None and support < _UNSUPPORTED

    @property
    def is_literal(self) -> bool:
        """Whether it has no wording of its own, which might stand for what it seems to lack."""
        return float(self.evidence[:, SUPPORT].mean()) > _LITERAL

    def is_extra(self, words: str) -> bool:
        return (self.support(words) or 0) < _WELL_SUPPORTED


@dataclass(frozen=True)
class Comparison:
    source: Side
    candidate: Side

    @property
    def rewrite(self) -> bool:
        return self.source.text.lang == self.candidate.text.lang

    @property
    def is_best_tested(self) -> bool:
        return self.source.text.lang in BEST_TESTED and self.candidate.text.lang in BEST_TESTED

    @property
    def aligns_sentences(self) -> bool:
        """Whether a sentence with little support is missing. In Korean, sound ones have little."""
        return self.source.trusted and "ko" not in (self.source.text.lang, self.candidate.text.lang)

    @property
    def chat_share(self) -> float:
        return max(self.source.text.chat_share, self.candidate.text.chat_share)

    @property
    def cosine(self) -> float:
        return float(self.source.tokens.meaning @ self.candidate.tokens.meaning)

    def stand_for_each_other(self, was: str, now: str) -> bool:
        """Whether either word, of the source and of the candidate, is the other's counterpart."""
        ours, theirs = self.source.tokens.find(was), self.candidate.tokens.find(now)
        ways = (self.source.counterparts[ours], theirs), (self.candidate.counterparts[theirs], ours)
        return any(word.start <= place < word.stop for places, word in ways for place in places)

    @cached_property
    def links(self) -> dict[int, int]:
        """From source to candidate, the places of tokens that are each other's counterparts."""
        forth, back = self.source.counterparts.tolist(), self.candidate.counterparts.tolist()
        return {was: now for was, now in enumerate(forth) if back[now] == was}


def compare(source: Text, candidates: Sequence[Text]) -> list[Comparison]:
    """`source` beside each candidate, from one pass of the embedder."""
    original, *others = read(source, candidates)
    ours = Features(original)
    pairs = []
    for text, tokens in zip(candidates, others, strict=True):
        forth, back = align(ours, Features(tokens))
        trusted = {source.lang, text.lang} <= LANGUAGES
        sides = Side(source, original, *forth, trusted), Side(text, tokens, *back, trusted)
        pairs.append(Comparison(*sides))
    return pairs
