"""What litellm and single providers need mended."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from assistant.brief import Brief
from assistant.models.base import Message
from assistant.models.hosted.endpoint import Endpoint
from assistant.models.hosted.library import litellm
from assistant.tokens import count_tokens

_OLLAMA_CONTEXT_STEP = 8192  # the server reloads the model whenever this changes
# How Mistral, Cohere, DeepSeek and Gemini end a reply that failed. litellm calls each "stop".
_BROKEN_OFF = ("error", "ERROR", "TIMEOUT", "insufficient_system_resource", "MALFORMED_RESPONSE")


def mend_library(endpoint: Endpoint) -> None:
    reasons = getattr(litellm().litellm_core_utils.core_helpers, "_FINISH_REASON_MAP", {})
    reasons.update(dict.fromkeys(_BROKEN_OFF, "length"))
    if endpoint.provider == "ollama_chat":
        # Or litellm asks about the model, at times at localhost instead of the user's server.
        listing = {"litellm_provider": endpoint.provider, "mode": "chat"}
        litellm().model_cost.setdefault(f"{endpoint.provider}/{endpoint.model}", listing)


def request_arguments(endpoint: Endpoint, brief: Brief, messages: list[Message]) -> dict[str, Any]:
    system, task = messages
    if endpoint.provider == "anthropic":
        return {"messages": [{**system, "cache_control": {"type": "ephemeral"}}, task]}
    if endpoint.provider == "ollama_chat":
        # Left at its default, the server silently drops the start of a long prompt.
        reply = 2 * brief.n * sum(count_tokens(part.text) for part in brief.segments)
        needed = count_tokens(system["content"] + task["content"]) * 1.3 + reply + 1024
        steps = int(needed // _OLLAMA_CONTEXT_STEP) + 1
        return {"messages": messages, "num_ctx": steps * _OLLAMA_CONTEXT_STEP}
    return {"messages": messages}


def mend_stream(endpoint: Endpoint, stream: Any) -> None:
    if mend := {"cohere_chat": _cohere_events, "ollama_chat": _ollama_lines}.get(endpoint.provider):
        parser = stream.completion_stream
        parser.response_iterator = mend(parser.response_iterator)


@contextmanager
def released(stream: Any) -> Iterator[None]:
    try:
        yield
    finally:
        stream.close()
        stream.chunks.clear()  # a cycle holds them, so a long run would pile them up


def _ollama_lines(lines: Iterator[str]) -> Iterator[str]:
    """litellm drops a <think> tag that comes in one piece, but passes the reasoning on as text."""
    for line in filter(str.strip, lines):
        event = json.loads(line)
        *pieces, last = re.split("(?<=think)(?=>)", event.get("message", {}).get("content", ""))
        for piece in pieces:
            yield json.dumps(event | {"message": {"content": piece}, "done": False})
        yield json.dumps(event | {"message": {"content": last}}) if pieces else line


def _cohere_events(lines: Iterator[str]) -> Iterator[str]:
    """litellm looks for the finish reason and usage under keys that Cohere does not send."""
    for line in lines:
        if (line := line.removeprefix("data:").strip()).startswith("{"):
            event = json.loads(line)
            usage = event.get("delta", {}).get("usage", {})
            if "billed_units" in usage:  # `tokens` also counts Cohere's own, free, preamble
                usage["tokens"] = usage["billed_units"]
            yield json.dumps({"event": event.get("type"), "data": event} | event)
