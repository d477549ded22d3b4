"""A model that loses its way says the same thing again and again."""

import regex

from assistant.checks.fault import Fault, Findings, Slip
from assistant.checks.text import Text
from styleprofile.habits.catalogue import word_count

_PHRASE_BYTES = 14  # about three words, in any script
_REPEATED_SHARE = 0.3
_STUTTER = regex.compile(r"(?<!\S)(?![hj][aeio] )(\S+ (?:\S+ ){0,2}?)\1{3}")  # but not ha ha ha ha
_ECHO = regex.compile(r"(?<!\S)(\S+ (?:\S+ ){0,2}?)\1")
_STUCK = regex.compile(r"(?s)(.{1,5}?)\1{19}")
# Inside a sentence, since one may well open with "ok ok".
_DOUBLED = regex.compile(r"(?<=[\p{L}\d] )(\p{L}{2,}+) \1(?![\w'-])")
_MAY_BE_DOUBLED = {  # by grammar, or for emphasis
    "en": "had that is do in on to her you it very really so no yes ok bye ha blah many much long "
    "big way far too well yeah never please etc",
    "de": "der die das den dem sie ihr es ist war hat haben sein werden an auf aus zu mit um vor "
    "ein sehr ganz viel viele so ja nein ok bla bitte lange",
    "fr": "nous vous en faire fait très trop tout si oui non ok ha bla là vite bien beaucoup",
    "es": "que la para como era muy mucho tan no sí ok ja bla ya casi bien vale",
}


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
    elif (word := _doubled(candidate)) and not (source and _ECHO.search(_spaced(source))):
        yield Slip(f'the word "{word}" is doubled')


def _doubled(text: Text) -> str | None:
    if text.lang not in _MAY_BE_DOUBLED or len(text.words) == len(text.vocabulary):
        return None
    fine = _MAY_BE_DOUBLED[text.lang].split()
    return next((word for word in _DOUBLED.findall(text.prose) if word.lower() not in fine), None)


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
