"""Whether a reply's texts belong to the ids that they came under.

A model that loses count shifts, swaps or merges them. Each may pass its own checks; what gives it
away is that it fits another source of the same request better. A label such as "Close" often does
so by chance, so labels are judged together: would a swap or a shift make the reply fit better?
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import median_low

import numpy as np

from assistant.batch.piece import Piece
from assistant.checks import Fault, tokens
from assistant.checks.text import Text
from assistant.segments import markup
from styleprofile import languages

MISPLACED = Fault("placement", "it is the translation of another segment")
MERGED = Fault("placement", "it includes a neighbouring segment")

# All are cosines between meanings, or differences of two.
_RECOGNISED = 0.45
_SLIGHT_LEAD = 0.01
_CLEAR_LEAD = 0.2
_SAFE_LEAD = 0.05
_CLEAR_TRACE = 0.2
_SLIGHT_TRACE = 0.08
_LABEL_NOISE = 0.15
_DISTANT_SWAP = 0.25  # the gain that shows one; between neighbours a slight one does
_CLOSED_SHIFT = 0.45  # the gain that shows one; where it left an id empty a slight one does

_LABEL = 16  # characters


@dataclass(frozen=True)
class Answer:
    """A piece and the texts that came for it, as the embedder reads them."""

    piece: Piece
    texts: Sequence[str]
    source: np.ndarray
    meanings: Sequence[np.ndarray]

    @property
    def is_label(self) -> bool:
        return _length(self.piece.segment.text) < _LABEL

    @classmethod
    def read(cls, piece: Piece, texts: Sequence[str]) -> "Answer":
        """Cheap straight after ranking, while the embedder still remembers the texts."""
        source = Text(piece.segment.text, languages.base(piece.lang))
        first, *rest = tokens.read(source, [Text(t, languages.base(piece.to)) for t in texts])
        return cls(piece, texts, first.meaning, [reading.meaning for reading in rest])


def misplaced(answers: Sequence[Answer]) -> dict[tuple[int, int], Fault]:
    """The faults of one reply, by the index of the answer and of the text in it."""
    piece = answers[0].piece
    readable = {languages.base(piece.lang), languages.base(piece.to)} <= tokens.LANGUAGES
    moved = (*_moved_texts(answers), *_moved_labels(answers)) if readable else ()
    faults = dict.fromkeys(moved, MISPLACED)
    ratios = [_length(a.texts[0]) / _length(a.piece.segment.text) for a in answers if a.texts]
    usual = median_low(ratios or [1.0])
    for index, answer in enumerate(answers):
        for other in (index - 1, index + 1):
            if not 0 <= other < len(answers):
                continue
            absent = not answers[other].texts or (other, 0) in faults
            for number in range(len(answer.texts)):
                if _includes(answer, number, answers[other], usual, absent, readable):
                    faults.setdefault((index, number), MERGED)
    return faults


def _moved_texts(answers: Sequence[Answer]) -> list[tuple[int, int]]:
    sources = np.array([answer.source for answer in answers])
    leads, rivals = {}, {}
    for index, answer in enumerate(answers):
        twins = [other.piece.segment.text == answer.piece.segment.text for other in answers]
        for number, meaning in enumerate(answer.meanings):
            fits = sources @ meaning
            own, fits[twins] = fits[index], -1
            if fits.max() >= _RECOGNISED:
                leads[index, number] = fits.max() - own
                rivals[index, number] = int(fits.argmax())
    strays = [p for p, lead in leads.items() if lead > _SLIGHT_LEAD and not answers[p[0]].is_label]
    # A text that really moved left its own id empty, or holding another's.
    vacated = {index for index, _ in strays} | {i for i, a in enumerate(answers) if not a.texts}
    if not any(rivals[place] in vacated or leads[place] > _CLEAR_LEAD for place in strays):
        return []
    return [place for place, lead in leads.items() if lead > -_SAFE_LEAD]


def _moved_labels(answers: Sequence[Answer]) -> list[tuple[int, int]]:
    if not any(answer.is_label for answer in answers):
        return []
    sources = np.array([answer.source for answer in answers])
    # [i, j]: how much better the texts under i fit source j than their own.
    gains = np.full((len(answers), len(answers)), -np.inf)
    for index, answer in enumerate(answers):
        if answer.texts:
            fits = sources @ np.mean(answer.meanings, axis=0)
            gains[index] = fits - fits[index]
    moved = {*_swaps(gains), *_shifts(gains, 1), *_shifts(gains, -1)}
    labels = (index for index in moved if answers[index].is_label)
    return [(index, number) for index in labels for number in range(len(answers[index].texts))]


def _swaps(gains: np.ndarray) -> Iterator[int]:
    for one, other in combinations(range(len(gains)), 2):
        needed = _SLIGHT_LEAD if other == one + 1 else _DISTANT_SWAP
        if gains[one, other] + gains[other, one] > needed:
            yield from (one, other)


def _shifts(gains: np.ndarray, step: int) -> Iterator[int]:
    """The ids in each run whose texts would fit better one `step` further on."""
    ids = range(len(gains))
    for start in ids:
        gain = 0.0
        for index in ids[start::step][:-1]:
            gain += gains[index, index + step]
            ends_empty = np.isinf(gains[index + step, 0])
            if gain > (_SLIGHT_LEAD if ends_empty else _CLOSED_SHIFT):
                yield from range(start, index + step, step)


def _includes(
    answer: Answer, number: int, neighbour: Answer, usual: float, absent: bool, readable: bool
) -> bool:
    """Whether a text holds the neighbour's too. Less evidence will do if that one is `absent`."""
    piece, text, other = answer.piece, answer.texts[number], neighbour.piece.segment.text
    source = piece.segment.text
    if other not in source and any(len(t) > _LABEL and t in text for t in neighbour.texts):
        return True
    # The length beyond what is usual in this reply, as a share of the neighbour's.
    excess = (_length(text) / usual - _length(source)) / _length(other)
    if absent and excess > 0 and _sentences(text, piece.to) > _sentences(source, piece.lang):
        return True
    if not readable:
        return absent and excess > 0.5
    # The part of the neighbour's meaning that the source does not share.
    foreign = neighbour.source - (neighbour.source @ answer.source) * answer.source
    trace = float(answer.meanings[number] @ foreign) / max(float(np.linalg.norm(foreign)), 1e-3)
    if absent:
        return trace > _SLIGHT_TRACE and excess > 0.3
    return trace > _CLEAR_TRACE + _LABEL_NOISE * answer.is_label and excess > 0.6


def _length(text: str) -> int:
    return max(1, len(markup.plain(text)))


def _sentences(text: str, lang: str) -> int:
    return len(languages.sentences(markup.plain(text), lang))
