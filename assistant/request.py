"""What the user asks for. The chat, the command line and batch files all say it this way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from styleprofile.profile import Address, Gender, Profile

Mode = Literal["translate", "write", "rewrite"]

# Latin, Greek and Cyrillic. In other scripts, particles and whole words may touch a term.
_LETTER = "[a-zà-ÿĀ-ɏά-ӿ]"
_ENDING = "e?[sn]|e|x|[Ā-ɏ]|[ά-ӿ]{1,3}"


@dataclass(frozen=True)
class Recipient:
    address: Address | None = None
    gender: Gender | None = None
    plural: bool = False


@dataclass(frozen=True)
class Term:
    """A glossary entry. One that must not be translated has its source as its target."""

    source: str
    target: str


@dataclass(frozen=True)
class Passage:
    """Text around the one to translate, given to the model only to be read."""

    role: Literal["before", "after", "incoming"]
    text: str
    translation: str = ""


@dataclass(frozen=True)
class Segment:
    """Text that is translated as a whole. It may hold the markers of `segments.markup`."""

    text: str
    note: str = ""  # such as a message's context, or which plural form is wanted


@dataclass(frozen=True)
class Request:
    to: str  # a BCP 47 tag
    source_lang: str | None = None  # detected when None
    mode: Mode = "translate"
    profile: Profile | None = None  # None for a plain translation
    n: int = 6
    recipient: Recipient = Recipient()
    glossary: tuple[Term, ...] = ()
    context: tuple[Passage, ...] = ()
    avoid: tuple[str, ...] = ()  # wordings that the user has already seen
    topic: str = ""  # picks the sample lines where not all fit; the text itself, if empty


def terms_in(text: str, glossary: Sequence[Term]) -> tuple[Term, ...]:
    """The glossary's entries that `text` uses, also with a short ending such as a plural's."""
    folded = text.casefold()
    return tuple(
        term
        for term in glossary
        if (wanted := term.source.casefold()) in folded
        and re.search(rf"(?<!{_LETTER}){re.escape(wanted)}(?:{_ENDING})?(?!{_LETTER})", folded)
    )
