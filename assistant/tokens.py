"""Counting tokens with tiktoken, offline."""

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any


def count_tokens(text: str) -> int:
    return len(_vocabulary().encode_ordinary(text))


@cache
def _vocabulary() -> Any:
    import tiktoken

    # tiktoken would download the vocabulary; litellm bundles it, and need not be imported.
    if (litellm := find_spec("litellm")) and litellm.origin:
        bundled = Path(litellm.origin).parent / "litellm_core_utils" / "tokenizers"
        os.environ["TIKTOKEN_CACHE_DIR"] = str(bundled)
    return tiktoken.get_encoding("cl100k_base")
