"""Runs every check on each candidate."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from assistant.checks import (
    chatter,
    completeness,
    copying,
    dates,
    emoji,
    glossary,
    language,
    meaning,
    names,
    negation,
    numbers,
    repetition,
    roles,
    units,
    verbatim,
    writing,
)
from assistant.checks.comparison import Comparison, compare
from assistant.checks.fault import Doubt, Fault, Finding, Findings, Slip
from assistant.checks.text import Text
from assistant.request import Term

_RULES = (completeness, verbatim, numbers, roles, units, dates, negation, names, emoji)
# Any of these explains why the rest is wrong too.
_DECISIVE = frozenset({"refusal", "language", "copy", "answer", "repetition", "chatter"})
_FACTS = frozenset({"number", "name", "negation"})
_DOUBTFUL = -2.0  # the log-odds that show as 0.5


@dataclass(frozen=True)
class Verdict:
    faults: tuple[Fault, ...]
    odds: float | None = None  # the log-odds that the meaning is kept
    facts_in_doubt: float = 0.0  # numbers, names and negations that may have changed
    slips: tuple[str, ...] = ()

    @property
    def meaning(self) -> float | None:
        """From 0 to 1, for people to read. The odds are too sure of themselves for that."""
        if self.odds is None:
            return None
        return (1 + math.tanh((self.odds - _DOUBTFUL) / 4)) / 2


def inspect(source: Text, candidates: Sequence[Text], terms: Sequence[Term] = ()) -> list[Verdict]:
    """A verdict on each translation or rewriting of `source`."""
    source = language.as_written(source)
    return [_verdict(pair, terms) for pair in compare(source, candidates)]


def inspect_writing(instruction: Text, candidate: Text) -> Verdict:
    """A verdict on new writing, which has no meaning to keep."""
    found = [
        *chatter.check_writing(instruction, candidate),
        *language.check(candidate, None),
        *repetition.check(candidate, None),
        *completeness.check_ending(candidate, None),
        *completeness.check_characters(candidate, instruction),
        *writing.check(instruction, candidate),
    ]
    return Verdict(_faults(candidate, instruction, found), slips=_slips(found))


def findings(pair: Comparison) -> Findings:
    """What the rules find, the most telling first."""
    source, candidate = pair.source.text, pair.candidate.text
    yield from chatter.check(pair)
    yield from copying.check(pair)
    yield from language.check(candidate, source)
    yield from repetition.check(candidate, source)
    for rule in _RULES:
        yield from rule.check(pair)


def _verdict(pair: Comparison, terms: Sequence[Term]) -> Verdict:
    source, candidate = pair.source.text, pair.candidate.text
    found = list(findings(pair))
    doubts = [doubt for doubt in found if isinstance(doubt, Doubt)]
    evidence = meaning.Evidence.of(pair, doubts)
    kinds = {fault.kind for fault in found if isinstance(fault, Fault)}
    odds = meaning.log_odds(evidence)
    if pair.source.trusted and not kinds & _DECISIVE:
        if odds < _DOUBTFUL and completeness.may_be_reply(pair):
            found.append(Fault("answer", "it replies to the source instead of translating it"))
        lone = meaning.lone_stretch(evidence) if pair.aligns_sentences else None
        if gap := lone or meaning.gap(evidence, odds):
            found.append(gap)
    found += glossary.check(source, candidate, terms)
    return Verdict(
        _faults(candidate, source, found),
        odds,
        sum(doubt.weight for doubt in doubts if doubt.kind in _FACTS),
        _slips(found),
    )


def _faults(candidate: Text, source: Text, found: Iterable[Finding]) -> tuple[Fault, ...]:
    if not candidate.marked.strip():
        return (Fault("empty", "it is empty"),) if source.marked.strip() else ()
    return tuple(dict.fromkeys(fault for fault in found if isinstance(fault, Fault)))


def _slips(found: Iterable[Finding]) -> tuple[str, ...]:
    return tuple(slip.detail for slip in found if isinstance(slip, Slip))
