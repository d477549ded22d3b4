"""Where training runs: the device, the seed, checkpoints, progress and worker processes."""

import os
import sys
import time
import warnings
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
from safetensors.torch import load, save

from styleprofile.files import write_atomically
from styleprofile.model.rows import Array, Rows, Weights

Progress = Callable[[str, int, int], None]  # the stage, steps done, and steps in all
Layers = Mapping[str, tuple[int, int]]  # the inputs and outputs of each dense layer
Batch = TypeVar("Batch")

_SECONDS_BETWEEN_CHECKPOINTS = 30
_WARM_UP_STEPS = 40
_WEIGHT_DECAY = 0.05
_FEWEST_FOR_WORKERS = 32


class TorchRows(Rows):
    xp = torch

    def __init__(self, lengths: np.ndarray, device: str, dropout: float = 0) -> None:
        super().__init__(lengths)
        self.text = torch.from_numpy(self.text).to(device)
        self.lengths = torch.from_numpy(self.lengths).to(device)
        self._dropout = dropout

    def sum(self, values: Array) -> Array:
        return values.new_zeros(len(self.lengths), values.shape[1]).index_add(0, self.text, values)

    def max(self, values: Array) -> Array:
        empty = values.new_full((len(self.lengths), values.shape[1]), -torch.inf)
        return empty.scatter_reduce(0, self.text[:, None].expand_as(values), values, "amax")

    def drop(self, values: Array) -> Array:
        return torch.nn.functional.dropout(values, self._dropout)


@dataclass(frozen=True)
class Workshop:
    folder: Path  # for checkpoints, which belong to one set of inputs and settings
    seed: int = 0
    effort: float = 1.0  # scales the number of steps and cases
    progress: Progress = lambda stage, done, total: None
    device: str = field(default_factory=lambda: "cuda" if torch.cuda.is_available() else "cpu")
    losses: dict[str, list[float]] = field(default_factory=dict)

    def random(self, purpose: str, step: int = 0) -> np.random.Generator:
        """Depends on nothing that ran before, so a resumed run draws the same numbers."""
        return np.random.default_rng([self.seed, zlib.crc32(purpose.encode()), step])

    def scaled(self, count: int) -> int:
        return max(round(count * self.effort), 2)

    def each(
        self, stage: str, make: Callable[[int], Batch], total: int, start: int = 0
    ) -> Iterator[Batch]:
        """`make(step)` for each step, in order, made ahead of time on the spare cores."""
        # Workers share the corpus by forking, which is safe only on Linux.
        can_fork = sys.platform == "linux" and total - start >= _FEWEST_FOR_WORKERS
        workers = len(os.sched_getaffinity(0)) - 1 if can_fork else 0
        loader = torch.utils.data.DataLoader(
            range(start, total),
            batch_size=None,
            collate_fn=make,
            num_workers=workers,
            multiprocessing_context="fork" if workers else None,
        )
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            batches = iter(loader)
        for step, batch in enumerate(batches, start):
            yield batch
            self.progress(stage, step + 1, total)

    def fit(
        self,
        stage: str,
        layers: Layers,
        draw: Callable[[np.random.Generator], Batch],
        loss: Callable[[Weights, Batch], Any],
        steps: int,
        rate: float,
    ) -> dict[str, np.ndarray]:
        """A network's weights, trained on drawn batches from where an earlier run stopped."""
        steps = self.scaled(steps)
        weights = self._initial(stage, layers)
        optimiser = torch.optim.AdamW(weights.values(), weight_decay=_WEIGHT_DECAY, fused=True)
        checkpoint = self.folder / f"{stage}.safetensors"
        losses = self.losses[stage] = _restore(checkpoint, weights, optimiser)
        saved = time.monotonic()
        for batch in self.each(stage, lambda n: draw(self.random(stage, n)), steps, len(losses)):
            step = len(losses)
            torch.manual_seed(self.seed + step)
            optimiser.param_groups[0]["lr"] = rate * min(
                (step + 1) / _WARM_UP_STEPS, 1 - step / steps
            )
            optimiser.zero_grad()
            (value := loss(weights, batch)).backward()
            optimiser.step()
            losses.append(value.item())
            if len(losses) == steps or time.monotonic() > saved + _SECONDS_BETWEEN_CHECKPOINTS:
                _save(checkpoint, weights, optimiser, losses)
                saved = time.monotonic()
        return {name: weight.detach().cpu().numpy() for name, weight in weights.items()}

    def tensor(self, array: Array) -> Any:
        return torch.as_tensor(array).to(self.device)

    def _initial(self, stage: str, layers: Layers) -> dict[str, Any]:
        random = self.random(f"{stage} weights")
        arrays = {}
        for name, (inputs, outputs) in layers.items():
            arrays[f"{name}.weight"] = random.uniform(-1, 1, (inputs, outputs)) / inputs**0.5
            arrays[f"{name}.bias"] = np.zeros(outputs)
        return {name: self.tensor(a).float().requires_grad_() for name, a in arrays.items()}


def _save(path: Path, weights: Weights, optimiser: Any, losses: list[float]) -> None:
    tensors = {"losses": torch.tensor(losses), **weights}
    for name, weight in weights.items():
        tensors |= {f"{name}/{key}": value for key, value in optimiser.state[weight].items()}
    write_atomically(path, save(tensors))


def _restore(path: Path, weights: Weights, optimiser: Any) -> list[float]:
    """Load the checkpoint, if there is one, and give the loss of each step that it holds."""
    if not path.exists():
        return []
    tensors = load(path.read_bytes())
    for name, weight in weights.items():
        weight.data.copy_(tensors[name])
        optimiser.state[weight] = {
            key.partition("/")[2]: value.to(weight.device)
            for key, value in tensors.items()
            if key.startswith(f"{name}/")
        }
    return tensors["losses"].tolist()
