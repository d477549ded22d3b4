"""BERT layers as an int8 ONNX graph, built straight from the weights with no torch."""

from collections.abc import Mapping

import numpy as np

from styleprofile.onnx_builder import OnnxBuilder, Ports

# Weights use seven bits: with eight, sums overflow on processors that lack VNNI.
_WEIGHT_LEVELS = 64
_STATE_LEVELS = 127


def build(weights: Mapping[str, np.ndarray], layers: int, heads: int) -> bytes:
    """A model from embedded tokens to the states after each layer, `layer1` and up.

    `weights` has Hugging Face's names for a BertModel. The model reads many texts as one long
    row of tokens, so nothing is padded, and each token is quantised alone, so a text's states do
    not depend on its neighbours. Only attention needs the texts side by side: `spread` holds the
    rows of each text, `lengths` their lengths, and `gather` the way back.
    """
    graph = _Graph(weights)
    width = weights["embeddings.LayerNorm.weight"].shape[0]
    states = graph.normalise("embedded", "embeddings.LayerNorm", "layer0")
    for layer in range(layers):
        at = f"encoder.layer.{layer}."
        rounded = graph.quantise(states)
        side_by_side = [
            graph.node("Gather", graph.multiply(rounded, f"{at}attention.self.{part}"), "spread")
            for part in ("query", "key", "value")
        ]
        attended = graph.fused("MultiHeadAttention", *side_by_side, "", "lengths", num_heads=heads)
        attended = graph.node("Gather", graph.reshape(attended, -1, width), "gather")
        mixed = graph.node("Add", states, graph.dense(attended, f"{at}attention.output.dense"))
        mixed = graph.normalise(mixed, f"{at}attention.output.LayerNorm")
        hidden = graph.fused("Gelu", graph.dense(mixed, f"{at}intermediate.dense"))
        states = graph.node("Add", mixed, graph.dense(hidden, f"{at}output.dense"))
        states = graph.normalise(states, f"{at}output.LayerNorm", f"layer{layer + 1}")

    inputs: Ports = {
        "embedded": (np.float32, ["tokens", width]),
        "spread": (np.int64, ["texts", "longest"]),
        "lengths": (np.int32, ["texts"]),
        "gather": (np.int64, ["tokens"]),
    }
    outputs: Ports = {f"layer{n}": (np.float32, ["tokens", width]) for n in range(layers + 1)}
    return graph.serialise("bert", inputs, outputs)


class _Graph(OnnxBuilder):
    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        super().__init__()
        self.weights = weights
        self.unit = self.constant(np.array(1, np.float32)), self.constant(np.array(128, np.uint8))

    def weight(self, name: str) -> str:
        return self.constant(self.weights[name].astype(np.float32))

    def normalise(self, states: str, name: str, output: str = "") -> str:
        scale, shift = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.node("LayerNormalization", states, scale, shift, output=output, epsilon=1e-12)

    def dense(self, states: str, name: str) -> str:
        return self.multiply(self.quantise(states), name)

    def quantise(self, states: str) -> tuple[str, str]:
        """The states as bytes, and each token's own scale."""
        peak = self.node("ReduceMax", self.node("Abs", states), axes=[1])
        scale = self.node("Div", peak, self.constant(np.array(_STATE_LEVELS, np.float32)))
        return self.node("QuantizeLinear", self.node("Div", states, scale), *self.unit), scale

    def multiply(self, quantised: tuple[str, str], name: str) -> str:
        states, token_scales = quantised
        matrix = self.weights[f"{name}.weight"].astype(np.float32).T
        scales = np.abs(matrix).max(axis=0).clip(1e-12) / _WEIGHT_LEVELS
        rounded = self.constant(np.round(matrix / scales).astype(np.int8))
        one, zero = self.unit
        product = self.fused(
            "MatMulIntegerToFloat", states, rounded, one, self.constant(scales), zero
        )
        return self.node(
            "Add", self.node("Mul", product, token_scales), self.weight(f"{name}.bias")
        )
