"""HTML and XML as tokens that keep their place. No entity is expanded but the standard ones."""

import html
import re
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from assistant.documents.prose.pieces import Piece, spelled

_QUOTED = r""""[^"]*+"|'[^']*+'"""
_TOKEN = re.compile(
    rf"""
    <(?P<slash>/?)(?P<name>[A-Za-z_][^\s/>]*+)(?:[^>=]++|=\s*+(?:{_QUOTED})?)*+(?:>|\Z)
  | <!--(?:-?>|.*?(?:--!?>|\Z))
  | <!\[CDATA\[(?P<cdata>.*?)(?:\]\]>|\Z)
  | <\?(?:php|=).*?(?:\?>|\Z) | <%.*?(?:%>|\Z)
  | <!DOCTYPE[^>\[]*+\[(?:{_QUOTED}|[^\]])*+(?:\]\s*+>?|\Z)
  | <[!?/][^>]*+>?
    """,
    re.VERBOSE | re.DOTALL,
)
_ATTRIBUTE = re.compile(rf"([^\s/>=]++)(?:\s*+=\s*+({_QUOTED}|[^\s>]*+))?")
_SCRIPT_SIGNS = re.compile(r"<!(?=--)|-->|</?script(?=[\s/>])", re.IGNORECASE)
_ENTITY = re.compile(r"(&(?:#[0-9]{1,9}|#[xX][0-9a-fA-F]{1,8}|[A-Za-z][A-Za-z0-9]{1,31});?)")


class Attribute(NamedTuple):
    value: str  # as written, without its quotation marks
    start: int  # of the value; places count from the start of the tag
    end: int
    quote: str
    whole: slice  # with the name


class Token(NamedTuple):
    kind: str  # "text", "cdata", "open", "close", "empty" or "other"
    raw: str
    start: int
    name: str = ""

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

    @property
    def attributes(self) -> Mapping[str, Attribute]:
        """By name in lower case."""
        return _attributes(self.raw, 1 + len(self.name))

    def get(self, name: str) -> str:
        attribute = self.attributes.get(name.lower()) if "=" in self.raw else None
        return html.unescape(attribute.value[:10_000]) if attribute else ""

    def with_attribute(self, name: str, value: str) -> "Token":
        old = self.attributes.get(name.lower())
        if old and (old.value or old.quote):
            return self._replace(raw=self.raw[: old.start] + value + self.raw[old.end :])
        raw = self.without(name).raw
        end = len(raw.removesuffix(">").removesuffix("/").rstrip())
        return self._replace(raw=f'{raw[:end]} {name}="{value}"{raw[end:]}')

    def without(self, name: str) -> "Token":
        if old := self.attributes.get(name.lower()):
            before, after = self.raw[: old.whole.start], self.raw[old.whole.stop :]
            return self._replace(raw=before.rstrip() + after)
        return self


@lru_cache(maxsize=128)  # a tag is asked for several in a row, and so are its ancestors
def _attributes(tag: str, first: int) -> Mapping[str, Attribute]:
    found: dict[str, Attribute] = {}
    for match in _ATTRIBUTE.finditer(tag, first):
        written = match[2] or ""
        quote = written[0] if written[:1] in ('"', "'") and written[1:] else ""
        start, end = match.end() - len(written) + len(quote), match.end() - len(quote)
        attribute = Attribute(tag[start:end], start, end, quote, slice(*match.span()))
        found.setdefault(match[1].lower(), attribute)
    return found


def tokens(text: str, raw_text: Collection[str] = ()) -> Iterator[Token]:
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
            end = _raw_text_end(text, done, name.lower())
            yield Token("text", text[done:end], done)
            done = end
    if done < len(text):
        yield Token("text", text[done:], done)


def _raw_text_end(text: str, start: int, name: str) -> int:
    if name != "script":
        closing = re.compile(rf"</{name}[\s/>]", re.IGNORECASE).search(text, start)
        return closing.start() if closing and name != "plaintext" else len(text)
    # Within a comment, a script may write another one, whose end tag does not count.
    in_comment = in_inner = False
    for sign in _SCRIPT_SIGNS.finditer(text, start):
        if sign[0][1] == "/" and not in_inner:
            return sign.start()
        in_comment = sign[0] == "<!" or (in_comment and sign[0] != "-->")
        if sign[0] != "<!":
            in_inner = in_comment and sign[0][1] != "/"
    return len(text)


def _is_empty(tag: str) -> bool:
    if not tag.endswith("/>"):
        return False
    last = tag.rsplit(None, 1)[-1]
    return "=" not in last or last[-3] in "\"'"  # in href=/about/> the slash is the address's


def text_pieces(raw: str) -> list[Piece]:
    return spelled(raw, _ENTITY, html.unescape)


def escape(text: str) -> str:
    return html.escape(text, quote=False)
