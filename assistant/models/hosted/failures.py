"""A provider's errors as ours: one message, with the next step.

litellm's own error loses the provider's code, and at times its status and headers, so this reads
the HTTP response that caused it.
"""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from assistant import errors
from assistant.models.hosted.endpoint import Endpoint
from assistant.models.hosted.library import litellm

_SPENT = re.compile(
    r"insufficient_quota|credit_balance_exhausted|(?:spend|usage|billing_hard)_limit"  # OpenAI
    r"|credit balance is too low|API usage limits"  # Anthropic
    r"|PerDay|calls / month"  # Gemini, Cohere
)
_BAD_KEY = re.compile(
    r"(?i)api.key (?:is )?(?:not valid|invalid|expired)|invalid api.(?:key|token)"
    r"|missing credentials"
)
# Beyond the wordings that litellm knows. The last is larger than a whole minute's allowance.
_TOO_LONG = re.compile(r"(?i)maximum (?:context|model) length|request too large")
_LIBRARY_NOISE = re.compile(r"litellm\.\w+: |\w+(?:Exception|Error)(?: - |: )|\[Errno -?\d+\] ")
_LONGEST_WAIT = 86_400.0


def explain(error: Exception, endpoint: Endpoint) -> errors.OwnvoiceError:
    causes = {type(cause).__name__: cause for cause in _causes(error)}
    if "HTTPStatusError" in causes:
        return _refusal(error, causes["HTTPStatusError"].response, endpoint)
    server = endpoint.server
    if any("Timeout" in kind for kind in causes):
        return _timed_out(endpoint)
    if failure := causes.get("ConnectError") or causes.get("ProxyError"):
        return errors.UnreachableError(
            f"Cannot reach {server} ({_shown(str(failure), endpoint)}). "
            "Check the network, the address and that the server is running."
        )
    # What is left came in mid-stream, or from litellm itself before any request.
    error = getattr(error, "original_exception", None) or error
    # litellm blames the request for what Ollama reports in mid-stream.
    status = 500 if "OllamaError" in causes else getattr(error, "status_code", 500)
    return _by_status(error, status, str(error), _shown(str(error), endpoint), endpoint)


def _refusal(error: Exception, response: Any, endpoint: Endpoint) -> errors.OwnvoiceError:
    body, status = str(error), response.status_code
    said = f"HTTP {status}"
    with suppress(RuntimeError):  # the stream was closed unread
        body = response.text[:10_000]
        with suppress(ValueError, RecursionError):
            said = _message_in(response.json()) or said
    wait = _retry_after(response.headers, body)
    return _by_status(error, status, body, _shown(said, endpoint), endpoint, wait)


def _by_status(
    error: Exception,
    status: int,
    body: str,
    said: str,
    endpoint: Endpoint,
    wait: float | None = None,
) -> errors.OwnvoiceError:
    server = endpoint.server
    if status == 402 or _SPENT.search(body):
        return errors.AccessError(f"The quota at {server} is spent. Top it up, or change --model.")
    if status == 401 or _BAD_KEY.search(body):
        refusal = "refused the key" if endpoint.key else "needs a key"
        return errors.AccessError(f"{server} {refusal}. {endpoint.key_advice}")
    if status == 403:
        return errors.AccessError(
            f"{server} denied access ({said}). Change --model, or the key. {endpoint.key_advice}"
        )
    if status in (404, 405):
        return errors.AccessError(f"{server} has no model {endpoint.model!r}. {_find(endpoint)}")
    overflow = isinstance(error, litellm().ContextWindowExceededError)
    if status == 413 or overflow or _TOO_LONG.search(body):
        return errors.TooLongError(
            f"The request is too long for {endpoint.model}. Shorten the text, or lower the "
            "sample_tokens setting."
        )
    if status == 429 or (status in (503, 529) and wait is not None):
        when = f"in {max(wait, 1):.0f} s" if wait else "in a minute"
        return errors.RateLimitError(f"{server} is rate-limiting requests. Try again {when}.", wait)
    if status in (408, 504):
        return _timed_out(endpoint)
    if status in (400, 422):
        return errors.InputError(f"{server} refused the request ({said}). Check --model.")
    return errors.UnreachableError(f"{server} failed ({said}). Try again in a moment.")


def _timed_out(endpoint: Endpoint) -> errors.TimedOutError:
    return errors.TimedOutError(f"{endpoint.server} timed out. Try again, or raise --timeout.")


def _find(endpoint: Endpoint) -> str:
    """How to come by a model that the server does not have."""
    if endpoint.provider == "ollama_chat":
        return f"Run `ollama pull {endpoint.model}`, and give --api-base, if at all, with no path."
    if endpoint.api_base:
        return (
            "Check --model (write openai/ before a name that has a slash), and the path of "
            "--api-base, which mostly ends in /v1."
        )
    return "Check --model."


def _causes(error: BaseException | None) -> Iterator[Any]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _message_in(body: Any) -> str:
    """The sentence in an error's JSON, which each provider nests its own way."""
    while isinstance(body, dict):
        body = body.get("message") or body.get("error") or body.get("detail")
    return str(body or "")


def _shown(said: str, endpoint: Endpoint) -> str:
    said = said.replace(endpoint.key, "[key]") if endpoint.key else said
    return " ".join(_LIBRARY_NOISE.sub("", said[:1000]).split())[:200].rstrip(".")


def _retry_after(headers: Mapping[str, str], body: str) -> float | None:
    """Seconds, from OpenAI's header, the standard one in either form, or Gemini's body."""
    seconds = r"(\d+(?:\.\d+)?)"
    standard = headers.get("retry-after", "")
    if found := re.fullmatch(seconds, headers.get("retry-after-ms", "")):
        wait = float(found[1]) / 1000
    elif found := re.fullmatch(seconds, standard) or re.search(rf'retryDelay": ?"{seconds}s', body):
        wait = float(found[1])
    else:
        try:
            wait = parsedate_to_datetime(standard).timestamp() - time.time()
        except (ValueError, OverflowError):
            return None
    return min(max(wait, 0.0), _LONGEST_WAIT)
