"""CSV and TSV: a message in each row."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice

from assistant.errors import InputError
from assistant.files.tables import Table
from assistant.samples.cleaning import is_worded, own_words, tidy
from assistant.samples.message import CHAT, LINE, Author, Message
from assistant.samples.names import plain
from assistant.samples.readers import discord
from assistant.samples.readers import text as plain_text
from assistant.samples.readers.mail_body import own_paragraphs
from assistant.samples.readers.table_layout import (
    AUTHOR_HEADERS,
    ME,
    TEXT_HEADERS,
    TITLE_ROWS,
    Row,
    find_column,
    find_layout,
)
from assistant.samples.source import Source

_OPENS_CELL = re.compile(r'"(?:[^"]|"")*+"?$')
_NOT_A_ROW = re.compile(r'(?i)"?sep=.|```[ct]sv$')
_ID_HEADER = re.compile(r"(?i:(?:\w+[ _-])?(?:id|uuid|key|index))|[a-z]+Id")
_RETWEET = re.compile(r"RT @\w+: ")
_SUBJECT_HEADERS = ("subject", "betreff", "objet", "asunto", "oggetto", "assunto", "onderwerp")
_ROWS_JUDGED = 200


def recognises(source: Source) -> bool:
    """A table with no file name to say so needs a header."""
    cells = re.split(r"[,;\t]", source.head.partition("\n")[0][:500])
    return None not in (find_column(cells, TEXT_HEADERS), find_column(cells, AUTHOR_HEADERS))


def read(source: Source) -> Iterator[Message]:
    if _is_a_column_of_ids(source.first_lines):
        raise InputError(
            f"{source.name} has no column of messages. Save it again with that column."
        )
    delimiter = Table(source.head, source.name).delimiter
    if _is_a_list_of_lines(source.first_lines, delimiter):
        top = map(plain, islice(_lines(source), TITLE_ROWS))
        start = next((n for n, line in enumerate(top, 1) if line in TEXT_HEADERS), 0)
        yield from plain_text.messages_in(islice(_lines(source), start, None))
        return
    rows = _rows(source, delimiter)
    first = list(islice(rows, _ROWS_JUDGED))
    if not first:
        return
    layout = find_layout(first)
    header = first[layout.start - 1] if layout.start else None
    words = _cleaner(header or [])
    for row in chain(first[layout.start :], rows):
        if row == header or len(row) <= max(layout.text, layout.author or 0):
            continue
        # The last column is often written without quotation marks around its commas.
        last = layout.text == layout.width - 1
        cell = delimiter.join(row[layout.text :]).rstrip(delimiter) if last else row[layout.text]
        name = "" if layout.author is None else layout.author_in(tidy(row[layout.author]))
        text = words(cell, name)
        if not name:
            yield Message(text, None, CHAT if "\n" in text else LINE)
        else:
            yield Message(text, Author("table", name), CHAT, name == ME)


def _cleaner(header: Row) -> Callable[[str, str], str]:
    """What gives the author's own words, from a cell and their name."""
    if discord.recognises_header(header):
        return lambda cell, _name: discord.words(cell)
    if find_column(header, _SUBJECT_HEADERS) is not None:  # mails, as Outlook exports them
        return lambda cell, name: "\n".join(own_paragraphs(cell, name))
    return lambda cell, _name: "" if _RETWEET.match(cell) else own_words(cell)


def _is_a_column_of_ids(lines: list[str]) -> bool:
    """Or of numbers or dates, among which the header would be the only line."""
    header, *cells = [line.strip('",;\t ') for line in lines] or [""]
    if _ID_HEADER.fullmatch(header):
        return not any(" " in cell for cell in cells)
    return header.isidentifier() and bool(cells) and not any(map(is_worded, cells))


def _is_a_list_of_lines(lines: list[str], delimiter: str) -> bool:
    """One column, typed with no quotation marks: its commas are followed by spaces."""
    quoted = any(_OPENS_CELL.match(line) or f'{delimiter}"' in line for line in lines)
    if delimiter == "\t" or quoted:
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
        if "field limit" in str(error):
            raise InputError(
                f"{source.name} has a cell of over {csv.field_size_limit():,} characters at line "
                f"{reader.line_num}. Shorten it, or close its quotation mark."
            ) from error
        raise InputError(
            f"{source.name} has a stray quotation mark on or before line {reader.line_num}. "
            "Mend it, or save the file again from a spreadsheet."
        ) from error
