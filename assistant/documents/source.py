"""A document's text, and the way back to bytes in the encoding that it came in."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property

from assistant.documents.prose.pieces import Part
from assistant.documents.skeleton import Rendering
from assistant.files.decoding import decode, detect_encoding

LINE_END = re.compile(r"(\r\n?|\n)")
XML_ENCODING = re.compile(r"""\A\s*<\?xml[^>]{0,99}?encoding\s*=\s*["']([\w.:-]+)""")

_BYTE_ORDERS = {
    "utf-8-sig": ("utf-8",),
    "utf-16": ("utf-16-be", "utf-16-le"),
    "utf-32": ("utf-32-be", "utf-32-le"),
}
_MARK = "\ufeff"

Edit = tuple[int, int, Part]  # replaces the text from a start to an end


class Source:
    def __init__(self, content: bytes, name: str, encoding: str | None) -> None:
        detected = encoding or detect_encoding(content, name)
        self.name = name
        self.text = decode(content, name, detected).removeprefix(_MARK)
        is_ascii = not encoding and self.text.isascii() and len(self.text) == len(content)
        codec = "utf-8" if is_ascii else codecs.lookup(detected).name
        orders = _BYTE_ORDERS.get(codec, (codec,))
        marked = [o for o in orders if o.startswith("utf") and content.startswith(_MARK.encode(o))]
        self._encoding = (marked or orders)[-1]
        self._mark = _MARK if marked else ""

    @cached_property
    def newline(self) -> str:
        first = LINE_END.search(self.text)
        return first[0] if first else "\n"

    def place(self, offset: int) -> str:
        return f"line {bisect_right(self._line_starts, offset)}"

    def edited(self, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> list[Part]:
        """The text from `start` to `end`, with `edits` that do not overlap."""
        parts: list[Part] = []
        for edit_start, edit_end, part in sorted(edits, key=lambda edit: edit[:2]):
            parts += [self.text[start:edit_start], part]
            start = edit_end
        return [*parts, self.text[start:end]]

    def saving(self, part: Part, *declarations: re.Pattern[str]) -> Callable[[Rendering], bytes]:
        """How to assemble the file. Group 1 of a declaration is where it names its encoding."""
        return lambda out: self._encode(out.write(part), out, declarations)

    def _encode(self, text: str, out: Rendering, declarations: Iterable[re.Pattern[str]]) -> bytes:
        declared = [found for each in declarations if (found := each.search(text))]
        if self._encoding != "utf-8":
            with suppress(UnicodeError, LookupError):
                content = (self._mark + text).encode(self._encoding)
                if self._mark or all(content.decode(found[1]) == text for found in declared):
                    return content
            out.warnings.append(
                f"{self.name} was written as UTF-8, because its encoding "
                f"({self._encoding}) cannot hold the translation."
            )
        for found in sorted(declared, key=lambda found: -found.start()):
            if found[1].lower() not in ("utf-8", "utf8") and text != self.text:
                text = f"{text[: found.start(1)]}UTF-8{text[found.end(1) :]}"
        return (self._mark + text).encode(errors="replace")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in LINE_END.finditer(self.text))]


def split_lines(text: str) -> list[tuple[str, str]]:
    """Each line and its end; the last has none."""
    parts = LINE_END.split(text)
    return list(zip(parts[::2], [*parts[1::2], ""], strict=True))
