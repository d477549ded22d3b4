"""A translation must not be a copy of its source, unless there is nothing to translate."""

import math
from functools import lru_cache
from itertools import groupby

import regex

from assistant.checks.comparison import Comparison
from assistant.checks.fault import Doubt, Fault, Findings
from assistant.checks.language import EVERYDAY, WRONG_FROM, lead
from assistant.checks.text import WORD, Text
from styleprofile import languages
from styleprofile.stylometry.lexical import lexicon

_QUOTED = regex.compile(
    r"\"[^\"]*\"|“[^“”]*”|„[^„“”]*[“”]|«[^«»]*»|「[^「」]*」|(?<!\w)'[^']*'(?!\w)"
)
_LISTED = regex.compile(r"(?<=,) \w+(?=,)")
_CODE = regex.compile(r"(?<!\S)(?=\S*(?:[_=/\\\d]|\w[.(:]\w))\S+|(?<!\S)--?\w\S*")
_LATIN = regex.compile(r"\p{Latin}")
_COPIED_SHARE = 0.8
_COPIED_RUN = 6  # words
_LONGEST_LABEL = 2  # words
_TELLING_LETTERS = 6  # a shorter word is often a false friend, as Gift, Kind and pain are
_INTERNATIONAL = frozenset(
    ("ok", "okay", "cool", "sorry", "lol", "haha", "wow", "hey", "hi", "hotel", "taxi", "super")
)
_SAY_NO = ("en", "es", "it", "ca")
_RARER = 10  # times further down the list by frequency, a word is only quoted in a language


def check(pair: Comparison) -> Findings:
    source, candidate = pair.source.text, pair.candidate.text
    if pair.rewrite or not candidate.vocabulary & source.vocabulary:
        return
    words = WORD.findall(_CODE.sub(" ", candidate.prose))
    copied = [word for word in words if word.lower() in source.vocabulary]
    ordinary = [word for word in copied if _is_ordinary(word, pair)]
    if not ordinary:
        return
    whole = sum(map(len, copied)) >= _COPIED_SHARE * sum(map(len, words))
    if whole and _needs_translating(ordinary, pair):
        yield Fault("copy", "it was not translated")
    elif (run := _longest_run(candidate, source, len(copied))) and _needs_translating(run, pair):
        yield Fault("copy", f'"{" ".join(run[:_COPIED_RUN])}…" was not translated')
    foreign = _foreignness(ordinary, pair)
    yield Doubt("copy", math.log1p(len(ordinary)) * (foreign > 0) + whole)
    yield Doubt("foreign", min(1.0, foreign / WRONG_FROM))


def is_same_in_both(pair: Comparison) -> bool:
    """Whether the candidate is a label, such as "Option", that both languages have."""
    source, candidate = pair.source.text, pair.candidate.text
    if source.words != candidate.words or not 0 < len(source.words) <= _LONGEST_LABEL:
        return False
    return all(_is_shared(word, source.lang, candidate.lang) for word in source.words)


def _is_shared(word: str, source: str, target: str) -> bool:
    if len(word) < _TELLING_LETTERS:
        return word in _INTERNATIONAL
    ours, theirs = lexicon(source), lexicon(target)
    if not ours or not theirs:
        return False
    return theirs.rows.get(word, math.inf) < _RARER * ours.rows.get(word, len(ours.rows))


def _is_ordinary(word: str, pair: Comparison) -> bool:
    if word.islower() or not _LATIN.match(word):
        return True
    return not word.isupper() and word.lower() not in pair.source.tokens.names


def _needs_translating(words: list[str], pair: Comparison) -> bool:
    """Whether words that were left as they are belong to the source's language alone."""
    source, target = pair.source.text.lang, pair.candidate.text.lang
    shared = _INTERNATIONAL | ({"no"} if target in _SAY_NO else set())
    if all(word.lower() in shared for word in words):
        return False
    if source in EVERYDAY:
        lower = {word.lower() for word in words}
        theirs, ours = EVERYDAY[source], EVERYDAY.get(target, frozenset())
        if len(lower & (theirs - ours)) > len(lower & (ours - theirs)):
            return True
    sentence = pair.source.text.prose[-1:] in ".!?。！？"
    # Several words without an everyday one among them are a command or a term.
    fewest = 2 if sentence else 7 if source in EVERYDAY else 3
    enough = len(words) >= fewest or not _LATIN.match(words[0])
    return enough and _foreignness(words, pair) > WRONG_FROM / 2


def _foreignness(words: list[str], pair: Comparison) -> float:
    """How far the source's language is ahead of the target's in `words`."""
    return _lead_of(pair.source.text.lang, pair.candidate.text.lang, " ".join(sorted(words)))


@lru_cache(maxsize=256)  # candidates tend to copy the same words
def _lead_of(source: str, target: str, text: str) -> float:
    likelihoods = languages.likelihoods(text)
    two = {lang: likelihoods[lang] for lang in (source, target) if lang in likelihoods}
    return max(0.0, lead(two, text, target)[1])


def _longest_run(candidate: Text, source: Text, copied: int) -> list[str]:
    """Unquoted words copied in a row, if they are many and a large part of the text."""
    if copied < _COPIED_RUN:
        return []
    unquoted = _QUOTED.sub(" quoted ", _CODE.sub(" ", candidate.lower))
    words = WORD.findall(_LISTED.sub(" listed ", unquoted))
    runs = [list(run) for same, run in groupby(words, source.vocabulary.__contains__) if same]
    longest = max(runs, key=len, default=[])
    enough = min(3 * _COPIED_RUN, max(_COPIED_RUN, 0.4 * len(words)))
    return longest if len(longest) >= enough else []
