"""Markdown and MDX: CommonMark with tables, tasks, alerts, footnotes, maths and front matter."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from markdown_it.token import Token

from assistant.documents.base import Options
from assistant.documents.formats.markdown import front_matter, mdx
from assistant.documents.formats.markdown.anchors import Anchors
from assistant.documents.formats.markdown.inlines import Inlines
from assistant.documents.formats.markdown.parser import Parser
from assistant.documents.prose.pieces import Part, has_letter
from assistant.documents.skeleton import Rendering, Skeleton
from assistant.documents.source import Edit, Source, split_lines
from assistant.documents.tagged.hypertext import Hypertext
from assistant.documents.tagged.tokens import tokens as html_tokens
from assistant.errors import InputError
from assistant.files.archives import MAX_DEPTH, check_depth

_PROSE_BLOCKS = ("paragraph_open", "heading_open", "dt_open", "container_title_open", "jsx_open")
_TASK_OR_ALERT = re.compile(r"\[[ xX]\][ \t]+|\[![\w-]+\][-+]?\s*")


def read(content: bytes, name: str, options: Options) -> Skeleton:
    source = Source(content, name, options.encoding)
    skeleton = Skeleton(name, options)
    start = front_matter.length(source.text)
    anchors = Anchors(options.bilingual)
    try:
        edits = [
            *front_matter.edits(skeleton, source, start),
            *_Body(skeleton, source, start, anchors).edits(),
        ]
    except RecursionError:  # images within images, which the parser does not count
        check_depth(MAX_DEPTH + 1, name)
    except mdx.UnclosedError as error:
        opening = str(error).partition("\n")[0]
        raise InputError(
            f"{name} is not valid MDX, as {opening!r} is never closed. Mend it and try again."
        ) from None
    parts = source.edited(edits)

    def write(out: Rendering) -> str:
        written = out.write(parts)
        anchors.warn_of_other_links(written, out)
        return written

    skeleton.assemble = source.saving(write)
    return skeleton


class _Body:
    """The parser gives a block's content and its lines; this finds that content in the file."""

    def __init__(self, skeleton: Skeleton, source: Source, start: int, anchors: Anchors) -> None:
        self._skeleton = skeleton
        self._source = source
        self._anchors = anchors
        self._text = source.text[start:]
        lines = split_lines(self._text.replace("\0", "\ufffd"))  # as the parser reads it
        self._lines = [line for line, _ in lines]
        self._starts = list(
            accumulate((len(line) + len(end) for line, end in lines), initial=start)
        )
        self._parser = Parser(is_mdx=source.name.lower().endswith(".mdx"))
        self._inlines = Inlines(skeleton, self._parser, anchors.follow)
        # One for all blocks, as <div translate="no"> may stand around some Markdown.
        self._hypertext = Hypertext(skeleton, lambda _: self._html_place)
        self._html_place = ""
        self._column = 0  # how far the cells of a table's row have been found

    def edits(self) -> Iterator[Edit]:
        tokens = self._parser.document(self._text)
        check_depth(max((token.level for token in tokens), default=0), self._source.name)
        kept_from = None  # the first line of what an open element has kept
        for before, token in pairwise([Token("", "", 0), *tokens]):
            if token.type == "tr_open":
                self._column = 0
            elif not token.map or not token.content:
                continue
            elif token.type == "html_block":
                yield from self._html(token.content.removesuffix("\n"), token.map[0])
            elif not self._hypertext.is_translating:
                kept_from = kept_from or self._source.place(self._starts[token.map[0]])
            elif before.type in ("th_open", "td_open"):
                yield from self._cell(token.content, token.map[0])
            elif before.type in _PROSE_BLOCKS or (
                before.type == "admonition_title_open"
                and f'"{token.content}"' in self._lines[token.map[0]]
            ):
                yield from self._inline(token.content, token.map[0], before)
            if token.type == "inline" and "</" in token.content:
                self._close_outer_elements(token.content)
            kept_from = None if self._hypertext.is_translating else kept_from
        if kept_from:
            self._skeleton.warnings.append(
                f"The text from {kept_from} on was not translated, because an HTML element above "
                "it is never closed. Close it and translate again."
            )

    def _close_outer_elements(self, content: str) -> None:
        """An element that opens as a block may end within a paragraph."""
        opened: Counter[str] = Counter()
        for start, end, kind in self._parser.spans(content):
            for tag in html_tokens(content[start:end]) if kind == "html_inline" else ():
                if tag.kind == "close" and not opened[tag.name]:
                    self._hypertext.pieces(tag)
                else:
                    opened[tag.name] += (tag.kind == "open") - (tag.kind == "close")

    def _html(self, content: str, first: int) -> Iterator[Edit]:
        content, spot = self._find(content.rstrip(), first)
        self._html_place = self._source.place(spot.start)
        yield spot.start, spot.end, spot.filled(self._hypertext.read(content))

    def _inline(self, content: str, first: int, block: Token) -> Iterator[Edit]:
        lead = _TASK_OR_ALERT.match(content) if block.level else None
        if lead:
            content, first = content[lead.end() :], first + lead[0].count("\n")
        if not has_letter(content):
            return
        content, spot = self._find(content, first)
        place = self._source.place(spot.start)
        has_lead = block.markup.startswith("#") or block.type == "container_title_open"
        prose = self._inlines.add(content, place, starts_line=not has_lead)
        if block.type == "heading_open":
            self._anchors.headings.append(prose)
        if self._skeleton.options.bilingual and block.type != "jsx_open":
            newline = self._source.newline
            indent = re.sub(r"[^\s>]", " ", self._source.text[self._starts[first] : spot.start])
            gap = f"  {newline}{indent}" if block.level else newline * 2
            spot.gap = gap if block.type == "paragraph_open" else " / "

        def underlined(out: Rendering) -> str:
            return out.write(prose).replace(r"\|", "&#124;")  # a pipe above dashes starts a table

        yield spot.start, spot.end, spot.filled(underlined if block.markup == "-" else prose)

    def _cell(self, content: str, row: int) -> Iterator[Edit]:
        line, raw = self._lines[row], content.replace("|", r"\|")
        column = line.find(raw, self._column)
        starts_line = not self._column and "|" not in line[:column]
        self._column = column + len(raw)
        if not has_letter(content):
            return
        start = self._starts[row] + column
        prose = self._inlines.add(content, self._source.place(start), starts_line=starts_line)

        def escaped(out: Rendering) -> str:
            written = out.write(prose).replace(r"\|", "|").replace("|", r"\|")
            return f"{written} " if written.endswith("\\") else written

        gap = " / " if self._skeleton.options.bilingual else ""
        spot = _Spot(start, self._source.text[start : start + len(raw)], [], gap)
        yield spot.start, spot.end, spot.filled(escaped)

    def _find(self, content: str, first: int) -> tuple[str, "_Spot"]:
        """`content` as it is spelled in the file, and where."""
        lines, places = [], []
        for number, line in enumerate(content.split("\n"), first):
            if line not in self._lines[number]:  # the parser has turned a tab into spaces
                line = line.lstrip()
            start = self._starts[number] + self._lines[number].rfind(line)
            lines.append(line)
            places.append((start, start + len(line)))
        text = self._source.text
        margins = [text[end:start] for (_, end), (start, _) in pairwise(places)]
        return "\n".join(lines), _Spot(places[0][0], text[places[0][0] : places[-1][1]], margins)


@dataclass(slots=True)
class _Spot:
    start: int
    raw: str
    margins: list[str]  # each line end, with the indent or quotation signs after it
    gap: str = ""  # before the translation, if the source stays too

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

    def filled(self, part: Part) -> Part:
        def write(out: Rendering) -> str:
            written = out.if_changed(part)
            if written is None:
                return self.raw
            first, *lines = written.split("\n")
            margins = self.margins + self.margins[-1:] * len(lines)
            written = first + "".join(map(str.__add__, margins, lines))
            return self.raw + self.gap + written if self.gap else written

        return write
