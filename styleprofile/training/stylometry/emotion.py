"""The emotion network, and how far a faithful translation may move it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save
from torch import nn

from styleprofile.embedders.local import local_embedder
from styleprofile.files import write_atomically
from styleprofile.stylometry import emotion
from styleprofile.training.records import read_rows

_HIDDEN = 192
_EPOCHS = 14
_BATCH = 128
_MARK_WEIGHT = 3  # a few columns beside hundreds would go unheard
_TRANSLATIONS = 800
_DEVIATIONS = 4.5


def train(data: Path, out: Path) -> None:
    rated = read_rows(data / "papers/emobank.jsonl.gz", ("split", "text"))
    rows = [row for row in rated if row["split"] == "train"]
    ratings = np.array([[row[name] for name in emotion.DIMENSIONS] for row in rows], np.float32)
    network = fit(features([row["text"] for row in rows]), ratings)
    network["tolerance"] = tolerance(network, data)
    halved = {name: np.ascontiguousarray(tensor, np.float16) for name, tensor in network.items()}
    write_atomically(out / emotion.FILE, save(halved))


def features(texts: Sequence[str]) -> np.ndarray:
    return emotion.features(texts, local_embedder().read_all(texts))


def fit(rows: np.ndarray, ratings: np.ndarray, seed: int = 0) -> dict[str, np.ndarray]:
    """The weights for `emotion.predict`. The settings were chosen on EmoBank's dev split."""
    torch.manual_seed(seed)
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-4
    spread[-len(emotion.marks("")) :] /= _MARK_WEIGHT
    neutral, scale = ratings.mean(axis=0), ratings.std(axis=0)
    inputs = torch.tensor((rows - mean) / spread, dtype=torch.float32)
    targets = torch.tensor((ratings - neutral) / scale, dtype=torch.float32)
    hidden, output = nn.Linear(rows.shape[1], _HIDDEN), nn.Linear(_HIDDEN, ratings.shape[1])
    network = nn.Sequential(nn.Dropout(0.3), hidden, nn.ReLU(), nn.Dropout(0.4), output)
    batches = [b for _ in range(_EPOCHS) for b in torch.randperm(len(rows)).split(_BATCH)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.3, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, len(batches))
    for batch in batches:
        optimiser.zero_grad()
        nn.functional.mse_loss(network(inputs[batch]), targets[batch]).backward()
        optimiser.step()
        schedule.step()
    return {
        "mean": mean,
        "spread": spread,
        "hidden": hidden.weight.detach().numpy().T,
        "bias": hidden.bias.detach().numpy(),
        "output": output.weight.detach().numpy().T * scale,
        "neutral": output.bias.detach().numpy() * scale + neutral,
    }


def tolerance(network: dict[str, np.ndarray], data: Path) -> np.ndarray:
    """For each dimension, a change that hardly any professional translation exceeds."""
    pairs = read_rows(data / "selection/formality.jsonl.gz", ("split", "source"))
    rows = [row for row in pairs if row["split"] == "train"]
    rows = rows[:: len(rows) // _TRANSLATIONS + 1]
    changes = []
    for place, row in enumerate(rows):
        pair = (row["source"], row[("formal", "informal")[place % 2]])
        changes.append(emotion.change(pair, local_embedder().read(pair), network))
    return _DEVIATIONS * np.sqrt(np.square(changes).mean(axis=0))
