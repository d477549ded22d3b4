"""Reading samples: whether real people's lines come back whole, and what a large export costs."""

import json
import resource
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean

from assistant.errors import InputError
from assistant.samples import read_pasted, read_samples
from assistant.samples.cleaning import tidy
from benchmarks.common import parser, print_table, rows


def _paragraphs(lines: Sequence[str]) -> list[str]:
    return [" ".join(lines[start : start + 5]) for start in range(0, len(lines), 5)]


def _wrapped(paragraph: str) -> str:
    return textwrap.fill(paragraph, 72, break_on_hyphens=False)


LAYOUTS: dict[str, Callable[[Sequence[str]], str]] = {
    "one line a message": "\n".join,
    "paragraphs of five": lambda lines: "\n\n".join(_paragraphs(lines)),
    "the same, wrapped at 72": lambda lines: "\n\n".join(map(_wrapped, _paragraphs(lines))),
}


def _telegram(n: int, name: str, text: str) -> str:
    message = {"id": n, "type": "message", "date": "2025-05-06T08:18:00", "from": name}
    message |= {"from_id": name, "text": text, "text_entities": [{"type": "plain", "text": text}]}
    return json.dumps(message) + ",\n"


def _mail(_n: int, name: str, text: str) -> str:
    quoted = f"> {text[:70]}\n" * 30
    return (
        f"From {name} Mon Mar  3 09:15:00 2025\nFrom: {name} <{name}@example.org>\nTo: all\n"
        f"Content-Type: text/plain; charset=utf-8\n\n{text}\n\n{quoted}\n\n"
    )


# The start of the file, one message, and the end.
EXPORTS: dict[str, tuple[str, Callable[[int, str, str], str], str]] = {
    "WhatsApp.txt": ("", lambda _, name, text: f"09/03/2025, 18:22 - {name}: {text}\n", ""),
    "Telegram.json": ('{"messages": [', _telegram, "{}]}"),
    "mail.mbox": ("", _mail, ""),
}


def recovered(lines: list[str], layout: Callable[[Sequence[str]], str]) -> float:
    try:
        found = set(read_pasted(layout(lines)).choose().lines)
    except InputError:
        return 0
    return fmean(tidy(line) in found for line in lines)


def fidelity(voices: list[dict]) -> Iterator[tuple[str, str, str]]:
    finished = [[line for line in v["enrol"] if line[-1] in ".?!"] for v in voices]
    for name, layout in LAYOUTS.items():
        whole = name == "one line a message"
        # Only sentences that end in a mark can be told apart in a paragraph.
        sets = [v["enrol"] for v in voices] if whole else [x for x in finished if len(x) >= 50]
        shares = [recovered(lines, layout) for lines in sets]
        yield name, f"{fmean(shares):.1%}", f"{shares.count(1)} of {len(shares)}"


def write_export(path: Path, megabytes: int, texts: Sequence[str]) -> None:
    start, message, end = EXPORTS[path.name]
    with path.open("wb") as file:
        file.write(start.encode())
        for n in count():
            file.write(message(n, f"writer{n % 5}", f"{n} {texts[n % len(texts)]}").encode())
            if file.tell() > megabytes * 1e6:
                break
        file.write(end.encode())


def cost(path: Path) -> tuple[float, float, int]:
    """CPU seconds, peak megabytes and messages read. Run it in a fresh process."""
    started = time.process_time()
    samples = read_samples([path], ["writer0"])
    seconds = time.process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    messages = sum(writer.messages for writer in samples.writers)
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3), messages


def scale(texts: Sequence[str], sizes: Sequence[int]) -> Iterator[tuple[object, ...]]:
    for name in EXPORTS:
        for megabytes in sizes:
            with tempfile.TemporaryDirectory() as folder:
                write_export(Path(folder, name), megabytes, texts)
                # A spawned process would inherit this one's peak.
                with ProcessPoolExecutor(1, get_context("forkserver")) as fresh:
                    seconds, peak, messages = fresh.submit(cost, Path(folder, name)).result()
            yield Path(name).stem, megabytes, f"{messages:,}", f"{seconds:.1f}", f"{peak:.0f}"


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--megabytes", type=int, nargs="*", default=[20, 200])
    options = arguments.parse_args()
    voices = rows(options.data, "trials/voices")
    print_table(("Layout", "Lines recovered", "Voices recovered whole"), fidelity(voices))
    texts = [line for voice in voices[::10] for line in voice["enrol"]]
    header = ("Export", "MB", "Messages", "CPU seconds", "Peak MB")
    print_table(header, scale(texts, options.megabytes))


if __name__ == "__main__":
    main()
