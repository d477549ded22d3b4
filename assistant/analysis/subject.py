"""A file or a profile, analysed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from assistant.errors import InputError
from styleprofile import languages
from styleprofile.profile import Profile
from styleprofile.stylometry import prose
from styleprofile.stylometry.analysis import Analysis, Level, Unavailable, analyze_lines
from styleprofile.stylometry.lexical import POLES
from styleprofile.stylometry.typical import typical

if TYPE_CHECKING:
    from styleprofile.translationese import Assessment

FORMAT = 1
_DETECTED_AT_ONCE = 2000  # paragraphs; the detector keeps every language's score for each


@dataclass(frozen=True)
class Choices:
    lang: str | None = None  # the main language when None
    parser_folder: Path | None = None
    emotion: bool = True
    translationese: bool = False
    detector: Path | None = None
    corpus: Sequence[str] = ()


@dataclass(frozen=True)
class Subject:
    kind: str  # file or profile
    name: str
    analysis: Analysis
    left_out: dict[str, int]  # paragraphs or lines in other languages
    translationese: "Assessment | None"

    def as_json(self) -> dict[str, Any]:
        analysis, entities = self.analysis, self.analysis.semantic
        lexical = _level(analysis.lexical)
        if lexical["available"]:
            lexical |= {POLES[a]: None if lexical[a] is None else 1 - lexical[a] for a in POLES}
            lexical["telling_words"] = analysis.telling_words
        found = {
            "format": FORMAT,
            self.kind: self.name,
            "lang": analysis.lang,
            "words": analysis.words,
            "sentences": analysis.sentences,
            "left_out": self.left_out,
            "surface": _level(analysis.surface),
            "lexical": lexical,
            "syntactic": _level(analysis.syntactic),
            "semantic": _level(entities)
            if isinstance(entities, Unavailable)
            else {"available": True, "entities": list(map(asdict, entities))},
            "emotion": _level(analysis.emotion),
            "typical": {name: usual._asdict() for name, usual in typical(analysis.lang).items()},
        }
        if self.translationese:
            found["translationese"] = asdict(self.translationese)
        return found


def of_text(name: str, text: str, choices: Choices) -> Subject:
    paragraphs = prose.paragraphs(text)
    tags = [choices.lang] * len(paragraphs) if choices.lang else _detected(paragraphs)
    return _analysed("file", name, list(zip(paragraphs, tags, strict=True)), choices)


def of_profile(profile: Profile, choices: Choices) -> Subject:
    if not profile.lines:
        raise InputError(
            f"The profile {profile.name!r} holds no lines, as a blend or an export without them "
            "does. Analyse the files that it was made from."
        )
    if choices.lang and choices.lang not in profile.languages:
        raise InputError(
            f"The profile {profile.name!r} has no lines in {languages.name(choices.lang)}. "
            f"Choose --lang from {', '.join(profile.languages)}."
        )
    lines = [(line.text, line.lang) for line in profile.lines]
    return _analysed("profile", profile.name, lines, choices)


def _analysed(kind: str, name: str, tagged: list[tuple[str, str]], choices: Choices) -> Subject:
    lengths: Counter[str] = Counter()
    for line, tag in tagged:
        lengths[tag] += len(line)
    lang = choices.lang or lengths.most_common(1)[0][0]
    lines = [line for line, tag in tagged if tag == lang]
    analysis = analyze_lines(
        lines,
        lang,
        are_paragraphs=kind == "file",
        parser_folder=choices.parser_folder,
        emotion=choices.emotion,
    )
    assessment = None
    if choices.translationese:
        from styleprofile.translationese import assess

        text = "\n\n".join(lines)
        assessment = assess(text, lang, detector=choices.detector, corpus=choices.corpus)
    left_out = Counter(tag for _, tag in tagged if tag != lang)
    return Subject(kind, name, analysis, dict(left_out), assessment)


def _detected(paragraphs: list[str]) -> list[str]:
    starts = range(0, len(paragraphs), _DETECTED_AT_ONCE)
    parts = (paragraphs[start : start + _DETECTED_AT_ONCE] for start in starts)
    return [tag for part in parts for tag in languages.detect_lines(part)]


def _level(level: Level) -> dict[str, Any]:
    if isinstance(level, Unavailable):
        return {"available": False, "reason": level.reason}
    return {"available": True, **level}
