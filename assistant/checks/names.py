"""Names must survive, whether they are kept, inflected, transliterated or translated."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import islice

import regex
from anyascii import anyascii

from assistant.checks.comparison import Comparison, Side
from assistant.checks.fault import Doubt, Fault, Findings
from assistant.checks.text import Text

_CAPITALISED = regex.compile(
    r"(?<![\w'])\p{Lu}\p{Ll}[\p{L}\p{M}]+|(?<=\b[dlDL]')\p{Lu}\p{Ll}\p{L}+"
)
_SOUNDS = [
    (regex.compile(spelling), sound)
    for spelling, sound in (
        ("[^a-z ]", ""), ("ph", "f"), ("dzh|dj|zh|t?s?ch|sh|[jgz]", "s"), ("x", "ks"), ("[cq]", "k"),
        ("[wb]", "v"), ("l", "r"), ("[aeiouyh]", ""), (r"(.)\1+", r"\1"),
    )
]  # fmt: skip
_CASED = regex.compile(r"^[^\p{Lo}]*$")  # in other scripts we cannot tell how a name is spelt
_LATIN = regex.compile(r"\p{Latin}")
_ALIKE = 0.7
_MOST_NAMES = 50  # of one text that are looked for in other spellings
_MOST_WORDS = 2000

_MAYBE_NAME = 0.5
_SURELY_NAME = 0.9
_FEWEST_WORDS = 4
# With this much support a name is taken to be rendered: by another name, or in other words.
_EXONYM = 0.7
_PARAPHRASE = 0.5
_LITERAL = 0.6


def check(pair: Comparison) -> Findings:
    lost = list(strays(pair.source, pair.candidate.text))
    new = list(strays(pair.candidate, pair.source.text))
    if lost or new:
        yield Doubt("name", min(2, len(lost) + len(new)))
    if not all(_CASED.search(side.text.prose[:40]) for side in (pair.source, pair.candidate)):
        return
    replaced = bool(lost and new)
    if gone := [name for name in lost if _is_unrendered(name, pair.source, replaced)]:
        yield Fault("name", f"the name {gone[0]} is missing or changed")
    elif added := [name for name in new if _is_unrendered(name, pair.candidate, replaced)]:
        yield Fault("name", f"the name {added[0]} is not in the source")


def strays(side: Side, other: Text) -> Iterator[str]:
    """The names that `other` has in no similar spelling."""
    words = dict.fromkeys(_CAPITALISED.findall(side.text.prose))
    absent = (word for word in words if word.lower() not in other.vocabulary)
    names = (word for word in absent if _chance(word, side) > _MAYBE_NAME)
    return (name for name in islice(names, _MOST_NAMES) if not _is_respelt(name, other))


def _chance(word: str, side: Side) -> float:
    return side.tokens.chance("name", side.tokens.find(word))


def _is_unrendered(name: str, side: Side, replaced: bool) -> bool:
    """A lone capitalised word, or one in a free rendering, is too often no name at all."""
    support = side.support(name)
    return (
        support is not None
        and support < (_EXONYM if replaced else _PARAPHRASE)
        and _chance(name, side) > _SURELY_NAME
        and len(side.text.words) >= _FEWEST_WORDS
        and side.support_around(name) > _LITERAL
    )


def _is_respelt(name: str, other: Text) -> bool:
    folded = _folded(name)
    if folded in _folded(other.lower):  # with an ending, or in a compound
        return True
    sounds = _sounds(folded)
    words = list(dict.fromkeys(other.words))[:_MOST_WORDS]
    if any(not _LATIN.match(word) for word in words) or not _LATIN.match(name):
        heard = _sounds(_folded(other.lower))
        if sounds in (heard if len(sounds) > 2 else heard.split()):
            return True
    matcher = SequenceMatcher(b=folded)
    for word in words:
        matcher.set_seq1(_folded(word)[: len(folded) + 2])
        if matcher.quick_ratio() >= _ALIKE and matcher.ratio() >= _ALIKE:
            return True
    return False


@lru_cache(maxsize=1024)
def _folded(text: str) -> str:
    return anyascii(text).lower()


def _sounds(folded: str) -> str:
    """The consonants, with those that transliterations confuse made one."""
    for spelling, sound in _SOUNDS:
        folded = spelling.sub(sound, folded)
    return folded
