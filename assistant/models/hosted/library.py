"""litellm, imported late, offline and silent."""

import gc
import logging
import os
import threading
import warnings
from functools import cache
from typing import Any

_importing = threading.Lock()


def litellm() -> Any:
    with _importing:
        return _import()


@cache
def _import() -> Any:
    os.environ.update(
        LITELLM_OFFLINE_MODE="true",  # or it fetches prices, headers and tokenizers
        LITELLM_LOCAL_MODEL_COST_MAP="True",
        LITELLM_MODE="PRODUCTION",  # or it loads whatever .env file it finds
    )
    for name in ("LiteLLM", "openai._base_client"):  # their records can hold prompts and keys
        logging.getLogger(name).disabled = True
    _keep_this_machine_off_proxies()
    import litellm as library

    warnings.filterwarnings("ignore", ".*`ReadOnly` qualifier")  # about litellm's own types
    library.suppress_debug_info = True
    library.disable_streaming_logging = True  # or it starts an event loop for each chunk
    library.disable_token_counter = True  # usage is the provider's own, or unknown
    gc.freeze()  # or each full collection walks all its objects, and typing stutters
    return library


def _keep_this_machine_off_proxies() -> None:
    """Or text that is meant for a server on this machine goes to the proxy instead."""
    from urllib.request import getproxies

    proxies = getproxies()
    exempt = proxies.pop("no", "")
    if proxies and exempt != "*":
        # A system's own settings count only while the environment has none, so they move too.
        proxies["no"] = f"{exempt},localhost,127.0.0.1,::1".lstrip(",")
        os.environ.update({f"{scheme}_proxy": value for scheme, value in proxies.items()})
