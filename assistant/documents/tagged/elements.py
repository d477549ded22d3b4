"""Well-formed XML as elements that keep their place in the text, a few at a time."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from assistant.documents.prose.pieces import Piece
from assistant.documents.source import Source
from assistant.documents.tagged.tokens import Token, escape, text_pieces, tokens
from assistant.files.archives import parse_xml


@dataclass(slots=True, eq=False)
class Element:
    tag: Token
    name: str  # without its prefix
    parent: "Element | None"
    content: list["Element | Token"] = field(default_factory=list)
    content_end: int = 0
    end: int = 0

    @property
    def start(self) -> int:
        return self.tag.start

    @property
    def prefix(self) -> str:
        """With its colon."""
        return self.tag.name.removesuffix(self.name)

    @property
    def children(self) -> list["Element"]:
        return [each for each in self.content if isinstance(each, Element)]

    @property
    def text(self) -> str:
        return "".join(
            each.text if isinstance(each, Element) else "".join(p.text for p in characters(each))
            for each in self.content
        )

    def find(self, name: str) -> "Element | None":
        return next((child for child in self.children if child.name == name), None)

    def descendants(self, *names: str) -> Iterator["Element"]:
        """The outermost elements with one of these names within this one."""
        for child in self.children:
            yield from [child] if child.name in names else child.descendants(*names)

    def inherited(self, attribute: str) -> str:
        return self.tag.get(attribute) or (self.parent.inherited(attribute) if self.parent else "")


def xml_source(content: bytes, name: str, encoding: str | None = None) -> Source:
    """The text of an XML file that is well-formed and within the limits."""
    source = Source(content, name, encoding)
    parse_xml(source.text.encode(errors="replace"), name, "utf-8")
    return source


def root_tag(source: Source) -> Token:
    return next(token for token in tokens(source.text) if token.name)


def elements(source: Source, names: Container[str]) -> Iterator[Element]:
    """The outermost elements with one of these names. Their ancestors hold no content."""
    current: Element | None = None
    wanted: Element | None = None
    for token in tokens(source.text):
        if token.kind in ("open", "empty"):
            element = Element(token, token.name.rpartition(":")[2], current)
            if wanted and current:
                current.content.append(element)
            elif element.name in names:
                wanted = element
            current = element
        elif token.kind != "close" and wanted and current:
            current.content.append(token)
        if token.kind in ("close", "empty") and current:
            current.content_end = token.start if token.kind == "close" else token.end
            current.end = token.end
            if current is wanted:
                yield current
                wanted = None
            current = current.parent


def characters(token: Token) -> list[Piece]:
    """The text of a token, which a comment has none of."""
    if token.kind == "cdata":
        return text_pieces(escape(token.raw[len("<![CDATA[") : -len("]]>")]))
    return text_pieces(token.raw) if token.kind == "text" else []
