"""Enrol a person's lines, and score texts against the profile."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load, save

from styleprofile import languages
from styleprofile.embedders.local import local_embedder
from styleprofile.errors import StyleError
from styleprofile.habits.catalogue import measure, observe, word_count
from styleprofile.habits.traits import traits
from styleprofile.profile import Line, Profile, Rate, Voiceprint

_ENCODER = "characters-0"
_WIDTH = 4096


@dataclass(frozen=True)
class Reason:
    """A habit that moved a score. `words` completes "This text ..."."""

    words: str
    raised: bool


@dataclass(frozen=True)
class Score:
    similarity: float  # cosine to the person's mean style embedding
    match: float  # the chance that the person wrote it, from even odds
    typical: tuple[float, float] | None = None  # the match of the person's own unseen lines
    reasons: tuple[Reason, ...] = ()
    too_short: bool = False


def preload() -> None:
    """Load the models now, so that the first score does not wait for them."""
    local_embedder()


def enroll(
    lines: Iterable[str | Line], lang: str | None = None, model: Path | None = None
) -> Profile:
    """A profile of whoever wrote `lines`."""
    given = list(lines)
    bare = [line.strip() for line in given if isinstance(line, str) and line.strip()]
    tags = [languages.resolve(lang)] * len(bare) if lang else languages.detect_lines(bare)
    pairs = [(line.text.strip(), line.lang) for line in given if isinstance(line, Line)]
    tagged = dict([*pairs, *zip(bare, tags, strict=True)])
    kept = tuple(Line(text=text, lang=languages.base(tag)) for text, tag in tagged.items() if text)
    if not kept:
        raise StyleError("There are no lines to learn from. Give some of your own writing.")
    counts = Counter(line.lang for line in kept)
    mean = np.mean([_embed(line.text) for line in kept], axis=0)
    return Profile(
        lines=kept,
        line_counts=dict(counts),
        habits={tag: measure((x.text for x in kept if x.lang == tag), tag) for tag in counts},
        voiceprint=Voiceprint(encoder=_ENCODER, tensors=save({"mean": mean})),
    )


def with_lines(profile: Profile, lines: Iterable[str | Line]) -> Profile:
    """`profile` with the same settings, learnt from other lines."""
    fresh = enroll(lines)
    derived = ("lines", "line_counts", "habits", "voiceprint")
    return profile.model_copy(update={name: getattr(fresh, name) for name in derived})


def refreshed(profile: Profile) -> Profile:
    """`profile`, rebuilt from its lines if another encoder made it."""
    if profile.voiceprint.encoder == _ENCODER:
        return profile
    if not profile.lines:
        raise StyleError("This profile was made by another style model. Make it again.")
    return with_lines(profile, profile.lines)


def blend(weighted: Sequence[tuple[Profile, float]]) -> Profile:
    """The voice of a group. It holds nobody's lines."""
    total = sum(weight for _, weight in weighted)
    mean = sum(_mean(profile) * weight / total for profile, weight in weighted)
    counts: Counter[str] = Counter()
    habits: dict[str, dict[str, Rate]] = {}
    for profile, _ in weighted:
        counts.update(profile.line_counts)
        habits |= profile.habits
    voiceprint = Voiceprint(encoder=_ENCODER, tensors=save({"mean": np.asarray(mean)}))
    return Profile(line_counts=dict(counts), habits=habits, voiceprint=voiceprint)


def score(profile: Profile, texts: Sequence[str], lang: str | None = None) -> list[Score]:
    """How much each text sounds like the person."""
    mean = _mean(profile)
    scores = []
    for text in texts:
        tag = languages.resolve(lang) if lang else languages.detect(text, profile.languages)
        similarity = float(_embed(text) @ mean / np.linalg.norm(mean))
        shown = observe(text, tag)
        reasons = tuple(
            Reason(trait.habit.does if has else trait.habit.avoids, has == trait.present)
            for trait in traits(profile, tag)
            if (has := shown.get(trait.habit.name)) is not None
        )
        match = float(1 / (1 + np.exp(4 - 12 * similarity)))
        scores.append(Score(similarity, match, None, reasons[:3], word_count(text) < 4))
    return scores


def _mean(profile: Profile) -> np.ndarray:
    return load(refreshed(profile).voiceprint.tensors)["mean"]


def _embed(text: str) -> np.ndarray:
    vector = np.zeros(_WIDTH, np.float32)
    marked = f"\2{text}\3"
    for size in (2, 3, 4):
        for start in range(len(marked) - size + 1):
            vector[zlib.crc32(marked[start : start + size].encode()) % _WIDTH] = 1
    return vector / np.linalg.norm(vector)
