"""The text and inline codes of an XLIFF source as pieces."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from assistant.documents.messages import Message, add_message
from assistant.documents.prose.pieces import Kind, Part, Piece, paired
from assistant.documents.skeleton import Skeleton
from assistant.documents.source import Source
from assistant.documents.tagged.elements import Element, characters
from assistant.documents.tagged.tokens import Token

FIXED_ORDER = re.compile(r"""\scanReorder\s*=\s*["'](?:no|firstNo)""")

_CONTAINERS = ("g", "pc", "mrk")
_STARTS = ("bpt", "bx", "sc", "sm")
_ENDS = ("ept", "ex", "ec", "em")
# Angular writes <b> and </b> as two placeholders, START_BOLD_TEXT and CLOSE_BOLD_TEXT.
_ANGULAR_TAG = re.compile(r"(START|CLOSE)_(\w+?)(?:_\d+)?")


def marked_segments(parent: Element) -> dict[str, Element]:
    """The sentences that a translation tool has marked in XLIFF 1.2, by their id."""
    marks = parent.descendants("mrk")
    return {mark.tag.get("mid"): mark for mark in marks if mark.tag.get("mtype") == "seg"}


class Inlines:
    """Reads the sources of one unit in order, as an annotation may span its segments."""

    def __init__(self, skeleton: Skeleton, source: Source, translating: bool) -> None:
        self._skeleton = skeleton
        self._source = source
        self._wishes = {"": translating}  # of the unit, and of each open annotation by its id

    def has_work(self, original: Element) -> bool:
        return self._is_translating or any(
            each.tag.get("translate") == "yes" or f"#{each.tag.get('startRef')}" in self._wishes
            for each in original.descendants("mrk", "sm", "em")
        )

    def skip(self, original: Element) -> None:
        for marker in original.descendants("sm", "em"):
            self._follow(marker)

    def add(self, original: Element, message: Message, done: Mapping[str, Element]) -> Part:
        """`done` holds the marked segments that have a translation, which stands in for them."""
        pieces = paired(list(self._pieces(original, message, done)), Kind.ANCHOR)
        return add_message(self._skeleton, pieces, message)

    @property
    def _is_translating(self) -> bool:
        return next(reversed(self._wishes.values()))

    def _follow(self, marker: Element) -> None:
        """Take note of where an annotation starts or ends."""
        tag = marker.tag
        wish = "no" if tag.get("mtype") == "protected" else tag.get("translate")
        if marker.name == "em":
            self._wishes.pop(f"#{tag.get('startRef')}", None)
        elif wish:
            self._wishes[f"#{tag.get('id')}"] = wish != "no"

    def _pieces(
        self, parent: Element, message: Message, done: Mapping[str, Element]
    ) -> Iterator[Piece]:
        text = self._source.text
        for each in parent.content:
            if isinstance(each, Token):
                yield from self._characters(each)
            elif each.name not in _CONTAINERS or not each.content:
                if each.name in ("sm", "em"):
                    self._follow(each)
                yield self._code(each, message)
            elif (is_segment := each.tag.get("mtype") == "seg") and each.tag.get("mid") in done:
                finished = done[each.tag.get("mid")]
                yield Piece(Kind.WALL, text[finished.start : finished.end])
            else:
                self._follow(each)
                yield Piece(Kind.WALL if is_segment else Kind.OPEN, each.tag.raw, each.name)
                yield from self._pieces(each, message, done)
                closing = text[each.content_end : each.end]
                yield Piece(Kind.WALL if is_segment else Kind.CLOSE, closing, each.name)
                self._wishes.pop(f"#{each.tag.get('id')}", None)

    def _characters(self, token: Token) -> list[Piece]:
        pieces = characters(token)
        if not pieces:
            return [Piece(Kind.CODE, token.raw)]
        if self._is_translating:
            return pieces
        return [Piece(Kind.WORD, token.raw, "".join(piece.text for piece in pieces))]

    def _code(self, code: Element, message: Message) -> Piece:
        """A `sub` within it holds prose of its own, such as a picture's description."""
        tag = code.tag
        flows = [
            (sub.tag.end, sub.content_end, self.add(sub, replace(message, max_length=None), {}))
            for sub in code.descendants("sub")
        ]
        parts = self._source.edited(flows, code.start, code.end)
        raw = parts if flows else parts[0]
        if code.name in (*_STARTS, *_ENDS):
            pair = tag.get("rid") or tag.get("startRef") or tag.get("id")
            return Piece(Kind.OPEN if code.name in _STARTS else Kind.CLOSE, raw, f"code {pair}")
        if code.name == "x" and (angular := _ANGULAR_TAG.fullmatch(tag.get("id"))):
            return Piece(Kind.OPEN if angular[1] == "START" else Kind.CLOSE, raw, angular[2])
        if code.name in ("it", "cp"):
            return Piece(Kind.ANCHOR, raw)
        shown = tag.get("equiv-text") or tag.get("disp") or tag.get("equiv") or code.text
        return Piece(Kind.WORD, raw, shown or tag.get("id"))
