"""Reading drafts out of a reply while it streams."""

import html
import re
from collections import Counter
from collections.abc import Iterator

from assistant.brief import Brief
from assistant.models.base import Draft

_REASONING = r"think|thinking|thought|reasoning"
_REASONING_START = re.compile(rf"(?i)\s*<({_REASONING})>")
_REASONING_END = re.compile(rf"(?is)\A.*</(?:{_REASONING})>")
_LIST_ITEM = re.compile(r"\s*\d{1,2}[.)]\s+(\S.*)")
_ENTITY = re.compile(r"&(?:lt|gt|amp|quot|apos|#39);")


class ReplyReader:
    """Drafts are matched to segments by id; whatever stands outside the tags is ignored."""

    def __init__(self, brief: Brief, fence: str) -> None:
        self._brief = brief
        self._opening = re.compile(rf"""<t{fence}(?:\s+id\s*=\s*["']?(\d{{1,6}})["']?)?\s*>""")
        self._closing = f"</t{fence}>"
        self._unread = ""
        self._counts: Counter[int] = Counter()
        self.tagged = False  # whether the model kept to the format at all

    def feed(self, piece: str) -> Iterator[Draft]:
        self._unread += piece
        if ">" not in piece or not self._past_reasoning():
            return
        while self._closing in self._unread:
            element, _, self._unread = self._unread.partition(self._closing)
            yield from self._element(element, cut_off=False)

    def finish(self, *, complete: bool) -> Iterator[Draft]:
        """What is left at the end: an unclosed draft, or a reply with no tags."""
        if not self._past_reasoning():
            return
        yield from self._element(self._unread, cut_off=True)
        if not self.tagged and len(self._brief.segments) == 1:
            for text in self._untagged():
                yield from self._draft(0, text, cut_off=not complete)

    def _past_reasoning(self) -> bool:
        start = _REASONING_START.match(self._unread)
        if not start or self.tagged:
            return True
        _, end, after = self._unread.partition(f"</{start[1]}>")
        # An untagged rendering of a source that opens with such a tag opens with it too.
        literal = _REASONING_START.match(self._brief.segments[0].text)
        if end and (not literal or self._opening.search(after)):
            self._unread = after
        return bool(end)

    def _element(self, element: str, *, cut_off: bool) -> Iterator[Draft]:
        if not (openings := list(self._opening.finditer(element))):
            return
        self.tagged = True
        opening = openings[-1]  # an earlier one was never closed
        if len(self._brief.segments) == 1:
            index = 0  # models often number the versions instead
        elif not 0 <= (index := int(opening[1] or 0) - 1) < len(self._brief.segments):
            return
        yield from self._draft(index, element[opening.end() :], cut_off=cut_off)

    def _untagged(self) -> list[str]:
        source, text = self._brief.segments[0].text, self._unread
        if not _REASONING_END.match(source):
            text = _REASONING_END.sub("", text)
        items = [item[1] for line in text.splitlines() if (item := _LIST_ITEM.match(line))]
        is_list = len(items) > 1 and self._brief.mode != "write" and "\n" not in source
        return items if is_list else [text]

    def _draft(self, index: int, text: str, *, cut_off: bool) -> Iterator[Draft]:
        if not _ENTITY.search(self._brief.segments[index].text):
            text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
        if text.strip() and self._counts[index] < self._brief.n:
            self._counts[index] += 1
            yield Draft(index, text.strip(), cut_off)
