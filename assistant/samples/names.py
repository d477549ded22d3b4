"""How well what the user typed names an author."""

import re
import unicodedata

from assistant.samples.message import Author

EXACT, LOOSE, PARTIAL, NO_MATCH = range(4)


def closeness(typed: str, author: Author) -> int:
    """`lison` is loosely `Lison 🌻`, and `Maren` is part of `Maren Tüll`."""
    spellings = (author.name, author.label, *author.ids)
    if _folded(typed) in map(_folded, spellings):
        return EXACT
    if not (words := _words(typed)):
        return NO_MATCH
    if "".join(words) in map(plain, spellings):
        return LOOSE
    return PARTIAL if set(words) <= set(_words(author.name)) else NO_MATCH


def plain(name: str) -> str:
    """Only the letters and digits, without case or accents."""
    return "".join(_words(name)) or name


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _words(name: str) -> list[str]:
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"\w+", "".join(c for c in decomposed if not unicodedata.combining(c)))
