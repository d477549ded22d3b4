"""Names must survive, whether they are kept, inflected, transliterated or translated."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import islice, product

import regex
from anyascii import anyascii

from assistant.checks import dates
from assistant.checks.comparison import Comparison, Side
from assistant.checks.fault import Doubt, Fault, Findings, Slip
from assistant.checks.text import Text
from styleprofile.stylometry.lexical import lexicon

_CAPITALISED = regex.compile(r"(?<![\w'](?<!\b[dlDL]'))\p{Lu}\p{Ll}[\p{L}\p{M}]+")
_UNCASED = regex.compile(r"\p{Lo}")  # in such scripts we cannot tell how a name is spelt
_LATIN = regex.compile(r"\p{Latin}")
_SOUNDS = [
    (regex.compile(spelling), sound)
    for spelling, sound in (
        ("[^a-z ]", ""), ("ph", "f"), ("dzh|dj|zh|t?s?ch|sh|[jgz]", "s"), ("x", "ks"),
        ("[cq]", "k"), (r"\Bw|[aeiouyh]", ""), ("[wb]", "v"), ("l", "r"), (r"(.)\1+", r"\1"),
    )
]  # fmt: skip
_SAME_SPELLING = 0.7
_RELATED_SPELLING = 0.55  # as of Losanna and Lausanne
_MOST_NAMES = 50  # of one text that are looked for in other spellings
_MOST_WORDS = 2000
# In lower case, the name probe takes short names for pieces of other words.
_SHORT_NAMES = (
    "abby alex ali amy ana andy ann anna ben beth bob carl chris dan dave ed ella emma eva finn "
    "fred greg hugo ian ivan jack jake jane jen jess jim joe jon josh juan jules kai kate ken kim "
    "lars lea lena leo lisa liz luc lucy luis luke marc maria matt meg mia mike nick nina noah pam "
    "paul pete phil ron sam sara ted tim tina tom tony uwe zoe"
)
_FIRST_NAMES = frozenset(_SHORT_NAMES.split())
_TITLES = "Mr|Mrs|Ms|Dr|Prof|Herrn?|Frau|M|Mme|Monsieur|Madame|Sra?|[Ss]eñora?"

# Of the name probe, which also answers to rare nouns.
_LIKELY_NAME = 0.9
_SURELY_NAME = 0.97
# With this much support a name is rendered: by another name, or in other words.
_EXONYM = 0.7
_PARAPHRASE = 0.5
_LITERAL = 0.6
_UNRELATED = 0.45  # with less, two names are not one in two languages
_FEWEST_WORDS = 4
_ONE_SENTENCE = 25  # words; in more, a pronoun may well stand for a name


def check(pair: Comparison) -> Findings:
    found = list(_check_capitalised(pair))
    yield from found
    is_open = all(isinstance(one, Doubt) for one in found)
    if is_open and (changed := _exchanged(pair) or _first_name_altered(pair)):
        yield Slip("the name {} may have become {}".format(*map(str.title, changed)))


def likely_names(side: Side) -> frozenset[str]:
    """In lower case, however they were typed."""
    return side.tokens.names | (side.text.vocabulary & _FIRST_NAMES)


def _exchanged(pair: Comparison) -> tuple[str, str] | None:
    """A name of a short message and another in its place, where no capital marks them."""
    source, candidate = pair.source, pair.candidate
    if len(source.text.words) > _ONE_SENTENCE or not source.trusted:
        return None
    lost = _unmatched(source, candidate.text)
    for name, new in product(lost, _unmatched(candidate, source.text) if lost else ()):
        if _likeness(name, new) > _RELATED_SPELLING:
            continue
        if {name, new} <= _FIRST_NAMES or (
            name in source.text.prose  # with a capital, it has been judged
            and max(_chance(name, source), _chance(new, candidate)) > _LIKELY_NAME
            and max(source.support(name) or 0, candidate.support(new) or 0) < _UNRELATED
            and min(source.support_around(name), candidate.support_around(new)) > _PARAPHRASE
            and pair.stand_for_each_other(name, new)
        ):
            return name, new
    return None


def _first_name_altered(pair: Comparison) -> tuple[str, str] | None:
    """Ana and Anna, or Anna and Maria, which the embedder takes for each other."""
    source, candidate = pair.source, pair.candidate
    if not pair.is_best_tested:
        return None  # other languages inflect a name
    lost = _absent(source, candidate.text)
    for name, new in product(lost, _absent(candidate, source.text) if lost else ()):
        is_first_name = not _FIRST_NAMES.isdisjoint((name, new))
        if (
            is_first_name
            and name.title() in source.text.prose
            and pair.stand_for_each_other(name, new)
        ):
            return name, new
    return None


def _not_kept(side: Side, other: Text) -> list[str]:
    """The names that `other` lacks in that very spelling."""
    return sorted(likely_names(side) - other.vocabulary)[:_MOST_NAMES]


def _absent(side: Side, other: Text) -> list[str]:
    """The names that `other` lacks, but for accents and the s of a genitive."""
    names = _not_kept(side, other)
    stems = {_stem(word) for word in other.vocabulary} if names else set()
    return [name for name in names if _stem(name) not in stems]


def _stem(word: str) -> str:
    return _folded(word).removesuffix("'s").rpartition("'")[2].removesuffix("s")


def _unmatched(side: Side, other: Text) -> list[str]:
    names = _not_kept(side, other)
    return [name for name in names if _LATIN.match(name) and not _is_respelt(name, other)]


def _check_capitalised(pair: Comparison) -> Findings:
    source, candidate = pair.source, pair.candidate
    lost, new = list(_strays(source, candidate.text)), list(_strays(candidate, source.text))
    if not lost and not new:
        return
    yield Doubt("name", min(2, len(lost) + len(new)))
    if _UNCASED.search(source.text.prose) or _UNCASED.search(candidate.text.prose):
        return
    for name in lost:
        if any(_likeness(name, other) > _RELATED_SPELLING for other in new if len(name) > 3):
            continue
        if replacements := [other for other in new if _replaces(other, name, pair)]:
            if sure := [one for one in replacements if _is_no_translation(one, name, pair)]:
                yield Fault("name", f"the name {name} became {sure[0]}")
            else:
                yield Slip(f"the name {name} may have become {replacements[0]}")
            return
        if not new and _is_unrendered(name, source, candidate.text):
            if candidate.is_literal:
                yield Fault("name", f"the name {name} is missing")
            else:
                yield Slip(f"the name {name} may be missing")
            return
    # Any word may have a capital at the start, in German any noun, and a title has them all.
    nameless = not _CAPITALISED.search(source.text.prose[1:]) or source.text.lang == "de"
    if not lost and nameless and candidate.text.lang != "de":
        inside = new[0] in candidate.text.prose[1:] and len(new[0]) > 3
        if inside and _is_unrendered(new[0], candidate, source.text):
            if source.is_literal:
                yield Fault("name", f"the name {new[0]} is not in the source")
            else:
                yield Slip(f"the name {new[0]} may not be in the source")


def _strays(side: Side, other: Text) -> Iterator[str]:
    """The names that `other` has in no similar spelling."""
    absent = side.tokens.names - other.vocabulary
    if absent:  # weekdays and months have a check of their own
        absent -= {
            *dates.named(side.text, "days").values(),
            *dates.named(side.text, "months").values(),
        }
    words = dict.fromkeys(_CAPITALISED.findall(side.text.prose)) if absent else ()
    names = (word for word in words if word.lower() in absent)
    return (name for name in islice(names, _MOST_NAMES) if not _is_respelt(name, other))


def _replaces(new: str, name: str, pair: Comparison) -> bool:
    """Whether `new` stands where `name` did, and is not that name in another language."""
    source, candidate = pair.source, pair.candidate
    places = source.tokens.find(name).start, candidate.tokens.find(new).start
    drift = abs(places[0] / len(source.tokens) - places[1] / len(candidate.tokens))
    scripts = {bool(_LATIN.match(word)) for word in (name, new)}
    return (
        (len(scripts) == 1 or len(source.text.words) <= _ONE_SENTENCE / 2)
        and drift * len(source.tokens) < 10
        and max(_chance(name, source), _chance(new, candidate)) > _LIKELY_NAME
        and _stands_out(name, source, _EXONYM)
        and _stands_out(new, candidate, _EXONYM)
    )


def _is_no_translation(new: str, name: str, pair: Comparison) -> bool:
    """To the embedder, Oma for Grandma or Aquisgrán for Aachen looks like any other name.

    But a person's name is not translated, nor one that the other language has too.
    """
    has_title = regex.search(rf"\b(?:{_TITLES})\.? {name}", pair.source.text.prose)
    if has_title or _FIRST_NAMES & {name.lower(), new.lower()}:
        return True
    return _is_known(new, pair.source.text.lang) or _is_known(name, pair.candidate.text.lang)


def _is_known(name: str, lang: str) -> bool:
    known = lexicon(lang)
    return known is not None and name.lower() in known.rows


def _is_unrendered(name: str, side: Side, other: Text) -> bool:
    """A name with no counterpart. Part of a longer name, such as New in New York, is not one."""
    joined = regex.search(rf"\w[ -]\p{{Lu}}\w+[ -]{name}|{name}[ -]\p{{Lu}}", side.text.prose)
    return (
        _chance(name, side) > _SURELY_NAME
        and _stands_out(name, side, _PARAPHRASE)
        and len(side.text.words) <= _ONE_SENTENCE
        and all(map(_LATIN.match, (name, *other.words[:1])))
        and not joined
    )


def _stands_out(name: str, side: Side, below: float) -> bool:
    """Whether `name` has less support than that, in a sentence that is otherwise followed."""
    support = side.support(name)
    return (
        support is not None
        and support < below
        and len(side.text.words) >= _FEWEST_WORDS
        and side.support_around(name) > _LITERAL
    )


def _chance(word: str, side: Side) -> float:
    return float(side.tokens.chances("name")[side.tokens.find(word)].max(initial=0))


def _is_respelt(name: str, other: Text) -> bool:
    if _folded(name) in _folded(other.lower):  # with an ending, or in a compound
        return True
    words = list(dict.fromkeys(other.words))[:_MOST_WORDS]
    if not all(map(_LATIN.match, (name, *words))):
        sounds, heard = _sounds(name), _sounds(other.lower)
        if sounds in (heard if len(sounds) > 2 else heard.split()):
            return True
    letters = set(_folded(name))
    likely = (word for word in words if 2 * len(letters.intersection(_folded(word))) > len(letters))
    return any(_likeness(name, word) >= _SAME_SPELLING for word in likely)


def _likeness(name: str, word: str) -> float:
    """From 0 to 1, leaving aside a long ending of `word`."""
    folded = _folded(name)
    return SequenceMatcher(None, _folded(word)[: len(folded) + 2], folded).ratio()


@lru_cache(maxsize=1024)
def _folded(text: str) -> str:
    return anyascii(text).lower()


@lru_cache(maxsize=64)
def _sounds(text: str) -> str:
    """The consonants, with those that transliterations confuse made one."""
    sounds = _folded(text)
    for spelling, sound in _SOUNDS:
        sounds = spelling.sub(sound, sounds)
    return sounds
