"""A piece of a document, translated once however often it occurs, and the wordings found for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from assistant.checks import Fault
from assistant.request import Segment
from assistant.segments import markup
from assistant.segments.splitting import Layout


@dataclass(frozen=True, slots=True)
class Option:
    """What is kept of a ranked candidate: little, as a document may have half a million."""

    text: str
    meaning: float | None = None
    match: float | None = None
    similarity: float | None = None
    faults: tuple[Fault, ...] = ()
    slips: tuple[str, ...] = ()

    def faulted(self, fault: Fault) -> "Option":
        return replace(self, faults=(*self.faults, fault))


@dataclass(slots=True, eq=False)
class Piece:
    segment: Segment
    lang: str  # empty where there is no prose to tell by
    to: str
    key: str  # changes with anything that could change the result
    among: Sequence[str]  # the texts that it stands among, for context
    place: int  # where it first does
    max_length: int | None = None
    stays: bool = False  # it has no prose, or is in the target language
    found: tuple[Option, ...] = ()  # best first
    blemish: str = ""  # what is amiss with the best, short of a fault
    edit: str | None = None  # the user's own choice
    error: str = ""  # why the latest request brought nothing for it
    attempts: int = 0
    # One that is long, or that failed, is translated in parts.
    layout: Layout | None = None
    parts: tuple["Piece", ...] = ()

    @property
    def options(self) -> tuple[Option, ...]:
        """Best first. With parts: the best of each joined, then the second best, and so on."""
        if self.stays:
            return (Option(self.segment.text),)
        if not self.parts:
            return self.found
        pools = [[option for option in part.options if not option.faults] for part in self.parts]
        if not all(pools):
            return ()
        return tuple(
            self._joined([pool[rank if rank < len(pool) else 0] for pool in pools])
            for rank in range(max(map(len, pools)))
        )

    @property
    def chosen(self) -> Option | None:
        """What goes into the file; None while nothing sound has been found."""
        if self.edit is not None:
            picked = (option for option in self.options if option.text == self.edit)
            return replace(next(picked, Option(self.edit)), faults=())
        return next((option for option in self.options if not option.faults), None)

    @property
    def failure(self) -> str:
        """Why nothing was chosen."""
        if self.parts:
            return next(part.failure for part in self.parts if not part.chosen)
        faults = self.found[0].faults if self.found else ()
        return "; ".join(map(str, faults[:2])) or self.error or "the run stopped before it"

    def is_too_wide(self, option: Option) -> bool:
        return 0 < (self.max_length or 0) < len(markup.plain(option.text))

    def leaves(self) -> Iterator["Piece"]:
        """The pieces that a model is asked for, to translate this one."""
        if self.edit is None and not self.stays:
            if not self.parts:
                yield self
            for part in self.parts:
                yield from part.leaves()

    def _joined(self, options: Sequence[Option]) -> Option:
        assert self.layout

        def known(score: str) -> list[float]:
            return [value for option in options if (value := getattr(option, score)) is not None]

        match, similarity = (fmean(x) if (x := known(s)) else None for s in ("match", "similarity"))
        text = self.layout.join([option.text for option in options], self.to)
        slips = tuple(slip for option in options for slip in option.slips)
        return Option(text, min(known("meaning"), default=None), match, similarity, slips=slips)
