"""Pieces as a tree of pairs, and where in that tree one sentence cannot run on into the next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from assistant.documents.prose.pieces import (
    Kind,
    Piece,
    has_letter,
    literal,
    text_of,
)
from assistant.segments.wrapping import ends_sentence

_STAND_ALONE = ("a", "button", "label")


@dataclass(slots=True)
class Pair:
    opening: Piece
    children: list["Piece | Pair"]
    closing: Piece
    sealed: bool  # nothing in it is to be translated, so one marker stands for all of it
    spoken: bool  # it is a word of the sentence
    walled: bool


Node = Piece | Pair


def sentences(pieces: Sequence[Piece]) -> Iterator[Piece | list[Node]]:
    """The stretches of well-nested `pieces` to translate whole, and the pieces between them."""
    return _divide(_tree(pieces))


def flatten(nodes: Sequence[Node]) -> Iterator[Piece]:
    for node in nodes:
        if isinstance(node, Pair):
            yield node.opening
            yield from flatten(node.children)
            yield node.closing
        else:
            yield node


def is_kind(node: Node, *kinds: Kind) -> bool:
    return isinstance(node, Piece) and node.kind in kinds


def is_blank(node: Node) -> bool:
    return isinstance(node, Piece) and node.is_blank


def _tree(pieces: Sequence[Piece]) -> list[Node]:
    nodes: list[Node] = []
    outer: list[tuple[Piece, list[Node]]] = []
    for piece in pieces:
        if piece.kind is Kind.OPEN:
            outer.append((piece, nodes))
            nodes = []
        elif piece.kind is Kind.CLOSE:
            children = nodes
            opening, nodes = outer.pop()
            nodes.append(_pair(opening, children, piece, nodes[-1] if nodes else None))
        elif piece.kind is Kind.TEXT and piece.raw == piece.text != (core := piece.text.strip()):
            # Spaces at the ends are pieces of their own, so that they can stay outside a segment.
            nodes += map(
                literal, filter(None, piece.text.partition(core) if core else [piece.text])
            )
        else:
            nodes.append(piece)
    return nodes


def _pair(opening: Piece, children: list[Node], closing: Piece, before: Node | None) -> Pair:
    attached = before is not None and not is_blank(before)
    prose = any(map(_is_prose, children))
    # A number that hangs on the word before it is a note's mark or a power.
    number = any(isinstance(n, Piece) and n.is_text and n.text[:1].isdigit() for n in children)
    after_text = before is not None and is_kind(before, Kind.TEXT)
    is_word = after_text and any(is_kind(child, Kind.WORD) for child in children)
    spoken = prose or is_word or (not attached and any(map(_is_spoken, children)))
    return Pair(
        opening,
        children,
        closing,
        sealed=not prose and (attached or not number),
        spoken=spoken,
        walled=any(map(_is_wall, children)),
    )


def _is_prose(node: Node) -> bool:
    if isinstance(node, Pair):
        return not node.sealed and any(map(_is_prose, node.children))
    return node.kind is Kind.TEXT and has_letter(node.text)


def _is_spoken(node: Node) -> bool:
    if isinstance(node, Pair):
        return node.spoken
    return node.kind is Kind.WORD or (node.is_text and not node.is_blank)


def _is_wall(node: Node) -> bool:
    return node.walled if isinstance(node, Pair) else node.kind is Kind.WALL


def _divide(nodes: list[Node]) -> Iterator[Piece | list[Node]]:
    start = 0
    for end in _divisions(nodes):
        yield from _trim(nodes[start:end])
        yield from _descend(nodes[end])
        start = end + 1
    yield from _trim(nodes[start:])


def _divisions(nodes: list[Node]) -> Iterator[int]:
    """Walls, and line ends that follow a whole sentence or another line end."""
    last: Node | None = None
    for index, node in enumerate(nodes):
        if _is_wall(node) or (last and is_kind(node, Kind.BREAK) and _ends_line(last)):
            yield index
        if is_kind(node, Kind.BREAK) or _is_spoken(node):
            last = node


def _ends_line(node: Node) -> bool:
    return is_kind(node, Kind.BREAK) or ends_sentence(text_of(flatten([node])))


def _descend(node: Node) -> Iterator[Piece | list[Node]]:
    if isinstance(node, Pair):
        yield node.opening
        yield from _divide(node.children)
        yield node.closing
    else:
        yield node


def _trim(nodes: list[Node]) -> Iterator[Piece | list[Node]]:
    prose = list(filter(_is_prose, nodes))
    if not prose:
        yield from flatten(nodes)
        return
    spoken = [index for index, node in enumerate(nodes) if _is_spoken(node)]
    core = nodes[spoken[0] : spoken[-1] + 1]
    yield from flatten(nodes[: spoken[0]])
    is_menu = len(prose) > 1 and all(
        isinstance(node, Pair) and node.opening.text in _STAND_ALONE for node in prose
    )
    if is_menu or (len(core) == 1 and isinstance(core[0], Pair)):
        for node in core:
            yield from _descend(node)
    else:
        yield core
    yield from flatten(nodes[spoken[-1] + 1 :])


def runs_of_markup(nodes: Sequence[Node]) -> Iterator[tuple[bool, list[Node]]]:
    """`nodes` in runs: those that one single marker stands for (True), and the others."""
    hidden = [node.sealed if isinstance(node, Pair) else not node.is_text for node in nodes]
    for order in (range(len(nodes)), range(len(nodes) - 1, -1, -1)):
        beside_break = False
        for index in order:
            node = nodes[index]
            beside_break = is_kind(node, Kind.BREAK) or (beside_break and is_blank(node))
            hidden[index] |= beside_break
    for is_hidden, run in groupby(zip(hidden, nodes, strict=True), key=lambda item: item[0]):
        yield is_hidden, [node for _, node in run]
