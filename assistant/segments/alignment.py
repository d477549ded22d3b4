"""Finding the words of a translation that a source's markers belong on."""

import unicodedata
from dataclasses import dataclass, field

import numpy as np
import regex

from assistant.segments.markup import MARKER, closing, is_closing, is_opening, plain
from styleprofile.embedders.local import local_embedder
from styleprofile.languages import UNSPACED

_WORD = regex.compile(rf"⟦\d+⟧|[^\W{UNSPACED}]+|\S")
_LAYERS = slice(6, None)
_WORDS_A_READING = 80  # well within what the embedder reads at once
_SHARPNESS = 25.0
_COST_OF_DISTANCE = 0.15  # in cosine, for a move from one end of a sentence to the other


@dataclass
class _Mark:
    """A marker, and the source words that it surrounds or stands between."""

    marker: str
    start: int
    end: int
    spaced: tuple[bool, bool] = (False, False)
    inside: list["_Mark"] = field(default_factory=list)


def place_markers(source: str, translation: str) -> str:
    """`source` has well-nested markers, and `translation` has none."""
    if translation == plain(source):
        return source
    whole, source_words = _marks(source)
    words = list(_WORD.finditer(translation))
    if not words or not source_words:
        return translation + "".join(MARKER.findall(source))
    links = _links(_vectors(source_words), _vectors([word[0] for word in words]))
    return _Placer(translation, words, links).write(whole.inside, 0, len(words))


def _marks(source: str) -> tuple[_Mark, list[str]]:
    stack = [_Mark("", 0, 0)]
    words: list[str] = []
    parts = MARKER.split(source)
    for index, part in enumerate(parts):
        if index % 2 == 0:
            words += _WORD.findall(part)
        elif is_closing(part):
            stack.pop().end = len(words)
        else:
            spaced = (parts[index - 1][-1:].isspace(), parts[index + 1][:1].isspace())
            mark = _Mark(part, len(words), len(words), spaced)
            stack[-1].inside.append(mark)
            stack += [mark] if is_opening(part) else []
    return stack[0], words


def _vectors(words: list[str]) -> np.ndarray:
    """A vector of unit length for each word in its context."""
    embedder = local_embedder()
    rows = []
    for first in range(0, len(words), _WORDS_A_READING):
        some = words[first : first + _WORDS_A_READING]
        spelled = [unicodedata.normalize("NFKC", word) for word in some]
        text = regex.sub(rf"(?<=[{UNSPACED}]) (?=[{UNSPACED}])", "", " ".join(spelled))
        (reading,) = embedder.read([text])
        states = np.mean(reading.states[_LAYERS], axis=0)
        letters, owners = "".join(spelled), np.repeat(range(len(some)), list(map(len, spelled)))
        sums = np.zeros((len(some), states.shape[1]), np.float32)
        done = 0
        for piece, state in zip(embedder.pieces(reading.ids), states, strict=True):
            if (piece := piece.lstrip("▁")) and (at := letters.find(piece, done)) >= 0:
                done = at + len(piece)
                sums[np.unique(owners[at:done])] += state
        rows.append(sums)
    vectors = np.concatenate(rows)
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)


def _links(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """[source words, target words]: for each target word, how likely each is its counterpart."""
    places = [(np.arange(len(side)) + 0.5) / len(side) for side in (source, target)]
    reach = max(1.0, len(source) / 30)
    distance = np.minimum(np.abs(places[0][:, None] - places[1]) * reach, 3)
    links = np.exp(_SHARPNESS * (source @ target.T - _COST_OF_DISTANCE * distance))
    for _ in range(3):  # so that one source word does not explain many
        links /= links.sum(axis=1, keepdims=True)
        links /= links.sum(axis=0, keepdims=True)
    return links


class _Placer:
    def __init__(self, text: str, words: list[regex.Match[str]], links: np.ndarray) -> None:
        self._text = text
        self._words = words
        self._links = links

    def write(self, marks: list[_Mark], first: int, last: int) -> str:
        """The words from `first` to before `last`, with `marks` among them."""
        pairs = [mark for mark in marks if mark.end > mark.start]
        spans = self._spans(pairs, first, last)
        placed = {start: (mark, end) for mark, start, end in spans}
        gaps = [at for at in range(first, last + 1) if not any(s < at < e for _, s, e in spans)]
        singles: dict[int, list[_Mark]] = {}
        for mark in marks:
            if all(mark is not other for other, _, _ in spans):
                singles.setdefault(self._gap(mark, gaps), []).append(mark)
        written, at = [], first
        while True:
            space = (
                self._text[self._words[at - 1].end() : self._words[at].start()]
                if first < at < last
                else ""
            )
            written.append(
                self._between(singles[at], space, at, first, last) if at in singles else space
            )
            if at == last:
                return "".join(written)
            if at in placed:
                mark, end = placed[at]
                written.append(
                    mark.marker + self.write(mark.inside, at, end) + closing(mark.marker)
                )
                at = end
            else:
                written.append(self._words[at][0])
                at += 1

    def _spans(self, pairs: list[_Mark], first: int, last: int) -> list[tuple[_Mark, int, int]]:
        """For each pair the best run of words that is still free, the clearest pair first."""
        gains = [self._links[mark.start : mark.end].sum(axis=0) - 0.5 for mark in pairs]
        free = np.ones(len(self._words), bool)
        spans = []
        order = sorted(range(len(pairs)), key=lambda index: -gains[index].max())
        for count, index in enumerate(order, 1):
            longest = max(1, int(free[first:last].sum()) - (len(pairs) - count))
            best, total, start = (-np.inf, 0, 0), 0.0, first
            for at in range(first, last):
                if total <= 0 or not free[at] or at - start >= longest:
                    total, start = 0.0, at
                if free[at]:
                    total += gains[index][at]
                    best = max(best, (total, start, at + 1))
            if best[2]:
                free[best[1] : best[2]] = False
                spans.append((pairs[index], best[1], best[2]))
        return spans

    def _gap(self, mark: _Mark, gaps: list[int]) -> int:
        """The gap that has the counterparts of the mark's neighbours on its sides."""
        padded = np.pad(self._links, 1)
        padded[0, 0] = padded[-1, -1] = 1  # the two starts match, as do the two ends
        before, after = padded[mark.start], padded[mark.end + 1]
        # A mark that touches the word before it, as a note's does, goes with that word.
        weight = 1.5 if not mark.spaced[0] and mark.start else 0.9
        return max(gaps, key=lambda at: weight * before[at] + after[at + 1])

    def _between(self, marks: list[_Mark], space: str, at: int, first: int, last: int) -> str:
        before = at > first and marks[0].spaced[0]
        is_word = at < last and self._words[at][0][0].isalnum()
        after = (is_word or bool(space)) and (marks[-1].spaced[1] or marks[0].spaced[0])
        return " " * before + " ".join(map(_bare, marks)) + " " * after


def _bare(mark: _Mark) -> str:
    """A mark that has no words of its own."""
    inside = " ".join(map(_bare, mark.inside))
    return mark.marker + inside + closing(mark.marker) if is_opening(mark.marker) else mark.marker
