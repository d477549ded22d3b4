"""Training the variational autoencoder."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import torch
from torch import nn

from styleprofile.translationese.vae import LATENT, LEAK, Affine, Vae

EPOCHS = 50
BATCH = 64
DROPOUT = 0.1
ANNEALED_SHARE = 0.3  # of training, during which the KL term rises to its full weight
FREE_BITS = 0.5  # nats in each latent dimension that cost nothing


def fit_vae(embeddings: np.ndarray) -> Vae:
    """Layers narrow to 2/3, 1/3 and 1/6 of the input: 768-512-256-128 for the paper's."""
    centre, spread = embeddings.mean(axis=0), embeddings.std(axis=0) + 1e-6
    rows = torch.tensor((embeddings - centre) / spread, dtype=torch.float32)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        network = _Network(rows.shape[1])
        _train(network, rows)
    return Vae(centre, spread, _folded([*network.encoder, network.mean]), _folded(network.decoder))


class _Network(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        hidden = [width * 2 // 3, width // 3, width // 6]
        self.encoder = _blocks([width, *hidden])
        self.encoder.insert(3, nn.Dropout(DROPOUT))
        self.mean, self.log_variance = nn.Linear(hidden[-1], LATENT), nn.Linear(hidden[-1], LATENT)
        self.decoder = _blocks([LATENT, *hidden[::-1]]).append(nn.Linear(hidden[0], width))

    def losses(self, rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The squared error, and the KL divergence of each latent dimension."""
        hidden = self.encoder(rows)
        mean, log_variance = self.mean(hidden), self.log_variance(hidden)
        latents = mean + torch.randn_like(mean) * (log_variance / 2).exp()
        return (
            (self.decoder(latents) - rows).square().sum(dim=1).mean(),
            (mean.square() + log_variance.exp() - log_variance - 1).mean(dim=0) / 2,
        )


def _blocks(widths: list[int]) -> nn.Sequential:
    blocks = nn.Sequential()
    for inputs, outputs in pairwise(widths):
        blocks.extend([nn.Linear(inputs, outputs), nn.BatchNorm1d(outputs), nn.LeakyReLU(LEAK)])
    return blocks


def _train(network: _Network, rows: torch.Tensor) -> None:
    optimiser = torch.optim.Adam(network.parameters(), lr=1e-3, fused=True)
    for epoch in range(EPOCHS):
        annealed = min(1.0, (epoch + 1) / (ANNEALED_SHARE * EPOCHS))
        for batch in torch.randperm(len(rows)).tensor_split(max(1, len(rows) // BATCH)):
            error, divergence = network.losses(rows[batch])
            penalty = annealed * divergence.clamp(min=FREE_BITS).sum()
            optimiser.zero_grad()
            (error + penalty).backward()
            optimiser.step()


@torch.no_grad()
def _folded(modules: Iterable[nn.Module]) -> tuple[Affine, ...]:
    linears: list[nn.Linear] = []
    for module in modules:
        if isinstance(module, nn.Linear):
            linears.append(module.eval())
        elif isinstance(module, nn.BatchNorm1d):
            linears[-1] = nn.utils.fuse_linear_bn_eval(linears[-1], module.eval())
    return tuple(Affine(one.weight.T.numpy().copy(), one.bias.numpy().copy()) for one in linears)
