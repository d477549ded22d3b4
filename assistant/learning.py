"""What a profile learns from edits and picks, and how it is taken back."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from assistant.storage.store import ProfileStore
from styleprofile import languages, scoring
from styleprofile.habits.catalogue import word_count
from styleprofile.profile import Correction, Line, Profile

CORRECTIONS_KEPT = 500

_FEWEST_WORDS = 3
_MOST_BORROWED = 0.4  # of a sentence's letters, from any one text that a model wrote
_SHORTEST_RUN = 4  # letters; shorter matches are chance


@dataclass(frozen=True)
class Lesson:
    correction: Correction
    lines: tuple[Line, ...] = ()

    @classmethod
    def from_edit(
        cls, before: str, after: str, lang: str, seen: Sequence[str], profile: Profile
    ) -> "Lesson":
        """Only new sentences that owe little to the model's texts (`seen`) become lines."""
        known = {line.text for line in profile.lines}
        own = [
            Line(text=sentence, lang=languages.base(lang))
            for line in after.splitlines()
            for sentence in map(str.strip, languages.sentences(line, lang))
            if word_count(sentence) >= _FEWEST_WORDS
            and sentence not in known
            and all(_borrowed(sentence, text) <= _MOST_BORROWED for text in seen)
        ]
        correction = Correction(kind="edit", lang=lang, before=before, after=after)
        return cls(correction, tuple(own) if known else ())  # a blend has no lines to add to

    def teach(self, profile: Profile) -> Profile:
        if self.lines:
            profile = scoring.with_lines(profile, (*profile.lines, *self.lines))
        corrections = (*profile.corrections, self.correction)[-CORRECTIONS_KEPT:]
        return profile.model_copy(update={"corrections": corrections})

    def take_back(self, profile: Profile) -> Profile:
        kept = [line for line in profile.lines if line not in self.lines]
        if len(kept) < len(profile.lines):
            profile = scoring.with_lines(profile, kept)
        latest_first = list(reversed(profile.corrections))
        if self.correction in latest_first:
            latest_first.remove(self.correction)
        return profile.model_copy(update={"corrections": tuple(reversed(latest_first))})


def teach_stored(name: str, lesson: Lesson) -> Callable[[], None]:
    """Teach the stored profile `name`; returns the way to take that back."""
    store = ProfileStore()
    taught = store.update(name, lesson.teach)

    def take_back() -> None:
        if store.load(name) != taught:  # it has changed since, and those changes stay
            store.update(name, lesson.take_back)
        # Otherwise step back, so that `profile undo` finds no version with the lesson in it.
        while store.load(name) == taught:
            store.undo(name)

    return take_back


def _borrowed(sentence: str, model_text: str) -> float:
    """The share of the sentence's letters that stand, in runs and in any order, in the other."""
    mine, theirs = (re.sub(r"\W+", " ", text.casefold()).strip() for text in (sentence, model_text))
    borrowed = {
        place
        for start in range(len(mine) - _SHORTEST_RUN + 1)
        if mine[start : start + _SHORTEST_RUN] in theirs
        for place in range(start, start + _SHORTEST_RUN)
    }
    return len(borrowed) / max(len(mine), 1)
