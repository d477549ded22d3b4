"""Reports as one HTML page that needs no script and no other file."""

from collections.abc import Sequence
from pathlib import Path

from assistant.analysis.report import Report
from assistant.errors import InputError
from styleprofile.files import write_atomically

_TEMPLATE = Path(__file__).with_name("page.html")
_SIGNATURE = b'<meta name="generator" content="ownvoice">'


def check_free(path: Path) -> None:
    """Raise if `path` holds anything but an earlier page."""
    if path.is_file():
        with path.open("rb") as file:
            opening = file.read(1000)
        if not opening or _SIGNATURE in opening:
            return
    if path.exists():
        raise InputError(f"{path} exists and is no analysis. Choose another name.")


def write(path: Path, reports: Sequence[Report]) -> None:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["percent"] = "{:.1%}".format
    page = environment.from_string(_TEMPLATE.read_text("utf-8")).render(reports=reports)
    write_atomically(path, page.encode(errors="replace"))
