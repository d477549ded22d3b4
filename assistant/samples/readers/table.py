"""CSV and TSV: the column that holds the messages, and the one that says whose they are."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from assistant.errors import InputError
from assistant.samples.cleaning import own_words, tidy, without_links
from assistant.samples.message import CHAT, LINE, Author, Message
from assistant.samples.names import plain
from assistant.samples.readers import text as plain_text
from assistant.samples.source import Source
from assistant.tables import Table, count_titles

Row = list[str]

# Headers as `plain` spells them, the surest first.
_TEXT_HEADERS = """text messagetext fulltext body messagebody content contents message messages msg
    comment tweet post sentence sentences line lines sample samples nachricht inhalt texte contenu
    mensaje texto contenido mensagem messaggio testo bericht tekst""".split()  # noqa: SIM905
_AUTHOR_HEADERS = """author authorname sender sendername from fromname speaker writer who username
    user screenname nick absender autor verfasser von auteur expediteur de remitente remetente
    autore mittente afzender authorid senderid userid fromid name nom nombre nome person
    email""".split()  # noqa: SIM905
_DIRECTIONS = {
    "me": ("sent", "outgoing", "out", "outbox"),
    "others": ("received", "incoming", "in", "inbox"),
}
_IS_FROM_ME = ("isfromme", "fromme")
_PERSON = re.compile(r"[^\W\d][\w'’.-]*(?: [^\W\d][\w'’.-]*){0,3}|[\w.+-]+@[\w.-]+")
_OPENS_CELL = re.compile(r'"(?:[^"]|"")*+"?$')
_NOT_A_ROW = re.compile(r'(?i)"?sep=.|```[ct]sv$')
_TITLE_ROWS = 8
_ROWS_JUDGED = 200
_COLUMNS_JUDGED = 500
_ME = Author("table", "me")


@dataclass(frozen=True)
class _Layout:
    start: int  # the first row of messages
    width: int
    text: int
    author: int | None
    from_me: bool = False  # the author column holds 1 or 0


def recognises(source: Source) -> bool:
    """A table with no file name to say so needs a header."""
    cells = re.split(r"[,;\t]", source.head.partition("\n")[0][:500])
    return _column(cells, _TEXT_HEADERS) is not None and _column(cells, _AUTHOR_HEADERS) is not None


def read(source: Source) -> Iterator[Message]:
    delimiter = Table(source.head, source.name).delimiter
    if _is_a_list_of_lines(source.head, delimiter):
        top = map(plain, islice(_lines(source), _TITLE_ROWS))
        start = next((n for n, line in enumerate(top, 1) if line in _TEXT_HEADERS), 0)
        yield from plain_text.messages_in(islice(_lines(source), start, None))
        return
    rows = _rows(source, delimiter)
    first = list(islice(rows, _ROWS_JUDGED))
    if not first:
        return
    layout = _layout(first)
    header = first[layout.start - 1] if layout.start else None
    for row in chain(first[layout.start :], rows):
        if row == header or len(row) <= max(layout.text, layout.author or 0):
            continue
        # The last column is often written without quotation marks around its commas.
        last = layout.text == layout.width - 1
        cell = delimiter.join(row[layout.text :]).rstrip(delimiter) if last else row[layout.text]
        text = own_words(cell)
        if layout.author is None:
            yield Message(text, None, CHAT if "\n" in text else LINE)
        else:
            author = _author(tidy(row[layout.author]), layout)
            yield Message(text, author, CHAT, author == _ME)


def _is_a_list_of_lines(head: str, delimiter: str) -> bool:
    """One column, typed with no quotation marks: its commas are followed by spaces."""
    lines = [line for line in head.split("\n") if line.strip()][:_ROWS_JUDGED]
    if delimiter == "\t" or any(map(_OPENS_CELL.match, lines)):
        return False
    tight = sum(bool(re.search(rf"{re.escape(delimiter)}(?! )", line)) for line in lines)
    whole = sum(delimiter not in line for line in lines)
    return tight < len(lines) / 2 and whole > max(2, len(lines) / 10)


def _lines(source: Source) -> Iterator[str]:
    return (line for line in source.lines() if not _NOT_A_ROW.match(line))


def _rows(source: Source, delimiter: str) -> Iterator[Row]:
    # TSV has no rule for quotation marks, so there they count only if they enclose a cell.
    quotes = delimiter != "\t" or any(
        cell.quoted for _, row in Table(source.head, source.name).rows() for cell in row
    )
    reader = csv.reader(
        (f"{line}\n" for line in _lines(source)),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        skipinitialspace=f'{delimiter} "' in source.head.replace(' ""', ""),
        strict=True,
    )
    try:
        yield from (row for row in reader if any(map(str.strip, row)))
    except csv.Error as error:
        raise InputError(
            f"{source.name} has a stray quotation mark on or before line {reader.line_num}. "
            "Mend it, or save the file again from a spreadsheet."
        ) from error


def _layout(rows: Sequence[Row]) -> _Layout:
    width = Counter(map(len, rows)).most_common(1)[0][0]
    titles = count_titles(rows)
    for index in range(titles, min(len(rows), titles + _TITLE_ROWS)):
        header, below = rows[index], rows[index + 1 :]
        text, author = _column(header, _TEXT_HEADERS), _column(header, _AUTHOR_HEADERS)
        if text is None and author is None:
            continue
        if text is None or not _words_in(below, text):
            text = _wordiest(below, len(header), author)
        if (from_me := _column(header, _IS_FROM_ME)) is not None:
            return _Layout(index + 1, len(header), text, from_me, from_me=True)
        author = _first(_direction(below, width), author, _people(below, width, text, named=True))
        return _Layout(index + 1, len(header), text, author)
    start = titles + _is_header(rows[titles], rows[titles + 1 :])
    body = rows[start:]
    text = _wordiest(body, width, None)
    author = _first(_direction(body, width), _people(body, width, text, named=False))
    return _Layout(start, width, text, author)


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    """Several single words, none of which comes again in its column."""
    cells = [cell.strip() for cell in row[:_COLUMNS_JUDGED]]
    words = all(re.fullmatch(r"(?:[^\W\d][\w-]*)?", cell) for cell in cells)
    return len(cells) > 1 and words and not any(c in _cells(below, n) for n, c in enumerate(cells))


def _first(*columns: int | None) -> int | None:
    return next((column for column in columns if column is not None), None)


def _column(header: Row, names: Sequence[str]) -> int | None:
    cells = [plain(cell[:40]) for cell in header]
    return next((cells.index(name) for name in names if name in cells), None)


def _cells(rows: Sequence[Row], column: int) -> list[str]:
    return [cell for row in rows if column < len(row) and (cell := row[column].strip())]


def _words_in(rows: Sequence[Row], column: int) -> int:
    distinct = set(_cells(rows, column))
    return sum(sum(map(str.isalpha, without_links(cell))) for cell in distinct)


def _wordiest(rows: Sequence[Row], width: int, author: int | None) -> int:
    return max(
        range(min(width, _COLUMNS_JUDGED)), key=lambda c: -1 if c == author else _words_in(rows, c)
    )


def _direction(rows: Sequence[Row], width: int) -> int | None:
    """The column in which an SMS backup says "sent" or "received"."""
    known = set(chain(*_DIRECTIONS.values()))
    for column in range(min(width, _COLUMNS_JUDGED)):
        cells = [cell.lower() for cell in _cells(rows, column)]
        if cells and sum(cell in known for cell in cells) >= 0.9 * len(cells):
            return column
    return None


def _people(rows: Sequence[Row], width: int, text: int, *, named: bool) -> int | None:
    """A column in which a few names recur. Under a `named` header they must be full names."""
    for column in range(min(width, _COLUMNS_JUDGED)):
        cells = _cells(rows, column)
        names = set(cells)
        recur = 1 < len(names) <= len(cells) * 0.7
        if column != text and recur and all(_PERSON.fullmatch(name[:80]) for name in names):
            full = all("@" in name or (" " in name and name.istitle()) for name in names)
            if full or (not named and max(map(len, names)) > 2):  # two letters name a language
                return column
    return None


def _author(cell: str, layout: _Layout) -> Author:
    if layout.from_me:
        return _ME if cell.lower() in ("1", "true", "yes") else Author("table", "others")
    side = next((side for side, words in _DIRECTIONS.items() if cell.lower() in words), None)
    return Author("table", side or cell[:100] or "(no name)")
