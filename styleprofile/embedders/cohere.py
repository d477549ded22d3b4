"""Cohere's hosted embeddings. Text is masked before it is sent, and asked for only once."""

import hashlib
import os
import sqlite3
import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from styleprofile.embedders.base import Features
from styleprofile.errors import StyleError
from styleprofile.privacy import mask

MODEL = "embed-multilingual-v3.0"

_TEXTS_A_CALL = 96
_MOST_TOKENS = 512
_RETRIES = 6
_TIMEOUT_SECONDS = 60


class CohereEmbedder:
    name = f"cohere/{MODEL}"

    def __init__(self, cache: Path | None = None) -> None:
        """Without a `cache` file, vectors are kept in memory alone."""
        key = (os.environ.get("COHERE_API_KEY") or os.environ.get("CO_API_KEY", "")).strip()
        if not key:
            raise StyleError(f"{self.name} needs a Cohere key. Set COHERE_API_KEY.")
        import cohere

        self._client = cohere.ClientV2(
            key, base_url=os.environ.get("CO_API_URL") or None, timeout=_TIMEOUT_SECONDS
        )
        self._lock = threading.Lock()
        try:
            self._cache = sqlite3.connect(cache or ":memory:", check_same_thread=False)
            self._cache.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector)")
        except sqlite3.Error as error:
            raise StyleError(f"{cache} cannot be used ({error}). Remove it.") from error

    def features(self, texts: Sequence[str]) -> list[Features]:
        masked = [mask(text) or " " for text in texts]
        with self._lock:
            vectors = {text: self._cached(text) for text in masked}
            new = [text for text, vector in vectors.items() if not vector]
            for start in range(0, len(new), _TEXTS_A_CALL):
                batch = new[start : start + _TEXTS_A_CALL]
                fetched = dict(zip(batch, self._fetch(batch), strict=True))
                with self._cache:
                    rows = [(_key(text), vector) for text, vector in fetched.items()]
                    self._cache.executemany("REPLACE INTO vectors VALUES (?, ?)", rows)
                vectors |= fetched
        embedded = (np.frombuffer(vectors[text], "<f4")[None] for text in masked)
        return [Features(vector, vector) for vector in embedded]

    def _cached(self, text: str) -> bytes:
        query = "SELECT vector FROM vectors WHERE key = ?"
        row = self._cache.execute(query, [_key(text)]).fetchone()
        return row[0] if row else b""

    def _fetch(self, texts: list[str]) -> list[bytes]:
        try:
            reply = self._client.embed(
                model=MODEL,
                texts=texts,
                input_type="clustering",
                embedding_types=["float"],
                truncate="NONE",
                request_options={"max_retries": _RETRIES},
            )
            vectors = np.array(reply.embeddings.float_, "<f4")
            if vectors.ndim != 2 or len(vectors) != len(texts) or not np.isfinite(vectors).all():
                raise ValueError("not one vector for each text")
        except Exception as error:  # the SDK lets its transport's own errors through
            raise StyleError(f"Cohere gave no embeddings. {_advice(error)}") from error
        return [vector.tobytes() for vector in vectors]


def _key(text: str) -> bytes:
    return hashlib.sha256(f"{MODEL}\n{text}".encode(errors="replace")).digest()


def _advice(error: Exception) -> str:
    status = getattr(error, "status_code", None)
    if status in (401, 403, 498):
        return "It refused the key: check COHERE_API_KEY."
    if status in (402, 429):
        return "The key's limit is reached: wait, then run the same command to go on."
    if status in (400, 422):
        return f"It refused the texts: split any that is longer than {_MOST_TOKENS} tokens."
    cause = f"HTTP {status}" if status else type(error).__name__
    return f"The request failed ({cause}): check the connection, then try again."
