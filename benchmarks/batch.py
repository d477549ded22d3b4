"""Batch speed beside bbook-maker, and how time and memory grow with the size of a file.

Both talk to one loopback server, which answers after 300 ms plus 10 ms an output token.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from benchmarks import phrasebook
from benchmarks.common import print_table
from benchmarks.faults import OWNVOICE, right_answer
from tests.support.server import Received, Reply, Server

PARALLEL = 16
_GERMAN_ENDING = re.compile(r"(?i)\b(?:im|am|auf|in de[rn])\b")  # once in each sentence


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: int
    requests: int
    input_tokens: int
    output_tokens: int


class Bench:
    def __init__(self, server: Server, folder: Path) -> None:
        self._server, self._folder = server, folder
        self._used: list[tuple[int, int]] = []
        self.instant = False
        server.answer = self._answer

    def ownvoice(self, name: str, text: str, *options: str) -> Run:
        command = [*OWNVOICE, "batch", name, "--to", "de", "--out", "out", *self._server.options]
        return self._run([*command, *options], name, text, f"out/{name}")

    def bbook(self, program: Path, name: str, text: str, *options: str) -> Run:
        command = [str(program), "--book_name", name, "--language", "de", "--key", "none"]
        command += ["--model", "gpt-4o-mini", "--api_base", f"{self._server.url}/v1", *options]
        return self._run(command, name, text, name.replace(".", "_bilingual."))

    def _run(self, command: list[str], name: str, text: str, output: str) -> Run:
        folder = Path(tempfile.mkdtemp(dir=self._folder))
        (folder / name).write_text(text, "utf-8")
        environment = os.environ | {"OWNVOICE_HOME": str(self._folder / "home")}
        self._used.clear()
        started = time.perf_counter()
        with (folder / "log").open("w") as log:
            process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
            _, status, resources = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status or len(_GERMAN_ENDING.findall((folder / output).read_text("utf-8"))) != (
            len(_GERMAN_ENDING.findall(phrasebook.german(text)))
        ):
            sys.exit(
                f"This did not translate everything: {command}\n{(folder / 'log').read_text()}"
            )
        megabytes = resources.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
        tokens = map(sum, zip(*self._used, strict=True))
        cpu_seconds = resources.ru_utime + resources.ru_stime
        return Run(seconds, cpu_seconds, megabytes, len(self._used), *tokens)

    def _answer(self, asked: Received) -> Reply:
        self._server.requests.clear()
        if asked.sources:
            text = asked.tagged(right_answer(asked))
        else:  # bbook-maker quotes its text, or puts it after a colon; the rest are probes
            prompt = asked.body["messages"][-1]["content"]
            found = re.search(r"(?s)`(.*)`|: \n(.*)", prompt)
            text = phrasebook.german(found[1] or found[2]) if found else "OK"
        self._used.append((len(asked.prompt) // 4, -(-len(text) // 4)))
        return Reply(text) if self.instant else Reply(text, delay=0.3, seconds_a_token=0.01)


def paragraphs(count: int, sentences_each: int) -> str:
    lines = phrasebook.sentences(count * sentences_each)
    starts = range(0, len(lines), sentences_each)
    return "\n\n".join(" ".join(lines[n : n + sentences_each]) for n in starts) + "\n"


def cues(count: int) -> str:
    def time_of(seconds: int) -> str:
        return f"0{timedelta(seconds=seconds)},000"

    lines = enumerate(phrasebook.sentences(count), 1)
    return "\n".join(f"{n}\n{time_of(3 * n)} --> {time_of(3 * n + 2)}\n{x}\n" for n, x in lines)


def speed(bench: Bench, bbook: Path | None) -> Iterator[Sequence[object]]:
    workers = "--parallel-workers", str(PARALLEL)
    files = {
        "200 paragraphs": ("book.md", paragraphs(200, 5), (*workers, "--batch_size", "7")),
        "300 cues": ("film.srt", cues(300), (*workers, "--accumulated_num", "512")),
    }
    voice, plain = (), ("--profile", "none")
    for title, (name, text, best) in files.items():
        if bbook:
            for options in ((), best):
                yield _row(title, "bbook-maker", options, bench.bbook(bbook, name, text, *options))
        single = "-n", "1", "--jobs", str(PARALLEL)
        for options in (voice, (*voice, *single), (*plain, *single)):
            yield _row(title, "ownvoice", options, bench.ownvoice(name, text, *options))


def growth(bench: Bench, sizes: Sequence[int]) -> Iterator[Sequence[object]]:
    """Against a server that answers at once, so that all the time is ours."""
    bench.instant = True
    options = "--profile", "none", "-n", "1"
    for size in sizes:
        run = bench.ownvoice("book.txt", paragraphs(size, 1), *options)
        yield _row(f"{size:,} segments", "ownvoice", options, run)


def _row(title: str, tool: str, options: Sequence[str], run: Run) -> Sequence[object]:
    counts = run.megabytes, run.requests, run.input_tokens, run.output_tokens
    times = f"{run.seconds:.1f}", f"{run.cpu_seconds:.1f}"
    return title, tool, " ".join(options) or "defaults", *times, *(f"{n:,}" for n in counts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bbook", type=Path, help="bbook_maker, in an environment of its own")
    parser.add_argument("--sizes", type=int, nargs="+", help="measure growth, at these sizes")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, Server() as server:
        lines = Path(__file__).parent.parent / "assistant/storage/example.txt"
        enrol = [*OWNVOICE, "enroll", "me", str(lines)]
        home = {"OWNVOICE_HOME": str(Path(name, "home"))}
        subprocess.run(enrol, env=os.environ | home, check=True, capture_output=True)
        bench = Bench(server, Path(name))
        rows = growth(bench, given.sizes) if given.sizes else speed(bench, given.bbook)
        header = "File", "Tool", "Settings", "Seconds", "CPU seconds", "MB", "Requests"
        print_table((*header, "Input tokens", "Output tokens"), rows)


if __name__ == "__main__":
    main()
