"""What a run is likely to cost, and a cap on what it can."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from assistant import errors
from assistant.brief import Brief
from assistant.display import dollars
from assistant.models.base import Model, Usage
from assistant.models.hosted import HostedModel
from assistant.models.hosted.library import litellm
from assistant.tokens import count_tokens

_GROWTH = 1.3  # of a translation over its source, in tokens
_TAG_TOKENS = 9
# Other providers' tokenizers cut finer than ours, and writing to a prompt cache costs extra.
_INPUT_MARGIN = 1.7
_OUTPUT_MARGIN = 2
_SPARE_TOKENS = 100
_THINKING_TOKENS = 4000

_count = lru_cache(maxsize=8)(count_tokens)  # the system prompt is the same in every request


def estimate(model: Model, briefs: Iterable[Brief]) -> Usage:
    """The likely usage, before any retry, discount for caching, or thinking."""
    total = Usage()
    for brief in briefs:
        tokens = _input_tokens(model, brief), _output_tokens(brief)
        cost = model.endpoint.cost(*tokens) if isinstance(model, HostedModel) else 0.0
        total += Usage(1, *tokens, cost)
    return total


class Budget:
    """Each request reserves the most that it can cost, so the cap holds with many in flight."""

    def __init__(self, model: HostedModel, cap: float) -> None:
        if model.endpoint.cost(1, 1) is None:
            raise errors.InputError(
                f"The price of {model.endpoint.name} is unknown, so no cap can hold. "
                "Leave out --max-cost."
            )
        self._model, self._cap = model, cap
        self._committed = 0.0
        self._reserved: dict[str, float] = {}
        self._overrun = 0.0  # the most that a server has charged for each dollar reserved
        self._thinks = litellm().supports_reasoning(model.endpoint.model, model.endpoint.provider)

    def reserve(self, name: str, brief: Brief) -> Brief | None:
        """The brief with a limit on its reply, or None if the cap leaves no room for it now."""
        if self._reserved and not self._overrun:
            return None  # the first request goes alone, to show that the server counts as we do
        # A retry gets more room, in case the limit is what cut the last reply off.
        spare = _THINKING_TOKENS if self._thinks else _SPARE_TOKENS
        limit = (_OUTPUT_MARGIN * _output_tokens(brief) + spare) * min(1 + brief.attempt, 2)
        read = round(_INPUT_MARGIN * _input_tokens(self._model, brief))
        worst = self._model.endpoint.cost(read, limit) or 0.0
        at_risk = (worst + sum(self._reserved.values())) * max(1, self._overrun)
        if not self._committed + at_risk <= self._cap:
            return None
        self._reserved[name] = worst
        return replace(brief, max_output_tokens=limit)

    def settle(self, name: str, usage: Usage, error: Exception | None) -> None:
        worst = self._reserved.pop(name)
        if usage.cost is None or isinstance(error, errors.TimedOutError):
            self._committed += worst  # the provider may have billed all of it
        else:
            self._committed += usage.cost
        if usage.requests:
            self._overrun = max(self._overrun, 1, (usage.cost or 0) / worst)

    def exhausted(self) -> errors.OwnvoiceError:
        return errors.OwnvoiceError(
            f"One more request could take the cost over {dollars(self._cap)}. "
            "Run the command again to go on, with a higher --max-cost if need be."
        )


def _input_tokens(model: Model, brief: Brief) -> int:
    if not model.hosted:  # asking for its prompts would load it
        return sum(count_tokens(segment.text) for segment in brief.segments)
    return sum(_count(message["content"]) for prompt in model.prompts(brief) for message in prompt)


def _output_tokens(brief: Brief) -> int:
    each = (_GROWTH * count_tokens(segment.text) + _TAG_TOKENS for segment in brief.segments)
    return round(brief.n * sum(each))
