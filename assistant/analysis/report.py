"""What is shown of one subject, or of two side by side, before it is drawn in any medium."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from assistant.analysis.subject import Subject
from assistant.display import counted
from styleprofile import languages
from styleprofile.stylometry.analysis import Unavailable
from styleprofile.stylometry.measures import LEVELS, MEASURES
from styleprofile.stylometry.semantic import Entity
from styleprofile.stylometry.typical import typical

STEADY_FROM = 20  # sentences
_MOST_FINDINGS = 4
_MOST_ENTITIES = 6
_WORTH_A_MENTION = 0.08  # of a bar's length

_CAPTIONS = {
    "surface": "",
    "lexical": "share of the first, among the words that lean either way",
    "syntactic": "share of sentences",
    "semantic": "the most frequent entities and their roles",
    "emotion": "from 1 to 5; validated in English only",
}


@dataclass(frozen=True)
class Bar:
    """Places run from 0 to 1."""

    value: str
    place: float
    band: tuple[float, float] | None = None  # the typical range
    typical: str = ""
    side: int = 0  # -1 below the typical range, 1 above it


@dataclass(frozen=True)
class Section:
    title: str
    caption: str
    rows: list[tuple[str, list[Bar | None]]]  # a label, and a bar for each subject
    notes: list[list[str]]  # for each subject


@dataclass(frozen=True)
class Report:
    names: list[str]
    sizes: list[str]
    findings: list[str]
    sections: list[Section]


def reports(subjects: Sequence[Subject]) -> list[Report]:
    """Two subjects are compared; any other number are reported one by one."""
    short = [replace(subject, name=Path(subject.name).name) for subject in subjects]
    if len({subject.name for subject in short}) == len(subjects):
        subjects = short
    groups = [subjects] if len(subjects) == 2 else [[subject] for subject in subjects]
    return list(map(_report, groups))


def _report(subjects: Sequence[Subject]) -> Report:
    sections = [_section(level, subjects) for level in (*LEVELS, "emotion")]
    if any(subject.translationese for subject in subjects):
        notes = [list(_translationese(subject)) for subject in subjects]
        sections.append(Section("Translationese", "how translated it sounds", [], notes))
    findings = [finding for subject in subjects for finding in _findings(subject)]
    if len(subjects) == 2:
        findings.append(_difference(*subjects))
    return Report([s.name for s in subjects], list(map(_size, subjects)), findings, sections)


def _size(subject: Subject) -> str:
    analysis = subject.analysis
    words, sentences = counted(analysis.words, "word"), counted(analysis.sentences, "sentence")
    return f"{languages.name(analysis.lang)}, {words}, {sentences}"


def _section(level: str, subjects: Sequence[Subject]) -> Section:
    rows = [
        (measure.label, _bars(name, subjects))
        for name, measure in MEASURES.items()
        if measure.level == level and any(name in s.analysis.values for s in subjects)
    ]
    notes = [list(_notes(level, subject)) for subject in subjects]
    return Section(level.capitalize(), _CAPTIONS[level], rows, notes)


def _bars(name: str, subjects: Sequence[Subject]) -> list[Bar | None]:
    """Bars on one scale, each against its own language."""
    measure = MEASURES[name]
    values = [subject.analysis.values.get(name) for subject in subjects]
    ranges = [typical(subject.analysis.lang).get(name) for subject in subjects]
    marks = [*measure.scale, *filter(None, values), *(x for usual in ranges for x in usual or ())]
    start, length = min(marks), max(marks) - min(marks)
    bars: list[Bar | None] = []
    for value, usual in zip(values, ranges, strict=True):
        if value is None:
            bars.append(None)
            continue
        shown, place = measure.format(value), (value - start) / length
        if usual is None:
            bars.append(Bar(shown, place))
            continue
        band = ((usual.low - start) / length, (usual.high - start) / length)
        words = f"{measure.format(usual.low)} to {measure.format(usual.high)}"
        bars.append(Bar(shown, place, band, words, usual.side(value)))
    return bars


def _notes(level: str, subject: Subject) -> Iterator[str]:
    found = getattr(subject.analysis, level)
    if isinstance(found, Unavailable):
        yield f"Not available. {found.reason}"
    elif level == "semantic":
        yield from map(_entity, found[:_MOST_ENTITIES]) if found else ["No nouns or names."]
    elif level == "lexical":
        for pole, words in subject.analysis.telling_words.items():
            if words:
                yield f"{pole}: {', '.join(words)}"
        if unknown := [axis for axis, share in found.items() if share is None]:
            yield f"Too few telling words to measure: {', '.join(unknown)}."


def _entity(entity: Entity) -> str:
    roles = ", ".join(f"{role} {n}" for role, n in entity.roles.items() if role != "other")
    verbs = f" ({', '.join(entity.verbs)})" if entity.verbs else ""
    return f"{entity.name} ×{entity.count}" + (f": {roles}{verbs}" if roles else "")


def _translationese(subject: Subject) -> Iterator[str]:
    if found := subject.translationese:
        verdict = found.verdict[:1].upper() + found.verdict[1:]
        if found.probability is not None:
            verdict += f" ({found.probability:.0%} chance of {found.probability_of})"
        yield f"{verdict}. {found.note}"
        if found.cues:
            yield f"Telling wording: {', '.join(found.cues)}"
        if found.contrast and found.towards != "translated":  # which nobody aims for
            yield f"To sound {found.towards}:"
            yield from (f"- {shift}" for shift in found.contrast)
        if found.passage:
            yield f"The nearest passage that sounds {found.towards}: {found.passage}"


def _findings(subject: Subject) -> Iterator[str]:
    analysis, ranges = subject.analysis, typical(subject.analysis.lang)
    language = languages.name(analysis.lang)
    if analysis.sentences < STEADY_FROM:
        yield f"{subject.name} has under {STEADY_FROM} sentences, so its figures are rough."
    elif ranges:
        beyond = {
            name: value - min(max(value, usual.low), usual.high)
            for name, value in analysis.values.items()
            if (usual := ranges.get(name))
        }
        phrases = _phrases(beyond, _WORTH_A_MENTION / 4) or "nothing unusual"
        yield f"Beside typical {language} writing, {subject.name} has {phrases}."
    if not ranges:
        yield f"There are no typical values for {language} to compare with."
    if subject.left_out:
        others = ", ".join(f"{n} in {languages.name(tag)}" for tag, n in subject.left_out.items())
        unit = "Paragraphs" if subject.kind == "file" else "Lines"
        yield f"{unit} of {subject.name} left out: {others}."


def _difference(first: Subject, second: Subject) -> str:
    ours, theirs = first.analysis.values, second.analysis.values
    gaps = {name: value - theirs[name] for name, value in ours.items() if name in theirs}
    phrases = _phrases(gaps, _WORTH_A_MENTION) or "much the same style"
    return f"Beside {second.name}, {first.name} has {phrases}."


def _phrases(gaps: dict[str, float], least: float) -> str:
    """The largest gaps in words."""
    sizes = {name: abs(gap) / MEASURES[name].length for name, gap in gaps.items()}
    largest = sorted(sizes, key=sizes.__getitem__, reverse=True)[:_MOST_FINDINGS]
    phrases = [
        MEASURES[name].more if gaps[name] > 0 else MEASURES[name].less
        for name in largest
        if sizes[name] >= least
    ]
    return " and ".join(filter(None, (", ".join(phrases[:-1]), *phrases[-1:])))
