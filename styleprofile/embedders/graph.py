"""BERT layers as an int8 ONNX graph, built straight from the weights with no torch."""

from collections.abc import Mapping
from typing import Any

import numpy as np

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
    from onnx import TensorProto, helper

    graph = _Graph(weights)
    width = weights["embeddings.LayerNorm.weight"].shape[0]
    rows = graph.constant(np.array([-1, width]))
    states = graph.normalise("embedded", "embeddings.LayerNorm", "layer0")
    for layer in range(layers):
        at = f"encoder.layer.{layer}."
        rounded = graph.quantise(states)
        side_by_side = [
            graph.node("Gather", graph.multiply(rounded, f"{at}attention.self.{part}"), "spread")
            for part in ("query", "key", "value")
        ]
        attended = graph.fused("MultiHeadAttention", *side_by_side, "", "lengths", num_heads=heads)
        attended = graph.node("Gather", graph.node("Reshape", attended, rows), "gather")
        mixed = graph.node("Add", states, graph.dense(attended, f"{at}attention.output.dense"))
        mixed = graph.normalise(mixed, f"{at}attention.output.LayerNorm")
        hidden = graph.fused("Gelu", graph.dense(mixed, f"{at}intermediate.dense"))
        states = graph.node("Add", mixed, graph.dense(hidden, f"{at}output.dense"))
        states = graph.normalise(states, f"{at}output.LayerNorm", f"layer{layer + 1}")

    port = helper.make_tensor_value_info
    inputs = [
        port("embedded", TensorProto.FLOAT, ["tokens", width]),
        port("spread", TensorProto.INT64, ["texts", "longest"]),
        port("lengths", TensorProto.INT32, ["texts"]),
        port("gather", TensorProto.INT64, ["tokens"]),
    ]
    outputs = [port(f"layer{n}", TensorProto.FLOAT, ["tokens", width]) for n in range(layers + 1)]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "bert", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )
    return model.SerializeToString()


class _Graph:
    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self.weights = weights
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.unit = self.constant(np.array(1, np.float32)), self.constant(np.array(128, np.uint8))

    def constant(self, array: np.ndarray) -> str:
        from onnx.numpy_helper import from_array

        self.constants.append(from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def node(self, kind: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        from onnx.helper import make_node

        output = output or f"node{len(self.nodes)}"
        self.nodes.append(make_node(kind, inputs, [output], **attributes))
        return output

    def fused(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.node(kind, *inputs, domain="com.microsoft", **attributes)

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
