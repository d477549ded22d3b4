"""Puts candidates in order: sound before faulty, then by meaning, agreement and style."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from assistant import errors
from assistant.checks import Fault
from assistant.checks.inspection import inspect, inspect_writing
from assistant.checks.text import Text
from assistant.ranking import corrections, signals
from assistant.ranking.address import in_other_form
from assistant.ranking.agreement import agreement
from assistant.ranking.candidate import CLOSE_FROM, Candidate
from assistant.ranking.gender import in_other_gender
from assistant.request import Mode, Term
from styleprofile import languages, scoring
from styleprofile.profile import Address, Profile

__all__ = ["Candidate", "preload", "rank"]

WEIGHTS = Path(__file__).with_name("weights.json")
# Too rare to fit, or the person's own wishes, which outweigh the model's first choice.
_SET_WEIGHTS = {
    "facts_in_doubt": -0.5,
    "slips": -6.0,
    "loose_rewrite": -6.0,
    "other_address": -10.0,
    "other_gender": -4.0,
    "corrections": 5.0,
}
_MOST_CHARACTERS = 1_000_000  # in all; each takes up to 5 kB while it is checked
_CUT_OFF = Fault("truncation", "the reply was cut off")


def rank(
    source: str,
    texts: Sequence[str],
    profile: Profile | None = None,
    *,
    source_lang: str | None = None,
    target_lang: str | None = None,
    preferred: int | None = None,
    mode: Mode = "translate",
    terms: Sequence[Term] = (),
    address: Address | None = None,
    cut_off: Collection[int] = (),
) -> list[Candidate]:
    """Every one of `texts` as a candidate, best first. A language left out is detected.

    `preferred` is the index of the model's own best effort, `cut_off` holds those of replies that
    ended early, and `address` is the form that was asked for. In write mode `source` is the
    instruction.
    """
    if isinstance(texts, str):
        raise errors.InputError("rank takes several texts. Put the one text in a list.")
    if not texts:
        return []
    _check_arguments(source, texts, preferred, cut_off)
    original, written = _as_texts(source, texts, source_lang, target_lang, mode)
    if mode == "write":
        verdicts = [inspect_writing(original, text) for text in written]
    else:
        verdicts = signals.as_twins(written, inspect(original, written, terms))
    for index in cut_off:
        verdicts[index] = replace(verdicts[index], faults=(_CUT_OFF, *verdicts[index].faults))

    plain, lang = [text.plain for text in written], written[0].lang
    agreements = agreement(written, verdicts)
    styles = scoring.score(profile, plain, lang=lang) if profile else []
    voice = (profile, styles) if profile else None
    measured = signals.measure(written, verdicts, agreements, preferred, voice)
    measured["slips"] = [len(verdict.slips) for verdict in verdicts]
    if mode != "write" and original.lang == lang:  # no idiom forces a rewrite to be so free
        measured["loose_rewrite"] = [(verdict.meaning or 0) < CLOSE_FROM for verdict in verdicts]
    if profile and profile.corrections:
        measured["corrections"] = corrections.learnt(profile.corrections, plain, lang)
    if address and len(texts) > 1:
        measured["other_address"] = in_other_form(address, original, written)
    if profile and (gender := profile.choices_for(lang).gender):
        measured["other_gender"] = in_other_gender(gender, original, written)

    weights = _weights()["open" if preferred is None else "guided"] | _SET_WEIGHTS
    candidates = [
        Candidate(
            text=texts[index],
            index=index,
            meaning=verdict.meaning,
            agreement=agreements[index],
            style=styles[index] if styles else None,
            score=round(sum(weights[name] * values[index] for name, values in measured.items()), 6),
            faults=verdict.faults,
            slips=verdict.slips,
        )
        for index, verdict in enumerate(verdicts)
    ]
    return sorted(candidates, key=lambda one: (len(one.faults) > 0, -one.score, one.text))


def preload(with_style: bool) -> None:
    """Load what `rank` needs, such as while a request is in flight."""
    rank("Hello.", ["Hallo."], source_lang="en", target_lang="de")
    if with_style:
        scoring.preload()


def _check_arguments(
    source: str, texts: Sequence[str], preferred: int | None, cut_off: Collection[int]
) -> None:
    for name, indexes in (("preferred", [preferred or 0]), ("cut_off", cut_off)):
        if not all(0 <= index < len(texts) for index in indexes):
            raise errors.InputError(f"{name} names no text. Give indexes below {len(texts)}.")
    if sum(map(len, (source, *texts))) > _MOST_CHARACTERS:
        raise errors.InputError(
            f"These texts have over {_MOST_CHARACTERS:,} characters. Rank them a part at a time."
        )


def _as_texts(
    source: str, texts: Sequence[str], source_lang: str | None, target_lang: str | None, mode: Mode
) -> tuple[Text, list[Text]]:
    """The source and the candidates, each with its language."""
    source, *texts = map(languages.encodable, (source, *texts))
    origin = _tag(source_lang) if source_lang else languages.detect(Text(source, "").prose)
    if target_lang:
        target = _tag(target_lang)
    elif mode == "rewrite":
        target = origin
    else:
        votes = Counter(languages.detect(Text(text, "").prose) for text in sorted(texts))
        target = max(votes, key=lambda lang: (mode == "write" or lang != origin, votes[lang]))
    return Text(source, target if mode == "rewrite" else origin), [Text(t, target) for t in texts]


def _tag(language: str) -> str:
    return languages.base(languages.resolve(language))


@cache
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS.read_bytes())
