"""A term of the glossary that occurs in the source must have its rendering in the candidate."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence

import regex

from assistant.checks.fault import Fault, Findings
from assistant.checks.text import Text
from assistant.request import Term
from styleprofile.languages import UNSPACED

_UNSPACED = UNSPACED + r"\p{Hangul}"  # whose particles join the word
_LETTER = rf"[\w--[{_UNSPACED}]]"
_SHORT = 3  # a word this short is not looked for inside others


def check(source: Text, candidate: Text, terms: Sequence[Term]) -> Findings:
    renderings = defaultdict(list)
    for term in terms:
        renderings[term.source.strip()].append(term.target.strip())
    rest = source.prose
    # "credit card" takes its words away from "card".
    for word in sorted(filter(None, renderings), key=len, reverse=True):
        targets = renderings[word]
        # "IT" is not "it", nor the brand Apple an apple; other entries are capitalised at whim.
        cased = word.isupper() or (targets == [word] and not word.islower())
        rest, count = _occurrence(word, cased).subn(" § ", rest)
        if count and not any(_has(candidate, target, exactly=target == word) for target in targets):
            if targets == [word]:
                yield Fault("glossary", f'"{word}" must stay as it is')
            else:
                yield Fault("glossary", f'"{word}" must be translated as "{targets[0]}"')


def _occurrence(term: str, cased: bool) -> regex.Pattern[str]:
    case = "" if cased else "(?i)"
    words = r"\s+".join(map(regex.escape, term.replace("’", "'").split()))
    before, after = (not regex.match(f"[{_UNSPACED}]", edge) for edge in (term[0], term[-1]))
    plural = "(?:e?[sn]|x)?" * (len(term) > _SHORT)
    return regex.compile(
        case + f"(?<!{_LETTER})" * before + words + f"{plural}(?!{_LETTER})" * after, regex.V1
    )


def _has(candidate: Text, target: str, exactly: bool) -> bool:
    """Whether `target` occurs: as it is, or else inflected or as part of a compound."""
    if exactly:
        return _spaced(target.replace("’", "'")) in _spaced(candidate.plain.replace("’", "'"))
    text = _folded(candidate.plain)
    words = regex.findall(r"\w+", _folded(target))
    # Articles and prepositions inside a term change with its place in the sentence.
    telling = [word for word in words if len(word) > _SHORT] or words
    return all(regex.search(_stem(word), text, regex.V1) for word in telling)


def _stem(word: str) -> str:
    if regex.search(f"[{_UNSPACED}]", word):
        return word
    if len(word) <= _SHORT:
        return rf"(?<!{_LETTER}){word}\w{{0,2}}(?!{_LETTER})"
    return word[: max(_SHORT + (len(word) > 4), len(word) - 2)]


def _spaced(text: str) -> str:
    return " ".join(regex.split(r"[\s-]+", text.casefold()))


def _folded(text: str) -> str:
    """Without case or accents, so that Bäume holds Baum."""
    bare = regex.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
    return unicodedata.normalize("NFC", bare)
