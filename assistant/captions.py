"""A result in words, the same on the command line and in the chat."""

from typing import TYPE_CHECKING

from assistant.display import bar, dollars

if TYPE_CHECKING:
    from assistant.ranking import Candidate
    from assistant.result import Result


def scores(candidate: "Candidate") -> list[str]:
    """The style and meaning scores that the candidate has, each with a bar."""
    parts = []
    if style := candidate.style:
        aside = ""
        if style.too_short:
            aside = " (too short to judge)"
        elif style.typical:
            aside = " (your own lines: {:.0f}–{:.0f}%)".format(*(100 * x for x in style.typical))
        parts.append(f"style {bar(style.match)} {style.match:.0%}{aside}")
    if candidate.meaning is not None:
        parts.append(f"meaning {bar(candidate.meaning)} {candidate.meaning:.0%}")
    return parts


def reasons(candidate: "Candidate") -> str:
    """The habits that raised (+) or lowered (−) the style score."""
    found = candidate.style.reasons if candidate.style else ()
    return "  ".join(f"{'+' if reason.raised else '−'} {reason.words}" for reason in found)


def cautions(candidate: "Candidate") -> list[str]:
    """What to look at before sending a text that was not rejected."""
    loose = "this is far from your words: check that it says what you mean"
    return [*candidate.slips, *[loose] * candidate.is_loose]


def rejection(candidate: "Candidate") -> str:
    return "rejected: " + "; ".join(map(str, candidate.faults))


def verdict(candidate: "Candidate") -> str:
    """One line for a list of candidates."""
    if candidate.faults:
        return rejection(candidate)
    shares = {"style": candidate.match, "meaning": candidate.meaning}
    meters = (f"{n} {bar(share)} {share:.0%}" for n, share in shares.items() if share is not None)
    return "  ".join([*meters, *(f"! {slip}" for slip in candidate.slips)])


def provenance(result: "Result", shown: str | None = None) -> str:
    """Languages, address, model, time, tokens and cost."""
    usage = result.usage
    known = usage.input_tokens is not None and usage.output_tokens is not None
    parts = (
        f"{result.source_lang} → {result.target_lang}"
        if result.mode == "translate"
        else f"{result.mode} in {result.target_lang}",
        (address := result.address(shown)) and f"says {address}",
        result.model,
        f"{result.seconds:.1f} s",
        f"{usage.input_tokens:,} + {usage.output_tokens:,} tokens" if known else "tokens unknown",
        dollars(usage.cost),
    )
    return " · ".join(filter(None, parts))
