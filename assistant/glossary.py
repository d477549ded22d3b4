"""The user's glossary: a table of terms and how to translate them, or not to."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from assistant.errors import InputError
from assistant.files.archives import read_file
from assistant.files.tables import read_rows
from assistant.request import Term
from styleprofile import languages
from styleprofile.errors import StyleError

_SOURCE = re.compile(r"(?:source|src|original)(?: (?:term|text|word))?|terms?|from|word|phrase")
_TARGET = re.compile(r"(?:target|tgt|translated)(?: (?:term|text|word))?|translations?|to")
_UNTRANSLATED = r"do[ _-]not[ _-]translate|don['’]?t translate|dnt|keep as is|no ?translate"
_KEEP = re.compile(rf"{_UNTRANSLATED}|keep")
_NO_TARGET = re.compile(rf"[\[(]?(?:{_UNTRANSLATED})[\])]?|[-–=]", re.IGNORECASE)
_LANGUAGE = re.compile(r"(?:(?:target|tgt) )?(?:lang|language|locale)")
_REMARK = re.compile(r"notes?|comments?|description|definition|context|pos|part of speech|#|id|no")
_YES = ("yes", "y", "x", "true", "1", "ja", "oui", "sí", "si")
_TITLE = re.compile(r"(?i)gloss?[aá]|terminolog|vocabular|(?:term|word) ?(?:list|base)")
_TITLE_ROWS = 5


class _Columns(NamedTuple):
    source: int = 0
    target: int | None = 1
    keep: int | None = None
    language: int | None = None  # where each row names the language that it is for
    has_other_targets: bool = False  # then an empty target may only be one not yet filled in


def check_present(path: Path) -> None:
    if not path.exists():
        raise InputError(f"There is no glossary {path}. Check --glossary, or that setting.")


def read_glossary(path: Path, to: str) -> tuple[Term, ...]:
    """The terms for translating into `to`. One with no translation is to be kept as it is."""
    check_present(path)
    rows = [
        [unicodedata.normalize("NFC", cell) for cell in row]
        for row in read_rows(read_file(path), path.name)
    ]
    columns, start = _Columns(), 0
    for index, row in enumerate(rows[:_TITLE_ROWS]):
        if found := _header(row, to, path.name):
            columns, start = found, index + 1
            break
        if sum(map(bool, row)) > 1:
            break
        if index == 0 and _TITLE.search("".join(row)):  # any other lone cell is a term to keep
            start = 1
    terms: dict[str, Term] = {}
    for term in filter(None, (_term(row, columns, to) for row in rows[start:])):
        if (other := terms.setdefault(term.source, term)) != term:
            raise InputError(
                f"{path.name} translates {term.source!r} both as {other.target!r} and as "
                f"{term.target!r}. Keep one of the two rows."
            )
    return tuple(terms.values())


def _header(row: list[str], to: str, name: str) -> _Columns | None:
    labels = [re.sub(r"[\s_-]+", " ", cell.casefold()) for cell in row]

    def find(pattern: re.Pattern[str]) -> int | None:
        found = (at for at, label in enumerate(labels) if pattern.fullmatch(label.split(" (")[0]))
        return next(found, None)

    source, target, keep = find(_SOURCE), find(_TARGET), find(_KEEP)
    if source is not None and target is not None:
        return _Columns(source, target, keep, find(_LANGUAGE))
    tags = {
        at: tag
        for at, cell in enumerate(row)
        if at != source and not _REMARK.fullmatch(labels[at]) and (tag := _language(cell))
    }
    if len(set(tags.values())) + (source is not None) < 2:
        # A row such as "word, Wort" is an entry.
        others = [label for at, label in enumerate(labels) if label and at not in (source, keep)]
        is_list = source is not None and all(map(_REMARK.fullmatch, others))
        return _Columns(source or 0, None) if is_list and labels[source or 0] != "word" else None
    fitting = [at for at, tag in tags.items() if languages.base(tag) == languages.base(to)]
    if not fitting:
        raise InputError(
            f"{name} has no column for {languages.name(to)}, only for "
            f"{', '.join(map(languages.name, tags.values()))}. Add a column headed {to}."
        )
    target = min(fitting, key=lambda at: (tags[at] != to, "-" in tags[at]))
    if source is None:
        source = next(at for at in tags if at != target)
    return _Columns(source, target, keep, has_other_targets=bool(tags.keys() - {source, target}))


def _language(label: str) -> str | None:
    """The language that a header names, as `de`, `German` or `German (de)` do."""
    for part in reversed(re.split(r"[()\[\]]", label)):
        try:
            tag = languages.resolve(part)
        except StyleError:
            continue
        # Many short words are the code of some rare language.
        if languages.base(tag) in languages.COMMON or len(part.strip()) != 3:
            return tag
    return None


def _term(row: list[str], columns: _Columns, to: str) -> Term | None:
    def cell(at: int | None) -> str:
        return " ".join(row[at].split()) if at is not None and at < len(row) else ""

    source, target = cell(columns.source), cell(columns.target)
    if not source or source.startswith("# "):
        return None
    language = cell(columns.language) and _language(cell(columns.language))
    if language and languages.base(language) != languages.base(to):
        return None
    if cell(columns.keep).casefold() in _YES or _NO_TARGET.fullmatch(target):
        return Term(source, source)
    if not target and columns.has_other_targets and sum(map(bool, row)) > 1:
        return None
    return Term(source, target or source)
