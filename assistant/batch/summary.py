"""A batch in words, the same on the command line and in the app."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import filterfalse, islice
from typing import TYPE_CHECKING

from assistant import errors
from assistant.batch.progress import Progress
from assistant.batch.review import Entry, weakest_first
from assistant.batch.translation import Translation
from assistant.display import counted, dollars, excerpt
from assistant.models.base import Usage
from styleprofile import languages

if TYPE_CHECKING:
    from assistant.batch.job import Batch

_SKIPPED_NAMED = 5
_DOUBTS_NAMED = 10
_EXCERPT = 50


def estimate(batch: "Batch", usage: Usage) -> Iterator[str]:
    yield from _skipped(batch)
    for each in batch.translations:
        counts = f"{counted(len(each.units), 'segment')}, {len(each.pending()):,} to send"
        yield f"{each.source} → {each.output.path}: {counts}"
    yield from _problems(batch)
    yield from _voice(batch)
    if batch.session.pipeline.model.hosted and usage.requests:
        yield (
            f"About {counted(usage.requests, 'request')}, {usage.input_tokens:,} input and "
            f"{usage.output_tokens:,} output tokens, {dollars(usage.cost)}."
        )
    else:
        yield "Nothing would leave this machine, and it would cost nothing."


def outcome(batch: "Batch") -> Iterator[str]:
    yield from _skipped(batch)
    written = [each for each in batch.translations if each.written]
    for each in written:
        yield from _written(each)
    yield from _problems(batch)
    if written:
        yield from _voice(batch)
    progress = batch.progress
    if progress.total and not batch.order.pseudo:
        yield " · ".join(_usage(progress))
    yield from (f"Report: {path}" for path in batch.report_paths)
    kept = all(each.journal.path for each in batch.translations)
    if error := batch.stopped_by:
        cancelled = batch.exit_code == errors.CancelledError.exit_code
        yield "Interrupted." if cancelled else f"Error: {errors.describe(error)}"
        if kept and progress.done:
            yield f"{progress.done:,} of {progress.total:,} are kept. The same command resumes."
    elif failed := sum(len(list(each.failures())) for each in written):
        again = "The same command tries only those again. " if kept else ""
        yield f"{counted(failed, 'segment')} failed. {again}Another --model may do better."


def _problems(batch: "Batch") -> Iterator[str]:
    """Each message once, however many files it is about."""
    paths = defaultdict(list)
    for problem in batch.problems:
        paths[errors.describe(problem.error)].append(problem.path)
    for message, (path, *others) in paths.items():
        if others:
            yield f"Error: {path} and {len(others):,} more: {message}"
        else:
            named = path.name in message and str(path) == path.name
            yield f"Error: {message}" if named else f"Error: {path}: {message}"


def _voice(batch: "Batch") -> Iterator[str]:
    if profile := batch.session.profile:
        yield f"In the voice of {profile.name}. For a plain translation, pass --profile none."


def _usage(progress: Progress) -> Iterator[str]:
    usage = progress.usage
    if progress.reused:
        yield f"{progress.reused:,} from an earlier run"
    yield counted(usage.requests, "request")
    if usage.input_tokens:
        yield f"{usage.input_tokens:,} + {usage.output_tokens:,} tokens"
    yield progress.spend
    yield f"{progress.seconds:.1f} s"


def _skipped(batch: "Batch") -> Iterator[str]:
    if skipped := batch.skipped:
        names = ", ".join(map(str, skipped[:_SKIPPED_NAMED]))
        more = ", …" * (len(skipped) > _SKIPPED_NAMED)
        yield f"Skipped {counted(len(skipped), 'file')} of other kinds: {names}{more}"


def _written(translation: Translation) -> Iterator[str]:
    heading = f"{translation.source} → {translation.output.path}"
    failures = list(translation.failures())
    language = languages.name(translation.request.to)
    already = sum(piece.stays and bool(piece.lang) for piece in translation.pieces)
    if all(piece.stays for piece in translation.pieces):
        yield (
            f"{heading}: copied, as it is in {language} already. To rewrite it, pass --from."
            if already
            else f"{heading}: copied, as it has no text to translate."
        )
    else:
        details = [counted(len(translation.units), "segment")]
        details += [f"{already:,} in {language} already"] * bool(already)
        details += [f"{len(failures):,} FAILED"] * bool(failures)
        yield f"{heading}: {', '.join(details)}"
    for unit, piece in failures:
        yield f'  {unit.place}: "{excerpt(unit.segment.text, _EXCERPT)}": {piece.failure}'
    doubts = (entry for entry in weakest_first([translation]) if entry.status == "doubtful")
    for entry in islice(filterfalse(_is_only_too_wide, doubts), _DOUBTS_NAMED):
        yield f"  Warning: {entry.where}: {entry.remark}."
    yield from (f"  Warning: {warning}" for warning in translation.warnings)


def _is_only_too_wide(entry: Entry) -> bool:
    """That is among the document's own warnings."""
    chosen = entry.piece.chosen
    return chosen is not None and entry.piece.is_too_wide(chosen) and not chosen.slips
