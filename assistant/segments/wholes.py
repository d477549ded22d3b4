"""Candidates for a whole text, put together from the ranked candidates for its pieces."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from assistant.display import excerpt
from assistant.ranking import Candidate

Join = Callable[[Mapping[int, str]], str]  # the whole text, from the texts of its pieces by place

_LONGEST_QUOTE = 60


def sound(candidates: Sequence[Candidate]) -> list[Candidate]:
    return [candidate for candidate in candidates if not candidate.faults]


def wholes(ranked: Mapping[int, Sequence[Candidate]], join: Join) -> list[Candidate]:
    """The best of every piece, then the second best of every piece, and so on."""
    if not ranked:  # nothing needed translating
        return [
            Candidate(
                join({}), index=0, meaning=1.0, agreement=1.0, style=None, score=1.0, faults=()
            )
        ]
    if not all(ranked.values()):
        return []
    usable = {place: sound(options) or options for place, options in ranked.items()}
    faulty = {
        place: [option for option in options if option.faults] or options[:1]
        for place, options in ranked.items()
    }
    by_text: dict[str, Candidate] = {}
    for pools in (usable, faulty):
        for rank in range(max(map(len, pools.values()))):
            parts = {place: pool[rank if rank < len(pool) else 0] for place, pool in pools.items()}
            text = join({place: part.text for place, part in parts.items()})
            by_text.setdefault(text, _combined(text, list(parts.values())))
    return list(by_text.values())


def _combined(text: str, parts: Sequence[Candidate]) -> Candidate:
    """One candidate with the faults of all `parts`, and their scores weighted by length."""
    if len(parts) == 1:
        return replace(parts[0], text=text)
    weights = [len(part.text) or 1 for part in parts]

    def mean(value: Callable[[Candidate], float | None]) -> float:
        return fmean([value(part) or 0.0 for part in parts], weights)

    if style := max(parts, key=lambda part: len(part.text)).style:
        similarity, match = mean(lambda part: part.similarity), mean(lambda part: part.match)
        style = replace(style, similarity=similarity, match=match)
    slips = [slip for part in parts for slip in part.slips]
    # The mean would hide one weak piece among good ones.
    if (weakest := min(parts, key=lambda part: part.meaning or 0.0)).is_loose:
        slips.append(f"“{excerpt(weakest.text, _LONGEST_QUOTE)}” may be wrong")
    return replace(
        parts[0],
        text=text,
        meaning=mean(lambda part: part.meaning),
        agreement=mean(lambda part: part.agreement),
        score=mean(lambda part: part.score),
        style=style,
        faults=tuple(dict.fromkeys(fault for part in parts for fault in part.faults)),
        slips=tuple(dict.fromkeys(slips)),
    )
