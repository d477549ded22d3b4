"""Links to a Markdown file's own headings, whose anchors change with their text."""

import re
from collections import Counter
from collections.abc import Iterable
from urllib.parse import unquote
from weakref import WeakKeyDictionary

from assistant.documents.prose.pieces import Part, text_of
from assistant.documents.skeleton import Prose, Rendering

_NOT_IN_ANCHORS = re.compile(r"[^\w\u0300-\u036f\u0900-\u0e7f -]")
_OTHER_LINKS = re.compile(r"""(?:\]: *<?|href=["'])#([^\s"'>]+)""")


class Anchors:
    def __init__(self, bilingual: bool) -> None:
        self.headings: list[Prose] = []
        self._bilingual = bilingual
        self._moves: WeakKeyDictionary[Rendering, dict[str, str]] = WeakKeyDictionary()

    def follow(self, fragment: str) -> Part:
        """The target of a link, which follows its heading."""

        def write(out: Rendering) -> str:
            moved = self.moves(out).get(unquote(fragment).lower())
            out.changes += moved is not None
            return moved or fragment

        return write

    def warn_of_other_links(self, text: str, out: Rendering) -> None:
        for fragment in dict.fromkeys(_OTHER_LINKS.findall(text)):
            if moved := self.moves(out).get(unquote(fragment).lower()):
                out.warnings.append(
                    f"The link to #{fragment} no longer lands. Change it to #{moved}."
                )

    def moves(self, out: Rendering) -> dict[str, str]:
        if out not in self._moves:
            trial = Rendering(out.translations, [])
            old = [text_of(heading.source) for heading in self.headings]
            new = [text_of(heading.translated(trial)) for heading in self.headings]
            if self._bilingual:
                new = [a if a == b else f"{a} / {b}" for a, b in zip(old, new, strict=True)]
            pairs = zip(_anchors(old), _anchors(new), strict=True)
            self._moves[out] = {before: after for before, after in pairs if before != after}
        return self._moves[out]


def _anchors(headings: Iterable[str]) -> list[str]:
    """As GitHub makes them."""
    seen: Counter[str] = Counter()
    anchors = []
    for heading in headings:
        anchor = _NOT_IN_ANCHORS.sub("", heading.strip().lower()).replace(" ", "-")
        anchors.append(f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor)
        seen[anchor] += 1
    return anchors
