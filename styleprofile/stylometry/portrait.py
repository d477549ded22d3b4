"""What is unusual in a person's lines, in words, for the style card and the brief."""

from collections.abc import Sequence

from styleprofile.languages import BEST_TESTED, base
from styleprofile.stylometry import lexical, prose
from styleprofile.stylometry.analysis import analyze_lines
from styleprofile.stylometry.typical import typical

MOST_PHRASES = 3
FEWEST_LINES = 30
_MOST_LINES = 400
_MAJORITY = 0.6

# Below the typical range, and above it. The habits already cover sentence length and rare commas.
PHRASES = {
    "formal": ("prefers informal words", "prefers formal words"),
    "literary": ("uses colloquial words", "uses literary words"),
    "subjective": ("keeps to factual, objective words", "uses words that judge and show feeling"),
    "abstract": ("prefers concrete words", "prefers abstract words"),
    "letters_per_word": ("uses short, plain words", "uses long words"),
    "commas_per_sentence": (None, "sets many commas"),
    "colons_per_sentence": (None, "often leads on with a colon"),
}


def describe(lines: Sequence[str], lang: str) -> list[str]:
    """Phrases that complete "This person ...", for what is unusual in both halves of the lines."""
    worded = [line for line in lines if prose.words(line, lang)]
    # Other languages' typical values come from one kind of writing.
    if len(worded) < FEWEST_LINES or base(lang) not in BEST_TESTED:
        return []
    worded = worded[:: -(-len(worded) // _MOST_LINES)]
    middle = len(worded) // 2
    first, second = (_departures(half, lang) for half in (worded[:middle], worded[middle:]))
    return [phrase for phrase in first if phrase in second][:MOST_PHRASES]


def _departures(lines: Sequence[str], lang: str) -> list[str]:
    values = analyze_lines(lines, lang, parse=False).values
    ranges = typical(lang)
    phrases = []
    for name in filter(values.__contains__, PHRASES):
        side = ranges[name].side(values[name]) if name in ranges else 0
        # Less formal than a parliament is not yet informal.
        prefers = name not in lexical.POLES or side * (values[name] - 0.5) >= _MAJORITY - 0.5
        if side and prefers and (phrase := PHRASES[name][side > 0]):
            phrases.append(phrase)
    return phrases
