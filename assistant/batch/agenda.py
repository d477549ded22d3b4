"""What is left to ask for one translation, and what becomes of each reply.

A few opening packs go first and settle the conventions, while the other packs wait. A piece is open
until it has a sound option or no try is left.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from assistant import errors
from assistant.batch import packing
from assistant.batch.conventions import Conventions
from assistant.batch.packing import Pack
from assistant.batch.piece import Option, Piece
from assistant.batch.reply import Reply
from assistant.batch.translation import Translation
from assistant.pipeline import Pipeline
from assistant.request import Segment
from assistant.segments import neighbours

_HOSTED_ATTEMPTS = 6
_EMBEDDED_ATTEMPTS = 3
_ATTEMPTS_ALONE = 3  # the last ones
_FRUITLESS_REPLIES = 30  # without one sound piece, after which the file is given up
_OPTIONS_KEPT = 8
_TOPIC_CHARACTERS = 2000


class Agenda:
    def __init__(
        self, translation: Translation, pipeline: Pipeline, jobs: int, share: float
    ) -> None:
        """`share` is the translation's part of the whole run's work, and so of the workers."""
        self.translation, self._pipeline = translation, pipeline
        hosted, n = pipeline.model.hosted, translation.request.n
        self._attempts = _HOSTED_ATTEMPTS if hosted else _EMBEDDED_ATTEMPTS
        leaves, pending = translation.leaves(), translation.pending()
        self.conventions = Conventions(leaves, translation.request, translation.source_lang, hosted)
        self._topic = " ".join(leaf.segment.text for leaf in leaves[:100])[:_TOPIC_CHARACTERS]
        self._beginning = neighbours.before([leaf.segment.text for leaf in leaves[:1]], 1)
        self.open = set(pending)
        self._asked_again = {piece for piece in pending if piece.chosen}
        for leaf in leaves:
            if leaf not in self.open and (chosen := leaf.chosen):
                leaf.blemish = self.conventions.blemish(leaf, chosen)
                self.conventions.learn(leaf)
        self.recovered = list(self._recover())
        in_hand = {piece for reply in self.recovered for piece in reply.pack}
        pending = [piece for piece in pending if piece not in in_hand]
        first, rest = packing.schedule(pending, self.conventions, n, jobs, share, hosted)
        self._opening, self._waiting = deque(first), deque(rest)
        self._settling = {piece for pack in first for piece in pack}
        self._takes_packs = False
        self._fruitless: int | None = 0  # None once a piece has come out sound

    def packs(self) -> list[Pack]:
        return [*self._opening, *self._waiting]

    def take(self) -> Pack | None:
        """The next pack, unless it must wait for the conventions to be settled."""
        queue = self._opening if self._settling else self._waiting
        return queue.popleft() if queue else None

    def put_back(self, *packs: Pack) -> None:
        (self._opening if self._settling else self._waiting).extendleft(reversed(packs))

    def ask(self, pack: Pack) -> Reply:
        """The brief for a pack, as things now stand, in a reply that is still empty."""
        request, conventions = self.translation.request, self.conventions
        first, last = pack[0], pack[-1]
        precedents = conventions.precedents(pack)
        # How a text opens shows best whom it is for.
        beginning = () if conventions.address or not first.place else self._beginning
        around = (
            *beginning,
            *neighbours.before(first.among, first.place),
            *neighbours.after(last.among, last.place),
        )
        shown = {passage.text for passage in precedents}
        request = replace(
            request,
            source_lang=first.lang,
            recipient=replace(request.recipient, address=conventions.address),
            context=(*precedents, *(p for p in dict.fromkeys(around) if p.text not in shown)),
            topic=self._topic,
        )
        attempt = min(piece.attempts for piece in pack)
        brief = self._pipeline.brief(request, list(map(_segment, pack)), attempt)
        return Reply(self.translation, pack, brief, conventions.is_stated)

    def conclude(self, reply: Reply) -> None:
        """Keep what is sound in a judged reply, and ask for the rest in smaller pieces."""
        again = [
            piece
            for piece, options in reply.verdicts()
            if piece in self.open and not self._settle(piece, options, reply)
        ]
        refused = isinstance(reply.error, errors.InputError) and not _is_too_long(reply)
        self.translation.refusal = reply.error if refused else None
        if any(reply.drafts):
            self.translation.journal.judged(reply.id)
        if len(reply.pack) > 1:
            self._takes_packs = self._takes_packs or any(reply.drafts)
            if not self._takes_packs and not reply.error:  # some models follow no list format
                self._queue(reply, packing.smaller(self._unexhausted(again), 1), urgent=True)
                return
        if self._fruitless is not None and not isinstance(reply.error, errors.RateLimitError):
            self._fruitless += 1
            if self._fruitless >= _FRUITLESS_REPLIES:
                self._give_up(reply.pack[0].failure)
                return
        self._queue(reply, self._retries(self._unexhausted(again), reply), urgent=False)

    def _queue(self, reply: Reply, retries: list[Pack], *, urgent: bool) -> None:
        # An opening piece holds the others up for one more try.
        holding = [p for p in retries if all(x in self._settling and x.attempts < 2 for x in p)]
        self._settling.difference_update(reply.pack)
        self._settling.update(piece for pack in holding for piece in pack)
        self._opening.extend(holding)
        others = [pack for pack in retries if pack not in holding]
        if urgent:
            self._waiting.extendleft(reversed(others))
        else:
            self._waiting.extend(others)

    def _recover(self) -> Iterator[Reply]:
        """Replies that an earlier run paid for, and was stopped before it had judged."""
        translation, taken = self.translation, set[Piece]()
        for name, (model, keys, drafts) in reversed(translation.memory.replies.items()):
            known = {i: p for i, key in enumerate(keys) if (p := translation.by_key.get(key))}
            wanted = {i: p for i, p in known.items() if p in self.open and p not in taken}
            drafts = [draft for draft in drafts if draft.segment in wanted]
            if not drafts or model != translation.model_for(wanted[drafts[0].segment].lang):
                continue
            # The piece after the last is judged too, since that one may have swallowed it.
            reach = max(draft.segment for draft in drafts) + 1
            places = {i: place for place, i in enumerate(i for i in wanted if i <= reach)}
            reply = self.ask([wanted[index] for index in places])
            reply.id = name
            for draft in drafts:
                reply.drafts[places[draft.segment]].append(draft)
            taken.update(reply.pack)
            yield reply

    def _settle(self, piece: Piece, options: list[Option], reply: Reply) -> bool:
        """Whether the piece is finished."""
        # Sound ones first, so that a text is kept once, and with its better verdict.
        merged: dict[str, Option] = {}
        for option in sorted((*options, *piece.found), key=lambda option: bool(option.faults)):
            merged.setdefault(option.text, option)
        piece.found = self.conventions.ordered(piece, list(merged.values()))[:_OPTIONS_KEPT]
        piece.error = errors.describe(reply.error) if reply.error else "the reply left it out"
        piece.attempts += not isinstance(reply.error, errors.RateLimitError)
        if not (chosen := piece.chosen):
            return False
        self._fruitless = None
        piece.blemish = self.conventions.blemish(piece, chosen)
        worth_another = piece not in self._asked_again and piece.attempts < self._attempts
        provisional = bool(piece.blemish) and worth_another
        self.translation.keep(piece, provisional=provisional)
        if provisional:
            self._asked_again.add(piece)
            return False
        self.conventions.learn(piece)
        self.open.discard(piece)
        return True

    def _unexhausted(self, failed: Pack) -> Pack:
        """Those with a try left. The others are closed."""
        self.open.difference_update(piece for piece in failed if piece.attempts >= self._attempts)
        return [piece for piece in failed if piece in self.open]

    def _retries(self, failed: Pack, reply: Reply) -> list[Pack]:
        if not failed:
            return []
        if isinstance(reply.error, errors.RateLimitError):
            return [failed]
        left = self._attempts - max(piece.attempts for piece in failed)
        if len(reply.pack) > 1:
            return packing.smaller(failed, 1 if left <= _ATTEMPTS_ALONE else len(reply.pack) // 2)
        stubborn = left < _ATTEMPTS_ALONE and not reply.error
        divisible = (_is_too_long(reply) or stubborn) and not failed[0].chosen
        return packing.smaller(self._divided(failed[0]) if divisible else failed, 1)

    def _divided(self, piece: Piece) -> Pack:
        """Its sentences, in about three runs; the piece itself if it has only one."""
        longest = len(piece.segment.text) // 3
        if not self.translation.split(piece, longest):
            return [piece]
        self.translation.journal.split(piece, longest)
        self.open.discard(piece)
        parts = [p for p in dict.fromkeys(piece.leaves()) if not p.chosen and p not in self.open]
        for part in parts:
            part.attempts = self._attempts - _ATTEMPTS_ALONE
        self.open.update(parts)
        return parts

    def _give_up(self, reason: str) -> None:
        for piece in self.open:
            piece.error = piece.error or f"not sent, since all before it failed ({reason})"
        for collection in (self.open, self._settling, self._opening, self._waiting):
            collection.clear()


def _is_too_long(reply: Reply) -> bool:
    """Whether the request, or the answer to its first piece, was more than the model takes."""
    if reply.error:
        return isinstance(reply.error, errors.TooLongError)
    return any(draft.cut_off for draft in reply.drafts[0])


def _segment(piece: Piece) -> Segment:
    """The segment, with its room in the note."""
    note, room = piece.segment.note, f"at most {piece.max_length} characters"
    if not piece.max_length or room in note:
        return piece.segment
    return replace(piece.segment, note=f"{note}; {room}" if note else room)
