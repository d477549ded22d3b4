"""A report as text, with bars that need no colour."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from assistant.analysis.report import Bar, Report, Section
from assistant.display import printable

LEGEND = "● the text   ░ where four in five writers lie   ▲ ▼ above or below them"
_LABEL = 26
_FIGURE = 9  # the value and its arrow
_TYPICAL = 14
_LONGEST_BAR = 36
_SHORTEST_BAR = 5


def draw(reports: Iterable[Report], width: int) -> RenderableType:
    return Group(*(_report(report, width) for report in reports), Text(LEGEND, "dim"))


def _report(report: Report, width: int) -> RenderableType:
    compares = len(report.names) > 1
    column = (width - _LABEL - (0 if compares else _TYPICAL)) // len(report.names)
    length = max(_SHORTEST_BAR, min(_LONGEST_BAR, column - _FIGURE))
    parts: list[RenderableType] = [
        Text.assemble((printable(name), "bold"), f"  {size}")
        for name, size in zip(report.names, report.sizes, strict=True)
    ]
    parts += [Text(), *(Text(printable(finding)) for finding in report.findings)]
    for section in report.sections:
        caption = f"  {section.caption}" if section.caption else ""
        parts += [Text(), Text.assemble((section.title, "bold cyan"), (caption, "dim"))]
        if section.rows:
            parts += _rows(section, report.names, length)
        parts.append(_notes(section, report.names))
    return Group(*parts, Text())


def _rows(section: Section, names: list[str], length: int) -> Iterable[Text]:
    if len(names) > 1:
        heading = Text(" " * _LABEL, "dim")
        for name in names:
            cell = Text(printable(name if len(name) < length + _FIGURE else name[-length:]))
            cell.truncate(length + _FIGURE, pad=True)
            heading += cell
        heading.rstrip()
        yield heading
    for label, bars in section.rows:
        row = Text.assemble(f"  {label}".ljust(_LABEL), *(_bar(bar, length) for bar in bars))
        if len(bars) == 1 and bars[0] and bars[0].typical:
            row.append(bars[0].typical, "dim")
        row.rstrip()
        yield row


def _bar(bar: Bar | None, length: int) -> Text:
    if bar is None:
        return Text("no value".ljust(length + _FIGURE), "dim")
    low, high = (round(place * (length - 1)) for place in bar.band) if bar.band else (0, -1)
    track = "".join("░" if low <= cell <= high else "─" for cell in range(length))
    at = round(bar.place * (length - 1))
    style = "bold yellow" if bar.side else "bold"
    figure = f" {bar.value:>5} {'▼ ▲'[bar.side + 1]}".ljust(_FIGURE)
    return Text.assemble(
        (track[:at], "dim"), ("●", style), (track[at + 1 :], "dim"), (figure, style)
    )


def _notes(section: Section, names: list[str]) -> RenderableType:
    """Each subject's notes in a column of its own."""
    if not any(section.notes):
        return Group()
    table = Table(box=None, show_header=len(names) > 1, header_style="dim", pad_edge=False)
    for name in names:
        table.add_column(Text(printable(name)), overflow="fold", ratio=1)
    table.expand = len(names) > 1
    table.add_row(*(Text(printable("\n".join(notes))) for notes in section.notes))
    return Padding(table, (0, 0, 0, 2), expand=False)
