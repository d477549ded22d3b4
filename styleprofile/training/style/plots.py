"""Pictures of a training run."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from styleprofile.training.style.pairs import Separation

_STAGES = {
    "before": "Before: distance between embeddings",
    "network": "After the Siamese network: distance",
    "forest": "After the forest: votes for one author",
}
_DPI = 80


def plot_losses(path: Path, losses: Mapping[str, Sequence[float]]) -> None:
    """A panel for each network. A stage's name ends with its network's."""
    networks = list(dict.fromkeys(stage.split()[-1] for stage in losses))
    figure = Figure((4 * len(networks), 3.2), layout="constrained")
    for network, axes in zip(networks, figure.subplots(1, len(networks)), strict=True):
        for stage, values in losses.items():
            if stage.endswith(network):
                window = max(len(values) // 40, 1)
                axes.plot(np.convolve(values, np.ones(window) / window, "valid"), label=stage)
        axes.set(xlabel="step", ylabel="training loss")
        axes.legend()
    figure.savefig(path, dpi=_DPI)


def plot_separation(path: Path, separations: Mapping[str, Separation]) -> None:
    figure = Figure((12, 2.8 * len(separations)), layout="constrained")
    grid = figure.subplots(len(separations), len(_STAGES), squeeze=False)
    for row, (authors, pairs) in zip(grid, separations.items(), strict=True):
        for axes, (stage, title) in zip(row, _STAGES.items(), strict=True):
            values, same = getattr(pairs, stage), pairs.same_author
            bins = np.histogram_bin_edges(values, 40)
            axes.hist(values[same], bins, alpha=0.6, label="one author, two topics")
            axes.hist(values[~same], bins, alpha=0.6, label="two authors, one topic")
            axes.set(title=title, yticks=[])
        row[0].set_ylabel(authors)
    grid[0, 0].legend()
    figure.savefig(path, dpi=_DPI)
