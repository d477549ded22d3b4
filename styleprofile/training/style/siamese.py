"""Training the Siamese encoder: contrastive loss on pairs, and profiles against sentences."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from styleprofile.model import encoder
from styleprofile.model.rows import Weights, unit
from styleprofile.training.style.cases import apart
from styleprofile.training.style.corpus import Voice, by_peers
from styleprofile.training.style.embedding import Embedded
from styleprofile.training.style.topics import balanced_pairs
from styleprofile.training.style.workshop import Workshop

_STEPS = 1400
_RATE = 2e-3
_DROPOUT = 0.2
_MARGIN = 1.0
_CONTRASTIVE_WEIGHT = 0.5
_SHARPNESS = 10.0
_TRIPLETS = 96
_GROUPS, _AUTHORS, _LINES = 4, 20, 12  # a batch: groups of peers, each author in two halves


class _Batch(NamedTuple):
    pairs: np.ndarray
    same_author: np.ndarray
    groups: list[np.ndarray]  # [authors, 2, lines]


def contrastive_loss(pairs: Any, same_author: Any) -> Any:
    """For embeddings of shape [pairs, 2, width]."""
    distance = (pairs[:, 0] - pairs[:, 1] + 1e-6).norm(dim=1)
    return (torch.where(same_author, distance, (_MARGIN - distance).relu()) ** 2).mean() / 2


def profile_loss(group: Any) -> Any:
    """Each line must pick the mean of its author's other half, and each mean its author's lines."""
    profiles = unit(group.mean(dim=2)).flip(1)
    logits = torch.einsum("ahld,bhd->halb", group, profiles) * _SHARPNESS
    own = logits.diagonal(dim1=1, dim2=3).mean()
    among_lines = logits.flatten(1, 2).logsumexp(1).mean() - np.log(group.shape[2])
    return (logits.logsumexp(3).mean() + among_lines) / 2 - own


def fit_siamese(
    stage: str,
    voices: Sequence[Voice],
    triplets: np.ndarray,
    embedded: Embedded,
    workshop: Workshop,
) -> dict[str, np.ndarray]:
    groups = [peers for peers in by_peers(voices).values() if len(peers) > 1]
    shares = np.array([_importance(peers) for peers in groups])
    twins = {(voice.source, voice.author, voice.lang): voice for voice in voices if voice.model}
    twin_langs = sorted({lang for _, _, lang in twins})

    def halves(peers: list[Voice], random: np.random.Generator) -> np.ndarray:
        # Half the time, a rule-made author's second half is in their other language.
        first = peers[0]
        langs = [lang for lang in twin_langs if (first.source, first.author, lang) in twins]
        lang = random.choice(langs or [first.lang])
        drawn = []
        for voice in (peers[at] for at in random.permutation(len(peers))[:_AUTHORS]):
            parts = apart(voice, len(voice.lines) // 2, 0, random)
            if (twin := twins.get((voice.source, voice.author, lang), voice)) is not voice:
                parts[1] = twin.lines
            drawn.append([random.choice(part, _LINES) for part in parts])
        return np.array(drawn)

    def draw(random: np.random.Generator) -> _Batch:
        chosen = random.choice(len(groups), _GROUPS, p=shares / shares.sum())
        pairs = balanced_pairs(random.choice(triplets, _TRIPLETS))
        return _Batch(*pairs, [halves(groups[at], random) for at in chosen])

    def loss(weights: Weights, batch: _Batch) -> Any:
        parts = [batch.pairs, *batch.groups]
        lines = np.concatenate(parts, axis=None)
        styles = unit(encoder.siamese(weights, *embedded.rows(lines, _DROPOUT)))
        pairs, *peers = (
            style.view(*part.shape, -1)
            for part, style in zip(parts, styles.split([part.size for part in parts]), strict=True)
        )
        contrast = contrastive_loss(pairs, workshop.tensor(batch.same_author))
        return _CONTRASTIVE_WEIGHT * contrast + sum(map(profile_loss, peers)) / len(peers)

    layers = encoder.siamese_layers(embedded.token_width)
    return workshop.fit(stage, layers, draw, loss, _STEPS, _RATE)


def _importance(peers: list[Voice]) -> float:
    """Authors known from one document give themselves away by its names, so they count less."""
    telling = np.mean([voice.has_documents for voice in peers]) > 0.5
    small = min(len(peers) / 8, 1)
    return len(peers) ** 0.4 * small * (1 if telling else 0.4) * (0.35 if peers[0].model else 1)
