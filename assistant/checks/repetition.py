"""A model that loses its way says the same thing again and again."""

import regex

from assistant.checks.fault import Fault, Findings
from assistant.checks.text import Text
from styleprofile.habits.catalogue import word_count

_PHRASE_BYTES = 14  # about three words, in any script
_REPEATED_SHARE = 0.3
_STUTTER = regex.compile(r"(?<!\S)(\S+ (?:\S+ ){0,2}?)\1{3}")
_ECHO = regex.compile(r"(?<!\S)(\S+ (?:\S+ ){0,2}?)\1")
_STUCK = regex.compile(r"(?s)(.{1,5}?)\1{19}")


def check(candidate: Text, source: Text | None) -> Findings:
    """`source` is None for new writing, which has nothing to excuse a repetition."""
    share = _repeated_share(candidate)
    if source is None or share < _REPEATED_SHARE:
        looping = share > 1.5 * _REPEATED_SHARE  # a refrain is no loop
    else:
        # A translation may repeat more than its source does, but then it is not much longer.
        limit = _REPEATED_SHARE * (1 if _size(candidate) > 1.5 * _size(source) else 1.5)
        looping = share > limit and share - _repeated_share(source) > limit
    stuck = _STUCK.search(candidate.prose) and not (source and _STUCK.search(source.prose))
    if len(candidate.words) - len(candidate.vocabulary) >= 3:
        looping = looping or bool(_STUTTER.search(_spaced(candidate)))
    # "No, no, no!" may be said four times, but not forty.
    if looping and source and _size(candidate) < 2 * _size(source):
        looping = not _ECHO.search(_spaced(source))
    if stuck or looping:
        yield Fault("repetition", "it repeats itself")


def _size(text: Text) -> int:
    return word_count(text.lower)


def _spaced(text: Text) -> str:
    return " ".join(text.words) + " "


def _repeated_share(text: Text) -> float:
    """How much of the text lies in phrases that it has already used."""
    data = text.lower.encode(errors="replace")
    phrases = [
        data[start : start + _PHRASE_BYTES] for start in range(len(data) - _PHRASE_BYTES + 1)
    ]
    if len(set(phrases)) == len(phrases):
        return 0.0
    seen: set[bytes] = set()
    repeated = covered_to = 0
    for end, phrase in enumerate(phrases, _PHRASE_BYTES):
        if phrase in seen:
            repeated += min(_PHRASE_BYTES, end - covered_to)
            covered_to = end
        seen.add(phrase)
    return repeated / len(data)
