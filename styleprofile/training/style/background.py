"""How common each key is in a language, and how far it sticks to an author."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

from styleprofile.model import matcher, ngrams
from styleprofile.model.ngrams import Table
from styleprofile.training.style.cases import Case, apart, cohorts
from styleprofile.training.style.corpus import Corpus, Voice

# What fewer authors wrote is theirs, not the language's, and stays out of the weights.
_FEWEST_AUTHORS = 3
_FEWEST_LINES = 2000  # for a language to have a background of its own
_DOUBT = 4.0  # in pairs of lines: pulls the stickiness of a rare key towards none


@dataclass(frozen=True)
class _Tally:
    source: str
    lang: str
    lines: int
    # Lines, authors, pairs of lines from one author's different documents, such pairs by chance.
    table: Table


class Backgrounds:
    """The backgrounds to ship, and for practice those that leave out an author's cohort."""

    def __init__(self, corpus: Corpus, voices: Sequence[Voice]) -> None:
        groups = cohorts([voice for voice in voices if not voice.model])
        self._cohort = {voice: at for at, cohort in enumerate(groups) for voice in cohort}
        with ThreadPoolExecutor() as threads:
            self._tallies = list(threads.map(lambda cohort: _tally(corpus, cohort), groups))
            self._made: dict[tuple[int, ...], Table] = {}
            # Made now, so that worker processes share them.
            for whole_source in (False, True):
                list(threads.map(partial(self._without, whole_source), (c[0] for c in groups)))

    def shipped(self) -> dict[str, Table]:
        tables = {matcher.ANY_LANGUAGE: self._pooled(self._one_of_each(lambda _: True))}
        for lang in sorted({tally.lang for tally in self._tallies}):
            if chosen := self._of(lang, lambda _: True):
                tables[lang] = self._pooled(chosen)
        return tables

    def for_case(self, case: Case, *, unseen_genre: bool) -> dict[str, Table]:
        """The backgrounds as they would be for a stranger, perhaps one from an unseen genre."""
        voices = (case.enrolled, case.probed)
        return {voice.lang: self._without(unseen_genre, voice) for voice in voices}

    def _without(self, whole_source: bool, voice: Voice) -> Table:
        own, source = self._cohort[voice.real], voice.real.source
        chosen = self._of(voice.lang, lambda at: self._tallies[at].source != source)
        if not (whole_source and chosen):
            chosen = self._of(voice.lang, lambda at: at != own)
        if not chosen:
            chosen = self._one_of_each(lambda at: self._tallies[at].lang != voice.lang)
        return self._pooled(chosen or (own,))

    def _of(self, lang: str, keep: Callable[[int], bool]) -> tuple[int, ...]:
        chosen = [at for at, tally in enumerate(self._tallies) if tally.lang == lang and keep(at)]
        enough = sum(self._tallies[at].lines for at in chosen) >= _FEWEST_LINES
        return tuple(chosen) if enough else ()

    def _one_of_each(self, keep: Callable[[int], bool]) -> tuple[int, ...]:
        by_size = sorted(filter(keep, self._cohort.values()), key=lambda n: self._tallies[n].lines)
        return tuple({self._tallies[at].lang: at for at in by_size}.values())

    def _pooled(self, chosen: tuple[int, ...]) -> Table:
        if chosen not in self._made:
            self._made[chosen] = _pooled([self._tallies[at] for at in chosen])
        return self._made[chosen]


def _tally(corpus: Corpus, cohort: Sequence[Voice]) -> _Tally:
    random = np.random.default_rng(0)
    tables, sizes = [], []
    for voice in cohort:
        halves = apart(voice, len(voice.lines) // 2, 0, random)
        counts = [ngrams.count(ngrams.hashed(corpus.at(half))) for half in halves]
        keys = ngrams.total(counts).keys
        first, second = (half.look_up(keys) for half in counts)
        tables.append(Table(keys, np.stack([first, second, first * 0 + 1, first * second], 1)))
        sizes.append([len(half) for half in halves])
    summed = ngrams.total(tables)
    first, second, authors, same = summed.values.T
    within = float(np.prod(sizes, axis=1).sum())
    between = float(np.sum(sizes, axis=0).prod()) - within
    chance = (first * second - same) * within / between if between else same
    # Within one document, names and topics stick too.
    telling = float(np.mean([voice.has_documents for voice in cohort]) > 0.5)
    values = np.stack([first + second, authors, same * telling, chance * telling], axis=1)
    table = Table(summed.keys, values).where(first + second > 1)
    return _Tally(cohort[0].source, cohort[0].lang, int(np.sum(sizes)), table)


def _pooled(tallies: Sequence[_Tally]) -> Table:
    source_lines: dict[str, int] = defaultdict(int)
    for tally in tallies:
        source_lines[tally.source] += tally.lines
    weights = [source_lines[tally.source] ** -0.6 for tally in tallies]
    lines = sum(weight * tally.lines for weight, tally in zip(weights, tallies, strict=True))
    summed = ngrams.total(
        [
            Table(tally.table.keys, tally.table.values * np.array([weight / lines, 1, 1, 1], "f4"))
            for weight, tally in zip(weights, tallies, strict=True)
        ]
    )
    rate, authors, same, chance = summed.values.T
    kept = (rate >= matcher.RAREST) & (authors >= _FEWEST_AUTHORS)
    stickiness = np.log((same[kept] + _DOUBT) / (chance[kept] + _DOUBT))
    return matcher.background(summed.keys[kept], rate[kept], stickiness)
