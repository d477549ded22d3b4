"""Languages: BCP 47 tags, their names, detection and sentence boundaries."""

import difflib
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from styleprofile.errors import StyleError

BEST_TESTED = ("en", "fr", "de", "es")
# Offered first in menus, and favoured when a short text could be several languages.
COMMON = (
    *BEST_TESTED,
    *("it", "pt", "nl", "pl", "ru", "uk", "cs", "sv", "da", "no", "fi", "el", "ro", "hu", "ca"),
    *("tr", "ar", "he", "fa", "hi", "bn", "ja", "ko", "zh", "vi", "th", "id"),
)
# For a character class of the `regex` library: the scripts that put no space between words.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
UNSPACED_LANGUAGES = ("ja", "zh", "th")
_ALIASES = {"mandarin": "zh", "farsi": "fa", "castilian": "es", "castellano": "es"}

# In units of the detector's log-likelihood.
_COMMON_BONUS = 12.0
_BEST_TESTED_BONUS = 6.0
_LIKELY_BONUS = 6.0
_CLEARLY_ANOTHER_LANGUAGE = 25.0
_DETECTION_CHARACTERS = 4000
# The splitter takes "30. Juni" for two sentences where a mark follows the month.
_MONTH_AFTER_ITS_DAY = re.compile(
    r"(?<=\d\.\s)(?:Januar|Februar|März|April|Mai|Ju[nl]i|August|(?:Sept|Nov|Dez)ember|Oktober)\b"
)


def base(tag: str) -> str:
    """`pt` for `pt-BR`."""
    return tag.replace("_", "-").partition("-")[0].lower()


def resolve(language: str) -> str:
    """The BCP 47 tag for a tag in any spelling, or for a language's English or own name."""
    wanted = language.strip().casefold()
    if wanted in COMMON:
        return wanted
    tag = _as_tag(wanted) or _english_names().get(wanted) or _own_names().get(wanted)
    if tag:
        return tag
    close = difflib.get_close_matches(wanted, _english_names(), n=1)
    hint = f"Did you mean {close[0].title()}? " if close else ""
    raise StyleError(
        f"Unknown language {language!r}. {hint}Give a tag such as de or pt-BR, "
        "or a name such as German."
    )


@cache
def name(tag: str) -> str:
    """`Portuguese (Brazil)` for `pt-BR`."""
    english = _english()
    language, *subtags = tag.split("-")
    details = [english.scripts.get(part) or english.territories.get(part) for part in subtags]
    detail = ", ".join(filter(None, details))
    return english.languages.get(language, language) + (f" ({detail})" if detail else "")


def likelihoods(text: str) -> dict[str, float]:
    """The detector's log-likelihood of `text` for each language, with no prior."""
    from styleprofile.language_detector import detector

    return dict(detector().rank(text[:_DETECTION_CHARACTERS]))


def detect(text: str, likely: Sequence[str] = ()) -> str:
    """The language of `text`. `likely` languages win where it is too short to tell."""
    scores = with_priors(text, likely)
    return max(scores, key=scores.__getitem__)


def detect_lines(lines: Sequence[str]) -> list[str]:
    """The language of each line. Short lines mislead, so they follow their neighbours."""
    scores = [with_priors(line, ()) for line in lines]
    votes = Counter(max(line, key=line.__getitem__) for line in scores)
    if not votes:
        return []
    main = votes.most_common(1)[0][0]
    clear = Counter(
        best
        for line in scores
        if line[best := max(line, key=line.__getitem__)] - line[main] > _CLEARLY_ANOTHER_LANGUAGE
    )
    enough = min(3, 1 + len(lines) // 10)
    written = [main, *(lang for lang, count in clear.items() if count >= enough)]
    return [max(written, key=line.__getitem__) for line in scores]


def sentences(text: str, lang: str) -> list[str]:
    """`text` cut into sentences, each with its trailing space, so that they join to `text`."""
    from sentencex import get_sentence_boundaries

    starts = [0]
    for boundary in get_sentence_boundaries(base(lang), encodable(text)):
        start = boundary["start_index"]
        if base(lang) == "de" and _MONTH_AFTER_ITS_DAY.match(text, start):
            continue
        if boundary["text"].strip() and text[starts[-1] : start].strip():
            starts.append(start)
    return [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]


def encodable(text: str) -> str:
    """`text` with `?` for each lone surrogate, which the tokenizer and the splitter refuse."""
    return text.encode(errors="replace").decode()


def with_priors(text: str, likely: Sequence[str]) -> dict[str, float]:
    """The `likelihoods`, with common and `likely` languages favoured."""
    scores = likelihoods(text)
    scores.pop("zxx", None)  # "not a language"
    if len(set(scores.values())) == 1 or not any(map(str.isalpha, text)):  # nothing to go by
        scores = {"en": 0.0} | dict.fromkeys(scores, 0.0)
    for favoured, bonus in (
        (COMMON, _COMMON_BONUS),
        (BEST_TESTED, _BEST_TESTED_BONUS),
        ({base(tag) for tag in likely}, _LIKELY_BONUS),
    ):
        for lang in scores.keys() & favoured:
            scores[lang] += bonus
    return scores


@cache
def _english() -> Any:
    from babel import Locale

    return Locale("en")


def _as_tag(text: str) -> str | None:
    from babel.core import get_global, parse_locale

    try:
        language, region, script, *_ = parse_locale(text.replace("-", "_"))
    except ValueError:
        return None
    english = _english()
    if language not in english.languages:
        language = get_global("language_aliases").get(language, language)
    known = (
        language in english.languages
        and (not region or region in english.territories)
        and (not script or script in english.scripts)
    )
    return "-".join(filter(None, (language, script, region))) if known else None


@cache
def _english_names() -> dict[str, str]:
    names = _english().languages.items()
    return {label.casefold(): code.replace("_", "-") for code, label in names} | _ALIASES


@cache
def _own_names() -> dict[str, str]:
    from babel import Locale

    return {Locale(code).languages[code].casefold(): code for code in COMMON}
