"""The answer to one pack, journalled and judged piece by piece while it still streams."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

from assistant.batch import placement
from assistant.batch.piece import Option, Piece
from assistant.batch.translation import Translation
from assistant.brief import Brief
from assistant.models.base import Draft
from assistant.pipeline import Pipeline
from assistant.ranking import Candidate
from assistant.segments import markup
from styleprofile.embedders.local import local_embedder

_STEP_CHARACTERS = 4000
_RANKED_AT_ONCE = 3  # so that the checks of one piece run while the embedder reads others
_SHORT_TEXT = 200
_LABEL_WORDS = 3


class Reply:
    def __init__(
        self, translation: Translation, pack: Sequence[Piece], brief: Brief, firm_address: bool
    ) -> None:
        """Only with a `firm_address` is another form a fault."""
        self.translation, self.pack, self.brief = translation, pack, brief
        self.id = secrets.token_hex(6)
        self.drafts: list[list[Draft]] = [[] for _ in pack]
        self.error: Exception | None = None
        recipient = brief.recipient if firm_address else replace(brief.recipient, address=None)
        self._standard = replace(brief, recipient=recipient)
        self._latest = -1
        # By the index in the pack, for each piece that has been judged:
        self._drafts_seen: dict[int, int] = {}
        self._options: dict[int, list[Option]] = {}
        self._answers: dict[int, placement.Answer] = {}

    def receive(self, draft: Draft) -> None:
        """Called on the request's own thread."""
        journal = self.translation.journal
        if self._latest < 0:
            journal.asked(self.id, self.translation.model_for(self.pack[0].lang), self.pack)
        journal.drafted(self.id, draft)
        self.drafts[draft.segment].append(draft)
        self._latest = draft.segment

    def ripe(self, *, ended: bool) -> Iterator["Unjudged"]:
        """The pieces that the model seems to have finished with, and that are not yet judged."""
        for index, drafts in enumerate(self.drafts):
            ripe = ended or len(drafts) >= self.brief.n or (drafts and index < self._latest)
            seen = self._drafts_seen.get(index)
            if ripe and (seen is None or (ended and seen != len(drafts))):
                yield Unjudged(self, index, list(drafts))

    def verdicts(self) -> Iterator[tuple[Piece, list[Option]]]:
        """Each piece with its options, best first, once all are judged."""
        options = [self._options[index] for index in range(len(self.pack))]
        answers = [self._answers[index] for index in sorted(self._answers)]
        for (index, number), fault in (placement.misplaced(answers) if answers else {}).items():
            options[index][number] = options[index][number].faulted(fault)
        return zip(self.pack, options, strict=True)

    def judge(self, pipeline: Pipeline, index: int, drafts: list[Draft]) -> None:
        piece, translation = self.pack[index], self.translation
        ranked = pipeline.rank(
            translation.request,
            self._standard,
            piece.segment,
            drafts,
            habit_edits=not translation.holds_strings and not _is_label(piece.segment.text),
        )
        options = list(map(_option, ranked))
        self._drafts_seen[index], self._options[index] = len(drafts), options
        # The embedded model is given one segment at a time, so it cannot mix them up.
        if pipeline.model.hosted and len(self.pack) > 1:
            self._answers[index] = placement.Answer.read(piece, [option.text for option in options])


class Unjudged(NamedTuple):
    reply: Reply
    place: int  # in its pack
    drafts: list[Draft]


def judge_some(waiting: Iterable[Unjudged], pipeline: Pipeline) -> bool:
    """Rank the first few of the pieces, side by side. Whether there were any."""
    step: list[Unjudged] = []
    texts: list[str] = []
    for one in waiting:
        step.append(one)
        texts += [one.reply.pack[one.place].segment.text, *(draft.text for draft in one.drafts)]
        if sum(map(len, texts)) > _STEP_CHARACTERS:
            break
    if len(step) > 1:  # short texts are read a third faster together, and are remembered
        local_embedder().read([markup.plain(text) for text in texts if len(text) < _SHORT_TEXT])
    with ThreadPoolExecutor(_RANKED_AT_ONCE) as pool:
        list(pool.map(lambda one: one.reply.judge(pipeline, one.place, one.drafts), step))
    return bool(step)


def _is_label(text: str) -> bool:
    """A button or a heading is not written as a message is."""
    words = markup.plain(text)
    return words[:1].isupper() and words[-1].isalnum() and len(words.split()) <= _LABEL_WORDS


def _option(candidate: Candidate) -> Option:
    scores = candidate.meaning, candidate.match, candidate.similarity
    meaning, match, similarity = (None if x is None else round(float(x), 3) for x in scores)
    return Option(candidate.text, meaning, match, similarity, candidate.faults, candidate.slips)
