"""A chat model of the Llama family as an int8 ONNX graph.

CTranslate2 cannot run Hy-MT, which weights queries and keys after rotating them, not before.

The graph reads one row of new `tokens` at their `positions`, after those whose keys and values
it is given. `mask` says which tokens each may see, so any number of texts run side by side and
share what they start with. It returns the `logits` of the `wanted` tokens, and the longer cache.
"""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from onnx import TensorProto, helper, numpy_helper

MODEL_TYPES = ("hunyuan_v1_dense", "llama", "mistral", "qwen2", "qwen3")

_BLOCK = 64  # weights, and states, that share a scale: small blocks contain the outliers
_WEIGHTS_FILE = "weights.bin"
_ALIGNMENT = 1 << 16  # lets ONNX Runtime map a tensor and not copy it


def write(model: Any, folder: Path) -> None:
    """Save a transformers causal model as `model.onnx` and its weights."""
    with (folder / _WEIGHTS_FILE).open("wb") as weights:
        graph = _Graph(model, weights)
    port = helper.make_tensor_value_info
    inputs = [port(name, TensorProto.INT64, ["new"]) for name in ("tokens", "positions")]
    inputs.append(port("mask", TensorProto.FLOAT, ["new", "all"]))
    inputs.append(port("wanted", TensorProto.INT64, ["wanted"]))
    outputs = [port(graph.logits, TensorProto.FLOAT, None)]
    for before, after in graph.caches:
        inputs.append(port(before, TensorProto.FLOAT, [graph.heads, 1, "old", graph.head_width]))
        outputs.append(port(after, TensorProto.FLOAT, None))
    saved = helper.make_model(
        helper.make_graph(graph.nodes, "decoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )
    (folder / "model.onnx").write_bytes(saved.SerializeToString())


class _Graph:
    def __init__(self, model: Any, weights: BinaryIO) -> None:
        if model.config.hidden_act != "silu":
            raise ValueError(f"its activation is {model.config.hidden_act}, and not silu")
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.caches: list[tuple[str, str]] = []
        self.heads = model.config.num_key_value_heads
        self.head_width = model.model.layers[0].self_attn.head_dim
        self._weights = weights
        self._cos, self._sin = self._angles(model.model.rotary_emb)

        table = self._large(model.model.embed_tokens.weight.half().numpy())
        states = self._node("Cast", self._node("Gather", table, "tokens"), to=TensorProto.FLOAT)
        for layer in model.model.layers:
            attended = self._attend(self._norm(states, layer.input_layernorm), layer.self_attn)
            states = self._node("Add", states, attended)
            fed = self._feed(self._norm(states, layer.post_attention_layernorm), layer.mlp)
            states = self._node("Add", states, fed)
        wanted = self._norm(self._node("Gather", states, "wanted"), model.model.norm)
        self.logits = self._linear(wanted, model.lm_head)

    def _angles(self, rotary: Any) -> list[str]:
        positions = self._node("Cast", "positions", to=TensorProto.FLOAT)
        frequencies = _floats(rotary.inv_freq)
        # Negated in the first half, the sine carries the sign of the rotation.
        both_halves = self._small(np.concatenate([-frequencies, frequencies]))
        angles = self._node("Mul", self._reshape(positions, -1, 1), both_halves)
        scale = self._small(np.array(rotary.attention_scaling, np.float32))
        return [self._node("Mul", self._node(wave, angles), scale) for wave in ("Cos", "Sin")]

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
        scores = self._fused("FusedMatMul", queries, keys, transB=1, alpha=attention.scaling)
        shares = self._node("Softmax", self._node("Add", scores, "mask"))
        mixed = self._node("Transpose", self._node("MatMul", shares, values), perm=[2, 0, 1, 3])
        return self._linear(self._reshape(mixed, 0, -1), attention.o_proj)

    def _split(self, states: str, linear: Any) -> str:
        """[key heads, heads that share each, tokens, head width]"""
        heads = self._reshape(self._linear(states, linear), 0, self.heads, -1, self.head_width)
        return self._node("Transpose", heads, perm=[1, 2, 0, 3])

    def _rotate(self, heads: str, before: Any, after: Any) -> str:
        heads = self._norm(heads, before) if before else heads
        first, second = f"{heads}.first", f"{heads}.second"
        self.nodes.append(helper.make_node("Split", [heads], [first, second], axis=3))
        swapped = self._node("Concat", second, first, axis=3)
        heads = self._node(
            "Add", self._node("Mul", heads, self._cos), self._node("Mul", swapped, self._sin)
        )
        return self._norm(heads, after) if after else heads

    def _cache(self, new: str) -> str:
        old = f"cache{len(self.caches)}"
        self.caches.append((old, self._node("Concat", old, new, axis=2)))
        return self.caches[-1][1]

    def _feed(self, states: str, mlp: Any) -> str:
        gate = self._fused("QuickGelu", self._linear(states, mlp.gate_proj), alpha=1.0)  # SiLU
        gated = self._node("Mul", gate, self._linear(states, mlp.up_proj))
        return self._linear(gated, mlp.down_proj)

    def _norm(self, states: str, norm: Any) -> str:
        weight = self._small(_floats(norm.weight))
        return self._node(
            "SimplifiedLayerNormalization", states, weight, epsilon=norm.variance_epsilon
        )

    def _linear(self, states: str, linear: Any) -> str:
        rows, columns = linear.weight.shape
        blocks = np.pad(_floats(linear.weight), [(0, 0), (0, -columns % _BLOCK)])
        blocks = blocks.reshape(rows, -1, _BLOCK)
        scales = np.abs(blocks).max(axis=2).clip(1e-12) / 127
        blocks /= scales[..., None]
        blocks += 128.5
        product = self._fused(
            "MatMulNBits",
            states,
            self._large(blocks.astype(np.uint8)),
            self._large(scales),
            K=columns,
            N=rows,
            bits=8,
            block_size=_BLOCK,
            accuracy_level=4,  # multiply as integers
        )
        if linear.bias is None:
            return product
        return self._node("Add", product, self._small(_floats(linear.bias)))

    def _reshape(self, tensor: str, *shape: int) -> str:
        return self._node("Reshape", tensor, self._small(np.array(shape, np.int64)))

    def _fused(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self._node(kind, *inputs, domain="com.microsoft", **attributes)

    def _node(self, kind: str, *inputs: str, **attributes: Any) -> str:
        self.nodes.append(helper.make_node(kind, inputs, [f"node{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def _small(self, array: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def _large(self, array: np.ndarray) -> str:
        """Kept beside the graph, which may not pass 2 GB."""
        self._weights.write(bytes(-self._weights.tell() % _ALIGNMENT))
        tensor = TensorProto(
            name=f"constant{len(self.constants)}",
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        place = {"location": _WEIGHTS_FILE, "offset": self._weights.tell(), "length": array.nbytes}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._weights.write(array.data)
        self.constants.append(tensor)
        return tensor.name


def _floats(tensor: Any) -> np.ndarray:
    return tensor.float().numpy()
