"""Every measure of quality for ownvoice and the two baselines, with 95% intervals by author."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

import styleprofile
from benchmarks import common, selection
from benchmarks.baselines import NGram, PaperRecipe, Scorer
from benchmarks.selection import PRODUCT, Baseline, Interval, Tally, Trial
from styleprofile.embedders.local import local_embedder
from styleprofile.training.style.fusing import even_weights
from styleprofile.training.style.validation import auc, calibration_error

TARGETS = {
    "one-sentence": "0.75",
    "five-sentences": "0.89",
    "cross-language": "0.68",
    "bible": "0.50",
    "news": "0.55",
    "formality": "0.98",
    "formality-cross": "0.95",
    "calibration error": "at most 0.05",
    "meaning": "0.93",
    "rerank, over GPT-4 alone": "3.0",
    "wording: over-first": "1.0",
    "wording: pair, over plain": "8.2",
    "wording-cross: over-first": "0.5",
    "wording-cross: pair, over plain": "5.0",
    "references faulted": "at most 0.02",
    "references with a slip": "",
}

_TOKENS_OF_A_GROUP = 60_000  # so that each probe is embedded once, for all profiles and systems

Results = dict[str, dict[str, Interval]]
Judged = list[tuple[np.ndarray, np.ndarray]]  # each voice's matches, and which were its own


class Product:
    name = PRODUCT

    def __init__(self, model: Path | None = None) -> None:
        self._model = model

    def enroll(self, lines: Sequence[str], lang: str) -> Scorer:
        profile = styleprofile.enroll(lines, lang, self._model)
        return lambda texts, lang: np.array(
            [s.match for s in styleprofile.score(profile, texts, lang)]
        )


def style_rows(data: Path, systems: Sequence[Baseline]) -> Results:
    local_embedder().remembered_tokens = _TOKENS_OF_A_GROUP
    tally = Tally()
    same_language = voices(common.rows(data, "trials/voices"), systems, tally)
    across = cross(common.rows(data, "trials/cross"), systems, tally)
    choices(common.rows(data, "trials/choices"), systems, tally)
    return tally.intervals() | {
        "calibration error": {PRODUCT: _calibration(same_language)},
        "calibration error, cross-language": {PRODUCT: _calibration(across)},
    }


def voices(trials: Sequence[Trial], systems: Sequence[Baseline], tally: Tally) -> Judged:
    judged = []
    for peers in _grouped(trials, lambda trial: (trial["source"], trial["lang"])):
        probes = [probe for trial in peers for probe in trial["probes"]]
        writers = np.repeat(range(len(peers)), [len(trial["probes"]) for trial in peers])
        for writer, trial in enumerate(peers):
            for system in systems:
                scores = system.enroll(trial["enrol"], trial["lang"])(probes, trial["lang"])
                one, five = auc(scores, writers == writer), _in_fives(scores, writers, writer)
                tally.add("one-sentence", system.name, one, trial["author"])
                tally.add("five-sentences", system.name, five, trial["author"])
                tally.add(f"one-sentence, {trial['source']}", system.name, one, trial["author"])
                if system.name == PRODUCT:
                    judged.append((scores, writers == writer))
    return judged


def cross(trials: Sequence[Trial], systems: Sequence[Baseline], tally: Tally) -> Judged:
    judged = []
    for trial in trials:
        probes = trial["probes"] + trial["others"]
        own = np.arange(len(probes)) < len(trial["probes"])
        for system in systems:
            scores = system.enroll(trial["enrol"], trial["enrol_lang"])(probes, trial["lang"])
            tally.add("cross-language", system.name, auc(scores, own), trial["author"])
            if system.name == PRODUCT:
                judged.append((scores, own))
    return judged


def choices(trials: Sequence[Trial], systems: Sequence[Baseline], tally: Tally) -> None:
    for trial in trials:
        texts = [text for item in trial["items"] for text in item["texts"]]
        ends = np.cumsum([len(item["texts"]) for item in trial["items"]])[:-1]
        for system in systems:
            scores = system.enroll(trial["enrol"], trial["enrol_lang"])(texts, trial["lang"])
            winners = [versions == versions.max() for versions in np.split(scores, ends)]
            items = zip(trial["items"], winners, strict=True)
            credit = np.mean([won[item["answer"]] / won.sum() for item, won in items])
            tally.add(trial["task"], system.name, credit, trial["name"] + trial["lang"])


def _grouped(trials: Iterable[Trial], key: Callable[[Trial], object]) -> Iterable[list[Trial]]:
    groups = defaultdict(list)
    for trial in trials:
        groups[key(trial)].append(trial)
    return groups.values()


def _in_fives(scores: np.ndarray, writers: np.ndarray, own: int) -> float:
    by_writer = [scores[writers == writer] for writer in range(writers.max() + 1)]
    means = [each[: len(each) // 5 * 5].reshape(-1, 5).mean(axis=1) for each in by_writer]
    return auc(np.concatenate(means), np.repeat(range(len(means)), list(map(len, means))) == own)


def _calibration(judged: Judged) -> Interval:
    def error(chosen: Iterable[int]) -> float:
        columns = zip(*((*judged[at], even_weights(judged[at][1])) for at in chosen), strict=True)
        return calibration_error(*map(np.concatenate, columns))

    draws = np.random.default_rng(0).integers(len(judged), size=(200, len(judged)))
    low, high = np.percentile([error(draw) for draw in draws], [2.5, 97.5])
    return error(range(len(judged))), low, high


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--style-only", action="store_true", help="leave out the ranker's rows")
    parser.add_argument("--no-baselines", action="store_true")
    parser.add_argument("--model", type=Path, help="a trained folder, for the style rows")
    options = parser.parse_args()
    baselines = [] if options.no_baselines else [PaperRecipe(options.data), NGram(options.data)]
    systems = [*baselines, Product(options.model)]
    results = style_rows(options.data, systems)
    if not options.style_only:
        results |= selection.rows(options.data, baselines)

    def row(measure: str) -> list[str]:
        figures = [results[measure].get(system.name) for system in systems]
        return [measure, *(common.shown(f) if f else "" for f in figures)]

    header = ["Measure", *(system.name for system in systems)]
    targeted = ([*row(measure), TARGETS[measure]] for measure in TARGETS if measure in results)
    common.print_table([*header, "Target"], targeted)
    common.print_table(header, map(row, sorted(results.keys() - TARGETS.keys())))


if __name__ == "__main__":
    main()
