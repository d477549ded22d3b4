"""Taking out of a message what its author did not word: quotes, code and links."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

import regex

LINK = re.compile(r"""<?\b(?:https?://|www\.|mailto:)[^\s<>]*[^\s<>.,;:!?)"'”»]>?""", re.IGNORECASE)
QUOTED = re.compile(r"\s*>(?![:._<=(]|\d)")  # not the emoticons >:( and >_<, nor >5

_FENCE = re.compile(r"\s*(?:```+|~~~+)[\w+#-]*\s*$")
_CODE = re.compile(r"```.*?(?:```|\Z)|(?<!\w)`[^`\n]+`", re.DOTALL)
# Discord's codes for a person, a role, a channel, a server's emoji and a time.
_IDS = re.compile(r"<(?:@[!&]?|#|a?:\w{1,32}:|t:)\d{1,20}(?::[A-Za-z])?>")
_OPENING_IDS = re.compile(rf"^(?:{_IDS.pattern}(?:[,:]? )?)++", re.MULTILINE)
_EMPTIED_BRACKETS = re.compile(r"\(\s*\)|\[\s*\]")
# Controls and direction marks. Joiners stay: emoji and Persian need them.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060"
    r"\u2066-\u2069\ufeff\ufffc\ud800-\udfff]"
)
# French keeps the no-break spaces at its punctuation.
_SPACES = re.compile(r"\s{2,}|[^\S \xa0\u202f]|(?<!«)[\xa0\u202f](?![?!:;»%€])")
_WORDED = regex.compile(
    r"[\p{L}\p{Extended_Pictographic}\p{Regional_Indicator}]|[:;=]['-]?[()/|*]|\^\^|<3|[?!]"
)


def tidy(line: str) -> str:
    """`line` with composed accents, single spaces and nothing invisible."""
    if line.isascii() and line.isprintable() and "  " not in line:
        return line.strip()
    return _SPACES.sub(" ", unicodedata.normalize("NFC", _INVISIBLE.sub("", line))).strip()


def is_worded(line: str) -> bool:
    """False for a rule, a bare number or link, and a line with damaged characters."""
    return "\ufffd" not in line and bool(_WORDED.search(without_links(line)))


def without_links(text: str) -> str:
    if "://" not in text and "www." not in text and "mailto:" not in text:
        return text
    return _EMPTIED_BRACKETS.sub("", LINK.sub("", text))


def own_words(message: str) -> str:
    """The tidy lines of a chat message, without its quotes, code, links and ids."""
    if "<" in message:
        message = _IDS.sub("", _OPENING_IDS.sub("", message))
    if "`" in message:
        message = _CODE.sub("", message)
    lines = (line for line in without_links(message).split("\n") if not QUOTED.match(line))
    return "\n".join(line for line in map(tidy, lines) if is_worded(line))


def blank_quotes_and_code(lines: Iterable[str]) -> Iterator[str]:
    """`lines`, with quoted lines and fenced code left blank."""
    fenced = False
    for line in lines:
        fence = bool(_FENCE.match(line))
        fenced ^= fence
        yield "" if fence or fenced or QUOTED.match(line) else line
