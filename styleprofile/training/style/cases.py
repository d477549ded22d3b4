"""Practice cases: an enrolment, then unseen lines of the same author and of their peers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from styleprofile.training.style.corpus import Voice, by_peers

_COHORT = 30
_SIZES = (1, 3, 8, 20, 50, 100, 250)
_SIZE_SHARES = (0.02, 0.03, 0.05, 0.08, 0.14, 0.58, 0.1)


@dataclass(frozen=True)
class Case:
    enrolled: Voice
    probed: Voice  # the same, or the same author in another language
    enrolment: np.ndarray  # places in the corpus
    probes: np.ndarray
    own: np.ndarray  # whether the author wrote each probe

    @property
    def crosses(self) -> bool:
        return self.enrolled is not self.probed


def cohorts(voices: Sequence[Voice]) -> list[list[Voice]]:
    """Peers, in groups small enough to be left out of a background together."""
    return [
        [peers[at] for at in part]
        for peers in by_peers(voices).values()
        for part in np.array_split(range(len(peers)), -(-len(peers) // _COHORT))
    ]


def apart(voice: Voice, size: int, spare: int, random: np.random.Generator) -> list[np.ndarray]:
    """Up to `size` lines, and the lines of the other documents: about `spare` or more."""
    docs, doc_of = np.unique(voice.docs, return_inverse=True)
    rank = random.permutation(len(docs))[doc_of]
    order = np.argsort(rank, kind="stable")
    ends = np.flatnonzero(np.diff(rank[order])) + 1
    if not len(ends):  # one document: its halves will have to do
        ends = np.array([len(order) // 2])
    roomy = ends[ends <= max(len(order) - spare, ends[0])]
    cut = roomy[min(int(np.searchsorted(roomy, size)), len(roomy) - 1)]
    return [voice.lines[order[: min(cut, size)]], voice.lines[order[cut:]]]


class Cases:
    """Draws cases in which the enrolment and the probes never share a document."""

    def __init__(self, voices: Sequence[Voice], rule_made: float = 0.3) -> None:
        """`rule_made` is how often such an author is drawn, against a real one."""
        self._peers = {
            voice: [peer for peer in cohort if peer is not voice]
            for cohort in cohorts(voices)
            for voice in cohort
            if len(cohort) > 1
        }
        self._speakers = defaultdict(list)
        self._authors = defaultdict(list)
        for voice in voices:
            self._speakers[voice.lang].append(voice)
            self._authors[voice.source, voice.author].append(voice)
        self.voices = [voice for voice in self._peers if voice.has_documents]
        # Large sources count for more, but do not drown the rest.
        sizes = {key: len(peers) for key, peers in by_peers(self.voices).items()}
        weights = [
            max(sizes[voice.source, voice.lang], 10) ** -0.6 * (rule_made if voice.model else 1)
            for voice in self.voices
        ]
        self._shares = np.array(weights) / sum(weights)

    def other_languages(self, voice: Voice) -> list[Voice]:
        return [other for other in self._authors[voice.source, voice.author] if other is not voice]

    def draw(self, random: np.random.Generator) -> Case:
        """A case of any size and kind. A few of the other lines are from any source."""
        probed = enrolled = self.voices[random.choice(len(self.voices), p=self._shares)]
        if (others := self.other_languages(probed)) and random.random() < 0.6:
            enrolled = others[random.integers(len(others))]
        learnt = random.choice([0, 0, 0, 5, 15, 40]) if enrolled is not probed else 0
        size = random.choice(_SIZES, p=_SIZE_SHARES)
        return self.make(enrolled, probed, random, size, learnt, strangers=2)

    def make(
        self,
        enrolled: Voice,
        probed: Voice,
        random: np.random.Generator,
        size: int = 100,
        learnt: int = 0,
        own: int = 16,
        others: int = 24,
        strangers: int = 0,
    ) -> Case:
        """`learnt` is how many lines in the probes' language join an enrolment in another."""
        wanted = size if enrolled is probed else len(probed.lines) // 2
        enrolment, unseen = apart(probed, wanted, own, random)
        if enrolled is not probed:
            translated = np.isin(enrolled.docs, probed.docs[np.isin(probed.lines, unseen)])
            if translated.all():
                enrolled = probed
            else:
                enrolment = np.concatenate([enrolled.lines[~translated][:size], enrolment[:learnt]])
        mine = random.permutation(unseen)[:own]
        speakers = [v for v in self._speakers[probed.lang] if v.real is not probed.real]
        theirs = [
            *_lines_of(self._peers[probed], others, random),
            *_lines_of(speakers, strangers, random),
        ]
        probes = np.array([*mine, *theirs])
        return Case(enrolled, probed, enrolment, probes, np.arange(len(probes)) < len(mine))


def _lines_of(voices: Sequence[Voice], count: int, random: np.random.Generator) -> list[int]:
    chosen = [voices[at].lines for at in random.integers(len(voices), size=count)]
    return [lines[int(random.random() * len(lines))] for lines in chosen]
