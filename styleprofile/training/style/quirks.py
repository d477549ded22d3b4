"""Rule-made authors: a real author's words, typed with random habits.

Open corpora are mostly edited, so they hardly show the typing that tells private writers apart.
Each rule-made author writes two languages, since real bilingual authors are scarce too.
"""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import regex

from styleprofile.habits.edits import EDITS, impose
from styleprofile.training.style.corpus import Corpus, Voice, by_peers

_AUTHORS_A_GROUP = 28
_LINES_AN_AUTHOR = 140
_MEAN_QUIRKS = 2.5

_END = r"[.。]?(?<![?!？！])$"
_LONG_WORD = r"(?<= )(\p{Ll}{6,})\b"
# Pattern and replacements. A writer keeps to the steady ones, and sprinkles the others.
_STEADY = (
    (r", ", (" , ", ",", " ,", " ", ",  ")),
    (r"[,、，]", ("",)),
    (r"['’]", ("´", "`", " ", "")),
    (r" ?([:;]) ", (r" \1 ", r"\1 ", r"\1")),
    (r"(?<=\w)\.$", (" .", "..")),
    (r"\(([^()]+)\)", (r"( \1 )", r"[\1]", r"- \1 -")),
    (r'["“„«] ?([^"“”„«»]+?) ?["”“»]', (r"'\1'", r"«\1»", r"« \1 »", r"``\1''", r"‘\1’")),
)
_SPRINKLED = (
    (_END, ("...", "…", " ...", "....", "!", " !", "!!", "!!!", ":", "~")),
    (_END, (" :)", " :-)", " ;)", ". ;-)", " :D", " :P", " ^^", " xD", " lol", " haha")),
    (_END, (" 😂", " 😊", " 👍", " ❤️", " 🙂", " 😅", " 🎉", " 😉")),
    (r", ", (" - ", " -- ", "—", " – ", "... ", "; ", ": ", ". ", " / ", " -> ")),
    (r", ([^,]+?)(\.?)$", (r" (\1)\2",)),
    (r"(?<=\w{5}) (?=\w{5})", ("  ", ", ", "/", "-")),
    (_LONG_WORD, (r"*\1*", r"_\1_", r'"\1"', r"'\1'", r"“\1”", r"(\1)")),
    (_LONG_WORD, (lambda word: word[0].upper(), lambda word: word[0].title())),
    (r"(?<=\p{Ll}{2})(\p{Ll})(\p{Ll})(?=\p{Ll})", (r"\2\1", r"\1", r"\1\1\1\2")),
    (r"^(?=\w)", ("- ", "* ", "—", "...")),
)


@dataclass(frozen=True)
class Quirk:
    edit: Callable[..., str]  # of a text, and `lang` by name
    share: float  # of the lines


def _random_quirks(random: np.random.Generator) -> list[Quirk]:
    return [_quirk(random) for _ in range(random.poisson(_MEAN_QUIRKS))]


def _retyped(text: str, lang: str, quirks: list[Quirk], random: np.random.Generator) -> str:
    for quirk in quirks:
        if random.random() < quirk.share:
            text = quirk.edit(text, lang=lang).strip() or text
    return text


def add_rule_made_authors(corpus: Corpus, random: np.random.Generator) -> None:
    """Pair up groups of peers, across languages where it can, and retype some of each."""
    usable = by_peers(voice for voice in corpus.voices if voice.has_documents)
    groups = [peers for peers in usable.values() if len(peers) >= 8]
    groups = [groups[at] for at in random.permutation(len(groups))]
    for number, pair in enumerate(pairwise([*groups, *groups[:1]])):
        size = min(_AUTHORS_A_GROUP, *map(len, pair))
        sides = {peers[0].lang: _by_length(corpus, peers, size, random) for peers in pair}
        for author, models in enumerate(zip(*sides.values(), strict=True)):
            quirks = _random_quirks(random)
            for model in models:
                texts = corpus.at(model.lines[:_LINES_AN_AUTHOR])
                typed = [_retyped(text, model.lang, quirks, random) for text in texts]
                lines, docs = corpus.add(typed, model.lang), model.docs[:_LINES_AN_AUTHOR]
                made = Voice(f"rule-made {number}", str(author), model.lang, lines, docs, model)
                corpus.voices.append(made)


def _by_length(
    corpus: Corpus, peers: list[Voice], size: int, random: np.random.Generator
) -> list[Voice]:
    """Some neighbouring peers, the tersest first: the terse stay terse in another language."""
    start = random.integers(len(peers) - size + 1)
    chosen = peers[start : start + size]
    return sorted(chosen, key=lambda voice: np.mean([len(text) for text in corpus.at(voice.lines)]))


def _quirk(random: np.random.Generator) -> Quirk:
    kind, steadily = random.random(), random.beta(3, 1.3)
    if kind < 0.4:
        habit = str(random.choice([*EDITS, "lowercase_start", "no_final_stop"]))
        return Quirk(partial(impose, habit=habit, present=random.random() < 0.7), steadily)
    if kind < 0.44:
        return Quirk(_without_accents, steadily)
    steady = kind < 0.58
    rules = _STEADY if steady else _SPRINKLED
    pattern, replacements = rules[random.integers(len(rules))]
    replacement = replacements[random.integers(len(replacements))]
    edit = partial(_substitute, regex.compile(pattern), replacement, 0 if steady else 1)
    return Quirk(edit, steadily if steady else random.beta(1.5, 8))


def _substitute(pattern: regex.Pattern, replacement: Any, count: int, text: str, lang: str) -> str:
    return pattern.sub(replacement, text, count)


def _without_accents(text: str, lang: str) -> str:
    return regex.sub(r"(?<=\p{Latin})\p{Mn}", "", unicodedata.normalize("NFD", text))
