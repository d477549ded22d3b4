"""Evidence from the person's own lines: words that they use, and typography that they do not."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import regex

from assistant.checks.text import Text
from styleprofile.habits.catalogue import BY_NAME
from styleprofile.habits.edits import EDITS
from styleprofile.habits.traits import rate_in
from styleprofile.languages import UNSPACED
from styleprofile.profile import Profile

_WORD = regex.compile(rf"[{UNSPACED}]{{1,2}}|\w+(?:'\w+)?")


@dataclass(frozen=True)
class Usage:
    words: frozenset[str]
    typography: dict[str, float]  # for each habit that a rule can apply, how often they show it

    def known_words(self, text: Text) -> float:
        """The share of the text, by letters, in words that the person has used."""
        words = _WORD.findall(text.lower)
        return sum(len(w) for w in words if w in self.words) / (sum(map(len, words)) or 1)

    def departures(self, text: Text) -> float:
        """How far the text goes against what the person mostly does. Overdoing it earns nothing."""
        return sum(
            max(0.0, (1 - 2 * share) if shown else (2 * share - 1))
            for name, share in self.typography.items()
            if (shown := BY_NAME[name].test(text.plain, text.lang)) is not None
        )


def usage(profile: Profile, lang: str) -> Usage:
    return _usage(_Same(profile), lang)


@dataclass(frozen=True)
class _Same:
    """A profile as a cache key. It is immutable, but slow to hash by value."""

    profile: Profile

    def __hash__(self) -> int:
        return id(self.profile)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.profile is self.profile


@lru_cache(maxsize=8)
def _usage(key: _Same, lang: str) -> Usage:
    # Lines in other languages count too: they hold the person's names and borrowed terms.
    written = " ".join(line.text for line in key.profile.lines).lower().replace("’", "'")
    return Usage(frozenset(_WORD.findall(written)), dict(_typography(key.profile, lang)))


def _typography(profile: Profile, lang: str) -> Iterator[tuple[str, float]]:
    for habit in map(BY_NAME.__getitem__, EDITS):
        if habit.languages and lang not in habit.languages:
            continue
        if habit.name in profile.habit_overrides:
            yield habit.name, float(profile.habit_overrides[habit.name])
        elif rate := rate_in(profile, habit, lang):
            yield habit.name, (rate.shown + 1) / (rate.chances + 2)
