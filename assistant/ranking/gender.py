"""Which candidates speak of their writer in another grammatical gender than the person's own."""

from collections.abc import Sequence
from typing import NamedTuple

import regex

from assistant.checks.text import Text
from styleprofile.profile import Gender


class _Grammar(NamedTuple):
    of_oneself: regex.Pattern[str]  # finds the word that agrees with "I"
    endings: tuple[tuple[str, str], ...]  # masculine and feminine
    participles: dict[Gender, tuple[str, ...]]  # endings that tell with no other form to compare


_GRAMMARS = {
    "fr": _Grammar(
        regex.compile(
            r"(?:\b(?:suis(?:-je)?|[cs]huis|jsuis|(?:j'|je n'|je m')étais|je (?:ne )?serais?"
            r"|me sens|j'ai été) (?:(?:pas|plus|jamais|très|trop|si|tout|bien|déjà|encore|toujours"
            r"|assez|aussi|super|un peu|\w+ment|une?) )*+|^(?=désolé|ravi|enchanté))"
            # "Je me suis demandé" and "je me suis cassé le bras" do not agree.
            r"(?!(?:demandé|dit|fait|rendu|permis)e?\b)(\w++)(?!')"
            r"(?<!me suis \w+(?= (?:les?|la|une?) ))"
        ),
        (
            ("", "e"), ("x", "se"), ("f", "ve"), ("er", "ère"), ("et", "ète"), ("n", "nne"),
            ("l", "lle"), ("eur", "euse"), ("eur", "rice"), ("eau", "elle"), ("ou", "olle"),
        ),
        {"masculine": ("é",), "feminine": ("ée",)},
    ),
    "es": _Grammar(
        regex.compile(
            r"(?:\b(?:estoy|soy|estuve|estaré|fui|yo (?:estaba|era)|he (?:estado|sido)"
            r"|me (?:siento|sentí|quedo|quedé|he quedado|pongo|puse)) "
            r"(?:(?:muy|tan|más|bien|ya|bastante|demasiado|s[uú]per|un poco|\w+mente|una?) )*+"
            r"|^¡?(?=encantad))(\w+)"
        ),
        (("o", "a"), ("or", "ora"), ("és", "esa")),
        {"masculine": ("ado", "ido"), "feminine": ("ada", "ida")},
    ),
}  # fmt: skip
_QUOTATION = regex.compile(r'["“„«]')  # in which "I" is somebody else


def in_other_gender(own: Gender, source: Text, texts: Sequence[Text]) -> list[bool]:
    grammar = _GRAMMARS.get(texts[0].lang)
    if not grammar or own == "neutral" or _QUOTATION.search(source.prose):
        return [False] * len(texts)
    other: Gender = "masculine" if own == "feminine" else "feminine"
    said = [set(grammar.of_oneself.findall(text.lower)) for text in texts]
    offered = set().union(*said)
    wrong = {word for word in offered if word.endswith(grammar.participles[other])}
    for masculine, feminine in grammar.endings:
        for word in offered:
            twin = word.removesuffix(masculine) + feminine
            if word.endswith(masculine) and twin in offered:
                wrong.add(word if other == "masculine" else twin)
    return [not wrong.isdisjoint(words) for words in said]
