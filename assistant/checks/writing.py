"""New writing is free, but should keep the figures and dates that it was given, and be finished."""

import regex

from assistant.checks import dates, numbers
from assistant.checks.fault import Findings, Slip
from assistant.checks.text import Text

_BLANK = regex.compile(r"\[\p{L}[\p{L} /'-]{2,40}\](?!\()")  # [Your name], but no link


def check(instruction: Text, candidate: Text) -> Findings:
    yield from map(Slip, numbers.changes(instruction, candidate))
    yield from map(Slip, dates.changes(instruction, candidate))
    blank = _BLANK.search(candidate.prose)
    if blank and "[" not in instruction.prose:
        yield Slip(f"{blank[0]} is left to fill in")
