"""A provider's errors as ours: one message, with the next step."""

import re
import time
from email.utils import parsedate_to_datetime

from assistant import errors
from assistant.models.hosted.endpoint import Endpoint
from assistant.models.hosted.library import litellm

_SPENT = re.compile(r"insufficient_quota|credit balance|billing_hard_limit|PerDay|calls / month")
_BAD_KEY = re.compile(r"(?i)api.key (?:is )?(?:not valid|invalid)|invalid api.(?:key|token)")
_NO_CONNECTION = re.compile(r"(?i)connection (?:error|refused)|errno|name or service")
_LIBRARY_NOISE = re.compile(r"litellm\.\w+: |\w+(?:Exception|Error)(?: - |: )")


def explain(error: Exception, endpoint: Endpoint) -> errors.OwnvoiceError:
    error = getattr(error, "original_exception", None) or error  # wrapped when met mid-stream
    status = getattr(error, "status_code", None)
    said, server = _server_said(error, endpoint), endpoint.server
    if status == 402 or _SPENT.search(str(error)):
        return errors.AccessError(f"The quota at {server} is spent. Top it up, or change --model.")
    if status in (401, 403) or _BAD_KEY.search(str(error)):
        refusal = "refused the key" if endpoint.key else "needs a key"
        return errors.AccessError(f"{server} {refusal}. {endpoint.key_advice}")
    if status == 404:
        return errors.AccessError(
            f"{server} has no model {endpoint.model!r}. Check --model"
            + (
                " (write openai/ before a name that has a slash), and the path of --api-base."
                if endpoint.api_base
                else "."
            )
        )
    if status == 429:
        wait = _retry_after(error)
        when = f"in {wait:.0f} s" if wait else "in a minute"
        return errors.RateLimitError(f"{server} is rate-limiting requests. Try again {when}.", wait)
    if status in (408, 504) or re.search(r"(?i)timed out|ReadTimeout", str(error)):
        return errors.TimedOutError(f"{server} timed out. Try again, or raise --timeout.")
    if status == 413 or isinstance(error, litellm().ContextWindowExceededError):
        return errors.TooLongError(
            f"The request is too long for {endpoint.model}. Shorten the text, or lower the "
            "sample_tokens setting."
        )
    if status in (400, 422):
        return errors.InputError(f"{server} refused the request ({said}). Check --model.")
    if _NO_CONNECTION.search(str(error)):
        return errors.UnreachableError(
            f"Cannot reach {server}. Check the network, the address and that the server is running."
        )
    return errors.UnreachableError(f"{server} failed ({said}). Try again in a moment.")


def _server_said(error: Exception, endpoint: Endpoint) -> str:
    message = " ".join(_LIBRARY_NOISE.sub("", str(error)).split())
    return (message.replace(endpoint.key, "[key]") if endpoint.key else message)[:200]


def _retry_after(error: Exception) -> float | None:
    headers = getattr(error, "litellm_response_headers", None) or {}
    value = headers.get("retry-after", "")
    if re.fullmatch(r"\d+(\.\d+)?", value):
        return float(value)
    try:
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    except ValueError:
        return None
