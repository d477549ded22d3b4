"""How well the ranker chooses among candidates, and how often the checks cry wolf."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from sacrebleu import sentence_chrf

import assistant
import styleprofile
from benchmarks import common
from benchmarks.baselines import NGram, Scorer

PRODUCT = "ownvoice"

Trial = dict[str, Any]
Interval = tuple[float, float, float]  # the mean, and the ends of its 95% interval
# The best of some texts, given their source and the index of the preferred one.
Chooser = Callable[[str, Sequence[str], int | None], str]


class Baseline(Protocol):
    name: str

    def enroll(self, lines: Sequence[str], lang: str) -> Scorer: ...


@dataclass
class Tally:
    """Values by measure and system, each with the group that it is resampled with."""

    values: dict[str, dict[str, list[tuple[float, str]]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(list))
    )

    def add(self, measure: str, system: str, value: float, group: str) -> None:
        self.values[measure][system].append((value, group))

    def intervals(self) -> dict[str, dict[str, Interval]]:
        return {
            measure: {name: common.interval(*zip(*seen, strict=True)) for name, seen in by.items()}
            for measure, by in self.values.items()
        }


def rows(data: Path, baselines: Sequence[Baseline] = ()) -> dict[str, dict[str, Interval]]:
    """Each measure's result by system. A baseline needs a profile, so it has no meaning row."""
    tally = Tally()
    for measure in MEASURES.values():
        measure(data, baselines, tally)
    return tally.intervals()


def meaning(data: Path, _baselines: Sequence[Baseline], tally: Tally) -> Tally:
    """Adds the share of pairs with the good text first. Returns the same by kind of error."""
    kinds = Tally()
    for row in common.rows(data, "selection/meaning_errors"):
        source_lang, lang = row["pair"].split("-")
        orders = [row["good"], row["bad"]], [row["bad"], row["good"]]
        rankings = [
            assistant.rank(row["source"], texts, source_lang=source_lang, target_lang=lang)
            for texts in orders
        ]
        right = np.mean([ranked[0].text == row["good"] for ranked in rankings])
        faulted = {candidate.text: bool(candidate.faults) for candidate in rankings[0]}
        tally.add("meaning", PRODUCT, right, row["source"])
        kinds.add(row["phenomenon"], "good first", right, row["source"])
        for text in ("bad", "good"):
            kinds.add(row["phenomenon"], f"{text} faulted", faulted[row[text]], row["source"])
    return kinds


def rerank(data: Path, baselines: Sequence[Baseline], tally: Tally) -> None:
    shuffler = random.Random(0)
    for trial in common.rows(data, "trials/rerank"):
        source_lang, lang = trial["pair"].split("-")
        trial |= {"source_lang": source_lang, "lang": lang, "enrol_lang": lang}
        choosers = dict(_choosers(trial, baselines))
        for item in trial["items"]:
            texts = shuffler.sample(list(item["candidates"].values()), len(item["candidates"]))
            alone = _chrf(item["candidates"]["GPT-4"], item)
            for name, choose in choosers.items():
                gain = _chrf(choose(item["source"], texts, None), item) - alone
                tally.add("rerank, over GPT-4 alone", name, gain, trial["pair"] + trial["domain"])


def wording(data: Path, baselines: Sequence[Baseline], tally: Tally) -> None:
    for name in ("wording", "wording-cross"):
        for trial in common.rows(data, f"trials/{name}"):
            choosers = dict(_choosers(trial, baselines))
            for item in trial["items"]:
                source, first, plain = item["source"], item["styled"][0], item["plain"]
                for system, choose in choosers.items():
                    chosen = choose(source, [*item["styled"], plain], 0)
                    gain = _chrf(chosen, item) - _chrf(first, item)
                    tally.add(f"{name}: over-first", system, gain, trial["author"])
                    both = (choose(source, pair, None) for pair in ([first, plain], [plain, first]))
                    gain = np.mean([_chrf(text, item) for text in both]) - _chrf(plain, item)
                    tally.add(f"{name}: pair, over plain", system, gain, trial["author"])


def false_alarms(data: Path, _baselines: Sequence[Baseline], tally: Tally) -> None:
    """Adds the share of what people really wrote that the checks reject, or warn of."""
    for trial in (*common.rows(data, "trials/wording"), *common.rows(data, "trials/wording-cross")):
        for item in trial["items"]:
            (checked,) = assistant.rank(
                item["source"],
                [item["reference"]],
                source_lang=trial["source_lang"],
                target_lang=trial["lang"],
            )
            tally.add("references faulted", PRODUCT, bool(checked.faults), trial["author"])
            tally.add("references with a slip", PRODUCT, bool(checked.slips), trial["author"])


MEASURES = {"meaning": meaning, "rerank": rerank, "wording": wording, "alarms": false_alarms}


def _choosers(trial: Trial, baselines: Sequence[Baseline]) -> Iterator[tuple[str, Chooser]]:
    profile = styleprofile.enroll(trial["enrol"], lang=trial["enrol_lang"])
    langs = {"source_lang": trial["source_lang"], "target_lang": trial["lang"]}

    def product(source: str, texts: Sequence[str], preferred: int | None) -> str:
        return assistant.rank(source, texts, profile, preferred=preferred, **langs)[0].text

    def highest(scorer: Scorer) -> Chooser:
        return lambda _source, texts, _first: texts[int(np.argmax(scorer(texts, trial["lang"])))]

    yield PRODUCT, product
    for baseline in baselines:
        yield baseline.name, highest(baseline.enroll(trial["enrol"], trial["enrol_lang"]))


def _chrf(text: str, item: dict[str, Any]) -> float:
    return sentence_chrf(text, [item["reference"]]).score


def _print(tally: Tally, heading: str) -> None:
    results = tally.intervals()
    columns = list(dict.fromkeys(system for by_system in results.values() for system in by_system))
    common.print_table(
        [heading, *columns],
        (
            [
                measure,
                *(common.shown(by[c]) if c in by else "" for c in columns),
            ]
            for measure, by in results.items()
        ),
    )


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--baseline", action="store_true", help="measure the n-gram baseline too")
    options = parser.parse_args()
    baselines = [NGram(options.data)] if options.baseline else []
    tally = Tally()
    for name in options.only:
        if kinds := MEASURES[name](options.data, baselines, tally):
            _print(kinds, "Error")
    _print(tally, "Measure")


if __name__ == "__main__":
    main()
