"""HTML and XML as tokens that keep their place. No entity is expanded but the standard ones."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from assistant.documents.prose.pieces import Piece, spelled

_QUOTED = r""""[^"]*+"|'[^']*+'"""
_TOKEN = re.compile(
    rf"""
    <(?P<slash>/?)(?P<name>[A-Za-z_][^\s/>]*+)(?:[^>=]++|=\s*+(?:{_QUOTED})?)*+(?:>|\Z)
  | <!--(?:-?>|.*?(?:-->|\Z))
  | <!\[CDATA\[(?P<cdata>.*?)(?:\]\]>|\Z)
  | <\?(?:php|=).*?(?:\?>|\Z) | <%.*?(?:%>|\Z)
  | <!DOCTYPE[^>\[]*+\[(?:{_QUOTED}|[^\]])*+(?:\]\s*+>?|\Z)
  | <[!?][^>]*+>?
    """,
    re.VERBOSE | re.DOTALL,
)
_ATTRIBUTE = re.compile(rf"([^\s/>=]++)(?:\s*+=\s*+({_QUOTED}|[^\s>]*+))?")
_ENTITY = re.compile(r"(&(?:#[0-9]{1,9}|#[xX][0-9a-fA-F]{1,8}|[A-Za-z][A-Za-z0-9]{1,31});?)")


class Attribute(NamedTuple):
    value: str  # as written, without its quotation marks
    start: int
    end: int
    quote: str


class Token(NamedTuple):
    kind: str  # "text", "cdata", "open", "close", "empty" or "other"
    raw: str
    start: int
    name: str = ""

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

    @property
    def attributes(self) -> dict[str, Attribute]:
        """By name in lower case; their places count from the start of the tag."""
        found: dict[str, Attribute] = {}
        for match in _ATTRIBUTE.finditer(self.raw, 1 + len(self.name)):
            if match[2] is not None:
                quote = match[2][0] if match[2][:1] in ('"', "'") and match[2][1:] else ""
                start, end = match.start(2) + len(quote), match.end(2) - len(quote)
                found.setdefault(
                    match[1].lower(), Attribute(self.raw[start:end], start, end, quote)
                )
        return found

    def get(self, name: str) -> str:
        attribute = self.attributes.get(name) if "=" in self.raw else None
        return html.unescape(attribute.value[:10_000]) if attribute else ""

    def with_attribute(self, name: str, value: str) -> "Token":
        if old := self.attributes.get(name.lower()):
            return self._replace(raw=self.raw[: old.start] + value + self.raw[old.end :])
        end = len(self.raw.removesuffix(">").removesuffix("/").rstrip())
        return self._replace(raw=f'{self.raw[:end]} {name}="{value}"{self.raw[end:]}')


def tokens(text: str, raw_text: tuple[str, ...] = ()) -> Iterator[Token]:
    """All of `text`. What stands in a `raw_text` element, such as a script, is one text token."""
    done = 0
    while match := _TOKEN.search(text, done):
        if match.start() > done:
            yield Token("text", text[done : match.start()], done)
        done = match.end()
        name = match["name"]
        if name is None:
            yield Token("other" if match["cdata"] is None else "cdata", match[0], match.start())
            continue
        kind = "close" if match["slash"] else "empty" if _is_empty(match[0]) else "open"
        yield Token(kind, match[0], match.start(), name)
        if raw_text and kind == "open" and name.lower() in raw_text:
            closing = re.compile(rf"</{name}[\s/>]|\Z", re.IGNORECASE).search(text, done)
            assert closing
            yield Token("text", text[done : closing.start()], done)
            done = closing.start()
    if done < len(text):
        yield Token("text", text[done:], done)


def _is_empty(tag: str) -> bool:
    if not tag.endswith("/>"):
        return False
    last = tag.rsplit(None, 1)[-1]
    return "=" not in last or last[-3] in "\"'"  # in href=/about/> the slash is the address's


def text_pieces(raw: str) -> list[Piece]:
    return spelled(raw, _ENTITY, html.unescape)


def escape(text: str) -> str:
    return html.escape(text, quote=False)
