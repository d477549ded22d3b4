"""The product beside its alternatives, through each interface, in one run on a quiet machine."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import pexpect

import assistant
import styleprofile
from assistant.models.embedded import catalogue
from assistant.storage.history import History
from assistant.storage.store import ProfileStore
from benchmarks import common, generation
from styleprofile.embedders.local import MODEL, local_embedder
from tests.support.server import Reply, Server, translating

OWNVOICE = str(Path(sys.executable).with_name("ownvoice"))

# What someone might write instead: one request, then the candidate nearest to their lines.
PLAIN_SCRIPT = f"""
import os, re, sys
os.environ.update(LITELLM_LOCAL_MODEL_COST_MAP="True", HF_HUB_OFFLINE="1")
import litellm
from sentence_transformers import SentenceTransformer
url, lines, source = sys.argv[1:]
messages = [{{"role": "user", "content": f'{{lines}}\\n<source id="1">{{source}}</source>'}}]
reply = litellm.completion("openai/gpt-4o-mini", messages, api_base=url, api_key="none")
texts = re.findall('<t id="1">(.*?)</t>', reply.choices[0].message.content)
vectors = SentenceTransformer("{MODEL}", device="cpu").encode([source, *texts])
print(texts[(vectors[1:] @ vectors[0]).argmax()])
"""

# A child's peak memory starts at its parent's, so each command is started by a small process.
LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def seconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def process(command: Sequence[object], times: int = 3, **variables: str) -> tuple[float, float]:
    """The median seconds and megabytes of a whole process."""
    launch = [sys.executable, "-c", LAUNCHER, *map(str, command)]
    runs = [
        subprocess.run(launch, env=os.environ | variables, capture_output=True, check=True)
        for _ in range(times)
    ]
    took, peak = zip(*(map(float, run.stdout.split()) for run in runs), strict=True)
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return statistics.median(took), statistics.median(peak) / unit


def row(work: str, beside: str, ours: float, theirs: float, unit: str = "ms") -> list[str]:
    scale = 1000 if unit == "ms" else 1
    figures = (f"{value * scale:,.0f} {unit}" for value in (ours, theirs))
    return [work, beside, *figures, f"{theirs / ours:.1f}"]


def warm_rows(trials: list[dict]) -> Iterator[list[str]]:
    from sentence_transformers import SentenceTransformer

    peer = SentenceTransformer(MODEL, device="cpu")
    enrolling, ranking = [], []
    for trial in trials:
        lines, profiles = trial["enrol"], []
        enrolling.append(
            (
                seconds(lambda: profiles.append(styleprofile.enroll(lines, trial["enrol_lang"]))),  # noqa: B023
                seconds(lambda: peer.encode(lines)),  # noqa: B023
            )
        )
        ranking += [rank_beside(peer, trial, item, profiles[0]) for item in trial["items"]]
    # The first trial warms both up.
    ranking = ranking[len(trials[0]["items"]) :]
    work = "Check, score and rank 6 candidates, warm"
    yield row(work, "sentence-transformers embedding the 7 texts", *means(ranking))
    yield row("Enrol 100 lines, warm", "the same, embedding those lines", *means(enrolling[1:]))


def rank_beside(peer, trial: dict, item: dict, profile) -> tuple[float, float]:
    source, texts = item["source"], item["styled"]
    languages = {"source_lang": trial["source_lang"], "target_lang": trial["lang"]}
    local_embedder().forget()
    ours = seconds(lambda: assistant.rank(source, texts, profile, preferred=0, **languages))
    theirs = seconds(lambda: peer.encode([source, *texts]))
    time.sleep(0.05)  # torch's threads spin for a while, and would slow our next turn
    return ours, theirs


def means(pairs: Sequence[tuple[float, float]]) -> tuple[float, float]:
    ours, theirs = zip(*pairs, strict=True)
    return statistics.fmean(ours), statistics.fmean(theirs)


def one_shot_rows(server: Server, trial: dict) -> Iterator[list[str]]:
    source = trial["items"][0]["source"]
    ours = process([OWNVOICE, "translate", source, "--to", trial["lang"], *server.options])
    lines = "\n".join(trial["enrol"])
    theirs = process([sys.executable, "-c", PLAIN_SCRIPT, f"{server.url}/v1", lines, source])
    beside = "a script with litellm and sentence-transformers"
    yield row("One-shot `translate`, whole process", beside, ours[0], theirs[0])
    yield row("Its peak memory", "the same", ours[1], theirs[1], "MB")


def start_up_rows(bbook: Path) -> Iterator[list[str]]:
    theirs, _ = process([bbook, "--help"])
    completing = {"_OWNVOICE_COMPLETE": "bash_complete", "COMP_WORDS": "ownvoice tr"}
    for work, (ours, _) in {
        "`--help`": process([OWNVOICE, "--help"]),
        "Completion": process([OWNVOICE], COMP_CWORD="1", **completing),
        "`profile list`": process([OWNVOICE, "profile", "list"]),
    }.items():
        yield row(work, "`bbook_maker --help`", ours, theirs)


def chat_rows(server: Server, trial: dict) -> Iterator[list[str]]:
    """A real pseudo-terminal, from the key's byte going in to its character coming out."""
    source, history = trial["items"][0]["source"], History()
    result = assistant.translate(source, trial["lang"], "me", model="m", api_base=server.url)
    for _ in range(5000):
        history.add(1, source, result.text, {"result": result.to_json()})
    instant = server.answer
    server.answer = lambda request: Reply(instant(request), delay=0.3, seconds_a_token=0.01)
    variables = {"OWNVOICE_MODEL": "m", "OWNVOICE_API_BASE": server.url, "TERM": "xterm-256color"}
    started = time.perf_counter()
    chat = pexpect.spawn(
        OWNVOICE, ["history", "resume"], env=os.environ | variables, encoding="utf-8"
    )
    chat.delaybeforesend = None
    chat.expect_exact("new line")
    yield ["Chat: launch to first screen", f"{(time.perf_counter() - started) * 1000:.0f} ms"]
    chat.expect_exact("tokens")
    letters = map(chr, range(0x4E00, 0x9FFF))
    for label, messages in (("from launch until the first result", 1), ("later messages", 10)):
        waits = [w for _ in range(messages) for w in key_waits(chat, history, source, letters)]
        middle, *_, high, worst = (
            *statistics.quantiles(waits, n=20, method="inclusive")[9:],
            max(waits),
        )
        figure = f"median {middle:.0f} ms, 95% under {high:.0f} ms, worst {worst:.0f} ms"
        yield [f"Chat: {len(waits)} key presses to screen, {label}", figure]
    chat.close(force=True)
    server.answer = instant


def key_waits(chat, history: History, message: str, letters: Iterator[str]) -> Iterator[float]:
    """Send a message, and type until its result is shown. The milliseconds of each key."""
    [latest] = history.turns(1, 1)
    chat.send(f"\x1b[18~\x7f\x1b[200~{message}\x1b[201~\r")  # F7 and Backspace empty the box
    keys_after_the_result = 3
    while keys_after_the_result:
        time.sleep(0.05)
        chat.send(letter := next(letters))
        yield 1000 * seconds(partial(chat.expect_exact, letter))
        keys_after_the_result -= history.turns(1, 1) != [latest]


def growth_rows(data: Path, folder: Path) -> Iterator[list[str]]:
    """Whole processes on a usual input and on ten times as much."""
    texts = [r["text"] for r in common.rows(data, "authors/enron.eval") if len(r["text"]) > 30]
    path = folder / "input.txt"
    for work, usual, arguments in (
        ("`enroll`", 100, ["enroll", "grown", path, "--replace"]),
        ("`analyze`", 500, ["analyze", path, "--json"]),
    ):
        took = []
        for size in (usual, 10 * usual):
            path.write_text("\n\n".join(texts[:size]), "utf-8")
            took.append(process([OWNVOICE, *arguments], times=1)[0])
        figure = f"{took[0]:.1f} s and {took[1]:.1f} s: {took[1] / took[0]:.1f} times"
        yield [f"{work}, {usual:,} and {10 * usual:,} lines", figure]


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--bbook", type=Path, help="bbook_maker, in an environment of its own")
    parts = ["warm", "one-shot", "embedded", "start-up", "chat", "growth"]
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    given = parser.parse_args()
    trials = [
        trial
        for name in ("wording", "wording-cross")
        for trial in common.rows(given.data, f"trials/{name}")[::4]
    ]
    trial = trials[0]
    with tempfile.TemporaryDirectory() as home, Server() as server:
        os.environ["OWNVOICE_HOME"] = home
        ProfileStore().save("me", styleprofile.enroll(trial["enrol"], trial["enrol_lang"]))
        server.answer = translating(lambda _source: trial["items"][0]["styled"])
        ratios = {
            "warm": warm_rows(trials),
            "one-shot": one_shot_rows(server, trial),
            "embedded": map(generation.speed_row, (catalogue.FROM_ENGLISH, catalogue.SMALL_WRITER)),
            "start-up": start_up_rows(given.bbook) if given.bbook else (),
        }
        alone = {"chat": chat_rows(server, trial), "growth": growth_rows(given.data, Path(home))}
        for header, table in ((generation.SPEED_HEADER, ratios), (("Work", "Time"), alone)):
            common.print_table(header, (r for p in given.only for r in table.get(p, ())))


if __name__ == "__main__":
    main()
