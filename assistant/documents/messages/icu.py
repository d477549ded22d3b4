"""ICU messages: the plural and select arguments of a string, and their branches."""

import re
from dataclasses import dataclass, field

from assistant.files.archives import check_depth

_SYNTAX = re.compile(
    r"(?P<quoted>''|'[{}#](?:[^']|'')*+')"
    r"|\{\s*+(?P<name>[\w.]++)\s*+,\s*+(?P<type>plural|selectordinal|select)\s*+,(?:\s*+offset:\s*+\d++)?"
    r"|\{[^{}]*+\}|(?P<brace>[{}])",
    re.IGNORECASE,
)
_HAS_CHOICE = re.compile(
    r"\{\s*+[\w.]++\s*+,\s*+(?:plural|selectordinal|select)\s*+,", re.IGNORECASE
)
_SELECTOR = re.compile(r"\s*+(?:(?P<selector>=?[\w.-]++)\s*+\{|\})")


@dataclass
class Branch:
    selector: str
    start: int  # within its braces
    end: int
    choices: list["Choice"] = field(default_factory=list)


@dataclass
class Choice:
    name: str
    type: str
    start: int
    end: int
    branches: list[Branch]


class MalformedError(Exception):
    """A choice's braces do not match."""


def parse(message: str, name: str) -> Branch | None:
    """The whole message as a branch, or None unless it is ICU with a choice in it."""
    return _branch(message, "", 0, 0, name) if _HAS_CHOICE.search(message) else None


def _branch(message: str, selector: str, start: int, depth: int, name: str) -> Branch:
    check_depth(depth, name)
    branch = Branch(selector, start, len(message))
    while match := _SYNTAX.search(message, start):
        start = match.end()
        if match["type"]:
            branch.choices.append(_choice(message, match, depth, name))
            start = branch.choices[-1].end
        elif match["brace"] == "}" and depth:
            branch.end = match.start()
            return branch
        elif match["brace"]:
            raise MalformedError
    if depth:
        raise MalformedError
    return branch


def _choice(message: str, head: re.Match[str], depth: int, name: str) -> Choice:
    branches: list[Branch] = []
    position = head.end()
    while match := _SELECTOR.match(message, position):
        if not match["selector"]:
            return Choice(head["name"], head["type"].lower(), head.start(), match.end(), branches)
        branches.append(_branch(message, match["selector"], match.end(), depth + 1, name))
        position = branches[-1].end + 1
    raise MalformedError
