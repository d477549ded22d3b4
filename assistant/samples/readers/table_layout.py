"""Which column of a table holds the messages, and which says whose they are."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.files.tables import count_titles
from assistant.samples.cleaning import without_links
from assistant.samples.names import plain

Row = list[str]

TITLE_ROWS = 8
ME, OTHERS = "me", "others"

# Headers as `plain` spells them, the surest first.
TEXT_HEADERS = """text messagetext fulltext body messagebody content contents message messages msg
    comment tweet post sentence sentences line lines sample samples nachricht inhalt texte contenu
    mensaje texto contenido mensagem messaggio testo bericht tekst""".split()  # noqa: SIM905
AUTHOR_HEADERS = """author authorname sender sendername from fromname vonname denom speaker
    writer who username
    user screenname nick absender autor verfasser von auteur expediteur de remitente remetente
    autore mittente afzender authorid senderid userid fromid name nom nombre nome person
    email""".split()  # noqa: SIM905
_FROM_ME_HEADERS = ("isfromme", "fromme")
_NOT_PEOPLE = re.compile(r"channel|topic|categor|type|lang|label|tag|status|subject|source|title")
_SIDES = {
    **dict.fromkeys(("sent", "outgoing", "out", "outbox"), ME),
    **dict.fromkeys(("received", "incoming", "in", "inbox"), OTHERS),
}
_PERSON = re.compile(  # a name or user name, an address, or a phone number
    r"@?[^\W\d][\w'’.#-]*(?:,? [^\W\d][\w'’.-]*){0,3}(?: ?[^\w\s.,!?]{1,8})?"
    r"|[\w.+-]+@[\w.-]+|\+\d[\d ()-]{5,20}"
)
_MOST_COLUMNS = 500


@dataclass(frozen=True)
class Layout:
    start: int  # the first row of messages
    width: int
    text: int
    author: int | None
    from_me: bool = False  # the author column holds 1 or 0

    def author_in(self, cell: str) -> str:
        if self.from_me:
            return ME if cell.lower() in ("1", "true", "yes") else OTHERS
        return _SIDES.get(cell.lower()) or cell[:100] or "(no name)"


def find_layout(rows: Sequence[Row]) -> Layout:
    """By the header where there is one that we know, else by what the first rows hold."""
    rows = [row[:_MOST_COLUMNS] for row in rows]
    titles = count_titles(rows)
    known = (*TEXT_HEADERS, *AUTHOR_HEADERS)
    headers = (n for n in range(titles, min(len(rows), titles + TITLE_ROWS)) if _is_unique(rows, n))
    index = next((n for n in headers if find_column(rows[n], known) is not None), None)
    if index is None and _is_unique(rows, titles) and _are_labels(rows[titles]):
        index = titles
    header, start = ([], titles) if index is None else (rows[index], index + 1)
    body = [row for row in rows[start:] if row != header]
    width = len(header) or Counter(map(len, body)).most_common(1)[0][0]

    named = find_column(header, AUTHOR_HEADERS)
    text = find_column(header, TEXT_HEADERS)
    if text is None or not _letters_in(body, text):
        text = max(range(width), key=lambda n: -1 if n == named else _letters_in(body, n))
    if (from_me := find_column(header, _FROM_ME_HEADERS)) is not None:
        return Layout(start, width, text, from_me, from_me=True)
    others = [n for n in range(width) if n != text]
    likeliest_first = (
        *(n for n in others if _holds_sides(_cells(body, n))),
        *(n for n in others if n == named),
        *(n for n in others if _holds_people(_cells(body, n), header[n] if header else "")),
    )
    return Layout(start, width, text, next(iter(likeliest_first), None))


def find_column(header: Row, names: Sequence[str]) -> int | None:
    cells = [plain(cell[:40]) for cell in header]
    return next((cells.index(name) for name in names if name in cells), None)


def _is_unique(rows: Sequence[Row], index: int) -> bool:
    """No cell of a header comes again in its column, unless the whole header does."""
    others = [row for row in rows if row != rows[index]]
    return not any(cell.strip() in _cells(others, n) for n, cell in enumerate(rows[index]))


def _are_labels(row: Row) -> bool:
    return len(row) > 1 and all(re.fullmatch(r"(?:[^\W\d][\w-]*)?", cell.strip()) for cell in row)


def _cells(rows: Sequence[Row], column: int) -> list[str]:
    return [cell for row in rows if column < len(row) and (cell := row[column].strip())]


def _letters_in(rows: Sequence[Row], column: int) -> int:
    distinct = set(_cells(rows, column))
    return sum(sum(map(str.isalpha, without_links(cell))) for cell in distinct)


def _holds_sides(cells: Sequence[str]) -> bool:
    """As the column in which an SMS backup says "sent" or "received"."""
    return sum(cell.lower() in _SIDES for cell in cells) > 0.9 * len(cells)


def _holds_people(cells: Sequence[str], header: str) -> bool:
    """A few names that recur. In doubt yes: that asks a question, and no would mix voices."""
    names = set(cells)
    if not 1 < len(names) <= len(cells) * 0.7 or _NOT_PEOPLE.search(header.lower()):
        return False
    are_languages = all(len(name) == 2 and name.islower() for name in names)
    are_answers = {name.lower() for name in names} <= {"true", "false", "yes", "no"}
    return all(_PERSON.fullmatch(name[:80]) for name in names) and not (
        are_languages or are_answers
    )
