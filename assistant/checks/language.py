"""A candidate must be in the language asked for, and not a copy of the source."""

import math
from itertools import groupby

import regex

from assistant.checks import spelling
from assistant.checks.comparison import Comparison
from assistant.checks.fault import Doubt, Fault, Findings
from assistant.checks.text import WORD, Text
from styleprofile import languages

# The detector cannot be trusted to tell these apart.
_KIN = (
    {"no", "nb", "nn", "da"}, {"id", "ms", "jv"}, {"hr", "bs", "sr"}, {"zh", "yue", "wuu"},
    {"ar", "ary", "arz"}, {"en", "pcm"}, {"es", "ext"}, {"fr", "gcf", "gcr"}, {"tl", "fil"},
    {"he", "hbo"}, {"el", "grc"}, {"lv", "ltg"},
)  # fmt: skip
# Leads are in log-likelihood, over the root of the text's length in bytes.
_WRONG_FROM = 2.5
_RARE_HANDICAP = 2.0
_FEWEST_BYTES = 30

_EVERYDAY = {
    "en": "the and you your is are was were have has this that with for not what how where when "
    "why can will would my it it's i i'm we they of to do don't does please thanks thank "
    "hello good "
    "morning night see yes be at but just know there u im dont gonna dunno ur "
    "wanna hey yeah",
    "de": "der die das und ist sind nicht ich du sie wir ein eine mit für auf zu was wie wo bitte "
    "danke guten gute hallo ja nein auch aber noch habe hast kann mir dir mich dich bis",
    "fr": "le la les et est sont pas je tu vous nous une des du avec pour sur dans que qui merci "
    "bonjour oui mais c'est j'ai ça il elle ne très bonne à",
    "es": "el la los las y es son está no yo tú una con para por que qué cómo gracias hola buenos "
    "buenas sí pero muy del en lo se me te hasta",
}
EVERYDAY = {lang: frozenset(words.split()) for lang, words in _EVERYDAY.items()}

_QUOTED = regex.compile(
    r"\"[^\"]*\"|“[^“”]*”|„[^„“”]*[“”]|«[^«»]*»|「[^「」]*」|(?<!\w)'[^']*'(?!\w)"
)
_LISTED = regex.compile(r"(?<=,) \w+(?=,)")
_CODE = regex.compile(r"(?<!\S)(?=\S*(?:[_=/\\\d]|\w[.(:]\w))\S+|(?<!\S)--?\w\S*")
_OTHER_SCRIPT = regex.compile(r"[\p{L}--[\p{Latin}\p{Greek}\p{Common}]]{2,}", regex.V1)
_LATIN = regex.compile(r"\p{Latin}")
_COPIED_SHARE = 0.8
_COPIED_RUN = 6
_NAME_FROM = 0.5


def lead(likelihoods: dict[str, float], text: str, over: str) -> tuple[str, float]:
    """The likeliest language other than `over` and its kin, and how far it is ahead of them."""
    kin = next((family for family in _KIN if over in family), {over})
    own = max((likelihoods[lang] for lang in kin if lang in likelihoods), default=None)
    if own is None:
        return over, 0.0
    scale = math.sqrt(max(len(text.encode(errors="replace")), _FEWEST_BYTES))
    best = over, -math.inf
    for lang, likelihood in likelihoods.items():  # the likeliest first
        if lang not in kin and lang != "zxx":
            common = lang in languages.COMMON
            ahead = (likelihood - own) / scale - (0 if common else _RARE_HANDICAP)
            best = max(best, (lang, ahead), key=lambda rival: rival[1])
            if common:
                break
    return best


def as_written(source: Text) -> Text:
    """`source` with its real language, where that is clearly not the stated one."""
    other, ahead = lead(source.likelihoods, source.prose, source.lang)
    return Text(source.marked, other) if ahead > _WRONG_FROM else source


def check_language(candidate: Text, source: Text | None) -> Findings:
    """`source` is None for new writing."""
    # Names and terms taken over from the source say nothing about the language.
    taken_over = source.vocabulary if source else ()
    own = " ".join(word for word in candidate.words if word not in taken_over)
    own = spelling.in_full(own, candidate.lang)
    other, ahead = lead(languages.likelihoods(own), own, candidate.lang)
    if ahead > _WRONG_FROM:
        wanted = languages.name(candidate.lang)
        yield Fault("language", f"it is in {languages.name(other)}, not {wanted}")
    elif source and (stray := _strays(candidate, source)):
        yield Fault("language", f"{stray[0]} is in another script")
    if ahead > 0:
        yield Doubt("language", min(1.0, ahead / _WRONG_FROM))


def check_copy(pair: Comparison) -> Findings:
    source, candidate = pair.source.text, pair.candidate.text
    if pair.rewrite or not candidate.vocabulary & source.vocabulary:
        return
    words = WORD.findall(_CODE.sub(" ", candidate.prose))
    copied = [word for word in words if word.lower() in source.vocabulary]
    ordinary = [word for word in copied if _is_ordinary(word, pair)]
    if not ordinary:
        return
    whole = sum(map(len, copied)) >= _COPIED_SHARE * sum(map(len, words))
    if whole and _needs_translating(ordinary, pair):
        yield Fault("copy", "it was not translated")
    elif (run := _longest_run(candidate, source)) and _needs_translating(run, pair):
        yield Fault("copy", f'"{" ".join(run[:_COPIED_RUN])}…" was not translated')
    foreign = _foreignness(ordinary, pair)
    yield Doubt("copy", math.log1p(len(ordinary)) * (foreign > 0) + whole)
    yield Doubt("foreign", min(1.0, max(0.0, foreign / _WRONG_FROM)))


def _is_ordinary(word: str, pair: Comparison) -> bool:
    if word.islower() or not _LATIN.match(word):
        return True
    tokens = pair.candidate.tokens
    return not word.isupper() and tokens.chance("name", tokens.find(word)) < _NAME_FROM


def _needs_translating(words: list[str], pair: Comparison) -> bool:
    """Whether words that were left as they are belong to the source's language alone."""
    source, target = pair.source.text.lang, pair.candidate.text.lang
    if source in EVERYDAY:
        lower = {word.lower() for word in words}
        theirs, ours = EVERYDAY[source], EVERYDAY.get(target, frozenset())
        if len(lower & (theirs - ours)) > len(lower & (ours - theirs)):
            return True
    sentence = pair.source.text.prose[-1:] in ".!?。！？"
    # Several English words without an everyday one among them are a command or a term.
    fewest = 2 if sentence else 7 if source in EVERYDAY else 3
    enough = len(words) >= fewest or not _LATIN.match(words[0])
    return enough and _foreignness(words, pair) > _WRONG_FROM / 2


def _foreignness(words: list[str], pair: Comparison) -> float:
    """How far the source's language is ahead of the target's in `words`."""
    text = " ".join(words)
    likelihoods = languages.likelihoods(text)
    source, target = pair.source.text.lang, pair.candidate.text.lang
    two = {lang: likelihoods[lang] for lang in (source, target) if lang in likelihoods}
    return max(0.0, lead(two, text, target)[1])


def _longest_run(candidate: Text, source: Text) -> list[str]:
    """Unquoted words copied in a row, if they are many and a large part of the text."""
    unquoted = _QUOTED.sub(" quoted ", _CODE.sub(" ", candidate.lower))
    words = WORD.findall(_LISTED.sub(" listed ", unquoted))
    runs = [list(run) for copied, run in groupby(words, source.vocabulary.__contains__) if copied]
    longest = max(runs, key=len, default=[])
    return (
        longest if len(longest) >= min(3 * _COPIED_RUN, max(_COPIED_RUN, 0.4 * len(words))) else []
    )


def _strays(candidate: Text, source: Text) -> list[str]:
    """Words that slipped into a Latin-script text from a script that the source lacks."""
    strays = [] if candidate.prose.isascii() else _OTHER_SCRIPT.findall(candidate.prose)
    expected = candidate.lang not in EVERYDAY or _OTHER_SCRIPT.search(source.prose)
    return [] if expected else strays
