"""Common words that have turned into their opposites: open into geschlossen, buy into vendre."""

from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

from assistant.checks.comparison import Comparison
from assistant.checks.text import Text, without_elision

_LANGUAGES = ("en", "de", "fr", "es")  # the columns of opposites.txt
_LONGEST_ENDING = 4

Sense = int  # a row of opposites.txt; `sense ^ 1` is its opposite


def turned(pair: Comparison) -> tuple[str, str] | None:
    """A word of the source, and the opposite that stands in its place."""
    source, candidate = pair.source, pair.candidate
    if source.text.lang not in _LANGUAGES or candidate.text.lang not in _LANGUAGES:
        return None
    wanted, given = _senses(source.text), _senses(candidate.text)
    for sense in sorted(wanted.keys() - given):
        if sense ^ 1 in given.keys() - wanted:
            was, now = wanted[sense], given[sense ^ 1]
            if pair.stand_for_each_other(was, now):
                return was, now
    return None


def _senses(text: Text) -> dict[Sense, str]:
    """Each listed sense in `text`, with a word that has it."""
    return {
        sense: word for word in sorted(text.vocabulary) for sense in _senses_of(word, text.lang)
    }


@lru_cache(maxsize=4096)
def _senses_of(word: str, lang: str) -> list[Sense]:
    word = without_elision(word, lang)
    stems = (f"{word[: len(word) - ending]}*" for ending in range(_LONGEST_ENDING + 1))
    return [sense for form in (word, *stems) for sense in _listed().get((lang, form), ())]


@cache
def _listed() -> dict[tuple[str, str], list[Sense]]:
    rows = Path(__file__).with_name("opposites.txt").read_text("utf-8").splitlines()[1:]
    senses = defaultdict(list)
    for sense, row in enumerate(filter(None, rows)):
        for lang, forms in zip(_LANGUAGES, row.split("|"), strict=True):
            for form in forms.split():
                senses[lang, form].append(sense)
    return senses
