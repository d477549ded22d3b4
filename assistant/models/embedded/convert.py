"""Converts a transformers model to int8. Only this module imports torch and transformers."""

import json
import os
from pathlib import Path
from typing import Any

import torch
import transformers
from ctranslate2.converters import TransformersConverter

from assistant.models.embedded import graph

SEQ2SEQ_TYPES = ("t5", "mt5", "umt5")
_LONGEST_CONTEXT = 4096  # tokens; more is too slow on a CPU


@torch.no_grad()
def convert(source: Path, target: Path) -> None:
    if not any(source.glob("model*.safetensors")):
        raise ValueError("it has no safetensors weights")
    config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
    if config.model_type not in (known := (*graph.MODEL_TYPES, *SEQ2SEQ_TYPES)):
        raise ValueError(f"its type is {config.model_type}, and not one of {', '.join(known)}")
    if getattr(config, "quantization_config", None):
        raise ValueError("its weights are already quantised")
    tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    if config.model_type in SEQ2SEQ_TYPES:
        _Seq2SeqConverter(str(source)).convert(str(target), quantization="int8")
    else:
        _convert_chat_model(source, target, tokenizer)
    tokenizer.backend_tokenizer.no_truncation()
    tokenizer.backend_tokenizer.no_padding()
    tokenizer.backend_tokenizer.save(str(target / "tokenizer.json"))
    for path in target.iterdir():  # after a power cut, a file of the right size may be blank
        with path.open("rb+") as file:
            os.fsync(file.fileno())


class _Seq2SeqConverter(TransformersConverter):
    def load_model(self, model_class: Any, model_name_or_path: str, **options: Any) -> Any:
        return _load(model_class, model_name_or_path, **options)


def _convert_chat_model(source: Path, target: Path, tokenizer: Any) -> None:
    if not tokenizer.chat_template:
        raise ValueError("it has no chat template, so it is not a chat model")
    model = _load(transformers.AutoModelForCausalLM, source, dtype="auto")
    target.mkdir()
    graph.write(model, target)
    ends = model.generation_config.eos_token_id
    ends = {tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])} - {None}
    window = getattr(model.config, "sliding_window", None) or _LONGEST_CONTEXT
    facts = {
        "template": tokenizer.get_chat_template(),
        "special_tokens": tokenizer.special_tokens_map,
        "ends": sorted(ends),
        "context": min(model.config.max_position_embeddings, window, _LONGEST_CONTEXT),
    }
    (target / "chat.json").write_text(json.dumps(facts), encoding="utf-8")


def _load(model_class: Any, source: Path | str, **options: Any) -> Any:
    model, report = model_class.from_pretrained(
        source, use_safetensors=True, trust_remote_code=False, output_loading_info=True, **options
    )
    if missing := report["missing_keys"]:  # transformers fills them with noise
        raise ValueError(f"its weights lack {min(missing)}")
    return model
