"""Habits that a rule can apply, so that even a translator that takes no instruction shows them."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

import regex

from styleprofile.habits.catalogue import VERBATIM, observe
from styleprofile.habits.traits import Trait
from styleprofile.languages import base

Edit = Callable[[str, str], str]  # text and language

# While a text is edited, each span that must stay is one private-use character.
_FIRST_STAND_IN = 0xF0000
_STAND_IN = regex.compile(r"[\U000F0000-\U000FFFFD]")
_MARKER = regex.compile(r"</?g\d+>")
_STAND_IN_MARKER = r"[\U00100000-\U0010FFFD]"

_ABBREVIATION = r"(?i:\b(?:etc|usw|bzw|ggf|evtl|env|cf|vs|mrs?|ms|dr|sra?|st|ca|inc|ltd|nr|\p{L}))"
_BEFORE_A_WORD = rf"(?:[¿¡\"“„«(]\s?|{_STAND_IN_MARKER})*"
_OPENING = rf"(?:^|(?<!{_ABBREVIATION}|\d)\.\s+|[!?]\s+){_BEFORE_A_WORD}"
_WORD_END = r"(?![\p{Lu}\d])(?!\p{Ll}*[\p{Lu}\d])"  # spares OK, iPhone, McCoy and B12
_POLITE = {"de": r"(?:Sie|Ihnen|Ihr\w*)\b", "it": r"(?:Lei|Su[oae]i?)\b"}  # capitals carry meaning
_QUOTES = {"de": "„“", "fr": ("«\u00a0", "\u00a0»"), "es": "«»", "it": "«»", "ru": "«»"}
_QUOTATION = regex.compile(r"""(?<!\w)(?:["“„«]\s?|['‘])(\w[^"“”„«»\n]{0,80}?)\s?["”“»'’](?!\w)""")
_NEGATIONS = {
    "do not": "don't", "does not": "doesn't", "did not": "didn't", "is not": "isn't",
    "are not": "aren't", "was not": "wasn't", "cannot": "can't", "will not": "won't",
    "would not": "wouldn't", "could not": "couldn't", "should not": "shouldn't",
}  # fmt: skip
_SUBJECT_CONTRACTIONS = {
    "i am": "i'm", "i will": "i'll", "we will": "we'll", "we are": "we're", "you are": "you're",
    "they are": "they're", "it is": "it's", "that is": "that's",
}  # fmt: skip
_SPELT_OUT = {
    short: long
    for long, short in (_NEGATIONS | _SUBJECT_CONTRACTIONS).items()
    if not short.endswith("'s")  # which may be "has"
}
_NO_INVERSION = r"(?![^.!]{0,200}\?| (?:i|you|s?he|it|we|they|that|this|there)\b)"


def _replacing(pattern: str, replacement: str | Callable[[regex.Match[str]], str]) -> Edit:
    return lambda text, _lang: regex.sub(pattern, replacement, text)


def _lower(text: str, lang: str, *, after: str) -> str:
    spared = _POLITE.get(lang, r"I\b" if lang == "en" else "(?!)")
    pattern = rf"{after}\K(?!{spared})\p{{Lu}}{_WORD_END}"
    return regex.sub(pattern, lambda capital: _dotted(capital[0], lang).lower(), text)


def _upper(text: str, lang: str) -> str:
    # After a full stop, a small letter more often follows an abbreviation than a sentence.
    pattern = rf"(?:^|[!?]\s+){_BEFORE_A_WORD}\K\p{{Ll}}{_WORD_END}"
    return regex.sub(pattern, lambda letter: _dotted(letter[0], lang).upper(), text)


def _dotted(letter: str, lang: str) -> str:
    """Turkish pairs i with İ and ı with I, where Python's case rules pair i with I."""
    return {"i": "İ", "İ": "i", "I": "ı"}.get(letter, letter) if lang in ("tr", "az") else letter


def _without_stop(text: str, lang: str) -> str:
    ordinal = r"|\b\d\d?" if lang == "de" else ""
    return regex.sub(rf"(?<!\.|{_ABBREVIATION}{ordinal})[.。](?={_STAND_IN_MARKER}*$)", "", text)


def _swapping(swaps: dict[str, str], *, after: str = "", before: str = "") -> Edit:
    def swap(found: regex.Match[str]) -> str:
        return found[0][0] + swaps[found[0].lower().replace("’", "'")][1:]

    words = "|".join(swaps).replace("'", "['’]")
    return _replacing(rf"(?i){after}\b(?:{words})\b{before}", swap)


def _contracted(text: str, lang: str) -> str:
    # Elsewhere the pronoun may not be the whole subject: "both of you are", "older than I am".
    clause = r"(?<=^|[.!?:;,] |\b(?:but|so|because|if|when|think|guess|hope|sure) )"
    subjects = _swapping(_SUBJECT_CONTRACTIONS, after=clause, before=r"(?= (?!and|but|or|not)\w)")
    return subjects(_swapping(_NEGATIONS, before=r"(?= (?!only|just)\w)")(text, lang), lang)


def _typographic_quotes(text: str, lang: str) -> str:
    opening, closing = _QUOTES.get(lang, "“”")
    return regex.sub(r'(?<!\w)"([^"\n]+)"(?!\w)', rf"{opening}\1{closing}", text)


# For each habit, the edit that gives it to a text and the one that takes it away.
EDITS: dict[str, tuple[Edit | None, Edit | None]] = {
    "contractions": (_contracted, _swapping(_SPELT_OUT, before=_NO_INVERSION)),
    "bare_contractions": (
        _replacing(r"(?i)(?<=\wn)['’](?=t\b)|(?<=\b(?:i|you|they))['’](?=m|ve|re)", ""),
        None,
    ),
    "dropped_ne": (
        _replacing(r"(?i)(?<=\b(?:je|tu|il|elle|on|ça)) ne(?= \w+ (?:pas|jamais|rien)\b)", ""),
        None,
    ),
    "lowercase_start": (partial(_lower, after=_OPENING), _upper),
    "no_capitals": (partial(_lower, after=r"(?<!\w)(?=.[\w'’])"), None),  # spares 5 W
    "lowercase_i": (_replacing(r"\bI\b(?=['’]| \p{Ll})", "i"), _replacing(r"\bi\b(?!\.)", "I")),
    "no_final_stop": (
        _without_stop,
        _replacing(r"(?<=[\p{Latin}\p{Cyrillic}\p{Greek}\d])$", "."),
    ),
    "repeated_marks": (_replacing(r"(?<![!?])([!?])$", r"\1\1"), _replacing(r"([!?])\1+", r"\1")),
    "ellipsis_character": (_replacing(r"(?<!\.)\.{3}(?!\.)", "…"), _replacing("…", "...")),
    "curly_apostrophes": (_replacing(r"(?<=\w)'(?=\w)", "’"), _replacing(r"(?<=\w)’(?=\w)", "'")),
    "straight_quotes": (
        _replacing(r"[“„]([^“”„]+)[”“]|«\s?([^«»]+?)\s?»", lambda q: f'"{q[1] or q[2]}"'),
        _typographic_quotes,
    ),
    "space_before_marks": (
        _replacing(r"(?<=\w)(?=[?!]+(?:\s|$))", " "),
        _replacing(r"(?<=\w)\s(?=[?!])", ""),
    ),
    "inverted_marks": (None, _replacing("[¿¡]", "")),
}
# A heading, a label or half a sentence has neither a capital nor a stop, whoever writes it.
# And "??" says something that "?" does not.
_ONLY_WHERE_THE_SOURCE_AGREES = {
    ("lowercase_start", False),
    ("no_final_stop", False),
    ("repeated_marks", True),
}


def impose(text: str, habit: str, present: bool, lang: str) -> str:
    """`text` with the habit given or taken away, where a rule can do that."""
    return _edited(text, [(habit, present)], base(lang), ())


def in_voice(
    text: str, traits: Sequence[Trait], lang: str, *, source: str = "", keep: Collection[str] = ()
) -> str:
    """`text` with every trait that a rule can apply. `keep`, names and copied quotations stay."""
    in_source = observe(_MARKER.sub("", source), lang)
    wanted = [
        change
        for trait in traits
        if (change := (trait.habit.name, trait.present)) not in _ONLY_WHERE_THE_SOURCE_AGREES
        or in_source.get(trait.habit.name) is trait.present
    ]
    names = regex.findall(rf"(?<=[\w,] |{_ABBREVIATION}\. )\p{{Lu}}\p{{Ll}}+", source)
    return _edited(text, wanted, base(lang), {*keep, *names, *_QUOTATION.findall(source)})


def _edited(
    text: str, changes: Sequence[tuple[str, bool]], lang: str, keep: Collection[str]
) -> str:
    if regex.search(f"{_STAND_IN.pattern}|{_STAND_IN_MARKER}", text):
        return text
    spans: dict[int, str] = {}

    def hide(found: regex.Match[str]) -> str:
        # Inline markers get a plane of their own, because edits look through them.
        code = _FIRST_STAND_IN + len(spans) + 0x10000 * bool(_MARKER.fullmatch(found[0]))
        spans[code] = found[0]
        return chr(code)

    text = VERBATIM.sub(hide, text)
    if keep:
        text = regex.sub(r"(?<!\w)\L<kept>(?!\w)", hide, text, kept=keep)
    wanted = dict(changes)
    for habit, (give, take) in EDITS.items():
        if habit in wanted and (edit := give if wanted[habit] else take):
            text = edit(text, lang)
    return text.translate(spans)
