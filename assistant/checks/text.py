"""A source or a candidate, with the views of it that several checks need."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property

import regex

from assistant.checks import spelling
from assistant.segments import markup
from styleprofile.habits.catalogue import VERBATIM

WORD = regex.compile(r"[\p{L}\p{M}]+(?:'[\p{L}\p{M}]+)*")
# $5, #1 and @5pm are numbers, though they look like variables and handles.
_AMOUNT = regex.compile(r"[$#][\d-]|@\d\d?(?:[ap]m|h\d*)?$")
_EMOJI_CODE = regex.compile(r"(?<!\w):[a-z][a-z_-]+:(?!\w)")
_WORDS_IN_ANGLES = regex.compile(r"<[^=/<>]* [^=/<>]*>")


@dataclass(frozen=True)
class Text:
    marked: str  # as given, with any inline markers
    lang: str  # with no region

    @cached_property
    def plain(self) -> str:
        return markup.plain(self.marked)

    @cached_property
    def in_full(self) -> str:
        """The plain text without chat shorthand."""
        return spelling.in_full(self.plain, self.lang)

    @cached_property
    def verbatim(self) -> list[str]:
        """Links, addresses, code and placeholders."""
        return [found for found in VERBATIM.findall(self.plain) if _is_verbatim(found)]

    @cached_property
    def prose(self) -> str:
        """What is left to translate without them, with one kind of apostrophe and accent."""
        prose = self.plain
        if ":" in prose:
            prose = _EMOJI_CODE.sub("§", prose)
        if self.verbatim:
            prose = VERBATIM.sub(lambda found: "§" if _is_verbatim(found[0]) else found[0], prose)
        return unicodedata.normalize("NFC", prose).replace("’", "'").replace("´", "'").strip()

    @cached_property
    def lower(self) -> str:
        return self.prose.lower()

    @cached_property
    def words(self) -> list[str]:
        """In lower case."""
        return WORD.findall(self.lower)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.words)

    @cached_property
    def chat_share(self) -> float:
        return spelling.chat_share(self.prose, self.words, self.lang)


def without_elision(word: str, lang: str) -> str:
    """The heure of l'heure."""
    return word.rpartition("'")[2] if lang == "fr" else word


def _is_verbatim(found: str) -> bool:
    return not (_AMOUNT.match(found) or _WORDS_IN_ANGLES.match(found))
