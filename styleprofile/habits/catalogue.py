"""Every habit that we look for in a line, and its wording."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

import regex

from styleprofile.address import PRONOUNS, address_in
from styleprofile.languages import UNSPACED, base
from styleprofile.profile import Rate

# Links, addresses, code and placeholders: they show no habit, and no edit may touch them.
VERBATIM = regex.compile(
    r"""`[^`\n]*`|</?[A-Za-z][^\s<>]*(?:\s[^<>=\n]*=[^<>\n]*|\s/)?>
    |\{\{?[^{}\n]*\}\}?|%(?:\(\w+\)|\d+\$)?[-.\d]*[A-Za-z]\b
    |&\#?\w+;|(?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?)"'”»]|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+
    |(?<!\w)[@\#$][\w-]+""",
    regex.VERBOSE,
)

# True or False where a line had the chance to show the habit, else None.
Test = Callable[[str, str], bool | None]


@dataclass(frozen=True)
class Habit:
    name: str
    test: Test
    does: str  # both complete "This person ..."
    avoids: str
    # The share of chances from which it counts as a habit, and up to which its absence does.
    present_from: float
    absent_to: float | None = None
    languages: tuple[str, ...] = ()  # where it can occur; all, if empty
    travels: bool = True  # whether it holds in a language that we have not seen the person write
    casual: int = 0  # how strongly it speaks for a casual register, or against one


def _finds(pattern: str, given: str | None = None) -> Test:
    compiled = cache(regex.compile)

    def test(text: str, _lang: str) -> bool | None:
        if given and not compiled(given).search(text):
            return None
        return bool(compiled(pattern).search(text))

    return test


def _uses(**words: str) -> Test:
    tests = {lang: _finds(rf"(?i)(?<![\w'’-])(?:{w})(?![\w'’-])") for lang, w in words.items()}
    return lambda text, lang: tests[lang](text, lang) if lang in tests else None


def word_count(text: str) -> int:
    """Words, with two characters counted as one in scripts that have no spaces."""
    unspaced = sum(map(len, _UNSPACED.findall(text)))
    return len(_UNSPACED.sub(" ", text).split()) + unspaced // 2


def _is_formal(text: str, lang: str) -> bool | None:
    address = address_in(text, lang)
    return address == "formal" if address else None


_UNSPACED = regex.compile(f"[{UNSPACED}]+")
_CONTRACTED = r"(?i)\b\w+(?:n['’]t|['’](?:re|ve|ll|m|d))\b|\b(?:it|that|there|what|let|s?he)['’]s\b"
_BARE = r"(?i)\b(?:im|ive|thats|whats|theyre|youre|cant|wont|(?:do|does|did|is|was|have|could)nt)\b"
_SPELT_OUT = (
    r"(?i)\b(?:(?:do|does|did|is|are|was|have|has|will|would|could|should) not|cannot|i am"
    r"|(?:it|that|there) is|(?:you|we|they) are|(?:i|we|you) will)\b"
)
_FRENCH_NEGATION = r"(?i)\b(?:pas|jamais|rien)\b"

HABITS = (
    Habit(
        "lowercase_start", _finds(r"^\W*\p{Ll}", given=r"^\W*[\p{Ll}\p{Lu}]"),
        "starts sentences in lower case", "starts sentences with a capital", 0.55, 0.1, casual=3,
    ),
    Habit(
        "no_capitals", _finds(r"^\P{Lu}*$", given=r"\p{Ll}"),
        "writes without any capitals", "capitalises names and nouns", 0.8, casual=1,
    ),
    Habit(
        "no_final_stop", _finds(r"[\p{L}\p{N}]$", given=r"[\p{L}\p{N})][.。]?$"),
        "leaves off the final full stop", "ends statements with a full stop", 0.6, 0.15, casual=2,
    ),
    Habit(
        "exclamations", _finds(r"[!！]"),
        "often uses exclamation marks", "hardly ever uses exclamation marks", 0.15, 0.01, casual=1,
    ),
    Habit(
        "repeated_marks", _finds(r"[!?！？]{2}", given=r"[!?！？]"),
        "doubles marks (!!, ??)", "uses single marks", 0.3, casual=1,
    ),
    Habit(
        "ellipses", _finds(r"\.\.|…"),
        "often trails off with an ellipsis", "does not trail off with an ellipsis", 0.1, casual=1,
    ),
    Habit(
        "ellipsis_character", _finds("…", given=r"\.\.\.|…"),
        "types an ellipsis as one character (…)", "types an ellipsis as three dots", 0.7, 0.3,
    ),
    Habit(
        "curly_apostrophes", _finds(r"\w’\w", given=r"\w['’]\w"),
        "types curly apostrophes (’)", "types straight apostrophes (')", 0.6, 0.3,
    ),
    Habit(
        "straight_quotes", _finds('"', given='["“”„«»]'),
        'types straight quotation marks (")', "types typographic quotation marks", 0.7, 0.3,
    ),
    Habit(
        "space_before_marks", _finds(r"\w\s[?!]", given=r"\w\s?[?!]"),
        "puts a space before ? and !", "puts no space before ? and !", 0.6, 0.25, travels=False,
    ),
    Habit(
        "inverted_marks", _finds("[¿¡]", given="[?!]"),
        "opens questions and exclamations with ¿ and ¡", "leaves out the opening ¿ and ¡",
        0.7, 0.3, languages=("es",), travels=False,
    ),
    Habit(
        "emoji", _finds(r"\p{Emoji_Presentation}|\p{Extended_Pictographic}\uFE0F"),
        "uses emoji", "uses no emoji", 0.06, 0.0, casual=2,
    ),
    Habit(
        "emoticons", _finds(r"(?<!\w)(?:[:;=]-?[)(DPp/]|\^_?\^|<3|[xX]D)(?!\w)"),
        "uses emoticons such as :)", "uses no emoticons", 0.04, casual=2,
    ),
    Habit(
        "laughter", _finds(r"(?i)\b(?:lol+|lmao|mdr+|ptdr|a?(?:ha|he|hi|ja|je){2,}h?)\b|哈哈|笑$"),
        "writes out laughter", "does not write out laughter", 0.04, casual=2,
    ),
    Habit(
        "stretched_words", _finds(r"(?![fstlmnwi])(\p{Ll})\1\1"),
        "stretches words (sooo)", "does not stretch words", 0.03, casual=1,
    ),
    Habit(
        "dashes", _finds(r"\w ?[—–] ?\p{L}|\w --? \w"),
        "breaks sentences with dashes", "does not use dashes", 0.1, 0.0,
    ),
    Habit(
        "brackets", _finds(r"\([^()]+\)"),
        "adds asides in brackets", "does not add asides in brackets", 0.12,
    ),
    Habit(
        "semicolons", _finds(r"\w\s?; \w"),
        "joins clauses with semicolons", "does not use semicolons", 0.06, casual=-1,
    ),
    Habit(
        "few_commas", _finds(r"^[^,，、]*$", given=r"^(?:\S+\s+){11}"),
        "leaves out commas, even in long sentences", "sets commas in long sentences", 0.75,
        travels=False,
    ),
    Habit(
        "short_sentences", lambda text, _: word_count(text) <= 8,
        "writes short sentences", "does not clip sentences short", 0.55, casual=1,
    ),
    Habit(
        "long_sentences", lambda text, _: word_count(text) >= 25,
        "writes long sentences", "avoids long sentences", 0.35, casual=-2,
    ),
    Habit(
        "contractions",
        _finds(f"{_CONTRACTED}|{_BARE}", given=f"{_CONTRACTED}|{_BARE}|{_SPELT_OUT}"),
        "uses contractions (don't, it's)", "spells out do not and it is", 0.6, 0.2,
        languages=("en",), travels=False, casual=1,
    ),
    Habit(
        "bare_contractions", _finds(_BARE, given=f"{_CONTRACTED}|{_BARE}"),
        "drops the apostrophe in contractions (dont, im)", "keeps the apostrophe in contractions",
        0.6, languages=("en",), travels=False, casual=2,
    ),
    Habit(
        "lowercase_i", _finds(r"\bi\b(?!\.)", given=r"\b[iI]\b(?!\.)"),
        'writes "i" in lower case', 'capitalises "I"', 0.6, languages=("en",), travels=False,
        casual=1,
    ),
    Habit(
        "dropped_ne", _finds(r"(?is)^(?!.*\bn(?:e\b|['’]))", given=_FRENCH_NEGATION),
        'drops the "ne" of negations', 'keeps the "ne" of negations', 0.55, languages=("fr",),
        travels=False, casual=2,
    ),
    Habit(
        "chat_words",
        _uses(
            en="u|ur|btw|tbh|idk|imo|omg|thx|pl[sz]|gonna|wanna|kinda|gotta|yeah|yep|nah|dunno|cuz",
            de="vllt|eig|lg|nix|nee?|nen|jo|joa|grad|halt|haste|kannste|gibts|gehts|digga|omg",
            fr="stp|bcp|pk|pq|jsp|tkt|slt|tjs|ouais|nan|bah|bref|chuis|ya|dsl|perso|omg",
            es="q|xq|pq|tb|tmb|porfa|finde|vale|tío|tía|guay|pa|osea|sip|nop|omg",
        ),
        "uses chat words and abbreviations", "avoids chat abbreviations", 0.08, casual=3,
    ),
    Habit(
        "hedging",
        _uses(
            en="maybe|perhaps|probably|i think|i guess|i suppose|sort of|kind of|might|seems?",
            de="vielleicht|wohl|eventuell|wahrscheinlich|ich glaube?|ich denke|irgendwie|scheint",
            fr="peut-être|sans doute|probablement|je pense|je crois|un peu|plutôt|semble",
            es="quizás?|tal vez|a lo mejor|probablemente|creo que|supongo|un poco|parece",
        ),
        "softens claims (maybe, I think)", "states things without hedging", 0.14,
    ),
    Habit(
        "formal_address", _is_formal,
        "addresses people formally", "addresses people informally", 0.7, 0.3,
        languages=tuple(PRONOUNS), casual=-3,
    ),
)  # fmt: skip
BY_NAME = {habit.name: habit for habit in HABITS}


@lru_cache(maxsize=1024)  # the odds, the reasons and the held-out lines all ask
def observe(text: str, lang: str) -> Mapping[str, bool]:
    """For each habit that `text` had a chance to show, whether it did."""
    lang = base(lang)
    prose = VERBATIM.sub("§", text).strip()
    return {
        habit.name: shown
        for habit in HABITS
        if (not habit.languages or lang in habit.languages)
        and (shown := habit.test(prose, lang)) is not None
    }


def measure(texts: Iterable[str], lang: str) -> dict[str, Rate]:
    """The rate of each habit in lines of one language."""
    seen: dict[str, list[bool]] = {}
    for text in texts:
        for name, shown in observe(text, lang).items():
            seen.setdefault(name, []).append(shown)
    return {name: Rate(shown=sum(shows), chances=len(shows)) for name, shows in seen.items()}
