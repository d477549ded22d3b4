"""A candidate must be in the language asked for."""

import math
from collections.abc import Sequence
from itertools import groupby

import regex

from assistant.checks import spelling
from assistant.checks.fault import Doubt, Fault, Findings
from assistant.checks.text import Text
from styleprofile import languages

# The detector cannot be trusted to tell these apart.
_KIN = (
    {"no", "nb", "nn", "da"}, {"id", "ms", "jv"}, {"hr", "bs", "sr"}, {"zh", "yue", "wuu"},
    {"ar", "ary", "arz"}, {"en", "pcm"}, {"es", "ext"}, {"fr", "gcf", "gcr"}, {"tl", "fil"},
    {"he", "hbo"}, {"el", "grc"}, {"lv", "ltg"},
)  # fmt: skip
# Leads are in log-likelihood, over the root of the text's length in bytes.
WRONG_FROM = 2.5
_RARE_HANDICAP = 2.0
_FEWEST_BYTES = 30
_TELLING_SHARE = 0.15

_EVERYDAY = {
    "en": "the and you your is are was were have has this that with for not what how where when "
    "why can will would my it it's i i'm we they of to do don't does please thanks thank hello "
    "good morning night see yes be at but just know there u im dont gonna dunno ur wanna hey yeah",
    "de": "der die das und ist sind nicht ich du sie wir ein eine mit für auf zu was wie wo bitte "
    "danke guten gute hallo ja nein auch aber noch habe hast kann mir dir mich dich bis",
    "fr": "le la les et est sont pas je tu vous nous une des du avec pour sur dans que qui merci "
    "bonjour oui mais c'est j'ai ça il elle ne très bonne à",
    "es": "el la los las y es son está no yo tú una con para por que qué cómo gracias hola buenos "
    "buenas sí pero muy del en lo se me te hasta",
}
EVERYDAY = {lang: frozenset(words.split()) for lang, words in _EVERYDAY.items()}
# Those that no neighbouring language shares.
_TELLING = {
    "en": {word for word in EVERYDAY["en"] if len(word) > 2} - {"was", "for", "have", "are"},
    "de": EVERYDAY["de"] - {"die", "was", "wie", "du", "ja", "der", "das", "hallo", "bis", "ein"},
    "fr": EVERYDAY["fr"] - {"la", "le", "les", "je", "tu", "que", "il", "ne", "à", "qui", "mais"},
    "es": {"el", "los", "las", "y", "pero", "muy", "yo", "qué", "cómo", "hasta"},
}

_OTHER_SCRIPT = regex.compile(r"[\p{L}--[\p{Latin}\p{Greek}\p{Common}]]{2,}", regex.V1)


def lead(likelihoods: dict[str, float], text: str, over: str) -> tuple[str, float]:
    """The likeliest language other than `over` and its kin, and how far it is ahead of them."""
    kin = next((family for family in _KIN if over in family), {over})
    own = max((likelihoods[lang] for lang in kin if lang in likelihoods), default=None)
    if own is None:
        return over, 0.0
    scale = math.sqrt(max(len(text.encode()), _FEWEST_BYTES))
    best = over, -math.inf
    for lang, likelihood in likelihoods.items():  # the likeliest first
        if lang not in kin and lang != "zxx":
            common = lang in languages.COMMON
            ahead = (likelihood - own) / scale - (0 if common else _RARE_HANDICAP)
            best = max(best, (lang, ahead), key=lambda rival: rival[1])
            if common:
                break
    return best


def _is_plainly(lang: str, words: Sequence[str]) -> bool:
    """A quick yes that spares the detector, which is the slowest check."""
    telling = [word for word in words if word in _TELLING.get(lang, ())]
    return len(set(telling)) > 1 and len(telling) > _TELLING_SHARE * len(words)


def as_written(source: Text) -> Text:
    """`source` with its real language, where that is clearly not the stated one."""
    if _is_plainly(source.lang, source.words):
        return source
    other, ahead = lead(languages.likelihoods(source.prose), source.prose, source.lang)
    return Text(source.marked, other) if ahead > WRONG_FROM else source


def check(candidate: Text, source: Text | None) -> Findings:
    """`source` is None for new writing."""
    # Names and terms taken over from the source say nothing about the language.
    taken_over = source.vocabulary if source else ()
    # Nor does saying a word again: "ja ja ja" is no more Finnish than "ja".
    words = [word for word, _ in groupby(candidate.words) if word not in taken_over]
    other, ahead = candidate.lang, 0.0
    if not _is_plainly(candidate.lang, words):
        own = spelling.in_full(" ".join(words), candidate.lang)
        other, ahead = lead(languages.likelihoods(own), own, candidate.lang)
    if ahead > WRONG_FROM:
        wanted = languages.name(candidate.lang)
        yield Fault("language", f"it is in {languages.name(other)}, not {wanted}")
    elif source and (stray := _strays(candidate, source)):
        yield Fault("language", f"{stray[0]} is in another script")
    if ahead > 0:
        yield Doubt("language", min(1.0, ahead / WRONG_FROM))


def _strays(candidate: Text, source: Text) -> list[str]:
    """Words that slipped into a Latin-script text from a script that the source lacks."""
    strays = [] if candidate.prose.isascii() else _OTHER_SCRIPT.findall(candidate.prose)
    expected = candidate.lang not in EVERYDAY or _OTHER_SCRIPT.search(source.prose)
    return [] if expected else strays
