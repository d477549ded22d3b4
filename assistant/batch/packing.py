"""Which pieces share a request."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from assistant.batch.conventions import ADDRESS, Conventions
from assistant.batch.piece import Piece

Pack = list[Piece]

# Sizes are in characters of the reply, since writing it is what takes the time.
_TAGS = 16
_SMALLEST_PACK = 900  # below this, the brief costs more than the time saved is worth
_LARGEST_PACK = 6000
_EMBEDDED_PACK = 3000  # so that progress shows, and little is lost to an interruption
_MOST_PIECES = 40
_OPENING_PACK = 300  # of source; every other request waits for these
_ADDRESSED_SAMPLES = 3
_TRIES_A_TERM = 5


def reply_size(pieces: Iterable[Piece], n: int) -> int:
    return n * sum(len(piece.segment.text) + _TAGS for piece in pieces)


def schedule(
    pieces: Pack, conventions: Conventions, n: int, jobs: int, share: float, hosted: bool
) -> tuple[list[Pack], list[Pack]]:
    """The packs that settle the conventions, and those that wait for them.

    `share` is the part of the whole run's work, and so of the workers, that `pieces` are.
    """

    def packed(some: Pack) -> list[Pack]:
        size = _pack_size(reply_size(some, n) / share, jobs) if hosted else _EMBEDDED_PACK
        by_language = defaultdict(list)
        for piece in some:
            by_language[piece.lang].append(piece)
        return [pack for alike in by_language.values() for pack in _evenly(alike, n, size)]

    plain = packed(pieces)
    if jobs == 1 or len(plain) < 2:  # each request sees what the one before it settled
        return [], plain
    first = _opening(pieces, conventions, min(jobs, len(plain) - 1))
    taken = {piece for pack in first for piece in pack}
    return first, packed([piece for piece in pieces if piece not in taken])


def smaller(pieces: Sequence[Piece], most: int) -> list[Pack]:
    most = max(1, most)
    return [list(pieces[start : start + most]) for start in range(0, len(pieces), most)]


def _pack_size(total: float, jobs: int) -> float:
    """The size at which `total` keeps every worker busy, in as few rounds as will do."""
    rounds = max(1, math.ceil(total / (jobs * _LARGEST_PACK)))
    return max(_SMALLEST_PACK, total / (jobs * rounds))


def _opening(pieces: Sequence[Piece], conventions: Conventions, most: int) -> list[Pack]:
    """Up to `most` short packs that settle the conventions, no two of them the same one."""
    matters = {piece: conventions.unsettled(piece) for piece in pieces}
    holders = defaultdict(list)
    for piece, unsettled in matters.items():
        for matter in unsettled:
            holders[matter].append(piece)
    planned: list[Pack] = []
    pack_for: dict[str, int] = {}

    def place(piece: Piece) -> bool:
        bound = {pack_for[matter] for matter in matters[piece] if matter in pack_for}
        for index in bound or range(min(len(planned) + 1, most)):
            if index == len(planned):
                planned.append([])
            if len(bound) < 2 and _has_room(planned[index], piece):
                planned[index].append(piece)
                pack_for.update(dict.fromkeys(matters[piece], index))
                return True
        return False

    # The first to address the reader show best who the reader is.
    first = holders[ADDRESS][: 3 * _ADDRESSED_SAMPLES]
    for piece in sorted(first, key=lambda p: max(_length(p), _OPENING_PACK))[:_ADDRESSED_SAMPLES]:
        place(piece)
    for term in conventions.terms:
        if term not in pack_for and len(holders[term]) > 1:
            for piece in sorted(holders[term], key=_length)[:_TRIES_A_TERM]:
                if place(piece):
                    break
    return [sorted(pack, key=lambda piece: piece.place) for pack in planned]


def _length(piece: Piece) -> int:
    return len(piece.segment.text)


def _has_room(pack: Pack, piece: Piece) -> bool:
    return not pack or (
        pack[0].lang == piece.lang and sum(map(_length, (*pack, piece))) <= _OPENING_PACK
    )


def _evenly(pieces: Pack, n: int, size: float) -> list[Pack]:
    total = reply_size(pieces, n)
    count = max(math.ceil(round(total / size, 6)), math.ceil(len(pieces) / _MOST_PIECES))
    reached = 0

    def number(piece: Piece) -> int:
        nonlocal reached
        reached += (own := reply_size([piece], n))
        return int((reached - own / 2) * count / total)

    groups = [list(group) for _, group in groupby(pieces, number)]
    return [pack for group in groups for pack in smaller(group, 3 * _MOST_PIECES // 2)]
