"""Training the register head on minimal pairs, and on corpus lines labelled by rule."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from styleprofile.address import PRONOUNS, address_in
from styleprofile.model import encoder
from styleprofile.model.rows import Weights
from styleprofile.training.records import language_of, read_rows
from styleprofile.training.style.corpus import Corpus, Voice
from styleprofile.training.style.embedding import Embedded
from styleprofile.training.style.workshop import Workshop

_STEPS = 900
_RATE = 3e-3
_DROPOUT = 0.25
_PAIRS, _LINES_A_KIND = 128, 8
_LINES_A_VOICE = 150
_TARGETS = {"formal": (1, 0), "informal": (0, 1), None: (0, 0)}


def add_pairs(corpus: Corpus, file: Path | None) -> np.ndarray:
    """Store the file's training split. Gives rows of a formal line and its informal version."""
    pairs = []
    for row in read_rows(file, ("pair", "formal", "informal")) if file else ():
        if row.get("split", "train") == "train" and row["formal"] != row["informal"]:
            lang = language_of(row["pair"].partition("-")[2] or row["pair"])
            pairs.append(corpus.add([row["formal"], row["informal"]], lang))
    return np.array(pairs, int).reshape(-1, 2)


def fit_register(
    stage: str,
    corpus: Corpus,
    voices: Sequence[Voice],
    pairs: np.ndarray,
    embedded: Embedded,
    workshop: Workshop,
) -> dict[str, np.ndarray]:
    kinds = _labelled_by_rule(corpus, voices)

    def draw(random: np.random.Generator) -> tuple[np.ndarray, np.ndarray, int]:
        paired = random.choice(pairs, _PAIRS).ravel() if len(pairs) else pairs.ravel()
        lines, targets = [paired], [np.tile(np.eye(2), (len(paired) // 2, 1))]
        for (_, address), of_kind in kinds.items():
            count = min(_LINES_A_KIND * (1 if address else 2), 1 + len(of_kind) // 30)
            lines.append(random.choice(of_kind, count))
            targets.append(np.tile(_TARGETS[address], (count, 1)))
        return np.concatenate(lines), np.concatenate(targets, dtype=np.float32), len(paired)

    def loss(weights: Weights, batch: tuple[np.ndarray, np.ndarray, int]) -> Any:
        lines, targets, paired = batch
        logits = encoder.register(weights, *embedded.rows(lines, _DROPOUT))
        formal, informal = logits[:paired].view(-1, 2, 2).unbind(1)
        misordered = softplus((informal - formal) * logits.new_tensor([1, -1]))
        labelled = binary_cross_entropy_with_logits(logits, workshop.tensor(targets))
        return labelled + misordered.sum() / (4 * _PAIRS)

    layers = encoder.register_layers(embedded.token_width)
    return workshop.fit(stage, layers, draw, loss, _STEPS, _RATE)


def _labelled_by_rule(
    corpus: Corpus, voices: Sequence[Voice]
) -> dict[tuple[str, str | None], np.ndarray]:
    """Lines by language and form of address. English marks none."""
    known = [voice for voice in voices if voice.lang in (*PRONOUNS, "en")]
    kinds = defaultdict(list)
    for voice in known or voices:
        for line in voice.lines[:_LINES_A_VOICE]:
            kinds[voice.lang, address_in(corpus.texts[line], voice.lang)].append(line)
    return {kind: np.array(lines) for kind, lines in kinds.items()}
