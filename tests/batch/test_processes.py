"""The command as a real process: killed, interrupted, and several at once."""

import signal
import subprocess
import threading

import pytest

from benchmarks import faults
from benchmarks.phrasebook import german, sentences
from tests.support.server import Reply


@pytest.fixture
def start(server, batch):
    def start(*arguments):
        command = [*faults.OWNVOICE, "batch", "--to", "de", "--out", "out", *server.options]
        return subprocess.Popen([*command, *arguments], stderr=subprocess.PIPE, text=True)

    return start


def test_faults_and_kills_lose_and_damage_nothing(folder):
    counts = faults.run(folder, 160, 2, 1, "--jobs", "2")
    assert counts["kills"] and counts["faulty replies"]
    assert faults.complaints(counts) == []


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda pairs: pairs[1:], "lost or doubled"),
        (lambda pairs: [*pairs, pairs[0]], "lost or doubled"),
        (lambda pairs: [("m0", pairs[1][1]), *pairs[1:]], "damaged or misplaced"),
        (lambda pairs: [("m0", faults.messages(200)["m0"]), *pairs[1:]], "failed silently"),
    ],
)
def test_the_audit_notices_one_wrong_segment(spoil, complaint):
    sources = faults.messages(200)
    pairs = spoil([(key, german(text)) for key, text in sources.items()])
    output = "{" + ",".join(f'"{key}": "{text}"' for key, text in pairs) + "}"
    counts = faults.audit(sources, [output.encode()], listed=())
    assert faults.complaints(counts | {"segments": 200}) == [complaint]


@pytest.mark.parametrize(("how", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_run_pays_for_nothing_twice(start, batch, write, read, server, sent, how, code):
    lines = sentences(80)
    write("a.txt", lines)
    hanging = threading.Event()
    server.queue = [server.answer, lambda _asked: hanging.set() or Reply(delay=300)]
    process = start("a.txt", "-n", "1", "--jobs", "1")
    assert hanging.wait(120)
    process.send_signal(how)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == code
    paid = set(server.requests[0].sources.values())
    assert batch("a.txt", "-n", 1).exit_code == 0
    assert set(sent()) == set(lines) - paid
    assert read("out/a.txt") == list(map(german, lines))


def test_two_runs_at_once_share_the_work(start, batch, write, read, server):
    lines = sentences(12)
    write("docs/a.txt", lines[:6]), write("docs/b.txt", lines[6:])
    asking, answer = threading.Event(), server.answer
    server.answer = lambda asked: asking.set() or Reply(answer(asked), delay=1)
    other = start("docs", "-n", "1")
    assert asking.wait(120)
    asked_by_other = [text for asked in server.requests for text in asked.sources.values()]
    assert batch("docs", "-n", 1).exit_code == 0
    other.communicate(timeout=120)
    assert other.returncode == 0
    asked_later = [text for asked in server.requests for text in asked.sources.values()]
    assert sorted(asked_by_other + asked_later) == sorted(lines)
    assert read("out/a.txt") + read("out/b.txt") == list(map(german, lines))


def test_pseudo_loads_no_model(write):
    write("a.txt", ["The train leaves at six."])
    python, *code = faults.OWNVOICE
    arguments = ["batch", "a.txt", "--to", "de", "--out", "out", "--pseudo"]
    result = subprocess.run([python, "-X", "importtime", *code, *arguments], capture_output=True)
    assert result.returncode == 0
    for heavy in (b"litellm", b"onnxruntime", b"torch", b"ctranslate2", b"huggingface_hub"):
        assert heavy not in result.stderr
