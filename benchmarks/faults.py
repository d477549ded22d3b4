"""A batch against a server that misbehaves on 30% of requests, killed again and again.

Fails unless every segment ends up with its own translation, or keeps its source and is listed.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from benchmarks import phrasebook
from benchmarks.common import print_table
from tests.support.server import Received, Reply, Server

OWNVOICE = (sys.executable, "-c", "from assistant.cli import main; main()")
TIMEOUT = 2  # seconds of silence, after which ownvoice takes a request to hang

Versions = dict[int, list[str]]


def _each(change: Callable[[str], str]) -> Callable[[Received, Versions, int], str]:
    return lambda asked, good, _: asked.tagged({i: list(map(change, v)) for i, v in good.items()})


def _cut(asked: Received, good: Versions, _: int) -> str:
    whole = asked.tagged(good)
    return whole[: len(whole) * 3 // 5]


def _merged(asked: Received, good: Versions, at: int, *, renumber: bool) -> str:
    texts = list(good.values())
    if at < len(texts):
        texts[at - 1 : at + 1] = [list(map(" ".join, zip(*texts[at - 1 : at + 1], strict=True)))]
    ids = [i for i in good if renumber or i != at + 1]
    return asked.tagged(dict(zip(ids, texts, strict=False)))


def _swapped(asked: Received, good: Versions, at: int) -> str:
    other = at % len(good) + 1
    return asked.tagged(good | {at: good[other], other: good[at]})


def _shifted(asked: Received, good: Versions, at: int) -> str:
    return asked.tagged(dict(enumerate((v for i, v in good.items() if i != at), 1)))


_FRENCH = "Le boulanger a acheté une bicyclette dans la forêt."
_REFUSAL = "I'm sorry, but I can't help with that request."

# Each gets the request, the right answer and one of its ids.
FAULTS: dict[str, Callable[[Received, Versions, int], str | Reply]] = {
    "429": lambda *_: Reply("Slow down.", 429, {"Retry-After": "0.2"}),
    "500": lambda *_: Reply("Internal error.", 500),
    "hang": lambda *_: Reply(delay=TIMEOUT + 1),
    "dropped stream": lambda *given: Reply(_cut(*given), dropped=True),
    "cut off": lambda *given: Reply(_cut(*given), cut_off=True),
    "empty": lambda *_: "",
    "chatter around": lambda asked, good, _: f"Sure! Here:\n{asked.tagged(good)}\nAnything else?",
    "chatter inside": _each(lambda text: f"Here is the German translation: {text}"),
    "reasoning around": lambda asked, good, _: (
        f"<think>Perhaps {asked.tagged({1: ['Hmm.']})}</think>{asked.tagged(good)}"
    ),
    "reasoning inside": _each(lambda text: f"<think>Past tense.</think>{text}"),
    "refusal": lambda *_: _REFUSAL,
    "refusal inside": _each(lambda _: _REFUSAL),
    "wrong language": _each(lambda _: _FRENCH),
    "echo": lambda asked, *_: asked.tagged({i: [text] for i, text in asked.sources.items()}),
    "missing": lambda asked, good, at: asked.tagged({i: v for i, v in good.items() if i != at}),
    "merged": lambda *given: _merged(*given, renumber=False),
    "merged and renumbered": lambda *given: _merged(*given, renumber=True),
    "reordered": lambda asked, good, _: asked.tagged(dict(reversed(good.items()))),
    "swapped": _swapped,
    "shifted": _shifted,
    "damaged placeholder": _each(lambda text: text.replace("<x1/>", "<x 1>").replace("{", "{ ")),
}


def right_answer(asked: Received) -> Versions:
    prompt = asked.prompt
    return {i: phrasebook.versions(text, prompt) for i, text in asked.sources.items()}


class Misbehaving:
    """An answer for the loopback server."""

    def __init__(self, seed: int, share: float = 0.3) -> None:
        self.faults: Counter[str] = Counter()
        self._random, self._share = random.Random(seed), share
        self._lock = threading.Lock()

    def __call__(self, asked: Received) -> str | Reply:
        good = right_answer(asked)
        with self._lock:
            if self._random.random() >= self._share:
                return asked.tagged(good)
            name, at = self._random.choice(list(FAULTS)), self._random.choice(list(good))
            self.faults[name] += 1
        return FAULTS[name](asked, good, at)


def messages(count: int, seed: int = 0) -> dict[str, str]:
    """A catalogue in which every fifth message has a placeholder."""
    return {
        f"m{number}": text if number % 5 else text.replace(".", " for {name}.")
        for number, text in enumerate(phrasebook.sentences(count, seed))
    }


def audit(sources: dict[str, str], written: dict[str, str], listed: int) -> dict[str, int]:
    """How the output compares with the truth, given how many failures the run owned up to."""
    right = {
        key
        for key, text in sources.items()
        if written.get(key) in [phrasebook.german(text, version) for version in range(3)]
    }
    kept = sum(written.get(key) == text for key, text in sources.items())
    for key in sources.keys() - right:
        if written.get(key) != sources[key]:
            print(f"{sources[key]!r} became {written.get(key)!r}", file=sys.stderr)
    return {
        "right": len(right),
        "failed and listed": min(kept, listed),
        "failed silently": max(0, kept - listed),
        "lost or doubled": len(sources.keys() ^ written.keys()),
        "damaged or misplaced": len(sources.keys() & written.keys()) - len(right) - kept,
    }


def run(folder: Path, segments: int, kills: int, seed: int, *options: str) -> dict[str, int]:
    """Kills come at even steps through the work, each after the run has sent a request."""
    sources, answer, chance = messages(segments, seed), Misbehaving(seed), random.Random(seed)
    (folder / "app.json").write_text(json.dumps(sources, indent=1))
    arguments = "app.json", "--timeout", str(TIMEOUT), *options
    with Server(answer) as server:
        killed = 0
        for _ in range(2 * kills):  # a run may also give up by itself
            if killed == kills:
                break
            process, requests = _start(folder, server, *arguments), len(server.requests)
            goal = segments * killed // (kills + 1)
            while process.poll() is None and (
                len(server.requests) == requests or _finished(folder) <= goal
            ):
                time.sleep(0.1)
            time.sleep(chance.random() / 10)
            killed += process.poll() is None
            process.kill()
            process.communicate()
        report = json.loads(_start(folder, server, *arguments).communicate()[0])
    listed = report["files"][0]["failed"] if report["exit_code"] else 0
    written = json.loads((folder / "out" / "app.json").read_bytes())
    return {
        "segments": segments,
        "kills": killed,
        "requests": len(server.requests),
        "faulty replies": answer.faults.total(),
        **audit(sources, written, listed),
    }


def crowd(folder: Path, segments: int, processes: int, seed: int) -> dict[str, int]:
    """Several copies of one command at once, on one home and a folder of files."""
    sources = messages(segments, seed)
    (folder / "in").mkdir()
    for number in range(processes):
        part = dict(list(sources.items())[number::processes])
        (folder / "in" / f"{number}.json").write_text(json.dumps(part))
    with Server(Misbehaving(seed, share=0)) as server:
        copies = [_start(folder, server, "in", "-n", "1") for _ in range(processes)]
        reports = [json.loads(copy.communicate()[0]) for copy in copies]
    sent = Counter(text for asked in server.requests for text in asked.sources.values())
    files = (json.loads(path.read_bytes()) for path in (folder / "out").iterdir())
    written = {key: text for file in files for key, text in file.items()}
    return {
        "segments": segments,
        "processes": processes,
        "of which failed": sum(bool(report["exit_code"]) for report in reports),
        "sent twice": sent.total() - len(sent),
        **audit(sources, written, listed=0),
    }


def _finished(folder: Path) -> int:
    return sum(path.read_bytes().count(b'"result"') for path in folder.rglob("*.journal"))


def _start(folder: Path, server: Server, *arguments: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [*OWNVOICE, "batch", "--to", "de", "--out", "out", "--json", *server.options, *arguments],
        cwd=folder,
        env=os.environ | {"OWNVOICE_HOME": str(folder / "home")},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--segments", type=int, default=10_000)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("-n", default="1", help="candidates for each segment")
    parser.add_argument("--processes", type=int, help="instead, run so many copies at once")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if given.processes:
            counts = crowd(Path(folder), given.segments, given.processes, given.seed)
        else:
            counts = run(Path(folder), given.segments, given.kills, given.seed, "-n", given.n)
    print_table(list(counts), [list(counts.values())])
    accounted = counts["right"] + counts["failed and listed"]
    sys.exit(accounted != given.segments or bool(counts.get("of which failed")))


if __name__ == "__main__":
    main()
