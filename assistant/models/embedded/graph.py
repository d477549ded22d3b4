"""A chat model of the Llama family as an int8 ONNX graph.

CTranslate2 cannot run Hy-MT, which weights queries and keys after rotating them, not before.

The graph reads one row of new `tokens` at their `positions`, after those whose keys and values
it is given. `mask` says which tokens each may see, so any number of texts run side by side and
share what they start with. It returns the `logits` of the `wanted` tokens, and the longer cache.
"""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from styleprofile.onnx_builder import OnnxBuilder, Ports

MODEL_TYPES = ("hunyuan_v1_dense", "llama", "mistral", "qwen2", "qwen3")

_BLOCK = 64  # weights, and states, that share a scale: small blocks contain the outliers
_ROWS_AT_ONCE = 256
_WEIGHTS_FILE = "weights.bin"


def write(model: Any, folder: Path) -> None:
    """Save a transformers causal model as `model.onnx` and its weights."""
    with (folder / _WEIGHTS_FILE).open("wb") as weights:
        graph = _Graph(model, weights)
    cache = (np.float32, (graph.heads, 1, "old", graph.head_width))
    inputs: Ports = {
        "tokens": (np.int64, ["new"]),
        "positions": (np.int64, ["new"]),
        "mask": (np.float32, ["new", "all"]),
        "wanted": (np.int64, ["wanted"]),
        **dict.fromkeys(graph.caches, cache),
    }
    outputs = dict.fromkeys([graph.logits, *graph.caches.values()], (np.float32, None))
    (folder / "model.onnx").write_bytes(graph.serialise("decoder", inputs, outputs))


class _Graph(OnnxBuilder):
    def __init__(self, model: Any, weights: BinaryIO) -> None:
        if model.config.hidden_act != "silu":
            raise ValueError(f"its activation is {model.config.hidden_act}, and not silu")
        super().__init__()
        self.caches: dict[str, str] = {}  # each input, and the output that extends it
        self.heads = model.config.num_key_value_heads
        self.head_width = model.model.layers[0].self_attn.head_dim
        self._weights = weights
        self._cos, self._sin = self._angles(model.model.rotary_emb)

        table = self._large(model.model.embed_tokens.weight.half().numpy())
        states = self.as_float(self.node("Gather", table, "tokens"))
        for layer in model.model.layers:
            attended = self._attend(self._norm(states, layer.input_layernorm), layer.self_attn)
            states = self.node("Add", states, attended)
            fed = self._feed(self._norm(states, layer.post_attention_layernorm), layer.mlp)
            states = self.node("Add", states, fed)
        wanted = self._norm(self.node("Gather", states, "wanted"), model.model.norm)
        self.logits = self._linear(wanted, model.lm_head)

    def _angles(self, rotary: Any) -> list[str]:
        positions = self.as_float("positions")
        frequencies = _floats(rotary.inv_freq)
        # Negated in the first half, the sine carries the sign of the rotation.
        both_halves = self.constant(np.concatenate([-frequencies, frequencies]))
        angles = self.node("Mul", self.reshape(positions, -1, 1), both_halves)
        scale = self.constant(np.array(rotary.attention_scaling, np.float32))
        return [self.node("Mul", self.node(wave, angles), scale) for wave in ("Cos", "Sin")]

    def _attend(self, states: str, attention: Any) -> str:
        queries = self._rotate(
            self._split(states, attention.q_proj),
            before=getattr(attention, "q_norm", None),
            after=getattr(attention, "query_layernorm", None),
        )
        keys = self._rotate(
            self._split(states, attention.k_proj),
            before=getattr(attention, "k_norm", None),
            after=getattr(attention, "key_layernorm", None),
        )
        keys, values = self._cache(keys), self._cache(self._split(states, attention.v_proj))
        scores = self.fused("FusedMatMul", queries, keys, transB=1, alpha=attention.scaling)
        shares = self.node("Softmax", self.node("Add", scores, "mask"))
        mixed = self.node("Transpose", self.node("MatMul", shares, values), perm=[2, 0, 1, 3])
        return self._linear(self.reshape(mixed, 0, -1), attention.o_proj)

    def _split(self, states: str, linear: Any) -> str:
        """[key heads, heads that share each, tokens, head width]"""
        heads = self.reshape(self._linear(states, linear), 0, self.heads, -1, self.head_width)
        return self.node("Transpose", heads, perm=[1, 2, 0, 3])

    def _rotate(self, heads: str, before: Any, after: Any) -> str:
        heads = self._norm(heads, before) if before else heads
        first, second = self.halves(heads, axis=3)
        swapped = self.node("Concat", second, first, axis=3)
        heads = self.node(
            "Add", self.node("Mul", heads, self._cos), self.node("Mul", swapped, self._sin)
        )
        return self._norm(heads, after) if after else heads

    def _cache(self, new: str) -> str:
        old = f"cache{len(self.caches)}"
        self.caches[old] = self.node("Concat", old, new, axis=2)
        return self.caches[old]

    def _feed(self, states: str, mlp: Any) -> str:
        gate = self.fused("QuickGelu", self._linear(states, mlp.gate_proj), alpha=1.0)  # SiLU
        gated = self.node("Mul", gate, self._linear(states, mlp.up_proj))
        return self._linear(gated, mlp.down_proj)

    def _norm(self, states: str, norm: Any) -> str:
        weight = self.constant(_floats(norm.weight))
        return self.node(
            "SimplifiedLayerNormalization", states, weight, epsilon=norm.variance_epsilon
        )

    def _linear(self, states: str, linear: Any) -> str:
        rows, columns = linear.weight.shape
        # A few rows at a time: in float32, the output layer of a large vocabulary takes gigabytes.
        parts = [_quantised(_floats(part)) for part in linear.weight.split(_ROWS_AT_ONCE)]
        blocks, scales = (np.concatenate(kind) for kind in zip(*parts, strict=True))
        product = self.fused(
            "MatMulNBits",
            states,
            self._large(blocks),
            self._large(scales),
            K=columns,
            N=rows,
            bits=8,
            block_size=_BLOCK,
            accuracy_level=4,  # multiply as integers
        )
        if linear.bias is None:
            return product
        return self.node("Add", product, self.constant(_floats(linear.bias)))

    def _large(self, array: np.ndarray) -> str:
        return self.external(array, self._weights, _WEIGHTS_FILE)


def _quantised(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row as blocks of bytes, in which 128 is zero, and each block's scale."""
    blocks = np.pad(matrix, [(0, 0), (0, -matrix.shape[1] % _BLOCK)])
    blocks = blocks.reshape(len(matrix), -1, _BLOCK)
    scales = np.abs(blocks).max(axis=2).clip(1e-12) / 127
    return (blocks / scales[..., None] + 128.5).astype(np.uint8), scales


def _floats(tensor: Any) -> np.ndarray:
    return tensor.float().numpy()
