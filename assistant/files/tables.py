"""CSV and TSV as people save them. Cells keep their place, so that one can be replaced alone."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from assistant.errors import InputError
from assistant.files.decoding import decode

_DELIMITERS = "\t;,|"  # on a tie, the one that is rarer in prose
_EXCEL_HINT = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_ROWS_SAMPLED = 200


class Cell(NamedTuple):
    text: str
    start: int  # of the cell as written, quotation marks included
    end: int
    quoted: bool


class Table:
    """`name` is the file's: it appears in messages, and `.tsv` suggests tabs."""

    def __init__(self, text: str, name: str) -> None:
        self._text = text
        self._name = name
        hint = _EXCEL_HINT.match(text)
        self._start = hint.end() if hint else 0
        if hint:
            self.delimiter = hint[1]
        elif not name.lower().endswith((".tsv", ".tab")):
            best = max(_DELIMITERS, key=self._fit)
            self.delimiter = best if self._fit(best) > (0.5 if best == "|" else 0, 0) else ","
        else:  # Excel saves commas or semicolons under any name
            others = "" if "\t" in text else ";,"
            self.delimiter = next((each for each in others if self._fit(each)[0] > 0.9), "\t")

    def rows(self) -> Iterator[tuple[int, list[Cell]]]:
        """Each row that is not blank, with its number as a spreadsheet shows it."""
        for number, row in enumerate(self._split(self.delimiter), 1):
            # TSV has no rule for quotation marks, so there a stray one is text.
            if self.delimiter != "\t" and any(map(self._is_unclosed, row)):
                raise InputError(
                    f"Row {number} of {self._name} opens a quotation mark that does not close at "
                    "the end of its cell. Mend it, or save the file again from a spreadsheet."
                )
            if any(cell.text.strip() for cell in row):
                yield number, row

    def _split(self, delimiter: str) -> Iterator[list[Cell]]:
        row = []
        for match in _cells(delimiter).finditer(self._text, self._start):
            quoted = match["quoted"] is not None
            text = match["quoted"].replace('""', '"') if quoted else match["cell"]
            row.append(Cell(text, *match.span("cell"), quoted))
            if match["end"] != delimiter:
                yield row
                row = []

    def _is_unclosed(self, cell: Cell) -> bool:
        return not cell.quoted and cell.text.startswith('"') and cell.text.count('"') % 2 == 1

    def _fit(self, delimiter: str) -> tuple[float, int]:
        """The share of rows that `delimiter` cuts cleanly to one width, and that width."""
        rows = [r for r in islice(self._split(delimiter), _ROWS_SAMPLED) if r[0].text or r[1:]]
        widths = Counter(
            len(row)
            for row in rows
            if len(row) > 1 and not any(self._is_unclosed(cell) for cell in row)
        )
        if not widths:
            return 0, 0
        width, count = widths.most_common(1)[0]
        # A comma before a space is more often prose than a delimiter.
        spaced = sum(any(cell.text.startswith(" ") for cell in row[1:]) for row in rows)
        return count / len(rows) * (1 - spaced / len(rows) / 4), width


def read_rows(content: bytes, name: str, encoding: str | None = None) -> list[list[str]]:
    """The cells of each row that is not blank, without the spaces around them."""
    table = Table(decode(content, name, encoding), name)
    return [[cell.text.strip() for cell in row] for _, row in table.rows()]


def count_titles(rows: Sequence[Sequence[str]]) -> int:
    """How many rows stand above a table's header: a title, a date or a remark."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows[:_ROWS_SAMPLED]]
    if sum(count > 1 for count in filled) < 2:
        return 0
    # A header may leave its first cell empty, above the rows' numbers.
    return next(at for at, count in enumerate(filled) if count > 1 or not rows[at][0].strip())


@cache
def _cells(delimiter: str) -> re.Pattern[str]:
    end = rf"{re.escape(delimiter)}|\r\n?|\n|\Z"
    return re.compile(
        rf'(?: *+(?="))?(?P<cell>"(?P<quoted>(?:[^"]++|"")*+)"(?= *+(?:{end}))'
        rf"|[^{re.escape(delimiter)}\r\n]*+) *+(?P<end>{end})"
    )
