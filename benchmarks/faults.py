"""A batch against a server that misbehaves on 30% of requests, killed again and again.

Fails unless every segment ends up with its own translation, or keeps its source and is listed. It
also fails if over 1% are listed, or if a kill or a kind of fault never happened.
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
from collections.abc import Callable, Collection
from itertools import cycle
from pathlib import Path

from assistant.batch.order import CANDIDATES
from benchmarks import phrasebook
from benchmarks.common import print_table
from tests.support.server import Received, Reply, Server

OWNVOICE = (sys.executable, "-c", "from assistant.cli import main; main()")
TIMEOUT = 2  # seconds of silence, after which ownvoice takes a request to hang

WRONG = "failed silently", "lost or doubled", "damaged or misplaced"

_LEAST_RIGHT = 0.99

Versions = dict[int, list[str]]


def _each(change: Callable[[str], str]) -> Callable[[Received, Versions, int], str]:
    return lambda asked, good, _: asked.tagged({i: list(map(change, v)) for i, v in good.items()})


def _cut(asked: Received, good: Versions, _: int) -> str:
    whole = asked.tagged(good)
    return whole[: len(whole) * 3 // 5]


def _merged(asked: Received, good: Versions, at: int, *, renumber: bool) -> str:
    texts = list(good.values())
    if at := min(at, len(texts) - 1):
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
    "hang after the headers": lambda *_: Reply("Wait", seconds_a_token=TIMEOUT + 1),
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
    "lost placeholder": _each(lambda text: text.replace("<x1/>", "")),
}


def right_answer(asked: Received) -> Versions:
    prompt = asked.prompt
    return {i: phrasebook.versions(text, prompt) for i, text in asked.sources.items()}


class Misbehaving:
    """An answer for the loopback server. The kinds of fault take turns, in a seeded order."""

    def __init__(self, seed: int, share: float = 0.3) -> None:
        self.faults: Counter[str] = Counter()
        self._random, self._share = random.Random(seed), share
        self._kinds = cycle(self._random.sample(list(FAULTS), len(FAULTS)))
        self._lock = threading.Lock()

    def __call__(self, asked: Received) -> str | Reply:
        good = right_answer(asked)
        reply: str | Reply = asked.tagged(good)
        with self._lock:
            if self._random.random() < self._share:
                # Some change nothing here, as a swap does in a request of one segment.
                while reply == asked.tagged(good):
                    kind = next(self._kinds)
                    reply = FAULTS[kind](asked, good, self._random.choice(list(good)))
                self.faults[kind] += 1
        return reply


def messages(count: int, seed: int = 0) -> dict[str, str]:
    """A catalogue in which every fifth message has a placeholder."""
    return {
        f"m{number}": text if number % 5 else text.replace(".", " for {name}.")
        for number, text in enumerate(phrasebook.sentences(count, seed))
    }


def audit(sources: dict[str, str], outputs: list[bytes], listed: Collection[str]) -> dict[str, int]:
    """How the output files compare with the truth. `listed` holds the texts reported as failed."""
    # As pairs, since a dict would hide a doubled key.
    written = [pair for output in outputs for pair in json.loads(output, object_pairs_hook=list)]
    times = Counter(key for key, _ in written)
    counts = dict.fromkeys(("right", "failed and listed", *WRONG), 0)
    counts["lost or doubled"] = sum(times[key] != (key in sources) for key in {*sources, *times})
    for key, text in written:
        source = sources.get(key, "")
        if text in [phrasebook.german(source, version) for version in range(3)]:
            counts["right"] += 1
        elif text == source:
            counts["failed and listed" if source in listed else "failed silently"] += 1
        else:
            counts["damaged or misplaced"] += 1
            print(f"{source!r} became {text!r}", file=sys.stderr)
    return counts


def complaints(counts: dict[str, int]) -> list[str]:
    """What is wrong with the counts of a run; nothing if it passed."""
    found = [name for name in (*WRONG, "processes failed", "sent twice") if counts.get(name)]
    if counts["right"] < _LEAST_RIGHT * counts["segments"]:
        found.append("too few right")
    return found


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
    failed = [segment["source"] for segment in report["segments"] if segment["status"] == "failed"]
    return {
        "segments": segments,
        "kills": killed,
        "requests": len(server.requests),
        "faulty replies": answer.faults.total(),
        "kinds of fault": len(answer.faults),
        **audit(sources, _outputs(folder), failed if report["exit_code"] else ()),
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
    return {
        "segments": segments,
        "processes": processes,
        "processes failed": sum(bool(report["exit_code"]) for report in reports),
        "sent twice": sent.total() - len(sent),
        **audit(sources, _outputs(folder), ()),
    }


def _outputs(folder: Path) -> list[bytes]:
    return [path.read_bytes() for path in (folder / "out").glob("*.json")]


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
    parser.add_argument("-n", default=str(CANDIDATES), help="candidates for each segment")
    parser.add_argument("--processes", type=int, help="instead, run so many copies at once")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if given.processes:
            counts = crowd(Path(folder), given.segments, given.processes, given.seed)
        else:
            counts = run(Path(folder), given.segments, given.kills, given.seed, "-n", given.n)
    print_table(list(counts), [list(counts.values())])
    found = complaints(counts)
    planned = {"kills": given.kills, "kinds of fault": len(FAULTS)}
    found += [f"too few {name}" for name, n in planned.items() if counts.get(name, n) < n]
    sys.exit(f"Failed: {', '.join(found)}." if found else 0)


if __name__ == "__main__":
    main()
