"""Reading drafts out of a reply while it streams."""

import html
import re
from collections import Counter
from collections.abc import Iterator

from assistant.brief import Brief
from assistant.models.base import Draft
from assistant.models.reasoning import without_reasoning

_ID = re.compile(r"""\sid\s*=\s*["'“]?(\d{1,6})["'”]?[\s>]""")
_LEAD = re.compile(r"\A\s*(?:```\w*\s*)?")  # a code fence is no reasoning
_LIST_ITEM = re.compile(r"\s*\d{1,2}[.)]\s+(\S.*)")
_ENTITY = re.compile(r"&(?:lt|gt|amp|quot|apos|#39);")


class ReplyReader:
    """Drafts are matched to segments by id; whatever stands outside the tags is ignored.

    A reply that opens with anything but a draft is read only at its end, because that may turn
    out to be reasoning, which quotes the format and tries out wordings.
    """

    def __init__(self, brief: Brief, fence: str) -> None:
        self._brief = brief
        self._opening = re.compile(rf"<t{fence}(?:\s[^<>]{{0,80}})?>")
        self._closing = f"</t{fence}>"
        self._unread: list[str] = []
        self._latest = ""  # a closing tag may come in several pieces
        self._held_back = False
        self._counts: Counter[int] = Counter()
        self.tagged = False  # whether the model kept to the format at all
        self.parroted = False  # whether it gave the format's example back, as small models do

    def feed(self, piece: str) -> Iterator[Draft]:
        self._unread.append(piece)
        self._latest = self._latest[1 - len(self._closing) :] + piece
        if self._held_back or self._closing not in self._latest:
            return
        text = "".join(self._unread)
        self._held_back = not self.tagged and not self._opening.match(_LEAD.sub("", text))
        if not self._held_back:
            *closed, rest = text.split(self._closing)
            self._unread = [rest]
            for element in closed:
                yield from self._element(element, cut_off=False)

    def finish(self, *, complete: bool) -> Iterator[Draft]:
        """What is left at the end: drafts held back, an unclosed one, or a reply with no tags."""
        text = "".join(self._unread)
        if not self.tagged:
            text = without_reasoning(text, "\n".join(part.text for part in self._brief.segments))
        *closed, rest = text.split(self._closing)
        for element in closed:
            yield from self._element(element, cut_off=False)
        yield from self._element(rest, cut_off=True)
        if not self.tagged and len(self._brief.segments) == 1:
            for wording in self._untagged(rest):
                yield from self._draft(0, wording, cut_off=not complete)

    def _element(self, element: str, *, cut_off: bool) -> Iterator[Draft]:
        if not (openings := list(self._opening.finditer(element))):
            return
        self.tagged = True
        opening = openings[-1]  # an earlier one was never closed
        number = _ID.search(opening[0])
        index = int(number[1]) - 1 if number else -1
        if len(self._brief.segments) == 1:
            index = 0  # models often number the versions instead
        if 0 <= index < len(self._brief.segments):
            yield from self._draft(index, element[opening.end() :], cut_off=cut_off)

    def _untagged(self, text: str) -> list[str]:
        items = [item[1] for line in text.splitlines() if (item := _LIST_ITEM.match(line))]
        one_line = self._brief.mode != "write" and "\n" not in self._brief.segments[0].text
        return items if one_line and len(items) > 1 else [text]

    def _draft(self, index: int, text: str, *, cut_off: bool) -> Iterator[Draft]:
        source = self._brief.segments[index].text
        if text.strip() in ("…", "...") and any(map(str.isalpha, source)):
            self.parroted = True
            return
        if not text.strip() or self._counts[index] >= self._brief.n:
            return
        self._counts[index] += 1
        if not _ENTITY.search(source):
            text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
        # JSON spells an emoji as two surrogates, and a server may part or halve them.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield Draft(index, text.strip(), cut_off)
