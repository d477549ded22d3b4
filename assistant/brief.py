"""The brief: all that a model is told, as data. Each kind of model words it its own way."""

from dataclasses import dataclass

from assistant.request import Mode, Passage, Recipient, Segment, Term
from styleprofile.profile import Correction, Gender, Line


@dataclass(frozen=True)
class Voice:
    """The person, with private details already masked."""

    habits: tuple[str, ...]  # each completes "This person ..."
    casual: bool
    samples: tuple[Line, ...]  # within the token budget; most relevant first if not all fit
    note: str = ""
    gender: Gender | None = None
    corrections: tuple[Correction, ...] = ()


@dataclass(frozen=True)
class Brief:
    mode: Mode
    segments: tuple[Segment, ...]  # in write mode, the one instruction
    source_lang: str
    target_lang: str  # with the person's regional variant
    n: int = 6
    voice: Voice | None = None
    recipient: Recipient = Recipient()
    address_inferred: bool = False  # from the profile, so the text may overrule it
    terms: tuple[Term, ...] = ()  # only those that occur in the segments
    context: tuple[Passage, ...] = ()
    avoid: tuple[str, ...] = ()
    attempt: int = 0  # above 0 when earlier drafts were all faulty
    max_output_tokens: int | None = None  # set where spending is capped
