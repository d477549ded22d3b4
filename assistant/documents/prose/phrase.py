"""A phrase: pieces as the marked text of one segment, and a translation of that as pieces."""

import re
import unicodedata
from collections.abc import Iterator

from assistant.documents.prose.cutting import cut_like
from assistant.documents.prose.pieces import Kind, Piece, literal, text_of
from assistant.documents.prose.sentences import Node, Pair, flatten, is_kind, runs_of_markup
from assistant.documents.prose.verbatim import CONTROLS
from assistant.segments.markup import MARKER, is_intact

_UNPRINTABLE = re.compile(rf"(?<! ) *+[{CONTROLS}][ {CONTROLS}]*+|[{CONTROLS}]+")
_REST_OF_WORD = re.compile(r"\w*")
_INITIAL = re.compile(r"\W{0,2}\w[\u0300-\u036f]*")
_LONGEST_HINT = 60


class UnfitError(Exception):
    """A translation cannot go into the document; the message says why."""


class Phrase:
    __slots__ = ("_codes", "_initial", "_lines", "_wraps", "pieces", "text")

    def __init__(self, nodes: list[Node]) -> None:
        self.pieces = list(flatten(nodes))
        self._codes: dict[str, list[Piece]] = {}
        self._wraps: list[Piece] = []
        self._lines: list[list[Piece]] = [[]]
        self._initial = _drop_cap(nodes)
        if self._initial:
            nodes = [*self._initial.children, *nodes[1:]]
        self.text = "".join(self._mark(nodes, iter(range(1, len(self.pieces) + 1))))

    @property
    def hints(self) -> str:
        """What the single markers stand for, where that is a word or a line end."""
        hints = []
        for marker, pieces in self._codes.items():
            shown = " ".join(text_of(pieces).split())
            if shown and shown.isprintable() and not MARKER.search(shown):
                hints.append(f"{marker} is {shown[:_LONGEST_HINT]}")
            elif any(piece.kind is Kind.BREAK for piece in pieces):
                hints.append(f"{marker} is a line break or tab")
        return "; ".join(hints)

    def restore(self, translation: str) -> list[Piece]:
        """The translation, with the source's markup in place of the markers."""
        translation = _UNPRINTABLE.sub(" ", translation).strip()
        if not translation:
            raise UnfitError("The translation is empty.")
        if not is_intact(self.text, translation):
            raise UnfitError("The translation does not keep the markup.")
        pieces = self._with_initial(list(self._unmark(translation)))
        anchors = (piece for piece in self.pieces if piece.kind is Kind.ANCHOR)
        pieces = [next(anchors) if piece.kind is Kind.ANCHOR else piece for piece in pieces]
        return self._respelled(self._wrapped(pieces))

    def _mark(self, nodes: list[Node], numbers: Iterator[int]) -> Iterator[str]:
        for is_hidden, run in runs_of_markup(_with_whole_words(nodes)):
            if is_hidden:
                yield self._hide(f"<x{next(numbers)}/>", list(flatten(run)))
                continue
            for node in run:
                if isinstance(node, Pair):
                    yield from self._mark_pair(node, numbers)
                    continue
                if node.kind is Kind.WRAP:
                    self._wraps.append(node)
                    self._lines.append([])
                else:
                    self._lines[-1].append(node)
                yield unicodedata.normalize("NFC", node.text)

    def _mark_pair(self, pair: Pair, numbers: Iterator[int]) -> Iterator[str]:
        layers = [pair]  # a bold link needs only one pair of markers
        while len(inner := layers[-1].children) == 1 and isinstance(inner[0], Pair):
            layers.append(inner[0])
        number = next(numbers)
        yield self._hide(f"<g{number}>", [layer.opening for layer in layers])
        yield from self._mark(inner, numbers)
        yield self._hide(f"</g{number}>", [layer.closing for layer in reversed(layers)])

    def _hide(self, marker: str, pieces: list[Piece]) -> str:
        self._codes[marker] = pieces
        self._lines[-1] += pieces
        return marker

    def _unmark(self, translation: str) -> Iterator[Piece]:
        parts = MARKER.split(translation)
        breaks = {
            marker
            for marker, pieces in self._codes.items()
            if any(piece.kind is Kind.BREAK for piece in pieces)
        }
        for index, part in enumerate(parts):
            if index % 2:
                yield from self._codes[part]
                continue
            if index and parts[index - 1] in breaks:
                part = part.lstrip()
            if index + 1 < len(parts) and parts[index + 1] in breaks:
                part = part.rstrip()
            if part:
                yield Piece(Kind.NEW, "", part)

    def _with_initial(self, pieces: list[Piece]) -> list[Piece]:
        if not self._initial:
            return pieces
        at = next((index for index, piece in enumerate(pieces) if piece.kind is Kind.NEW), 0)
        letter = _INITIAL.match(pieces[at].text) if pieces[at].kind is Kind.NEW else None
        initial = letter[0] if letter else ""
        first = [self._initial.opening, Piece(Kind.NEW, "", initial), self._initial.closing]
        rest = pieces[at]._replace(text=pieces[at].text[len(initial) :])
        return [*pieces[:at], *first, rest, *pieces[at + 1 :]]

    def _wrapped(self, pieces: list[Piece]) -> list[Piece]:
        lines = cut_like(pieces, list(map(text_of, self._lines))) if self._wraps else None
        if lines is None:
            return pieces
        wrapped = lines[0]
        for wrap, line in zip(self._wraps, lines[1:], strict=True):
            wrapped += [wrap, *line]
        return wrapped

    def _respelled(self, pieces: list[Piece]) -> list[Piece]:
        """Signs that the source spells with an entity or an escape are spelled so again."""
        spellings = {
            piece.text: piece
            for piece in self.pieces
            if piece.kind is Kind.TEXT and piece.raw != piece.text
            if len(piece.text) == 1 and not piece.text.isalnum() and piece.text != " "
        }
        if not spellings:
            return pieces
        signs = re.compile(f"([{re.escape(''.join(spellings))}])")
        respelled = []
        for piece in pieces:
            if piece.kind is Kind.NEW:
                parts = filter(None, signs.split(piece.text))
                respelled += [spellings.get(part, Piece(Kind.NEW, "", part)) for part in parts]
            else:
                respelled.append(piece)
        return respelled


def _drop_cap(nodes: list[Node]) -> Pair | None:
    """The pair around the first letter of the first word."""
    first = nodes[0]
    if not isinstance(first, Pair) or first.sealed or not _starts_mid_word(nodes[1:2]):
        return None
    return first if _INITIAL.fullmatch(text_of(flatten(first.children))) else None


def _starts_mid_word(nodes: list[Node]) -> bool:
    return any(
        is_kind(node, Kind.TEXT) and text_of(flatten([node]))[:1].isalpha() for node in nodes
    )


def _with_whole_words(nodes: list[Node]) -> list[Node]:
    """`nodes`, with unread code that stands inside a word moved to the end of that word."""
    moved: list[Node] = []
    waiting: list[Node] = []
    in_word = False
    for node in nodes:
        if in_word and is_kind(node, Kind.CODE, Kind.ANCHOR):
            waiting.append(node)
            continue
        text = node.text if isinstance(node, Piece) and node.raw == node.text else ""
        if waiting and is_kind(node, Kind.TEXT) and text[:1].islower():
            rest = _REST_OF_WORD.sub("", text, count=1)
            moved.append(literal(text.removesuffix(rest)))
            if not rest:
                continue
            node = literal(rest)
        moved += [*waiting, node]
        waiting = []
        in_word = is_kind(node, Kind.TEXT) and text[-1:].isalpha()
    return moved + waiting
