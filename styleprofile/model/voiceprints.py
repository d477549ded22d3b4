"""Making a profile's voiceprint, and finding the model and the person in it again."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

import numpy as np

from styleprofile.errors import StyleError
from styleprofile.model import encoder, folder, fusion
from styleprofile.model.folder import StyleModel
from styleprofile.model.person import Person, from_bytes, learn, to_bytes
from styleprofile.model.rows import sigmoid
from styleprofile.model.sentences import pieces
from styleprofile.profile import Line, Voiceprint

Item = TypeVar("Item")

_MOST_SENTENCES = 500
_FEWEST_A_LANGUAGE = 40  # kept when sampling, however much there is in other languages


def make(lines: Sequence[Line], model: StyleModel) -> Voiceprint:
    sentences = model.read(*zip(*_sampled(lines), strict=True))
    person = learn(sentences, model.viewer.backgrounds)
    if held_out := model.viewer.held_out(sentences):
        own = fusion.own_evidence(model.fusion.trust, held_out)
        low, high = np.quantile(sigmoid(model.fusion.log_odds(held_out, own)), [0.25, 0.75])
        person = replace(person, own_evidence=own, typical=(float(low), float(high)))
    return of(person, model)


def of(person: Person, model: StyleModel) -> Voiceprint:
    """A voiceprint names its model, and after an @ the folder of one that is not the shipped."""
    place = "" if model.folder == folder.SHIPPED else f"@{model.folder}"
    return Voiceprint(encoder=model.name + place, tensors=to_bytes(person))


def model_of(voiceprint: Voiceprint) -> StyleModel:
    """The model now in the voiceprint's folder or, on a machine without that, the shipped one."""
    place = voiceprint.folder
    return folder.load(place) if place and place.is_dir() else folder.load()


def shared_model(voiceprints: Iterable[Voiceprint]) -> StyleModel:
    """The one model behind them all: vectors from two cannot be compared."""
    models = {model.name: model for model in map(model_of, voiceprints)}
    if len(models) > 1:
        raise StyleError("These profiles use different style models. Enrol them with the same one.")
    return models.popitem()[1]


def is_by(voiceprint: Voiceprint, model: StyleModel) -> bool:
    return voiceprint.encoder.partition("@")[0] == model.name


@lru_cache(maxsize=16)
def person_in(voiceprint: Voiceprint) -> Person:
    layers = model_of(voiceprint).viewer.weights["layers.mean"].shape
    return from_bytes(voiceprint.tensors, encoder.STYLE_WIDTH, layers)


def evenly(items: Sequence[Item], most: int) -> list[Item]:
    kept = min(most, len(items))
    return [items[at * len(items) // kept] for at in range(kept)]


def _sampled(lines: Sequence[Line]) -> list[tuple[str, str]]:
    """Sentences and their languages, from the whole span of the person's writing."""
    by_lang: dict[str, list[str]] = {}
    for line in lines:
        by_lang.setdefault(line.lang, []).extend(pieces(line.text, line.lang))
    share = _MOST_SENTENCES / sum(map(len, by_lang.values()))
    return [
        (text, lang)
        for lang, texts in by_lang.items()
        for text in evenly(texts, max(round(len(texts) * share), _FEWEST_A_LANGUAGE))
    ]
