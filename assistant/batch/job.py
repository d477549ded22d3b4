"""A batch from start to end: planned when it is made, then estimated or run."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from threading import Event

from assistant import documents, errors, markup
from assistant.batch import budget, report
from assistant.batch.agenda import Agenda
from assistant.batch.inputs import Problem, Source, find_inputs
from assistant.batch.journal import Journal
from assistant.batch.order import CANDIDATES, Order, listed
from assistant.batch.outputs import Output, check_apart
from assistant.batch.piece import Option
from assistant.batch.progress import Progress
from assistant.batch.runner import Runner, shares
from assistant.batch.translation import Translation
from assistant.locations import journals_folder
from assistant.models.base import Notify, Usage
from assistant.request import Request
from assistant.session import Session
from assistant.store import NO_PROFILE
from styleprofile import languages
from styleprofile.files import write_atomically


class Batch:
    def __init__(self, session: Session, order: Order, notify: Notify) -> None:
        """Reads every file and sends nothing. Raises what would spoil the whole run."""
        self.session, self.order = session, order
        self._notify = cache(notify)  # each message once
        self._jobs = order.jobs if session.pipeline.model.hosted else 1
        requests = self._requests()
        report_paths = report.paths(order.reports)
        inputs = find_inputs(order.paths, order.out, report_paths)
        self.skipped, self.problems = inputs.skipped, inputs.problems
        if not inputs.sources and not self.problems:
            raise errors.InputError(
                f"There is nothing to translate. Give files of these kinds: "
                f"{', '.join(documents.SUFFIXES)}."
            )
        planned = [
            (source, request, order.out / (request.to if len(requests) > 1 else "") / source.name)
            for source in inputs.sources
            for request in requests
        ]
        check_apart(
            (source.path for source in inputs.sources),
            [(str(source.path), path) for source, _, path in planned]
            + [("the report", path) for path in report_paths],
        )
        self._reports = list(map(self._output, report_paths))
        for output in self._reports:
            output.check()
        self.report_paths: list[Path] = []  # those that have been written
        self.translations: list[Translation] = []
        for source, request, path in planned:
            try:
                self.translations.append(self._plan(source, request, path))
            except errors.EXPECTED as error:
                # What is wrong with an input is wrong for every language.
                if (source.path, str(error)) not in [
                    (p.path, str(p.error)) for p in self.problems[-1:]
                ]:
                    self.problems.append(Problem(source.path, error))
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
        self.progress = replace(Progress(), total=self.progress.total, reused=self.progress.reused)
        try:
            if self.order.pseudo:
                self._run_pseudo()
            else:
                runner = Runner(
                    self.session, self._jobs, self.order.max_cost, self.progress, self._notify
                )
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
        for output in self._reports:
            try:
                output.write(report.render(self, output.path))
                self.report_paths.append(output.path)
            except errors.EXPECTED as error:
                self.problems.append(Problem(output.path, error))
        if not self._reports and any(
            t.journal.path and t.written and t.units for t in self.translations
        ):
            profile = self.session.profile
            path = journals_folder(profile.name if profile else NO_PROFILE) / "report.html"
            with suppress(OSError):  # nobody asked for it
                write_atomically(path, report.render(self, path), private=True)
                self.report_paths.append(path)

    def _requests(self) -> list[Request]:
        names = listed(self.order.to or "")
        tags = list(dict.fromkeys(map(languages.resolve, names))) or [None]
        requests = (self.session.request(tag, self.order.source_lang) for tag in tags)
        return [replace(request, n=self.session.settings.n or CANDIDATES) for request in requests]

    def _output(self, path: Path) -> Output:
        return Output(path, overwrite=self.order.overwrite, private=self.session.settings.private)

    def _plan(self, source: Source, request: Request, path: Path) -> Translation:
        order, settings = self.order, self.session.settings
        output = self._output(path)
        output.check()
        options = documents.Options(
            request.to, order.columns, order.header, order.encoding, order.bilingual
        )
        translation = Translation(
            source.path, documents.read(source.path, options), request, output
        )
        if order.pseudo:
            translation.restore()
            return translation
        profile = request.profile.name if request.profile else None
        journal = (
            Journal(None) if settings.private else Journal.of(source.path, request.to, profile)
        )
        translation.remember(journal, self.session.pipeline, settings)
        return translation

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
            self.problems.append(Problem(translation.source, error))
