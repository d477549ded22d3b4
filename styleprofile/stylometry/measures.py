"""Every number that an analysis reports, and its wording."""

from dataclasses import dataclass

LEVELS = ("surface", "lexical", "syntactic", "semantic")


@dataclass(frozen=True)
class Measure:
    level: str
    label: str
    more: str  # what a text has when the value is higher, and when it is lower
    less: str
    scale: tuple[float, float] = (0, 1)  # the ends of its bar, unless a value lies beyond
    layout: str = ".0%"

    @property
    def length(self) -> float:
        return self.scale[1] - self.scale[0]

    def format(self, value: float) -> str:
        return format(value, self.layout)


def _marks(name: str, most: float) -> Measure:
    label = f"{name.capitalize()} a sentence"
    return Measure("surface", label, f"more {name}", f"fewer {name}", (0, most), ".2f")


def _poles(pole: str, opposite: str) -> Measure:
    label = f"{pole.capitalize()} vs {opposite}"
    return Measure("lexical", label, f"more {pole} words", f"more {opposite} words")


def _sentences(kind: str) -> Measure:
    more, fewer = (f"{amount} {kind} sentences" for amount in ("more", "fewer"))
    return Measure("syntactic", kind.capitalize(), more, fewer)


def _feeling(label: str, more: str, less: str) -> Measure:
    return Measure("emotion", label, f"a {more} tone", f"a {less} tone", (2, 4), ".2f")


MEASURES = {
    "words_per_sentence": Measure(
        "surface", "Words a sentence", "longer sentences", "shorter sentences", (0, 40), ".1f"
    ),
    "sentence_length_spread": Measure(
        "surface", "Spread of lengths", "more varied sentence lengths",
        "more even sentence lengths", (0, 30), ".1f",
    ),
    "letters_per_word": Measure(
        "surface", "Letters a word", "longer words", "shorter words", (3, 7), ".1f"
    ),
    "commas_per_sentence": _marks("commas", 3),
    "semicolons_per_sentence": _marks("semicolons", 0.5),
    "colons_per_sentence": _marks("colons", 0.5),
    "sentences_per_paragraph": Measure(
        "surface", "Sentences a paragraph", "longer paragraphs", "shorter paragraphs",
        (0, 10), ".1f",
    ),
    "literary": _poles("literary", "colloquial"),
    "abstract": _poles("abstract", "concrete"),
    "subjective": _poles("subjective", "objective"),
    "formal": _poles("formal", "informal"),
    "simple": _sentences("simple"),
    "compound": _sentences("compound"),
    "complex": _sentences("complex"),
    "compound_complex": _sentences("compound-complex"),
    "fragment": _sentences("incomplete"),
    "loose": _sentences("loose"),
    "periodic": _sentences("periodic"),
    "passive": _sentences("passive"),
    "valence": _feeling("Valence", "more positive", "more negative"),
    "arousal": _feeling("Arousal", "more excited", "calmer"),
    "dominance": _feeling("Dominance", "more assured", "less assured"),
}  # fmt: skip
