"""Spoils sound translations by rule, in the ways that models go wrong."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import regex

from assistant.checks import negation
from assistant.checks.language import EVERYDAY
from assistant.checks.text import WORD, Text
from assistant.ranking.fitting.corpus import Pair
from styleprofile import languages

_UNSPACED = ("ja", "zh")
_CLAUSE = regex.compile(r"[^,;:.!?，、。！？।]+[,;:.!?，、。！？।]*")
_NAME = regex.compile(r"(?<=[\w,] )\p{Lu}\p{Ll}{2,}")
_ENGLISH_NUMBERS = "two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|fifty"
_NUMBER = regex.compile(rf"\d+|\b(?:{_ENGLISH_NUMBERS})\b")
# For each language: where a negation can go and what goes there, then what takes one away.
_NEGATING = {
    "en": (r"\b(is|are|was|were|can|will|would|should|could|has|am)\b(?!'| not)", r"\1 not"),
    "de": (r"\b(ist|sind|war|kann|können|wird|werden|hat|habe|muss)\b(?! nicht)", r"\1 nicht"),
    "fr": (r"(?<!ne )\b(sont|peut|suis|fait|vais|pense|faut|sera)\b", r"ne \1 pas"),
    "es": (r"(?<!no )\b(es|son|está|puede|tiene|hay|era|creo|tengo)\b", r"no \1"),
    "it": (r"(?<!non )\b(è|sono|ha|ho|può|era)\b", r"non \1"),
    "pt": (r"(?<!não )\b(é|são|está|pode|tem)\b", r"não \1"),
}
_AFFIRMING = regex.compile(
    r"(?i)\b(?:do|does|did)(?:n't| not) |(?<!ca|wo)n't|(?<=can)(?:'t|not)|\bk(?=ein)"
    r"|\bn(?:e |')(\w+) pas"
    r"| (?:not|never|nicht|nie|no|non|não|niet|не|नहीं|không)\b|不|没"
)


class Spoiler:
    """Each method gives a worse translation of `pair`, or None where it does not apply."""

    def __init__(self, pairs: Sequence[Pair], seed: int = 0) -> None:
        self.random = random.Random(seed)
        self.texts: dict[str, list[str]] = defaultdict(list)
        self.versions: dict[str, list[Pair]] = defaultdict(list)
        for pair in pairs:
            self.texts[pair.lang].append(pair.text)
            self.versions[pair.source].append(pair)
        self.names = sorted({name for text in self.texts["en"] for name in _NAME.findall(text)})
        self.opposites = _opposites()
        # How often each is tried, given that the rarely possible ones must get their share.
        self.ways: dict[Callable[[Pair], str | None], float] = {
            self.omit_word: 1.2, self.omit_phrase: 1, self.omit_clause: 1, self.add_word: 1.2,
            self.add_sentence: 0.6, self.replace_word: 0.8, self.opposite: 2.5, self.negate: 1.5,
            self.affirm: 3, self.change_number: 4, self.change_name: 5, self.omit_name: 2,
            self.leave_word: 1.2, self.unrelated: 0.5, self.other_language: 0.2, self.copy: 0.1,
            self.answer: 0.3,
        }  # fmt: skip

    def spoil(self, pair: Pair, count: int) -> Iterator[tuple[str, str]]:
        """Up to `count` spoilt versions, each after the name of its mistake."""
        ways = sorted(self.ways, key=lambda way: self.random.expovariate(self.ways[way]))
        for way in ways:
            if (text := way(pair)) and text.strip() and text != pair.text:
                yield way.__name__, text.strip()
                if not (count := count - 1):
                    return

    def omit_word(self, pair: Pair) -> str | None:
        return self._replaced(pair, self._content(pair.text, pair.lang), "")

    def omit_phrase(self, pair: Pair) -> str | None:
        units, glue = (list(pair.text), "") if pair.lang in _UNSPACED else (pair.text.split(), " ")
        size = self.random.randint(2, 5) * (1 if glue else 2)
        if len(units) < 2 * size:
            return None
        start = self.random.randrange(1, len(units) - size)
        return glue.join(units[:start] + units[start + size :])

    def omit_clause(self, pair: Pair) -> str | None:
        parts = languages.sentences(pair.text, pair.lang)
        parts = parts if len(parts) > 1 else _CLAUSE.findall(pair.text)
        long = [part for part in parts if len(part.encode()) > 18 and len(parts) > 1]
        return pair.text.replace(self.random.choice(long), "", 1) if long else None

    def add_word(self, pair: Pair) -> str | None:
        word = self._other_word(pair.lang)
        return word and self._replaced(pair, self._content(pair.text, pair.lang), f"{word} \\g<0>")

    def add_sentence(self, pair: Pair) -> str | None:
        other = self.random.choice(self.texts[pair.lang])
        parts = [pair.text, max(languages.sentences(other, pair.lang), key=len)]
        return " ".join(parts if self.random.random() < 0.8 else reversed(parts))

    def replace_word(self, pair: Pair) -> str | None:
        word = self._other_word(pair.lang)
        return word and self._replaced(pair, self._content(pair.text, pair.lang), word)

    def opposite(self, pair: Pair) -> str | None:
        known = self.opposites.get(pair.lang, {})
        found = [word for word in WORD.finditer(pair.text) if word[0].lower() in known]
        if not found:
            return None
        word = self.random.choice(found)
        other = self.random.choice(known[word[0].lower()])
        return self._replaced(pair, [word], other.title() if word[0].istitle() else other)

    def negate(self, pair: Pair) -> str | None:
        if pair.lang not in _NEGATING or negation.count(Text(pair.text, pair.lang)):
            return None
        place, negated = _NEGATING[pair.lang]
        return self._replaced(pair, list(regex.finditer(place, pair.text)), negated)

    def affirm(self, pair: Pair) -> str | None:
        if not negation.count(Text(pair.source, pair.source_lang)):
            return None
        return self._replaced(pair, list(_AFFIRMING.finditer(pair.text)), r"\1")

    def change_number(self, pair: Pair) -> str | None:
        if not (found := list(_NUMBER.finditer(pair.text))):
            return None
        number = self.random.choice(found)
        if number[0].isalpha():
            return self._replaced(pair, [number], self.random.choice(_ENGLISH_NUMBERS.split("|")))
        return self._replaced(pair, [number], str(int(number[0]) + self.random.randint(1, 30)))

    def change_name(self, pair: Pair) -> str | None:
        return self._replaced(pair, self._names(pair), self.random.choice(self.names))

    def omit_name(self, pair: Pair) -> str | None:
        return self._replaced(pair, self._names(pair), "")

    def leave_word(self, pair: Pair) -> str | None:
        """A word of the source takes the place of the one that stands where it does."""
        theirs = [w for w in self._content(pair.source, pair.source_lang) if w[0] not in pair.text]
        ours = self._content(pair.text, pair.lang)
        if not theirs or not ours:
            return None
        word = self.random.choice(theirs)
        place = word.start() / len(pair.source) * len(pair.text)
        return self._replaced(pair, [min(ours, key=lambda w: abs(w.start() - place))], word[0])

    def unrelated(self, pair: Pair) -> str | None:
        others = self.random.choices(self.texts[pair.lang], k=8)
        return min(others, key=lambda other: abs(len(other) - len(pair.text)))

    def other_language(self, pair: Pair) -> str | None:
        others = [other.text for other in self.versions[pair.source] if other.lang != pair.lang]
        return self.random.choice(others) if others else None

    def copy(self, pair: Pair) -> str | None:
        return pair.source

    def answer(self, pair: Pair) -> str | None:
        """A question comes back as a statement."""
        return regex.sub(r" ?\?$", ".", pair.text).replace("¿", "") if "?" in pair.source else None

    def _content(self, text: str, lang: str) -> list[regex.Match[str]]:
        if lang in _UNSPACED:
            return list(regex.finditer(r"\p{Han}{2}|[\p{Katakana}ー]{3,}", text))
        shortest = 5 if text.isascii() or lang in EVERYDAY else 4
        words = WORD.finditer(text)
        return [w for w in words if len(w[0]) >= shortest and w[0] not in EVERYDAY.get(lang, ())]

    def _other_word(self, lang: str) -> str | None:
        words = self._content(self.random.choice(self.texts[lang]), lang)
        return self.random.choice(words)[0] if words else None

    def _names(self, pair: Pair) -> list[regex.Match[str]]:
        names = _NAME.finditer(pair.text)
        return [name for name in names if pair.lang != "de" or name[0] in pair.source]

    def _replaced(self, pair: Pair, places: Sequence[regex.Match[str]], new: str) -> str | None:
        if not places:
            return None
        place = self.random.choice(places)
        text = pair.text[: place.start()] + place.expand(new) + pair.text[place.end() :]
        return regex.sub(r" (?=[ ,.])", "", text)


def _opposites() -> dict[str, dict[str, list[str]]]:
    opposites: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for line in Path(__file__).with_name("opposites.txt").read_text("utf-8").splitlines()[1:]:
        lang, *pairs = line.split()
        for one, other in (pair.split("/") for pair in pairs):
            opposites[lang][one].append(other)
            opposites[lang][other].append(one)
    return opposites
