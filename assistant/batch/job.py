"""A batch from start to end: planned when it is made, then estimated or run."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Event, Thread

from assistant import errors
from assistant.batch import budget, report
from assistant.batch.agenda import Agenda
from assistant.batch.inputs import Problem
from assistant.batch.journal import folder_for
from assistant.batch.order import Order
from assistant.batch.piece import Option
from assistant.batch.plan import make_plan
from assistant.batch.progress import Progress
from assistant.batch.runner import Runner, shares
from assistant.batch.translation import Translation
from assistant.models.base import Notify, Usage
from assistant.models.hosted import HostedModel
from assistant.segments import markup
from assistant.session import Session
from styleprofile.files import is_disk_full, write_atomically


class Batch:
    def __init__(self, session: Session, order: Order, notify: Notify) -> None:
        """Reads every file and sends nothing."""
        self.session, self.order = session, order
        self._notify = cache(notify)  # each message once
        model = session.pipeline.model
        self._jobs = order.jobs if model.hosted else 1
        self._budget = None
        if order.max_cost is not None and isinstance(model, HostedModel) and not order.pseudo:
            self._budget = budget.Budget(model, order.max_cost)
        if not order.pseudo:
            # It loads while the files are read.
            Thread(target=model.warm_up, daemon=True).start()
        plan = make_plan(session, order)
        self.translations, self._reports = plan.translations, plan.reports
        self.skipped, self.problems = plan.skipped, plan.problems
        self.report_paths: list[Path] = []  # those that have been written
        total = sum(len(each.leaves()) for each in self.translations)
        left = sum(len(each.pending()) for each in self.translations)
        self.progress = Progress(total, total - left, left)
        self.stopped_by: BaseException | None = None

    @property
    def exit_code(self) -> int:
        if isinstance(self.stopped_by, KeyboardInterrupt):
            return errors.CancelledError.exit_code
        if self.stopped_by:
            return errors.exit_code(self.stopped_by)
        if any(each.written and any(each.failures()) for each in self.translations):
            return errors.OwnvoiceError.exit_code
        return errors.exit_code(self.problems[0].error) if self.problems else 0

    @property
    def is_reviewable(self) -> bool:
        return not self.order.pseudo and any(each.written for each in self.translations)

    def estimate(self) -> Usage:
        if self.order.pseudo:
            return Usage()
        pipeline = self.session.pipeline
        agendas = (
            Agenda(translation, pipeline, self._jobs, share)
            for translation, share in shares(self.translations).items()
        )
        briefs = (agenda.ask(pack).brief for agenda in agendas for pack in agenda.packs())
        return budget.estimate(pipeline.model, briefs)

    def run(
        self, stop: Event | None = None, on_progress: Callable[[Progress], None] = lambda _: None
    ) -> None:
        """Translate and write. What ends the run early is in `stopped_by`, and not raised."""
        try:
            if self.order.pseudo:
                self._run_pseudo()
            else:
                runner = Runner(self.session, self._jobs, self._budget, self.progress, self._notify)
                runner.run(self.translations, stop or Event(), on_progress, self._finish)
        except (*errors.EXPECTED, KeyboardInterrupt) as error:
            self.stopped_by = error
            for each in self.translations:
                # Without a journal, the output is the only place for what has been paid for.
                unkept = not each.journal.path and any(leaf.chosen for leaf in each.leaves())
                if unkept and not each.written and not self.order.pseudo:
                    self._finish(each)
        if self.exit_code != errors.CancelledError.exit_code:
            self.write_reports()

    def write_reports(self) -> None:
        """Those that were asked for; else one beside the journals, where it stays private."""
        self.report_paths = []
        is_private = any(each.is_private for each in self.translations)
        for output in self._reports:
            try:
                output.write(report.render(self, output.path), owner_only=is_private)
                self.report_paths.append(output.path)
            except errors.EXPECTED as error:
                self.problems.append(Problem(output.path, error))
        stored = any(
            each.journal.path and each.written and each.units for each in self.translations
        )
        if stored and not self._reports:
            path = folder_for(self.session.profile) / "report.html"
            with suppress(OSError):  # nobody asked for it
                write_atomically(path, report.render(self, path), private=True)
                self.report_paths.append(path)

    def _run_pseudo(self) -> None:
        for translation in self.translations:
            for leaf in translation.leaves():
                leaf.found = (Option(markup.pseudo(leaf.segment.text)),)
            self._finish(translation)
        self.progress.tick(0)

    def _finish(self, translation: Translation) -> None:
        try:
            translation.write()
            if not any(translation.failures()):
                translation.journal.tidy(translation.by_key)
        except errors.EXPECTED as error:
            if is_disk_full(error) and not self.stopped_by:
                raise  # no later file would fit either
            self.problems.append(Problem(translation.source, error))
