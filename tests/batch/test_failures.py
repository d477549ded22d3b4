"""A server or a model that misbehaves."""

import json
import socket
import threading
import time

import pytest

from benchmarks import faults
from benchmarks.phrasebook import german, sentences
from tests.support.server import Reply, translating

MESSAGES = faults.messages(8)
LINES = sentences(8)
LABELS = {
    "Print": "Drucken",
    "Help": "Hilfe",
    "Close": "Schließen",
    "Quit": "Beenden",
    "Save": "Speichern",
}


@pytest.mark.parametrize("fault", faults.FAULTS)
def test_a_faulty_reply_is_asked_for_again(batch, write, server, folder, fault):
    write("app.json", MESSAGES)
    server.queue = [lambda asked: faults.FAULTS[fault](asked, faults.right_answer(asked), 3)]
    timeout = 1 if fault.startswith("hang") else 60
    assert batch("app.json", "-n", 1, "--timeout", timeout).exit_code == 0
    written = json.loads((folder / "out/app.json").read_bytes())
    assert written == {key: german(text) for key, text in MESSAGES.items()}


@pytest.mark.parametrize("fault", ["swapped", "shifted", "merged"])
def test_one_word_labels_stay_in_their_places(batch, write, server, folder, fault):
    write("app.json", {label: label for label in LABELS})
    server.answer = translating(lambda label: [LABELS[label]])

    def faulty(asked):
        good = {number: [LABELS[label]] for number, label in asked.sources.items()}
        return faults.FAULTS[fault](asked, good, 3)

    server.queue = [faulty]
    assert batch("app.json", "-n", 1, "--from", "en").exit_code == 0
    assert json.loads((folder / "out/app.json").read_bytes()) == LABELS


def test_only_the_missing_segment_is_sent_again(batch, write, server, sent):
    write("a.txt", LINES)
    server.queue = [lambda asked: faults.FAULTS["missing"](asked, faults.right_answer(asked), 3)]
    batch("a.txt", "-n", 1)
    assert sent() == [*LINES, LINES[2]]


def test_what_keeps_failing_keeps_its_source_and_is_listed(batch, write, read, server, sent):
    write("a.txt", LINES[:3])
    answer = server.answer
    server.answer = lambda asked: answer(asked).replace(german(LINES[1]), "")
    result = batch("a.txt", "-n", 1)
    assert result.exit_code == 1
    assert read("out/a.txt") == [german(LINES[0]), LINES[1], german(LINES[2])]
    assert f'line 3: "{LINES[1][:30]}' in result.stderr
    assert sent().count(LINES[1]) == 6
    server.answer = answer
    assert (batch("a.txt", "-n", 1).exit_code, sent()) == (0, [LINES[1]])


def test_a_paragraph_beyond_the_reply_limit_is_split(batch, write, read, server, sent):
    paragraph = " ".join(sentences(30))
    write("a.txt", [paragraph])
    answer = server.answer
    server.answer = lambda asked: Reply(answer(asked)[:200], cut_off=len(answer(asked)) > 200)
    assert batch("a.txt", "-n", 1).exit_code == 0
    assert read("out/a.txt") == [german(paragraph)]
    assert (batch("a.txt", "-n", 1).exit_code, sent()) == (0, [])


def test_a_paragraph_that_failed_in_parts_is_next_tried_whole(batch, write, server, sent):
    paragraph = " ".join(LINES[:2])
    write("a.txt", [paragraph])
    answer, server.answer = server.answer, ""
    assert (batch("a.txt", "-n", 1).exit_code, LINES[0] in sent()) == (1, True)
    server.answer = answer
    assert (batch("a.txt", "-n", 1).exit_code, sent()) == (0, [paragraph])


def test_a_refusal_of_everything_is_one_error_and_no_output(batch, write, server, folder):
    write("a.txt", LINES[:2]), write("b.txt", LINES[2:4])
    server.answer = Reply("Unsupported language.", 400)
    result = batch("a.txt", "b.txt")
    assert (result.exit_code, result.stderr.count("Unsupported language")) == (2, 1)
    assert not (folder / "out").exists()


def test_a_useless_model_is_not_paid_for_a_whole_book(batch, write, server):
    write("a.txt", sentences(1500))
    server.answer = lambda _asked: ""
    result = batch("a.txt", "-n", 3, "--jobs", 1)
    assert result.exit_code == 1 and "1,500 segments failed" in result.stderr
    assert 30 <= len(server.requests) < 35


def test_a_bad_key_stops_every_file(batch, write, server):
    write("a.txt", LINES), write("b.txt", LINES)
    server.answer = Reply("No.", 401)
    result = batch("a.txt", "b.txt", "--jobs", 1)
    assert (result.exit_code, len(server.requests)) == (2, 1)


def test_a_server_that_is_down_writes_nothing(batch, write, folder, monkeypatch):
    monkeypatch.setattr("assistant.models.hosted._FIRST_WAIT", 0.001)
    write("a.txt", LINES)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = batch("a.txt", "--api-base", f"http://127.0.0.1:{closed.getsockname()[1]}/v1")
    assert result.exit_code == 3 and "Cannot reach" in result.stderr
    assert not (folder / "out").exists()


def test_a_retry_after_of_over_five_minutes_ends_the_run(batch, write, server):
    write("a.txt", LINES[:1])
    server.answer = Reply("Later.", 429, {"Retry-After": "301"})
    assert (batch("a.txt").exit_code, len(server.requests)) == (3, 1)


def test_requests_run_in_parallel_and_adapt_to_a_rate_limit(batch, write, read, server):
    lines = sentences(80)
    write("a.txt", lines)
    slots, answer, refused = threading.Semaphore(2), server.answer, []

    def limited(asked):
        if not slots.acquire(blocking=False):
            refused.append(asked)
            return Reply("Slow down.", 429, {"Retry-After": "0.1"})
        time.sleep(0.2)
        slots.release()
        return answer(asked)

    server.answer = limited
    assert batch("a.txt", "-n", 1).exit_code == 0
    assert refused and read("out/a.txt") == list(map(german, lines))


@pytest.mark.parametrize("reports_usage", [True, False])
def test_the_cost_cap_holds_with_requests_in_flight(batch, write, server, reports_usage):
    write("a.txt", sentences(400))
    answer, billed = server.answer, []

    def at_length(asked):
        """Uses every token that it is allowed."""
        allowed = asked.body.get("max_tokens") or asked.body["max_completion_tokens"]
        billed.append(len(asked.prompt) // 4 * 0.15e-6 + allowed * 0.6e-6)
        return Reply(answer(asked).ljust(4 * allowed), usage=reports_usage)

    server.answer = at_length
    result = batch("a.txt", "-n", 1, "--max-cost", 0.003)
    assert result.exit_code == 1 and "--max-cost" in result.stderr
    assert 0.002 < sum(billed) <= 0.003


def test_a_cap_needs_a_known_price(batch, write, server):
    write("a.txt", LINES)
    result = batch("a.txt", "--model", "my-own-model", "--max-cost", 1)
    assert (result.exit_code, server.requests) == (2, [])
    assert "resumes" not in result.stderr


def test_a_model_that_follows_no_list_format_gets_one_segment_at_a_time(batch, write, read, server):
    lines = sentences(20)
    write("a.txt", lines)
    server.answer = lambda asked: "\n".join(map(german, asked.sources.values()))
    assert batch("a.txt", "-n", 1).exit_code == 0
    assert read("out/a.txt") == list(map(german, lines))
    assert len(server.requests) < 24
