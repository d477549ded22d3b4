"""The names and terms that recur in a document, found without a model or a parser."""

from collections import Counter
from collections.abc import Sequence

import regex

from assistant.segments import markup
from styleprofile.habits.catalogue import VERBATIM
from styleprofile.languages import base

MOST_TERMS = 500

_WORD = regex.compile(r"\p{Katakana}[\p{Katakana}ー]{2,}|[\p{Lu}\p{Ll}]{3,}")
_NAME = regex.compile(r"(?<=[\p{Ll},] )\p{Lu}\p{Ll}{2,}\b|\p{Katakana}[\p{Katakana}ー]{2,}")
# What follows one of these is mostly a noun. German has its capitals for that.
_DETERMINERS = {
    "en": "the|an?|your|our|my|his|their|each|every",
    "fr": "les?|la|une?|des|du|aux?|ce|cette|mon|ton|son|votre|notre",
    "es": "el|las?|los|una?|del|al|mi|tu|su",
    "it": "il|lo|la|gli|le|una?|del|della",
    "pt": "os?|as?|uma?|do|da",
    "nl": "de|het|een",
}
_EVERYDAY = regex.compile(
    "other|first|second|third|whole|little|great|right|next|last|same|most|best|only|very|more"
    "|less|good|long|time|year|week|thing|people|world|part|kind|fact|autre|premier|première"
    "|même|plus|tout|chose|fois|primera?|mism[oa]|otr[oa]|cosa"
)


def words_of(text: str) -> list[str]:
    """The words of `text` that could be terms, spelt as `recurring_terms` spells them."""
    return list(dict.fromkeys(map(stem, _WORD.findall(markup.plain(text)))))


def stem(word: str) -> str:
    return word.lower().removesuffix("s")


def spelling(term: str, text: str) -> str:
    """The term as it stands in `text`."""
    return next(word for word in _WORD.findall(text) if stem(word) == term)


def recurring_terms(texts: Sequence[str], lang: str) -> dict[str, int]:
    """In how many of `texts` each occurs, the commonest first."""
    noun = regex.compile(rf"\b(?i:{_DETERMINERS.get(base(lang), '(?!)')}) (\p{{Ll}}{{4,}})\b")
    spread: Counter[str] = Counter()
    marked: Counter[str] = Counter()
    for text in texts:
        prose = VERBATIM.sub(" ", markup.plain(text))
        spread.update(words_of(prose))
        found = (*_NAME.findall(prose), *noun.findall(prose))
        marked.update({stem(word) for word in found if not _EVERYDAY.fullmatch(word)})
    # A word that seldom stands where a name or noun does is something else.
    terms = {term: spread[term] for term, times in marked.items() if 1 < spread[term] <= 2 * times}
    return dict(sorted(terms.items(), key=lambda item: (-item[1], item[0]))[:MOST_TERMS])
