"""The translationese paper's preprocessing and its embedder, all-mpnet-base-v2, in int8."""

from functools import cache
from typing import Any

import numpy as np
import regex

from styleprofile import hub
from styleprofile.embedders import graph
from styleprofile.onnx_session import open_session
from styleprofile.translationese.masking import TOPIC

MODEL = "sentence-transformers/all-mpnet-base-v2"
LAYERS = HEADS = 12
SEGMENT_WORDS, MAX_TOKENS = 256, 512

_SPELT_OUT = (
    (r"\bwon't", "will not"),
    (r"\bcan't", "cannot"),
    (r"n't\b", " not"),
    (r"\b(it|that|there|he|she|what|who|here)'s\b", r"\1 is"),
    (r"\blet's\b", "let us"),
    (r"'re\b", " are"),
    (r"'ve\b", " have"),
    (r"'ll\b", " will"),
    (r"'m\b", " am"),
    (r"'d\b", " would"),
    (rf"'s\b|(?<=s)'|0|{TOPIC}", ""),
)
_AS_IN_BERT = {
    "attn.q": "self.query",
    "attn.k": "self.key",
    "attn.v": "self.value",
    "attn.o": "output.dense",
    "attention.LayerNorm": "attention.output.LayerNorm",
}


def as_in_the_paper(masked: str) -> str:
    """With contractions spelt out, and no possessive endings, figures or topic words."""
    for pattern, replacement in _SPELT_OUT:
        masked = regex.sub(pattern, replacement, masked)
    return " ".join(masked.split())


def embed(text: str) -> np.ndarray:
    """The mean of the embeddings of `text`'s segments, after each layer: [layers + 1, 768]."""
    words = text.split()
    segments = np.array_split(words, max(1, round(len(words) / SEGMENT_WORDS)))
    return np.mean([_embed_segment(" ".join(segment)) for segment in segments], axis=0)


def _embed_segment(text: str) -> np.ndarray:
    tokenizer, weights, bias, session = _load()
    ids = tokenizer.encode(text).ids
    places = np.arange(len(ids))
    feeds = {
        "embedded": weights["embeddings.word_embeddings.weight"][ids]
        + weights["embeddings.position_embeddings.weight"][places + 2],
        "spread": places[None],
        "lengths": np.array([len(ids)], np.int32),
        "gather": places,
        "bias": np.ascontiguousarray(bias[..., : len(ids), : len(ids)]),
    }
    means = np.array([layer.mean(axis=0) for layer in session.run(None, feeds)])
    return means / np.linalg.norm(means, axis=1, keepdims=True)


@cache
def _load() -> tuple[Any, ...]:
    """MPNet is BERT under other names, with a bias on attention for each distance."""
    import onnx
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    folder = hub.fetch(MODEL, ("*.json", "model.safetensors"))
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    weights = {
        regex.sub(r"\L<names>", lambda found: _AS_IN_BERT[found[0]], name, names=_AS_IN_BERT): array
        for name, array in load_file(folder / "model.safetensors").items()
    }
    model = onnx.load_from_string(graph.build(weights, LAYERS, HEADS))
    model.graph.input.append(
        onnx.helper.make_tensor_value_info("bias", onnx.TensorProto.FLOAT, None)
    )
    for node in model.graph.node:
        if node.op_type == "MultiHeadAttention":
            node.input.append("bias")
    session = open_session(model.SerializeToString(), threads=1)
    bias = weights["encoder.relative_attention_bias.weight"][_distance_buckets()]
    return tokenizer, weights, bias.transpose(2, 0, 1)[None].copy(), session


def _distance_buckets() -> np.ndarray:
    """Exact up to 8 tokens apart, logarithmic up to 128, and 16 buckets for each direction."""
    ahead = np.arange(MAX_TOKENS) - np.arange(MAX_TOKENS)[:, None]
    distance = np.abs(ahead)
    far = 8 + (2 * np.log2(np.maximum(distance, 8) / 8)).astype(int)
    return 16 * (ahead > 0) + np.where(distance < 8, distance, np.minimum(far, 15))
