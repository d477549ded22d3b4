"""API keys: from the environment or the system keyring, and never in our files."""

import os
from dataclasses import dataclass

from assistant.errors import InputError

SERVER_KEY_VARIABLE = "OWNVOICE_API_KEY"


@dataclass(frozen=True)
class Provider:
    title: str
    key_variables: tuple[str, ...]
    example_model: str


# By litellm's prefix. Its other providers work too, with the variables that it documents.
PROVIDERS = {
    "openai": Provider("OpenAI", ("OPENAI_API_KEY",), "openai/gpt-5.6"),
    "anthropic": Provider("Anthropic", ("ANTHROPIC_API_KEY",), "anthropic/claude-sonnet-5"),
    "cohere_chat": Provider(
        "Cohere", ("COHERE_API_KEY", "CO_API_KEY"), "cohere_chat/command-a-03-2025"
    ),
    "gemini": Provider("Gemini", ("GEMINI_API_KEY", "GOOGLE_API_KEY"), "gemini/gemini-3.8-flash"),
    "ollama_chat": Provider("Ollama", (), "ollama_chat/llama3.2"),
}
# In litellm the obvious prefixes are older routes, or for vLLM the library and not the server.
_OTHER_PREFIXES = {"cohere": "cohere_chat", "ollama": "ollama_chat", "vllm": "hosted_vllm"}


def canonical(provider: str) -> str:
    return _OTHER_PREFIXES.get(provider, provider)


def key_variables(provider: str, api_base: str | None = None) -> tuple[str, ...]:
    """Where the environment may hold the key. A provider's key never goes to another server."""
    if api_base:
        return (SERVER_KEY_VARIABLE,)
    known = PROVIDERS.get(canonical(provider))
    return known.key_variables if known else ()


def find_key(provider: str, api_base: str | None = None) -> str | None:
    for variable in key_variables(provider, api_base):
        if key := os.environ.get(variable, "").strip():
            return key
    import keyring

    try:
        return keyring.get_password("ownvoice", _account(provider, api_base))
    except Exception:  # a backend lets its system's own errors through, such as D-Bus's
        return None


def save_key(key: str, provider: str, api_base: str | None = None) -> None:
    import keyring

    try:
        keyring.set_password("ownvoice", _account(provider, api_base), key.strip())
    except Exception as error:
        variable = next(iter(key_variables(provider, api_base)), "the provider's variable")
        raise InputError(
            f"No system keyring can keep the key. Set {variable} and start ownvoice again."
        ) from error


def _account(provider: str, api_base: str | None) -> str:
    return api_base.rstrip("/") if api_base else canonical(provider)
