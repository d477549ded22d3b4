"""The objects in a JSON export, one at a time, so that its size does not matter."""

import re
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

import ijson

from assistant.errors import InputError
from assistant.files.archives import check_depth
from assistant.samples.source import Source

_MOST_VALUES = 100_000  # in one object or list
_CONTROL_ESCAPE = re.compile(r"(\\\\)|\\x[01][0-9A-F]")  # but not after an escaped backslash


class Record(NamedTuple):
    fields: dict[str, Any]
    holder: dict[str, Any]  # what has been read of the object that holds the list
    root: dict[str, Any]  # and of the outermost object


def records(source: Source) -> Iterator[Record]:
    """The objects in the outermost list, or in every list under the key "messages"."""
    open_values: list[Any] = [{}]
    keys = ["messages"]  # of the value now being read in each open object
    inside = 0  # the depth of the record being read
    for event, value in _events(source):
        if event == "map_key":
            keys[-1] = value
        elif event in ("start_map", "start_array"):
            in_list = isinstance(open_values[-1], list) and keys[-2] == "messages"
            if not inside and in_list and event == "start_map":
                inside = len(open_values)
            open_values.append({} if event == "start_map" else [])
            keys.append("")
            check_depth(len(keys) - 1, source.name)
        else:
            if event in ("end_map", "end_array"):
                value = open_values.pop()
                keys.pop()
                if inside == len(open_values):
                    inside = 0
                    root = open_values[1] if isinstance(open_values[1], dict) else {}
                    yield Record(value, open_values[-2], root)
            _put(value, open_values[-1], keys[-1], in_record=bool(inside))


def text_of(value: Any) -> str:
    """A field that should be a string or an id; anything else counts as missing."""
    return str(value) if isinstance(value, str | int) else ""


def object_of(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _put(value: Any, container: Any, key: str, *, in_record: bool) -> None:
    if len(container) < _MOST_VALUES:
        if isinstance(container, dict):
            container[key] = value
        elif in_record:
            container.append(value)


def _events(source: Source) -> Iterator[tuple[str, Any]]:
    with source.text() as text:
        try:
            yield from ijson.basic_parse(_Utf8(text))
        except (ijson.JSONError, ValueError, ArithmeticError) as error:
            raise InputError(
                f"{source.name} is cut off or is not valid JSON. Export it again."
            ) from error


class _Utf8:
    """The parser takes no other encoding, nor the `\\x1B` that Telegram writes for a control."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text

    def read(self, size: int) -> bytes:
        chunk = self._text.read(size)
        while "\\" in chunk[-3:] and len(chunk) < 2 * size and (more := self._text.read(1)):
            chunk += more  # an escape is not cut in two
        if "\\x" in chunk:
            chunk = _CONTROL_ESCAPE.sub(r"\1", chunk)
        return chunk.encode(errors="replace")
