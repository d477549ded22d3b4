"""What an entry's flag, such as `c-format`, says of its placeholders and of signs to escape."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

# Where a flag says so, every percent sign starts a directive, whatever its letter.
_PERCENT = re.compile(
    r"%%|%<PRI\w+>|%\{\w+\}|%\d+%(?!\w)"
    r"|%(?:\([^()]{0,80}\)|<\w+>|\[\d+\])?[-+ #'I\d$*.:,]{0,20}"
    r"(?:<PRI\w+>|(?:hh?|ll?|[Lqjzt])?[A-Za-z@])|%[<>']"
)
_FIELD = r"\{(?:[^{}]|\{[^{}]{0,80}\}){0,200}\}"


class Syntax(NamedTuple):
    placeholders: re.Pattern[str] | None = None
    escapes: Mapping[int, str] = {}
    can_number: bool = False

    def escape(self, text: str) -> str:
        return text.translate(self.escapes)


_PRINTF = Syntax(_PERCENT, {ord("%"): "%%"})
_BRACES = Syntax(re.compile(r"\{\{|\}\}|" + _FIELD), {ord("{"): "{{", ord("}"): "}}"}, True)
_SYNTAXES = {
    **dict.fromkeys(
        ("c", "objc", "php", "javascript", "awk", "java-printf", "tcl", "gcc-internal"),
        _PRINTF._replace(can_number=True),
    ),
    **dict.fromkeys(
        ("python", "perl", "ruby", "lua", "go", "d", "boost", "elisp", "object-pascal"), _PRINTF
    ),
    **dict.fromkeys(("python-brace", "csharp", "rust", "c++"), _BRACES),
    # In Java's MessageFormat an apostrophe starts a quotation.
    "java": Syntax(re.compile(_FIELD), {ord("'"): "’", ord("{"): "'{'", ord("}"): "'}'"}),
}


def syntax_of(flags: Iterable[str]) -> Syntax:
    names = (flag.removeprefix("possible-").removesuffix("-format") for flag in flags)
    return next((_SYNTAXES[name] for name in names if name in _SYNTAXES), Syntax())
