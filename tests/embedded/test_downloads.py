"""The real hub client, in processes of its own, against a hub on the loopback address."""

import pytest

from styleprofile import hub
from tests.embedded.support import Hub

SHARDS = "model-1-of-2.safetensors", "model-2-of-2.safetensors"
FILES = {
    "config.json": b"{}",
    SHARDS[0]: b"a" * 1000,
    SHARDS[1]: b"b" * 2000,
    "pytorch_model.bin": b"pickle",
    "modeling.py": b"code",
}
FETCH = """
from styleprofile import hub
try:
    folder = hub.fetch("any/model", ["*.json", "*.safetensors"])
    print(sorted(path.name for path in folder.iterdir()))
except hub.DownloadError as error:
    print(error)
"""
WHOLE = (f"{['config.json', *SHARDS]}\n", "")


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    with Hub(dict(FILES), tmp_path) as server:
        yield server


def test_an_interrupted_download_is_not_taken_for_whole_and_goes_on_later(served):
    served.withheld = {SHARDS[1]}
    said, noise = served.start(FETCH).communicate()
    assert "any/model could not be downloaded" in said
    assert not noise
    assert hub.cached("any/model") is None
    assert "could not be" in served.start(FETCH, HF_HUB_OFFLINE="1").communicate()[0]

    served.withheld = set()
    assert served.start(FETCH).communicate() == WHOLE
    assert served.sent == ["config.json", *SHARDS]


def test_eight_processes_download_once_and_later_runs_ask_nothing(served):
    processes = [served.start(FETCH) for _ in range(8)]
    assert [process.communicate() for process in processes] == [WHOLE] * 8
    assert served.sent == ["config.json", *SHARDS]

    served.requests = 0
    assert served.start(FETCH).communicate() == WHOLE
    assert served.requests == 0


def test_a_truncated_file_is_downloaded_again(served):
    served.start(FETCH).communicate()
    shard = hub.cached("any/model") / SHARDS[0]
    shard.write_bytes(b"a")
    assert hub.cached("any/model") is None
    served.start(FETCH).communicate()
    assert shard.read_bytes() == FILES[SHARDS[0]]


def test_a_model_that_the_hub_client_cached_serves_with_no_network(served):
    served.files = {name: FILES[name] for name in ("config.json", *SHARDS)}
    served.start("import huggingface_hub as h; h.snapshot_download('any/model')").communicate()
    assert served.start(FETCH, HF_HUB_OFFLINE="1").communicate() == WHOLE


def test_a_model_with_only_pickled_weights_is_refused(served):
    served.files = {name: FILES[name] for name in ("config.json", "pytorch_model.bin")}
    assert "no safetensors weights" in served.start(FETCH).communicate()[0]
    assert served.sent == []


def test_progress_becomes_notices_where_there_is_no_terminal_and_can_be_stopped(served):
    served.files[SHARDS[1]] = bytes(45_000_000)
    program = """
import threading
from assistant.errors import CancelledError
from assistant.models.embedded.checkpoint import Checkpoint
stop = threading.Event()
try:
    Checkpoint("any/model").download(lambda line: stop.set(), stop)
except CancelledError:
    print("cancelled", Checkpoint("any/model").folder())
Checkpoint("any/model").download(print, threading.Event())
"""
    said, noise = served.start(program).communicate()
    assert said.startswith("cancelled None\nDownloading any/model")
    assert "0%" in said
    assert not noise
