"""The run itself: requests on their own threads, and ranking on this one while they wait."""

import copy
from collections import deque
from collections.abc import Callable, Sequence
from itertools import chain
from queue import Empty, SimpleQueue
from threading import Event, Thread

from assistant.batch import packing
from assistant.batch.agenda import Agenda
from assistant.batch.budget import Budget
from assistant.batch.progress import Progress
from assistant.batch.reply import Reply, judge_some
from assistant.batch.traffic import Traffic
from assistant.batch.translation import Translation
from assistant.models.base import Notify, Usage, raise_if_stopped
from assistant.pipeline import Pipeline
from assistant.session import Session

_IDLE_SECONDS = 0.02


def shares(translations: Sequence[Translation]) -> dict[Translation, float]:
    """Each translation's part of the work that is left."""
    sizes = {each: packing.reply_size(each.pending(), 1) or 1 for each in translations}
    total = sum(sizes.values())
    return {translation: size / total for translation, size in sizes.items()}


class Runner:
    def __init__(
        self,
        session: Session,
        jobs: int,
        budget: Budget | None,
        progress: Progress,
        notify: Notify,
    ) -> None:
        # Traffic changes a hosted model's patience, and the chat may share this one.
        model = session.pipeline.model
        model = copy.copy(model) if model.hosted else model
        self._pipeline = Pipeline(model, session.settings.sample_tokens)
        self._jobs, self._progress, self._notify = jobs, progress, notify
        self._traffic = Traffic(model, jobs)
        self._budget = budget
        self._halt = Event()
        self._queued: dict[Translation, int] = {}  # with the pieces that each has left
        self._shares: dict[Translation, float] = {}
        self._agendas: dict[Translation, Agenda] = {}
        self._flying: list[Reply] = []
        self._arrivals: SimpleQueue[tuple[Reply, Usage | BaseException]] = SimpleQueue()
        self._landed: deque[Reply] = deque()

    def run(
        self,
        translations: Sequence[Translation],
        stop: Event,
        on_progress: Callable[[Progress], None],
        on_finished: Callable[[Translation], None],
    ) -> None:
        self._queued = {each: len(each.pending()) for each in translations}
        self._shares = shares(translations)
        left = sum(self._queued.values())
        if left:
            self._pipeline.preload(with_style=translations[0].request.profile is not None)
        try:
            while self._queued or self._agendas:
                raise_if_stopped(stop)
                self._send()
                self._collect(wait=not self._judge())
                for translation, agenda in list(self._agendas.items()):
                    if not agenda.open:
                        if any(translation.failures()):
                            self._traffic.check_answered()
                        on_finished(translation)
                        translation.journal.release()
                        del self._agendas[translation]
                open_ = sum(len(agenda.open) for agenda in self._agendas.values())
                self._progress.tick(open_ + sum(self._queued.values()))
                on_progress(self._progress)
        finally:
            self._halt.set()
            for translation in self._agendas:
                translation.journal.release()
            self._salvage()

    def _salvage(self) -> None:
        """Judge the drafts in hand where no journal holds them for the next run."""
        for reply in (*self._landed, *self._flying):
            agenda = self._agendas.get(reply.translation)
            if agenda and any(reply.drafts) and not reply.translation.journal.path:
                while judge_some(reply.ripe(ended=True), self._pipeline):
                    pass
                agenda.conclude(reply)

    def _send(self) -> None:
        """Fill the free workers, but never get far ahead of the ranking."""
        while len(self._flying) < self._traffic.limit and len(self._landed) <= self._jobs:
            ready = ((a, pack) for a in self._agendas.values() if (pack := a.take()))
            if found := next(ready, None):
                if not self._launch(*found):
                    return
            elif len(self._agendas) > 2 * self._jobs or not self._begin_next():
                return

    def _begin_next(self) -> bool:
        """Start on the first file that no other run is working on."""
        for translation in self._queued:
            journal, was_kept = translation.journal, translation.journal.path
            if not journal.acquire():
                self._notify(f"Another run is translating {translation.source}. Waiting for it.")
                continue
            if was_kept and not journal.path:
                self._notify(
                    f"{was_kept.parent} cannot be written to, so this run cannot be resumed."
                )
            if journal.has_news:
                translation.restore()
            agenda = Agenda(translation, self._pipeline, self._jobs, self._shares[translation])
            self._agendas[translation] = agenda
            self._landed.extend(agenda.recovered)
            del self._queued[translation]
            return True
        return False

    def _launch(self, agenda: Agenda, pack: packing.Pack) -> bool:
        """Whether to go on sending."""
        reply = agenda.ask(pack)
        if self._budget:
            if capped := self._budget.reserve(reply.id, reply.brief):
                reply.brief = capped
            elif self._flying or self._landed:
                agenda.put_back(pack)
                return False
            elif len(pack) > 1:
                agenda.put_back(*packing.smaller(pack, (len(pack) + 1) // 2))
                return True
            else:
                agenda.put_back(pack)
                if all(each.open for each in self._agendas.values()):
                    raise self._budget.exhausted()
                return False  # what is finished is written first
        self._flying.append(reply)
        # A daemon, so that Ctrl+C need not wait for a server.
        Thread(target=self._request, args=(reply,), daemon=True).start()
        return True

    def _request(self, reply: Reply) -> None:
        try:
            drafted = self._pipeline.draft(reply.brief, self._halt, reply.receive)
            reply.error = drafted.error
            self._halt.wait(self._traffic.pause_for(drafted.error))
            self._arrivals.put((reply, drafted.usage))
        except BaseException as error:  # raised again on the run's own thread
            self._arrivals.put((reply, error))

    def _collect(self, *, wait: bool) -> None:
        try:
            while True:
                reply, outcome = self._arrivals.get(wait, _IDLE_SECONDS)
                if isinstance(outcome, BaseException):
                    raise outcome
                self._flying.remove(reply)
                self._landed.append(reply)
                self._progress.count(outcome)
                if self._budget:
                    self._budget.settle(reply.id, outcome, reply.error)
                self._traffic.observe(reply.error, any(reply.drafts), len(self._flying))
                wait = False
        except Empty:
            return

    def _judge(self) -> bool:
        """One small step of ranking, so that no worker waits long. Whether there was one."""
        if self._landed and not any(self._landed[0].ripe(ended=True)):
            reply = self._landed.popleft()
            if agenda := self._agendas.get(reply.translation):
                agenda.conclude(reply)
            return True
        waiting = chain(
            *(reply.ripe(ended=True) for reply in self._landed),
            *(reply.ripe(ended=False) for reply in self._flying),
        )
        return judge_some(waiting, self._pipeline)
