"""A detector's answer for one text, in words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from styleprofile import languages
from styleprofile.model.rows import sigmoid
from styleprofile.stylometry.measures import MEASURES
from styleprofile.translationese import passages, storage
from styleprofile.translationese.detector import Detector
from styleprofile.translationese.wording import TOKEN

WEIGHTS = Path(__file__).parent.parent / "weights" / "translationese"
FEWEST_WORDS = 50

TOO_SHORT = "too short"
NOT_AVAILABLE = "not available in this language"
LEANS, SOUNDS = 0.6, 0.8  # the chance of a label from which the verdict uses that word

_FEWEST_DISTINCT = 15  # tokens left by masking, which a list of names does not reach
_MOST_SHIFTS = 4
_SMALLEST_SHIFT = 0.02  # standard deviations


@dataclass(frozen=True)
class Shift:
    """A change in one of the measures of `styleprofile.stylometry`."""

    level: str
    measure: str
    label: str  # such as "shorter sentences"
    change: float  # in the measure's own unit
    size: float  # in standard deviations of the training passages

    def __str__(self) -> str:
        measure = MEASURES[self.measure]
        amount = measure.format(abs(self.change))
        if not amount.strip("0.%"):
            return f"slightly {self.label}"
        return f"{self.label} ({measure.label.lower()}: {'+' if self.change > 0 else '-'}{amount})"


@dataclass(frozen=True)
class Assessment:
    lang: str
    verdict: str
    note: str  # how far to trust the verdict, or how to get one
    probability: float | None = None
    probability_of: str | None = None  # "translated", or a trained detector's second label
    cues: tuple[str, ...] = ()  # wording in the text that speaks against `towards`
    towards: str | None = None  # the label that the text does not have
    contrast: tuple[Shift, ...] = ()  # what would give it that label
    passage: str | None = None  # the closest passage of the corpus that has that label


def assess(
    text: str, lang: str, *, detector: Path | None = None, corpus: Sequence[str] = ()
) -> Assessment:
    """How translated `text` sounds, to the shipped detector or to one that you trained."""
    lang = languages.base(lang)
    model = storage.load(detector) if detector else shipped(lang)
    if model is None or model.lang != lang:
        return Assessment(lang, NOT_AVAILABLE, _how_to_get_a_detector(lang, model))
    sentences = passages.sentences_of(text, lang)
    read = model.read(sentences) if passages.count_words(*sentences) >= FEWEST_WORDS else []
    masked = " ".join(passage.masked for passage in read)
    if len(set(TOKEN.findall(masked))) < _FEWEST_DISTINCT:
        advice = f"Give at least {FEWEST_WORDS} words of running text, not in capitals."
        return Assessment(lang, TOO_SHORT, advice)

    # One writer's passages are not independent evidence, so they are averaged and not added.
    log_odds = float(model.log_odds(read).mean())
    probability, label = float(sigmoid(np.array(log_odds))), log_odds > 0
    assessment = Assessment(
        lang,
        _verdict(max(probability, 1 - probability), model.labels[label]),
        model.note,
        probability,
        probability_of=model.labels[1],
        cues=model.wording.cues(masked, label),
        towards=model.labels[not label],
    )
    start = model.latents(read).mean(axis=0)
    end = model.flip(start, log_odds)
    if end is None:
        return assessment
    passage = _nearest_passage(model, end, corpus, label=not label)
    none_fit = f" No passage of the corpus sounds {assessment.towards}."
    return replace(
        assessment,
        note=model.note + (none_fit if corpus and not passage else ""),
        contrast=_contrast(model, end - start, towards=not label),
        passage=passage,
    )


@cache
def shipped(lang: str) -> Detector | None:
    if lang not in languages.BEST_TESTED:
        return None
    return storage.load(WEIGHTS / f"{lang}.safetensors")


def _how_to_get_a_detector(lang: str, given: Detector | None) -> str:
    covered = [given.lang] if given else languages.BEST_TESTED
    return (
        f"The detector reads {', '.join(map(languages.name, covered))}. "
        f"Make one for {languages.name(lang)} with `ownvoice train translationese`."
    )


def _verdict(confidence: float, label: str) -> str:
    if confidence < LEANS:
        return "could be either"
    return f"leans {label}" if confidence < SOUNDS else f"sounds {label}"


def _contrast(model: Detector, move: np.ndarray, towards: bool) -> tuple[Shift, ...]:
    shifts = []
    for known in model.measures:
        measure, change = MEASURES.get(known.measure), float(move @ known.slopes)
        # A walk also drifts at random: keep what goes the way that the two sets differ.
        expected = (change > 0) == (known.rises == towards)
        if measure and expected and abs(change) >= _SMALLEST_SHIFT * known.spread:
            label = measure.more if change > 0 else measure.less
            shifts.append(Shift(measure.level, known.measure, label, change, change / known.spread))
    return tuple(sorted(shifts, key=lambda shift: -abs(shift.size))[:_MOST_SHIFTS])


def _nearest_passage(
    model: Detector, latent: np.ndarray, corpus: Sequence[str], label: bool
) -> str | None:
    read = [
        passages.read(run, model.masker)
        for text in corpus
        for run in passages.cut(passages.sentences_of(text, model.lang), model.words)
        if passages.count_words(*run) >= FEWEST_WORDS
        and languages.detect(" ".join(run), [model.lang]) == model.lang
    ]
    eligible = [passage for passage in read if (model.log_odds([passage])[0] > 0) == label]
    if not eligible:
        return None
    return eligible[model.vae.nearest(latent, model.embeddings(eligible))[0]].text
