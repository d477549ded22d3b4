"""Where a request goes, with which key, and at what price."""

import os
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from assistant.errors import AccessError
from assistant.models.hosted.library import litellm
from assistant.storage import credentials

# Given no key at all, litellm would send a custom server the provider's own from the environment.
_NO_KEY = "none"
_OPENAI_HEADERS = {
    "OPENAI_ORGANIZATION": "OpenAI-Organization",
    "OPENAI_ORG_ID": "OpenAI-Organization",
    "OPENAI_PROJECT_ID": "OpenAI-Project",
}


@dataclass(frozen=True)
class Endpoint:
    name: str  # as the user gave it
    api_base: str | None = None

    @property
    def provider(self) -> str:
        return self._route[0]

    @property
    def model(self) -> str:
        return self._route[1]

    @property
    def server(self) -> str:
        """For messages, so without any password in the URL."""
        if self.api_base:
            return urlsplit(self.api_base).netloc.rpartition("@")[2]
        known = credentials.PROVIDERS.get(self.provider)
        return known.title if known else self.provider

    @cached_property
    def key(self) -> str | None:
        return credentials.find_key(self.provider, self.api_base)

    @property
    def key_advice(self) -> str:
        variables = credentials.key_variables(self.provider, self.api_base)
        variable = variables[0] if variables else f"the key variable of {self.provider}"
        return f"Set {variable}, or save a key from the chat (F3)."

    def arguments(self) -> dict[str, Any]:
        """What litellm needs to reach the model."""
        if not self.api_base and not self.key and credentials.key_variables(self.provider):
            raise AccessError(f"{self.server} needs a key. {self.key_advice}")
        if self.key and not (self.key.isascii() and self.key.isprintable()):
            raise AccessError(f"The key holds a character that no key has. {self.key_advice}")
        key = self.key or (_NO_KEY if self.api_base else None)
        return {
            "model": f"{self.provider}/{self.model}",
            "api_base": self.api_base,
            "api_key": key,
            "extra_headers": self._without_openai_account(key) or None,
        }

    def cost(self, input_tokens: int, output_tokens: int, usage: Any = None) -> float | None:
        """At list prices; None for a model that is not listed under exactly this name."""
        models = litellm().model_cost
        listed = models.get(f"{self.provider}/{self.model}") or models.get(self.model, {})
        if not listed.get("output_cost_per_token"):
            return None
        input_price = listed.get("input_cost_per_token", 0)
        cost = input_tokens * input_price + output_tokens * listed["output_cost_per_token"]
        details = getattr(usage, "prompt_tokens_details", None)
        for field, rate in (
            ("cached_tokens", "cache_read_input_token_cost"),
            ("cache_creation_tokens", "cache_creation_input_token_cost"),
        ):
            surcharge = (listed.get(rate) or input_price) - input_price
            cost += (getattr(details, field, 0) or 0) * surcharge
        return cost

    def _without_openai_account(self, key: str | None) -> dict[str, str]:
        """Blanks for the headers that OpenAI's client takes from the environment for any server."""
        if self.provider == "openai" and not self.api_base:
            return {}
        if self.provider != "openai" and self.provider in credentials.PROVIDERS:
            return {}  # these have clients of their own
        custom = os.environ.get("OPENAI_CUSTOM_HEADERS", "").split("\n")
        names = [line.partition(":")[0].strip() for line in custom if ":" in line]
        names += [name for variable, name in _OPENAI_HEADERS.items() if os.environ.get(variable)]
        bearer = f"Bearer {key}" if key else ""
        return {name: bearer if name.lower() == "authorization" else "" for name in names}

    @cached_property
    def _route(self) -> tuple[str, str]:
        prefix, _, rest = self.name.partition("/")
        if rest and prefix in litellm().provider_list:
            return credentials.canonical(prefix), rest
        if self.api_base:
            return "openai", self.name  # what vLLM, llama.cpp and proxies speak
        if listed := litellm().model_cost.get(self.name):
            provider = credentials.canonical(listed["litellm_provider"])
            return ("gemini" if self.name.startswith("gemini") else provider), self.name
        raise AccessError(
            f"Unknown model {self.name!r}. Give 'embedded', a local folder, or PROVIDER/MODEL such "
            "as anthropic/claude-sonnet-5; for your own server, add --api-base."
        )
