"""Hiding what a text is about and how it was typeset, so that only its wording is left."""

import unicodedata
from dataclasses import dataclass

import regex

NAME, TOPIC = "x", "_"

_TYPOGRAPHY = (
    (regex.compile(r"(?:https?://|www\.)\S+|(?<!\S)[^\s@]++@\S+"), NAME),
    (regex.compile(r"[«‹] ?| ?[»›]|''|``|[“”„‟]"), '"'),
    (regex.compile(r"[‘’‚‛`ʼ]"), "'"),
    (regex.compile(r"[–—―]|--+"), " - "),
    (regex.compile(r"\d+(?:[.,:]\d+)*"), "0"),
    (regex.compile(r"\p{Cf}|[*_#¿¡]"), ""),
    (regex.compile(r" +"), " "),
    (regex.compile(r" (?=[,.;:!?])"), ""),
)
WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_OPENS_A_CLAUSE = regex.compile(r"(?<=^\W{0,3}|[.!?:\"] ?\W{0,2})")
_RUN_OF_NAMES = regex.compile(rf"\b{NAME}(?:[ -]{NAME}\b)+")


def normalise(text: str) -> str:
    """`text` on one line with plain quotation marks and dashes, and no addresses or figures."""
    text = " ".join(unicodedata.normalize("NFKC", text.replace("´", "'")).split())
    for pattern, plain in _TYPOGRAPHY:
        text = pattern.sub(plain, text)
    return text.strip()


@dataclass(frozen=True)
class Masker:
    """Names are told by their capitals, so no parser is needed. German nouns go with them."""

    ordinary: frozenset[str]  # words that are no name when they open a sentence
    topical: frozenset[str] = frozenset()

    def mask(self, sentence: str) -> str:
        """`sentence` in lower case, with a mark for each name and each topic word."""
        return _RUN_OF_NAMES.sub(NAME, WORD.sub(self._mask_word, normalise(sentence)))

    def _mask_word(self, found: regex.Match[str]) -> str:
        word, lower = found[0], found[0].lower()
        if word != lower and len(word) > 1:
            opens = _OPENS_A_CLAUSE.match(found.string, found.start())
            if not (opens and lower in self.ordinary):
                return NAME
        return TOPIC if lower in self.topical else lower
