"""A text as paragraphs, sentences and words."""

import unicodedata
from collections.abc import Iterable
from itertools import groupby, pairwise

import regex

from styleprofile import languages
from styleprofile.errors import StyleError
from styleprofile.habits.catalogue import VERBATIM

_WORD = regex.compile(r"[\p{L}\p{M}]+(?:['-][\p{L}\p{M}]+)*")
# English possessives and French elisions, which would make a word look like a contraction.
_CLITICS = {
    "en": regex.compile(r"(?<!\b(?:it|s?he|that|t?here|what|who|where|how|let))'s\b"),
    "fr": regex.compile(r"\b(?:[cdjlmns]|\p{L}{0,4}qu)'"),
}
_QUOTATION_MARK = regex.compile(r"""["“”„«»‹›‚‘]|(?<!\p{L})['’]|['’](?!\p{L})""")
_DETACHED_STOP = regex.compile(r"(?<![ .])( {1,3})([.!?])(?= |$)(?! \.)")
_GOES_ON = regex.compile(r"[\p{Ll},;]")  # "Who?" she asked.
_INVISIBLE = regex.compile(r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff\ud800-\udfff]")


def paragraphs(text: str) -> list[str]:
    """What lies between blank lines or, in a text that has none, each line."""
    blocks = [
        list(block) for filled, block in groupby(map(tidy, text.splitlines()), bool) if filled
    ]
    return blocks[0] if len(blocks) == 1 else list(map(" ".join, blocks))


def sentences(paragraph: str, lang: str) -> list[str]:
    """The sentences of a tidy paragraph, those inside quotations included."""
    # The splitter keeps a quotation whole and overlooks a detached stop, so it sees neither.
    unquoted = _DETACHED_STOP.sub(r"\2\1", _QUOTATION_MARK.sub(" ", paragraph))
    starts, place = [0], 0
    for before, sentence in pairwise(languages.sentences(unquoted, lang)):
        place += len(before)
        end = place - len(before) + len(before.rstrip())
        first = place + len(sentence) - len(sentence.lstrip())
        gap = paragraph[end:first]
        if not (_QUOTATION_MARK.search(gap) and _GOES_ON.match(paragraph, first)):
            starts.append(end + len(gap.removesuffix("« ").rpartition(" ")[0]))
    found = (paragraph[start:end].strip() for start, end in pairwise([*starts, len(paragraph)]))
    return list(filter(has_letter, found))


def sentences_by_line(lines: Iterable[str], lang: str) -> list[list[str]]:
    """The sentences of each line that has any."""
    found = list(filter(None, (sentences(tidy(line), lang) for line in lines)))
    if not found:
        raise StyleError("There are no words to measure. Give a text with at least one sentence.")
    return found


def words(text: str, lang: str) -> list[str]:
    """The words of `text` in lower case, with their inner apostrophes and hyphens."""
    text = without_code(text).lower().replace("’", "'")
    return _WORD.findall(_CLITICS[lang].sub("", text) if lang in _CLITICS else text)


def has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def without_code(text: str) -> str:
    """`text` with a digit in place of each link, address or placeholder."""
    return VERBATIM.sub("0", text)


def tidy(line: str) -> str:
    """`line` with composed accents, single spaces and nothing invisible."""
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", line)).split())
