"""A translation should have the emoji of its source. More of them may be the person's habit."""

import regex

from assistant.checks.comparison import Comparison
from assistant.checks.fault import Findings, Slip

# A skin tone or a joiner does not make it another. © and ↔ are text, unless U+FE0F follows.
_EMOJI = regex.compile(
    r"\p{RI}{2}|(?!\p{Emoji_Modifier})\p{Emoji_Presentation}|\p{Extended_Pictographic}(?=\uFE0F)"
)


def check(pair: Comparison) -> Findings:
    source, candidate = pair.source.text.prose, pair.candidate.text.prose
    if pair.rewrite or source.isascii():  # to drop them may be the point of rewriting
        return
    if lost := [emoji for emoji in dict.fromkeys(_EMOJI.findall(source)) if emoji not in candidate]:
        yield Slip(f"the emoji {lost[0]} is missing")
