"""What the model keeps of one person: counts of hashes, and vectors. It holds no text."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from styleprofile.errors import StyleError
from styleprofile.model import discriminant, ngrams
from styleprofile.model.matcher import ANY_LANGUAGE, Backgrounds, Usage
from styleprofile.model.ngrams import Table
from styleprofile.model.rows import unit
from styleprofile.model.sentences import Sentences

_MOST_LINES = 250  # counts are scaled down to this many, which is as far as the matcher practised
_MOST_KEYS = 60_000
_LANGUAGES_WITH_A_DIRECTION = 6
_SAME_LANGUAGE_IMPORTANCE = 3.0
_CLEARLY_MARKED = 0.7


@dataclass(frozen=True)
class Person:
    usage: Usage
    means: Mapping[str, np.ndarray]  # the mean-pooled style embedding in each language
    directions: Mapping[str, np.ndarray]  # for any language, and for some of the person's own
    registers: np.ndarray  # how many lines were formal, and informal
    strangeness: float
    # How the person's own unseen lines fare; None where there were too few to try.
    own_evidence: float | None = None
    typical: tuple[float, float] | None = None

    @property
    def mean(self) -> np.ndarray:
        return unit(sum(self.means[lang] * lines for lang, lines in self.usage.lines.items()))

    def direction(self, lang: str) -> np.ndarray:
        return self.directions.get(lang, self.directions[ANY_LANGUAGE])


def learn(sentences: Sentences, backgrounds: Backgrounds) -> Person:
    langs, written = np.array(sentences.langs), Counter(sentences.langs)
    grams = ngrams.hashed(sentences.texts)
    scale = min(1, _MOST_LINES / len(sentences))
    usage = Usage.of(
        _commonest(ngrams.count(grams).times(scale)),
        {lang: lines * scale for lang, lines in written.items()},
        float(grams.lengths.mean()),
        backgrounds,
    )
    favoured = written.most_common(_LANGUAGES_WITH_A_DIRECTION) if len(written) > 1 else []
    directions = {
        lang: discriminant.direction(
            sentences.layers, np.where(langs == lang, _SAME_LANGUAGE_IMPORTANCE, 1)
        )
        for lang in (ANY_LANGUAGE, *dict(favoured))
    }
    means = {lang: sentences.style[langs == lang].mean(axis=0) for lang in written}
    registers = (sentences.register > _CLEARLY_MARKED).sum(axis=0) * scale
    return Person(usage, means, directions, registers, discriminant.strangeness(sentences.layers))


def mix(members: Sequence[tuple[Person, float]]) -> Person:
    """A group, as if its lines were drawn from the members by their shares, which sum to one."""
    size = 1 / sum(share**2 / person.usage.size for person, share in members)
    size = min(size, _MOST_LINES)
    scaled = [(person, share * size / person.usage.size) for person, share in members]
    lines: dict[str, float] = {}
    sums: dict[str, np.ndarray] = {}
    for person, scale in scaled:
        for lang, count in person.usage.lines.items():
            lines[lang] = lines.get(lang, 0) + count * scale
            sums[lang] = sums.get(lang, 0) + person.means[lang] * count * scale
    usage = Usage(
        _commonest(ngrams.total([person.usage.counts.times(scale) for person, scale in scaled])),
        lines,
        sum(person.usage.line_length * share for person, share in members),
        sum(person.usage.familiarity * share for person, share in members),
    )
    directions = {}
    for lang in {lang for person, _ in members for lang in person.directions}:
        summed = np.sum([person.direction(lang) * share for person, share in members], axis=0)
        directions[lang] = unit(summed.ravel()).reshape(summed.shape)
    # A member's line matches a group less well than it matches the member.
    dilution = sum(share**2 for _, share in members) ** 0.5
    own = sum((person.own_evidence or 0) * share for person, share in members) * dilution
    return Person(
        usage,
        {lang: sums[lang] / lines[lang] for lang in lines},
        directions,
        np.sum([person.registers * scale for person, scale in scaled], axis=0),
        sum(person.strangeness * share for person, share in members),
        own or None,
    )


def to_bytes(person: Person) -> bytes:
    usage = person.usage
    facts = {
        "lines": usage.lines,
        "numbers": [
            usage.line_length,
            usage.familiarity,
            person.strangeness,
            *person.registers.tolist(),
        ],
        "own_evidence": person.own_evidence,
        "typical": person.typical,
    }
    numbers = {
        "counts": usage.counts.values,
        **{f"mean.{lang}": mean for lang, mean in person.means.items()},
        **{f"direction.{lang}": towards for lang, towards in person.directions.items()},
    }
    exact = {"keys": usage.counts.keys, "facts": np.frombuffer(json.dumps(facts).encode(), "u1")}
    return save(exact | {name: array.astype(np.float16) for name, array in numbers.items()})


def from_bytes(stored: bytes, style_width: int, layers: tuple[int, ...]) -> Person:
    """The stored person, checked against the shapes that the model gives."""
    try:
        arrays = load(stored)
        facts, keys = json.loads(arrays.pop("facts").tobytes()), arrays.pop("keys")
        arrays = {name: array.astype(np.float32) for name, array in arrays.items()}
        lines = {lang: float(count) for lang, count in facts["lines"].items()}
        length, familiarity, strangeness, formal, informal = map(float, facts["numbers"])
        counts = Table(keys.ravel(), arrays["counts"].reshape(keys.size))
        own, typical = facts["own_evidence"], facts["typical"]
        numbers = [*arrays.values(), *lines.values(), facts["numbers"], own or 0, typical or 0]
        if not all(np.isfinite(part).all() for part in numbers):
            raise ValueError("not finite")
        if min(min(lines.values()), length) <= 0 or min(counts.values.min(), formal, informal) < 0:
            raise ValueError("not counts")
        directed = [lang for lang in lines if f"direction.{lang}" in arrays]
        return Person(
            Usage(counts, lines, length, familiarity),
            {lang: arrays[f"mean.{lang}"].reshape(style_width) for lang in lines},
            {tag: arrays[f"direction.{tag}"].reshape(layers) for tag in (ANY_LANGUAGE, *directed)},
            np.array([formal, informal]),
            strangeness,
            None if own is None else float(own),
            (float(typical[0]), float(typical[1])) if typical else None,
        )
    except (SafetensorError, LookupError, ValueError, TypeError, AttributeError) as error:
        raise StyleError("The profile's voiceprint is damaged. Enrol the lines again.") from error


def _commonest(counts: Table) -> Table:
    return counts.where(np.sort(np.argsort(-counts.values, kind="stable")[:_MOST_KEYS]))
