"""Where a request goes, with which key, and at what price."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from assistant import credentials
from assistant.errors import AccessError
from assistant.models.hosted.library import litellm

# Given no key at all, litellm would send a custom server the provider's own from the environment.
_NO_KEY = "none"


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
        return f"Set {variable}, or save a key from the chat (Ctrl+P, switch model)."

    def arguments(self) -> dict[str, Any]:
        """What litellm needs to reach the model."""
        if not self.api_base and not self.key and credentials.key_variables(self.provider):
            raise AccessError(f"{self.server} needs a key. {self.key_advice}")
        return {
            "model": f"{self.provider}/{self.model}",
            "api_base": self.api_base,
            "api_key": self.key or (_NO_KEY if self.api_base else None),
        }

    def cost(self, input_tokens: int, output_tokens: int, usage: Any = None) -> float | None:
        """At list prices; None for a model that is not listed under exactly this name."""
        prices = litellm().model_cost
        listed = prices.get(f"{self.provider}/{self.model}") or prices.get(self.model, {})
        if not listed.get("output_cost_per_token"):
            return None
        prices = listed["input_cost_per_token"], listed["output_cost_per_token"]
        cost = input_tokens * prices[0] + output_tokens * prices[1]
        details = getattr(usage, "prompt_tokens_details", None)
        for field, rate in (
            ("cached_tokens", "cache_read_input_token_cost"),
            ("cache_creation_tokens", "cache_creation_input_token_cost"),
        ):
            cost += (getattr(details, field, 0) or 0) * (
                (listed.get(rate) or prices[0]) - prices[0]
            )
        return cost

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
