"""JSON messages. Only string values change: keys, comments, layout and numbers stay as spelled."""

import json
import re
from collections.abc import Iterator
from typing import Any

from assistant.documents.base import Options
from assistant.documents.formats.json import tool_settings
from assistant.documents.messages import Message, add_message
from assistant.documents.prose.pieces import spelled
from assistant.documents.prose.verbatim import is_data
from assistant.documents.skeleton import Skeleton
from assistant.documents.source import Edit, Source
from assistant.errors import InputError
from assistant.files.archives import check_depth

_STRING = r'"(?:[^"\\]++|\\.)*+(?:"|\\?\Z)'
_STRINGS = re.compile(rf"(?P<string>{_STRING})(?P<key>\s*+:)?", re.DOTALL)
_BRACKETS = re.compile(rf"{_STRING}|([\[{{])|([\]}}])", re.DOTALL)
_COMMENTS = re.compile(rf"({_STRING})|//[^\r\n]*+|/\*.*?(?:\*/|(\Z))", re.DOTALL)
_LAST_COMMAS = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])", re.DOTALL)
_ESCAPE = re.compile(r"(\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.)")
_BESIDE_A_MESSAGE = {"message", "description", "placeholders"}


class _Members(list[tuple[str, Any]]):
    """An object's members in order, with any repeated keys."""


def read(content: bytes, name: str, options: Options) -> Skeleton:
    source = Source(content, name, options.encoding)
    skeleton = Skeleton(name, options)
    text = _without_comments(source.text)
    root = _parse(text, name)
    if tool_settings.is_tool_file(name, dict(root) if isinstance(root, _Members) else {}):
        skeleton.warnings.append(f"{name} holds a tool's settings, so it was left as it is.")
        skeleton.assemble = lambda _: content
        return skeleton
    strings = (match for match in _STRINGS.finditer(text) if not match["key"])
    values = _values(root, "", "", _is_extension_catalogue(root, name))
    edits: list[Edit] = []
    for match, (path, note) in zip(strings, values, strict=True):
        start, end = match.start() + 1, match.end() - 1
        if path == "@@locale":
            edits.append((start, end, options.to.replace("-", "_")))
        elif note is not None:
            pieces = spelled(source.text[start:end], _ESCAPE, lambda raw: json.loads(f'"{raw}"'))
            place = f"{source.place(start)} ({path})" if path.isprintable() else source.place(start)
            edits.append((start, end, add_message(skeleton, pieces, Message(place, _escape, note))))
    skeleton.assemble = source.saving(source.edited(edits))
    return skeleton


def _without_comments(text: str) -> str:
    """Plain JSON in which all keeps its place. Editors allow comments, and a comma at the end."""

    def blank(match: re.Match[str]) -> str:
        is_kept = match.lastindex  # a string, or a comment that never ends
        return match[0] if is_kept else re.sub(r"[^\r\n]", " ", match[0])

    return _LAST_COMMAS.sub(blank, _COMMENTS.sub(blank, text))


def _parse(text: str, name: str) -> Any:
    depth = 0
    for match in _BRACKETS.finditer(text):
        depth += bool(match[1]) - bool(match[2])
        check_depth(depth, name)
    try:
        return json.loads((text.strip() and text) or "0", object_pairs_hook=_Members, parse_int=len)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise InputError(
            f"{name} is not valid JSON at line {error.lineno} ({cause}). Mend it and try again."
        ) from error


def _is_extension_catalogue(root: Any, name: str) -> bool:
    """Whether this is a browser extension's file, whose descriptions are notes for translators."""
    if not isinstance(root, _Members) or (len(root) < 2 and name != "messages.json"):
        return False
    return all(
        isinstance(entry, _Members) and {"message"} <= dict(entry).keys() <= _BESIDE_A_MESSAGE
        for _, entry in root
    )


def _values(
    value: Any, path: str, note: str | None, is_extension: bool
) -> Iterator[tuple[str, str | None]]:
    """The path of each string value, and a note for its translator: None if it is not prose."""
    if isinstance(value, str):
        yield path, None if is_data(value) else note
    elif isinstance(value, _Members):
        members = dict(value)
        for key, member in value:
            is_kept = note is None or tool_settings.is_setting(key, member, path.endswith("]"))
            inner = None if is_kept else _note(key, members, is_extension and bool(path))
            yield from _values(member, f"{path}.{key}"[-200:] if path else key, inner, is_extension)
    elif isinstance(value, list):
        for index, member in enumerate(value):
            yield from _values(member, f"{path}[{index}]", note, is_extension)


def _note(key: str, members: dict[str, Any], is_entry: bool) -> str | None:
    message_key = "message" if is_entry else "defaultMessage"
    if key.startswith("@") or key == "$schema" or (message_key in members and key != message_key):
        return None
    described = members.get(f"@{key}")  # as Flutter's ARB files do it
    about = members if key == message_key else {}
    description = (dict(described) if isinstance(described, _Members) else about).get("description")
    return description if isinstance(description, str) and description.isprintable() else ""


def _escape(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]
