"""The surface level: lengths and punctuation, in any language."""

from collections.abc import Sequence

import numpy as np
import regex

from styleprofile.habits.catalogue import word_count
from styleprofile.languages import UNSPACED_LANGUAGES
from styleprofile.stylometry import prose

_COUNTED = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:(?:['’-]|[.,:](?=\d))[\p{L}\p{M}\p{N}]+)*")
# Not the marks in 1,000, 10:30 or ;).
_COMMA = regex.compile(r"(?<!\d),|,(?!\d)|[，、،]")
_ENDS_A_CLAUSE = r"""(?=[\s"'“”„«»‘’]|--|[—–]|\p{L}{2}|$)"""
_SEMICOLON = regex.compile(rf";{_ENDS_A_CLAUSE}|[；؛]")
_GREEK_SEMICOLON = regex.compile("·")  # Greek asks questions with ;
_COLON = regex.compile(rf":{_ENDS_A_CLAUSE}|：")


def _counts(sentences: Sequence[str], lang: str) -> np.ndarray:
    """For each sentence: its words, commas, semicolons, colons and letters."""
    marks = (_COMMA, _GREEK_SEMICOLON if lang == "el" else _SEMICOLON, _COLON)
    rows = []
    for sentence in map(prose.without_code, sentences):
        words = _COUNTED.findall(sentence)
        punctuation = (len(mark.findall(sentence)) for mark in marks)
        rows.append((word_count(" ".join(words)) or 1, *punctuation, sum(map(len, words))))
    return np.array(rows, float)


def measure(sentences: Sequence[str], lang: str, paragraphs: int | None) -> dict[str, float | None]:
    words, commas, semicolons, colons, letters = _counts(sentences, lang).T
    return {
        "words_per_sentence": float(words.mean()),
        "sentence_length_spread": float(words.std()) if len(words) > 1 else None,
        # Unspaced words are estimated from their letters.
        "letters_per_word": None
        if lang in UNSPACED_LANGUAGES
        else float(letters.sum() / words.sum()),
        "commas_per_sentence": float(commas.mean()),
        "semicolons_per_sentence": float(semicolons.mean()),
        "colons_per_sentence": float(colons.mean()),
        "sentences_per_paragraph": len(sentences) / paragraphs if paragraphs else None,
    }
