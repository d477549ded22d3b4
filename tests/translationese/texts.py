"""Two invented, model-written styles that talk about the same things."""

import random

_WHO = ("the driver", "my neighbour", "the baker", "Ms Okafor", "the old guard", "our teacher")
_DID = ("fixed", "painted", "checked", "moved", "cleaned", "opened", "counted", "borrowed")
_WHAT = ("gate", "van", "ladder", "shed", "piano", "boat", "stove", "fence", "lamp", "trunk")
_WHEN = ("last week", "at noon", "on Monday", "after lunch", "in the rain", "before dark")

_PLAIN = (
    "So {who} just {did} the {what} {when}.",
    "I'm told {who} {did} that {what} {when}.",
    "Turns out {who} {did} our {what} {when}.",
)
_STILTED = (
    "In addition, it must be noted that the {what} was {did} {when}, in principle, by {who}.",
    "According to the information, the {what} was {did} by {who} {when}, which is of importance.",
    "In this context, however, the {what} of the family was {did} {when} on the part of {who}.",
)


def plain(sentences, seed=0):
    return _text(_PLAIN, sentences, seed)


def stilted(sentences, seed=0):
    return _text(_STILTED, sentences, seed)


def _text(frames, sentences, seed):
    pick = random.Random(seed).choice
    return " ".join(
        pick(frames).format(who=pick(_WHO), did=pick(_DID), what=pick(_WHAT), when=pick(_WHEN))
        for _ in range(sentences)
    )
