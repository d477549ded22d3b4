"""The reports of a run, as JSON and as one HTML page that loads nothing and runs nothing."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from assistant import errors
from assistant.batch.piece import Option
from assistant.batch.review import Entry, weakest_first
from assistant.batch.translation import Translation
from assistant.display import printable
from assistant.models.base import Usage

if TYPE_CHECKING:
    from assistant.batch.job import Batch

FORMAT = 1
MOST_IN_HTML = 2000  # segments; a browser slows down beyond that


def render(batch: "Batch", path: Path) -> bytes:
    if path.suffix.lower() == ".json":
        return json.dumps(outcome(batch), ensure_ascii=False, indent=1).encode(errors="replace")
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: printable(value) if isinstance(value, str) else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("report.html.jinja").render(
        outcome(batch, MOST_IN_HTML), spend=batch.progress.spend
    )
    return page.encode(errors="replace")


def estimate(batch: "Batch", usage: Usage) -> dict[str, Any]:
    files = [_file(each) | {"to_send": len(each.pending())} for each in batch.translations]
    return _run(batch) | {
        "files": files,
        "segments": sum(file["segments"] for file in files),
        "to_send": batch.progress.left,
        "estimate": asdict(usage),
    }


def outcome(batch: "Batch", most: int | None = None) -> dict[str, Any]:
    entries = weakest_first(batch.translations)
    return _run(batch) | {
        "stopped": (errors.describe(error) or "Interrupted.")
        if (error := batch.stopped_by)
        else None,
        "seconds": round(batch.progress.seconds, 2),
        "reused": batch.progress.reused,
        "usage": asdict(batch.progress.usage) | {"unreported": batch.progress.unreported},
        "files": [_file(each) | _result(each) for each in batch.translations],
        "distinct_segments": len(entries),
        "segments": list(map(_segment, entries[:most])),
    }


def _run(batch: "Batch") -> dict[str, Any]:
    return {
        "format": FORMAT,
        "exit_code": batch.exit_code,
        "profile": profile.name if (profile := batch.session.profile) else None,
        "skipped": list(map(str, batch.skipped)),
        "errors": [
            {"path": str(problem.path), "error": errors.describe(problem.error)}
            for problem in batch.problems
        ],
    }


def _file(translation: Translation) -> dict[str, Any]:
    return {
        "input": str(translation.source),
        "output": str(translation.output.path),
        "source_lang": translation.source_lang,
        "target_lang": translation.request.to,
        "model": translation.model_for(translation.source_lang),
        "segments": len(translation.units),
    }


def _result(translation: Translation) -> dict[str, Any]:
    failed = sum(1 for _ in translation.failures())
    return {"written": translation.written, "failed": failed, "warnings": translation.warnings}


def _segment(entry: Entry) -> dict[str, Any]:
    piece, chosen = entry.piece, entry.piece.chosen
    return {
        "input": str(entry.translation.source),
        "target_lang": piece.to,
        "places": entry.places,
        "status": entry.status,
        "remark": entry.remark or None,
        "source": piece.segment.text,
        "text": chosen.text if chosen else None,
        **_scores(chosen or Option("")),
        "alternatives": _alternatives(piece.options, chosen),
    }


def _alternatives(options: Sequence[Option], chosen: Option | None) -> list[dict[str, Any]]:
    return [
        {"text": option.text, **_scores(option), "faults": list(map(asdict, option.faults))}
        for option in options
        if not chosen or option.text != chosen.text
    ]


def _scores(option: Option) -> dict[str, float | None]:
    return {"meaning": option.meaning, "match": option.match, "similarity": option.similarity}
