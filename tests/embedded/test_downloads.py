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
    monkeypatch.delenv("HF_HUB_CACHE", raising=False)
    with Hub(dict(FILES), tmp_path) as server:
        yield server


def test_an_interrupted_download_is_not_taken_for_whole_and_goes_on_later(served):
    served.refusals = {SHARDS[1]: (403, "")}
    said, noise = served.start(FETCH).communicate()
    assert "any/model could not be downloaded" in said
    assert not noise
    assert hub.cached("any/model") is None
    assert "could not be" in served.start(FETCH, HF_HUB_OFFLINE="1").communicate()[0]

    served.refusals = {}
    assert served.start(FETCH).communicate() == WHOLE
    assert served.sent == ["config.json", *SHARDS]


def test_a_killed_download_goes_on_with_its_file_and_leaves_nothing_behind(served, tmp_path):
    served.stalled = {SHARDS[1]}
    with served.start(FETCH) as killed:
        assert served.halfway.wait(60)
        killed.kill()
    assert list(tmp_path.rglob("*.incomplete"))

    served.stalled = set()
    assert served.start(FETCH).communicate() == WHOLE
    assert served.sent == ["config.json", *SHARDS, SHARDS[1]]
    assert not list(tmp_path.rglob("*.incomplete"))


@pytest.mark.parametrize(
    ("refusals", "variables", "said"),
    [
        ({"/resolve/": (401, "GatedRepo")}, {}, "(it is gated). Accept its terms"),
        ({"/api/": (401, "")}, {}, "(it was not found). Check its name"),
        ({}, {"HF_HOME": __file__}, "or set HF_HOME elsewhere"),
        ({}, {"HF_HUB_OFFLINE": "1"}, "(HF_HUB_OFFLINE is set)"),
    ],
)
def test_a_refusal_names_its_cause(served, refusals, variables, said):
    served.refusals = refusals
    assert said in served.start(FETCH, **variables).communicate()[0]


def test_a_model_that_does_not_fit_on_the_disk_is_not_started(served):
    nearly_full = (
        "import shutil, types; shutil.disk_usage = lambda _: types.SimpleNamespace(free=9)"
    )
    said, noise = served.start(nearly_full + FETCH).communicate()
    assert "the disk has no room" in said
    assert not noise
    assert served.sent == []


def test_a_cache_that_was_moved_serves_with_no_network(served, tmp_path, monkeypatch):
    served.start(FETCH).communicate()
    (tmp_path / "moved").mkdir()
    for name in ("hub", "ownvoice"):
        (tmp_path / name).rename(tmp_path / "moved" / name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("HF_HOME", "~/moved")
    assert hub.cached("any/model").is_relative_to(tmp_path / "moved")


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
    served.requests = 0
    assert served.start(FETCH).communicate() == WHOLE
    assert served.requests == 0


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
