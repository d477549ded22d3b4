"""Enrol a person's lines, and score texts against the profile."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from math import isfinite
from pathlib import Path

import numpy as np

from styleprofile import languages, preferences
from styleprofile.errors import StyleError
from styleprofile.habits.catalogue import measure, word_count
from styleprofile.model import folder, voiceprints
from styleprofile.model.person import Person, mix
from styleprofile.model.rows import logit, sigmoid, unit
from styleprofile.model.sentences import pieces
from styleprofile.model.views import FEWEST_TO_HOLD_OUT
from styleprofile.profile import Line, Profile, Rate, Voiceprint
from styleprofile.reasons import Reason, reasons

_FEWEST_WORDS = 4
_MOST_SENTENCES = 200  # of one text; a longer one is sampled evenly
_SENTENCES_AT_ONCE = 128
_LOG_ODDS_LIMIT = 12.0


@dataclass(frozen=True)
class Score:
    similarity: float  # cosine to the person's mean style embedding
    match: float  # the chance that the person wrote it, and not a peer, from even odds
    typical: tuple[float, float] | None = None  # the middle half of their own texts' matches
    reasons: tuple[Reason, ...] = ()
    too_short: bool = False


def preload() -> None:
    """Load the models now, so that the first score does not wait for them."""
    folder.load().embedder()


def enroll(
    lines: Iterable[str | Line], lang: str | None = None, model: str | Path | None = None
) -> Profile:
    """A profile of whoever wrote `lines`. `model` is a folder made by `ownvoice train`."""
    kept = _tagged(lines, lang)
    if not kept:
        raise StyleError("There are no lines to learn from. Give some of your own writing.")
    counts = Counter(line.lang for line in kept)
    return Profile(
        lines=kept,
        line_counts=dict(counts),
        habits={tag: measure((x.text for x in kept if x.lang == tag), tag) for tag in counts},
        voiceprint=voiceprints.make(kept, folder.load(Path(model or folder.SHIPPED).resolve())),
    )


def with_lines(profile: Profile, lines: Iterable[str | Line]) -> Profile:
    """`profile` with the same settings and model, learnt from other lines."""
    fresh = enroll(lines, model=voiceprints.model_of(profile.voiceprint).folder)
    derived = ("lines", "line_counts", "habits", "voiceprint")
    return profile.model_copy(update={name: getattr(fresh, name) for name in derived})


def refreshed(profile: Profile) -> Profile:
    """`profile`, with a new voiceprint if its model has been replaced since."""
    if not isinstance(profile, Profile):
        raise StyleError(f"{profile!r:.40} is no Profile. Give one that is enrolled or loaded.")
    model = voiceprints.model_of(profile.voiceprint)
    if voiceprints.is_by(profile.voiceprint, model):
        return profile
    if not profile.lines:
        raise StyleError(
            f"{profile.name or 'The profile'} was made by another style model, and holds no lines "
            "to learn from again. Make the blend or the export again, or enrol anew."
        )
    return profile.model_copy(update={"voiceprint": _rebuilt(profile.lines, model)})


def blend(weighted: Sequence[tuple[Profile, float]]) -> Profile:
    """The voice of a group. It holds nobody's lines."""
    total = sum(weight for _, weight in weighted)
    if not (isfinite(total) and total > 0 and all(weight >= 0 for _, weight in weighted)):
        raise StyleError("A blend needs profiles with positive weights. Give weights such as 2, 1.")
    members = [(refreshed(profile), weight / total) for profile, weight in weighted if weight]
    model = voiceprints.shared_model(profile.voiceprint for profile, _ in members)
    group = mix([(voiceprints.person_in(profile.voiceprint), share) for profile, share in members])
    counts = sum((Counter(profile.line_counts) for profile, _ in members), Counter[str]())
    habits: dict[str, dict[str, Rate]] = {lang: {} for lang in counts}
    for profile, share in members:
        scale = share * counts.total() / profile.size
        for lang, rates in profile.habits.items():
            for name, rate in rates.items():
                habits[lang][name] = _added(habits[lang].get(name), rate, scale)
    return Profile(line_counts=dict(counts), habits=habits, voiceprint=voiceprints.of(group, model))


def is_blend(profile: Profile) -> bool:
    """Like an export it holds no lines, but none of its many were ever held out to try it on."""
    if profile.lines or max(profile.line_counts.values()) < FEWEST_TO_HOLD_OUT:
        return False
    return voiceprints.person_in(profile.voiceprint).typical is None


def score(profile: Profile, texts: Sequence[str], lang: str | None = None) -> list[Score]:
    """How much each text sounds like the person. No score depends on the other texts."""
    if isinstance(texts, str):
        raise StyleError("score takes several texts. Put the one text in a list.")
    profile, texts = refreshed(profile), list(map(languages.encodable, texts))
    given = lang and languages.base(languages.resolve(lang))
    by_lang: dict[str, list[str]] = {}
    for text in dict.fromkeys(texts):
        by_lang.setdefault(given or languages.detect(text, profile.languages), []).append(text)
    scores: dict[str, Score] = {}
    for tag, written in by_lang.items():
        scores.update(zip(written, _scores(profile, written, tag), strict=True))
    return [scores[text] for text in texts]


def _scores(profile: Profile, texts: Sequence[str], lang: str) -> Iterable[Score]:
    model = voiceprints.model_of(profile.voiceprint)
    person = voiceprints.person_in(profile.voiceprint)
    person = replace(person, registers=preferences.registers(profile, person.registers, lang))
    split = [voiceprints.evenly(pieces(text, lang), _MOST_SENTENCES) for text in texts]
    sentences = list(dict.fromkeys(chain(*split)))  # versions of a paragraph share many
    places = {sentence: place for place, sentence in enumerate(sentences)}
    judged = [
        _judge(model, profile, person, sentences[start : start + _SENTENCES_AT_ONCE], lang)
        for start in range(0, len(sentences), _SENTENCES_AT_ONCE)
    ]
    styles, log_odds = map(np.concatenate, zip(*judged, strict=True))
    for text, parts in zip(texts, split, strict=True):
        own = [places[part] for part in parts]
        style, odds = styles[own], log_odds[own]
        yield Score(
            float(np.clip(unit(style.mean(axis=0)) @ person.mean, -1, 1)),
            _match(odds.mean(), len(parts)),
            person.typical and _typical(person.typical, len(parts)),
            reasons(profile, parts, lang, model.viewer.usual),
            word_count(text) < _FEWEST_WORDS,
        )


def _match(mean_log_odds: float, sentences: int) -> float:
    """One text's sentences are far from independent, so their evidence adds up slowly."""
    pooled = mean_log_odds * sentences**0.4
    return float(sigmoid(np.clip(pooled, -_LOG_ODDS_LIMIT, _LOG_ODDS_LIMIT)))


def _typical(of_one: tuple[float, float], sentences: int) -> tuple[float, float]:
    """The range of matches for so many sentences, whose mean varies less than one does."""
    low, high = map(logit, of_one)
    middle, reach = (low + high) / 2, (high - low) / 2 / sentences**0.5
    return _match(middle - reach, sentences), _match(middle + reach, sentences)


def _judge(
    model: folder.StyleModel, profile: Profile, person: Person, texts: Sequence[str], lang: str
) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's style embedding and log-odds."""
    as_measured = [preferences.as_measured(profile, text, lang) for text in texts]
    sentences = model.read(as_measured, [lang] * len(texts))
    views = model.viewer.views(person, profile.habits, sentences)
    wished = [sum(preferences.odds(profile, text, lang).values()) for text in texts]
    return sentences.style, model.fusion.log_odds(views, person.own_evidence) + wished


def _tagged(lines: Iterable[str | Line], lang: str | None) -> tuple[Line, ...]:
    """The lines in order, without blanks and repeats, each with its language."""
    tags: dict[str, str | None] = {}
    given = lang and languages.resolve(lang)
    for line in lines.splitlines() if isinstance(lines, str) else lines:
        text, tag = (line, given) if isinstance(line, str) else (line.text, line.lang)
        if text := languages.encodable(text).strip():
            tags.setdefault(text, tag)
    unknown = [text for text, tag in tags.items() if not tag]
    tags.update(zip(unknown, languages.detect_lines(unknown), strict=True))
    return tuple(Line(text=text, lang=languages.base(str(tag))) for text, tag in tags.items())


def _added(pooled: Rate | None, rate: Rate, scale: float) -> Rate:
    shown, chances = (pooled.shown, pooled.chances) if pooled else (0, 0)
    return Rate(shown=shown + rate.shown * scale, chances=chances + rate.chances * scale)


@lru_cache(maxsize=4)  # a caller may well score with the old profile again
def _rebuilt(lines: tuple[Line, ...], model: folder.StyleModel) -> Voiceprint:
    return voiceprints.make(lines, model)
