"""A trained variational autoencoder, with its batch norms folded into the layers."""

from dataclasses import dataclass

import numpy as np

LATENT = 50
LEAK = 0.2


@dataclass(frozen=True)
class Affine:
    weights: np.ndarray  # [inputs, outputs], or [inputs] for one number a row
    bias: np.ndarray

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        return rows @ self.weights + self.bias


@dataclass(frozen=True)
class Vae:
    centre: np.ndarray
    spread: np.ndarray
    encoder: tuple[Affine, ...]  # ends at the mean of the posterior
    decoder: tuple[Affine, ...]

    def standardise(self, embeddings: np.ndarray) -> np.ndarray:
        return (embeddings - self.centre) / self.spread

    def encode(self, embeddings: np.ndarray) -> np.ndarray:
        return _forward(self.encoder, self.standardise(embeddings))

    def decode(self, latents: np.ndarray) -> np.ndarray:
        return _forward(self.decoder, latents) * self.spread + self.centre

    def nearest(self, latent: np.ndarray, embeddings: np.ndarray) -> tuple[int, float]:
        """The row of `embeddings` that is closest to what `latent` decodes to, and its cosine."""
        wanted, rows = self.standardise(self.decode(latent)), self.standardise(embeddings)
        cosines = rows @ wanted / (np.linalg.norm(rows, axis=1) * np.linalg.norm(wanted) + 1e-12)
        return int(cosines.argmax()), float(cosines.max())


def _forward(layers: tuple[Affine, ...], rows: np.ndarray) -> np.ndarray:
    for layer in layers[:-1]:
        rows = layer(rows)
        rows = np.maximum(rows, LEAK * rows)
    return layers[-1](rows)
