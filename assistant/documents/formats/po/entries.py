"""The syntax of a gettext catalogue: entries, their fields and C strings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from assistant.documents.source import Source
from assistant.errors import InputError

_STRING = r'"(?:[^"\\\r\n]++|\\.)*+"'
_TOKEN = re.compile(
    rf"\s*+(?:(?P<comment>#[^\r\n]*+)|(?P<domain>domain\s*+{_STRING})"
    rf"|(?P<keyword>msgctxt|msgid_plural|msgid|msgstr(?: *+\[ *+\d{{1,2}} *+\])?)"
    rf"(?P<strings>(?:\s*+{_STRING})++)"
    r"|(?P<end>\Z)|(?P<unknown>))"
)
_STRINGS = re.compile(_STRING)
_ESCAPE = re.compile(r"((?:\\[0-3]?[0-7]{1,2}|\\x[0-9a-fA-F]{1,2})+)|\\(.)")
_LETTERS = dict(zip('abfnrtv"\\', '\a\b\f\n\r\t\v"\\', strict=True))
_ESCAPED = str.maketrans({character: f"\\{letter}" for letter, character in _LETTERS.items()})


class Field(NamedTuple):
    text: str
    start: int
    end: int


@dataclass
class Entry:
    comments: list[Field] = field(default_factory=list)
    fields: dict[str, Field] = field(default_factory=dict)

    def text(self, keyword: str) -> str:
        return self.fields[keyword].text if keyword in self.fields else ""

    def commented(self, mark: str) -> list[str]:
        return [each.text[2:].strip() for each in self.comments if each.text.startswith(mark)]

    @property
    def is_header(self) -> bool:
        return not self.text("msgid") and "msgctxt" not in self.fields

    @property
    def flags(self) -> list[str]:
        return [flag.strip() for line in self.commented("#,") for flag in line.split(",")]

    @property
    def targets(self) -> list[Field]:
        return [each for keyword, each in self.fields.items() if keyword.startswith("msgstr")]


def entries(source: Source) -> Iterator[Entry]:
    """Each entry that is not obsolete."""
    entry = Entry()
    for match in _TOKEN.finditer(source.text):
        keyword = (match["keyword"] or "").replace(" ", "")
        if entry.targets and not keyword.startswith("msgstr"):
            yield entry
            entry = Entry()
        if match["domain"] or (match["comment"] or "").startswith("#~"):
            entry.comments = []
        elif match["comment"]:
            entry.comments.append(Field(match["comment"], *match.span("comment")))
        elif match["end"] is not None and not entry.fields:
            return
        elif _may_follow(keyword, entry):
            text = "".join(_unquote(string) for string in _STRINGS.findall(match["strings"]))
            entry.fields[keyword] = Field(text, match.start("keyword"), match.end())
        else:
            place = source.place(match.start("keyword") if keyword else match.end())
            raise InputError(
                f"{source.name} is not a valid gettext catalogue at {place}. "
                "Check it with msgfmt and try again."
            )


def quote(keyword: str, text: str, newline: str) -> str:
    lines = [f'"{line.translate(_ESCAPED)}"' for line in re.split(r"(?<=\n)(?!\Z)", text)]
    return f"{keyword} " + newline.join(lines if len(lines) == 1 else ['""', *lines])


def _may_follow(keyword: str, entry: Entry) -> bool:
    has_source = "msgid" in entry.fields
    opens = keyword in ("msgctxt", "msgid")
    return bool(keyword) and keyword not in entry.fields and opens != has_source


def _unquote(string: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[2]:
            return _LETTERS.get(escape[2], escape[2])
        codes = escape[1].split("\\")[1:]
        octets = bytes(int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in codes)
        return octets.decode(errors="replace")

    return _ESCAPE.sub(character, string[1:-1])
