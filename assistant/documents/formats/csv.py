"""CSV and TSV. A cell that does not change keeps its very characters."""

import re
from collections.abc import Sequence
from itertools import islice

from assistant.documents.base import Options
from assistant.documents.messages import Message, add_message
from assistant.documents.prose.pieces import Part, literal
from assistant.documents.prose.verbatim import is_data
from assistant.documents.skeleton import Rendering, Skeleton
from assistant.documents.source import Edit, Source
from assistant.errors import InputError
from assistant.files.tables import Cell, Table, count_titles

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_CALL = re.compile(r"\w\(|\|")  # of a function, or of another program
_ROWS_SEARCHED = 200


def read(content: bytes, name: str, options: Options) -> Skeleton:
    source = Source(content, name, options.encoding)
    skeleton = Skeleton(name, options)
    table = Table(source.text, name)
    top = [[cell.text for cell in row] for _, row in islice(table.rows(), _ROWS_SEARCHED)]
    skipped, columns = _choose(top, name, options)
    if top and not options.columns and len(top[-1]) > 1:
        skeleton.warnings.append("All columns were translated. Choose some with --columns.")
    edits: list[Edit] = []
    for number, row in islice(table.rows(), skipped, None):
        for column, cell in enumerate(row, 1):
            if (column in columns or not options.columns) and _is_prose(cell.text):
                place = f"row {number}, column {column}"
                prose = add_message(skeleton, [literal(cell.text)], Message(place))
                raw = source.text[cell.start : cell.end]
                edits.append((cell.start, cell.end, _cell(prose, cell, raw, table.delimiter)))
    skeleton.assemble = source.saving(source.edited(edits))
    return skeleton


def _choose(top: Sequence[list[str]], name: str, options: Options) -> tuple[int, set[int]]:
    """How many rows stand above the data, and the numbers of the chosen columns."""
    if not top:
        return 0, set()
    wanted = [str(column).strip() for column in options.columns]
    numbers = {int(column) for column in wanted if column.isdecimal() and len(column) < 9}
    names = [column for column in wanted if not (column.isdecimal() and len(column) < 9)]
    width = max(map(len, top))
    if outside := [number for number in numbers if not 1 <= number <= width]:
        raise InputError(f"{name} has no column {outside[0]}. Choose from 1 to {width}.")
    titles = count_titles(top)
    if not names:
        return titles + 1 if options.header else 0, numbers
    for index in (titles, *range(min(len(top), 20))):
        labels = [label.strip().casefold() for label in top[index]]
        if all(column.casefold() in labels for column in names):
            break
    else:
        labels = [label.strip().casefold() for label in top[titles]]
        missing = next(column for column in names if column.casefold() not in labels)
        raise InputError(
            f"{name} has no column named {missing!r}. Choose from "
            f"{', '.join(map(repr, top[titles][:30]))}, or give a number."
        )
    for column in names:
        if labels.count(column.casefold()) > 1:
            raise InputError(f"{name} has several columns named {column!r}. Give a number instead.")
        numbers.add(labels.index(column.casefold()) + 1)
    return index + 1, numbers


def _is_prose(text: str) -> bool:
    return bool(text) and not text.lstrip().startswith("=") and not is_data(text)


def _becomes_formula(text: str, source: str) -> bool:
    """A cell that began with a dash or a plus, as a list or "-20%" does, may do so again."""
    start = text.lstrip()[:1]
    is_as_before = source.lstrip().startswith(start) and not _CALL.search(text)
    return start in _FORMULA_STARTS and not is_as_before


def _cell(prose: Part, cell: Cell, raw: str, delimiter: str) -> Part:
    def write(out: Rendering) -> str:
        text = out.if_changed(prose)
        if text is None:
            return raw
        if _becomes_formula(text, cell.text):
            text = f"'{text}"
        has_quote = text.lstrip().startswith('"') if delimiter == "\t" else '"' in text
        if cell.quoted or has_quote or delimiter in text:
            return '"' + text.replace('"', '""') + '"'
        return text

    return write
