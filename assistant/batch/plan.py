"""Everything that can be known, and refused, before a request is paid for."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from assistant import documents, errors
from assistant.batch.inputs import Problem, find_inputs
from assistant.batch.journal import Journal
from assistant.batch.order import CANDIDATES, Order, listed
from assistant.batch.outputs import Output, check_apart
from assistant.batch.translation import Translation
from assistant.request import Request
from assistant.session import Session
from styleprofile import languages


@dataclass(frozen=True)
class Plan:
    translations: list[Translation]
    reports: list[Output]
    skipped: list[Path]
    problems: list[Problem]


def make_plan(session: Session, order: Order) -> Plan:
    """Reads every file. Raises what would spoil the whole run, and lists what spoils one file."""
    requests, reports = _requests(session, order), _report_paths(order)
    inputs = find_inputs(order.paths, order.out, reports)
    if not inputs.sources and not inputs.problems:
        kinds = ", ".join(documents.SUFFIXES)
        raise errors.InputError(
            f"There is nothing to translate. Give files of these kinds: {kinds}."
        )
    tasks = [
        (source.path, request, order.out / (request.to if len(requests) > 1 else "") / source.name)
        for source in inputs.sources
        for request in requests
    ]
    outputs = [(str(source), path) for source, _, path in tasks]
    outputs += [("the report", path) for path in reports]
    check_apart((source.path for source in inputs.sources), outputs)

    output = partial(Output, overwrite=order.overwrite, receipt=not session.settings.private)
    plan = Plan([], list(map(output, reports)), inputs.skipped, inputs.problems)
    for report in plan.reports:
        report.check()
    problems = {}  # once each, though an unreadable input fails for every language
    for source, request, path in tasks:
        try:
            written = output(path, "" if order.pseudo else request.to)
            translation = _translation(session, order, source, request, written)
            written.check()  # now that it knows the journal's edits
            plan.translations.append(translation)
        except errors.EXPECTED as error:
            problems[source, str(error)] = Problem(source, error)
    plan.problems.extend(problems.values())
    return plan


def _requests(session: Session, order: Order) -> list[Request]:
    tags: list[str | None] = list(dict.fromkeys(map(languages.resolve, listed(order.to or ""))))
    requests = (session.request(tag, order.source_lang) for tag in tags or [None])
    return [replace(request, n=session.settings.n or CANDIDATES) for request in requests]


def _report_paths(order: Order) -> list[Path]:
    """A folder gets one report of each kind."""
    found = []
    for path in order.reports:
        if path.suffix.lower() in (".html", ".htm", ".json"):
            found.append(path)
        elif path.is_dir() or not path.suffix:
            found += [path / "report.html", path / "report.json"]
        else:
            raise errors.InputError(f"{path} cannot be a report. Name a .html or .json file.")
    return list(dict.fromkeys(found))


def _translation(
    session: Session, order: Order, source: Path, request: Request, output: Output
) -> Translation:
    options = documents.Options(
        request.to, order.columns, order.header, order.encoding, order.bilingual
    )
    try:
        document = documents.read(source, options)
    except errors.EXPECTED:
        raise
    except Exception as error:  # a file that trips its reader must not stop the others
        raise errors.InputError(
            f"{source.name} could not be read ({type(error).__name__}). "
            "Save it again, and if that does not help, report the file as a bug."
        ) from error
    translation = Translation(source, document, request, output)
    if order.pseudo:
        translation.restore()
    else:
        stored = Journal.of(source, request.to, session.profile)
        journal = Journal(None) if session.settings.private else stored
        translation.remember(journal, session.pipeline, session.settings)
    return translation
