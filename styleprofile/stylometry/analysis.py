"""A text measured at every level that its language and the installed parsers allow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from styleprofile import languages
from styleprofile.errors import DownloadError, StyleError
from styleprofile.stylometry import lexical, parsers, prose, surface, syntactic
from styleprofile.stylometry.emotion import tone
from styleprofile.stylometry.grammar import GRAMMARS
from styleprofile.stylometry.semantic import Entity, Mention, entities, mentions
from styleprofile.stylometry.shipped import WEIGHTS

_ONLY_FOUR = "There is no {} for {}: this level covers English, French, German and Spanish."


@dataclass(frozen=True)
class Unavailable:
    reason: str  # with the next step, where there is one


# A measure is None where the text gives too little to go by.
Level = Mapping[str, float | None] | Unavailable
_NOT_ASKED_FOR = Unavailable("This was not asked for.")


@dataclass(frozen=True)
class Analysis:
    lang: str
    words: int
    sentences: int
    surface: Level
    lexical: Level
    telling_words: dict[str, list[str]]  # for each lexical pole
    syntactic: Level = _NOT_ASKED_FOR
    semantic: list[Entity] | Unavailable = _NOT_ASKED_FOR
    emotion: Level = _NOT_ASKED_FOR

    @property
    def values(self) -> dict[str, float]:
        """Every number that could be measured, by its name in `measures.MEASURES`."""
        return {
            name: value
            for level in (self.surface, self.lexical, self.syntactic, self.emotion)
            if not isinstance(level, Unavailable)
            for name, value in level.items()
            if value is not None
        }


def analyze(text: str, lang: str, **options: Any) -> Analysis:
    """The analysis of running text. The options are those of `analyze_lines`."""
    return analyze_lines(prose.paragraphs(text), lang, are_paragraphs=True, **options)


def analyze_lines(
    lines: Sequence[str],
    lang: str,
    *,
    are_paragraphs: bool = False,
    parse: bool = True,
    parser_folder: Path | None = None,
    emotion: bool = False,
    weights: Path = WEIGHTS,
) -> Analysis:
    """The analysis of separate lines, such as a profile's."""
    lang = languages.base(lang)
    by_line = prose.sentences_by_line(lines, lang)
    sentences = [sentence for line in by_line for sentence in line]
    surface_values = surface.measure(sentences, lang, len(by_line) if are_paragraphs else None)
    words = round((surface_values["words_per_sentence"] or 0) * len(sentences))
    analysis = Analysis(
        lang, words, len(sentences), surface_values, *_lexical(sentences, lang, weights)
    )
    if parse:
        structures, named = _parsed(sentences, lang, parser_folder)
        analysis = replace(analysis, syntactic=structures, semantic=named)
    return replace(analysis, emotion=_emotion(sentences, weights)) if emotion else analysis


def _lexical(sentences: list[str], lang: str, weights: Path) -> tuple[Level, dict[str, list[str]]]:
    if lexicon := lexical.lexicon(lang, weights):
        return lexical.measure(sentences, lexicon, lang)
    return Unavailable(_ONLY_FOUR.format("lexicon", languages.name(lang))), {}


def _parsed(
    sentences: list[str], lang: str, folder: Path | None
) -> tuple[Level, list[Entity] | Unavailable]:
    try:
        parsed = parsers.parse(sentences, _pipeline(lang, folder))
    except StyleError as error:
        return Unavailable(str(error)), Unavailable(str(error))
    structures = []
    mentioned: list[Mention] = []
    for sentence in parsed:
        structures.append(syntactic.structure(sentence, GRAMMARS[lang]))
        mentioned += mentions(sentence, GRAMMARS[lang])
    return syntactic.shares(structures), entities(mentioned)


def _pipeline(lang: str, folder: Path | None) -> Path:
    if lang not in GRAMMARS:
        raise StyleError(_ONLY_FOUR.format("parser", languages.name(lang)))
    if pipeline := parsers.find(lang, folder):
        return pipeline
    raise StyleError(
        f"No {languages.name(lang)} parser is installed. Run `{parsers.install_command(lang)}`, "
        f"or name a folder of pipelines in {parsers.FOLDER_VARIABLE}."
    )


def _emotion(sentences: list[str], weights: Path) -> Level:
    try:
        return tone(sentences, weights)
    except DownloadError as error:
        return Unavailable(str(error))
