"""A profile as a model is told of it: habits in words, and the lines that fit the budget."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from assistant.brief import Voice
from assistant.tokens import count_tokens
from styleprofile.embedders.local import local_embedder
from styleprofile.habits.traits import is_casual, traits, usual_address
from styleprofile.languages import base
from styleprofile.privacy import mask
from styleprofile.profile import Line, Profile
from styleprofile.stylometry.portrait import describe

_CORRECTIONS_SHOWN = 12
_LONGEST_CORRECTION = 400


class Portrait:
    """One profile for one target language. Keep it: most of the work is done once."""

    def __init__(self, profile: Profile, lang: str, budget: int) -> None:
        self.profile = profile
        self.lang = base(lang)
        self.traits = traits(profile, lang)
        self.address = usual_address(profile, lang)
        self._budget = budget
        self._lines = [
            Line(text=" ".join(mask(line.text).split()), lang=line.lang) for line in profile.lines
        ]
        self.voice = lru_cache(maxsize=8)(self._voice)

    def _voice(self, topic: str) -> Voice:
        corrections = [
            fix.model_copy(update={"before": mask(fix.before), "after": mask(fix.after)})
            for fix in self.profile.corrections
            if base(fix.lang) == self.lang and len(fix.before) <= _LONGEST_CORRECTION
        ]
        return Voice(
            habits=self._habits,
            casual=is_casual(self.profile),
            samples=tuple(self._samples(topic)),
            note=mask(self.profile.note),
            gender=self.profile.choices_for(self.lang).gender,
            corrections=tuple(corrections[-_CORRECTIONS_SHOWN:]),
        )

    def _samples(self, topic: str) -> list[Line]:
        """All lines in a stable order if they fit; else the most relevant first."""
        size = sum(len(line.text.encode()) + 1 for line in self._lines)
        if size <= self._budget or sum(self._costs) <= self._budget:  # a token is a byte or more
            return sorted(self._lines, key=lambda line: line.lang != self.lang)
        in_target = np.array([line.lang == self.lang for line in self._lines])
        chosen, left = [], self._budget
        for index in np.lexsort((-self._index.relevance(topic), ~in_target)):
            if self._costs[index] <= left:
                chosen.append(self._lines[index])
                left -= self._costs[index]
        return chosen

    @cached_property
    def _habits(self) -> tuple[str, ...]:
        # The brief settles the form of address, which belongs to the recipient.
        habits = (trait.words for trait in self.traits if trait.habit.name != "formal_address")
        main = self.profile.languages[0]
        return *habits, *describe([line.text for line in self._lines if line.lang == main], main)

    @cached_property
    def _costs(self) -> list[int]:
        return [count_tokens(line.text) + 1 for line in self._lines]

    @cached_property
    def _index(self) -> "_TopicIndex":
        return _TopicIndex([line.text for line in self._lines])


class _TopicIndex:
    """Means of the embedder's word vectors: they cross languages and need no pass through it."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._embedder = local_embedder()
        tokenized = [self._embedder.tokenize(text) for text in texts]
        self._frequency = Counter(token for ids in tokenized for token in set(ids.tolist()))
        self._size = len(texts)
        self._vectors = np.array([self._vector(ids) for ids in tokenized])

    def relevance(self, topic: str) -> np.ndarray:
        return self._vectors @ self._vector(self._embedder.tokenize(topic))

    def _vector(self, ids: np.ndarray) -> np.ndarray:
        rarity = np.log((self._size + 1) / np.array([self._frequency[n] + 1 for n in ids.tolist()]))
        mean = rarity @ self._embedder.weights["embeddings.word_embeddings.weight"][ids]
        return mean / (np.linalg.norm(mean) or 1)
