"""Every line of the corpus through the embedder, once."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from safetensors.numpy import load_file, save

from styleprofile.embedders.base import Embedder
from styleprofile.embedders.local import POOLED_LAYERS, TOKEN_LAYERS, LocalEmbedder
from styleprofile.files import write_atomically
from styleprofile.model.rows import Rows, Weights, unit
from styleprofile.training.style.workshop import TorchRows, Workshop

_STAGE = "embedding"
_TEXTS_A_CHUNK = 480
_TEXTS_A_GPU_PASS = 2048
_SAMPLE = 20_000


class Embedded:
    """Tokens end to end, on the GPU or mapped from a file, and each line's pooled layers."""

    def __init__(self, tokens: Any, lengths: np.ndarray, layers: np.ndarray) -> None:
        self._tokens, self._lengths, self.layers = tokens, lengths, layers
        self._starts = np.cumsum(lengths) - lengths
        sample = tokens[:: max(len(tokens) // _SAMPLE, 1)].float()
        self._mean, self._scale = sample.mean(0), sample.std(0).clip(min=1e-3)

    @property
    def token_width(self) -> int:
        return self._tokens.shape[1]

    @property
    def scaling(self) -> dict[str, np.ndarray]:
        return {"tokens.mean": self._mean.cpu().numpy(), "tokens.scale": self._scale.cpu().numpy()}

    def meanings(self, lines: np.ndarray) -> np.ndarray:
        return unit(self.layers[lines, -1].astype(np.float32))

    def rows(self, lines: np.ndarray, dropout: float = 0) -> tuple[Rows, Any]:
        """The lines' standardised tokens, as a network takes them."""
        lengths, device = self._lengths[lines], self._tokens.device
        moved_by = self._starts[lines] - (np.cumsum(lengths) - lengths)
        places = torch.from_numpy(np.arange(lengths.sum()) + np.repeat(moved_by, lengths))
        tokens = (self._tokens[places.to(device)] - self._mean) / self._scale
        return TorchRows(lengths, device, dropout), tokens

    def through(self, network: Callable[..., Any], weights: Weights) -> np.ndarray:
        """The network's output for every line."""
        loaded = {name: torch.from_numpy(w).to(self._tokens.device) for name, w in weights.items()}
        chunks = torch.arange(len(self._lengths)).split(_TEXTS_A_GPU_PASS)
        outputs = [network(loaded, *self.rows(lines.numpy())) for lines in chunks]
        return torch.cat(outputs).cpu().numpy()


def embed(texts: Sequence[str], embedder: Embedder, workshop: Workshop) -> Embedded:
    if workshop.device == "cuda" and isinstance(embedder, LocalEmbedder):
        return _on_the_gpu(texts, embedder, workshop)
    folder = workshop.folder / _STAGE
    folder.mkdir(parents=True, exist_ok=True)
    chunks, stored = [], 0
    with (folder / "tokens").open("ab") as file:
        for start in range(0, len(texts), _TEXTS_A_CHUNK):
            if not (receipt := folder / f"{start}.safetensors").exists():
                tokens, layers = zip(
                    *embedder.features(texts[start : start + _TEXTS_A_CHUNK]), strict=True
                )
                file.truncate(stored)  # drops what an interrupted run left half done
                file.write(np.concatenate(tokens, dtype=np.float16).tobytes())
                file.flush()
                shapes = np.array([text.shape for text in tokens])
                write_atomically(
                    receipt, save({"shapes": shapes, "layers": np.array(layers, "f2")})
                )
            chunks.append(load_file(receipt))
            stored += 2 * int(chunks[-1]["shapes"].prod(axis=1).sum())
            workshop.progress(_STAGE, min(start + _TEXTS_A_CHUNK, len(texts)), len(texts))
    lengths, widths = np.concatenate([chunk["shapes"] for chunk in chunks]).T
    mapped = np.memmap(folder / "tokens", np.float16, "c", shape=(lengths.sum(), widths[0]))
    pooled = np.concatenate([chunk["layers"] for chunk in chunks])
    return Embedded(workshop.tensor(mapped), lengths, pooled)


@torch.no_grad()
def _on_the_gpu(texts: Sequence[str], embedder: LocalEmbedder, workshop: Workshop) -> Embedded:
    """The same features as `embedder.features`, in seconds, so that nothing needs caching."""
    from transformers import AutoModel, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    torch.set_float32_matmul_precision("high")
    bert = AutoModel.from_pretrained(
        embedder.folder, dtype=torch.float16, attn_implementation="eager"
    )
    bert, width = bert.to(workshop.device).eval(), bert.config.hidden_size
    tokenized = [embedder.tokenize(text) for text in texts]
    ids = workshop.tensor(np.concatenate(tokenized))
    lengths = workshop.tensor([len(text) for text in tokenized])
    starts = lengths.cumsum(0) - lengths
    tokens = ids.new_empty((len(ids), len(TOKEN_LAYERS) * width), dtype=torch.float16)
    layers = tokens.new_empty((len(texts), len(POOLED_LAYERS), width))
    batches = lengths.argsort().split(_TEXTS_A_GPU_PASS // 2)
    for done, lines in enumerate(batches, 1):
        columns = torch.arange(lengths[lines].max(), device=workshop.device)
        filled = columns < lengths[lines, None]
        places = (starts[lines, None] + columns) * filled
        states = bert(ids[places], attention_mask=filled, output_hidden_states=True).hidden_states
        tokens[places[filled]] = torch.cat([states[n][filled] for n in TOKEN_LAYERS], dim=1)
        shares = (filled / lengths[lines, None])[..., None]
        layers[lines] = torch.stack([(states[n] * shares).sum(1) for n in POOLED_LAYERS], 1).half()
        workshop.progress(_STAGE, done, len(batches))
    return Embedded(tokens, lengths.cpu().numpy(), layers.cpu().numpy())
