"""Word's paragraphs as pieces: text, links, fields, bookmarks and text boxes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from assistant.documents.formats.docx.runs import Formatted, RunWriter, with_format_pairs
from assistant.documents.prose.pieces import Kind, Part, Piece, literal, pick_out
from assistant.documents.prose.verbatim import PROSE
from assistant.documents.skeleton import Skeleton, unless_same
from assistant.documents.source import Source
from assistant.documents.tagged.elements import Element, characters, elements, root_tag
from assistant.documents.tagged.hypertext import Hypertext
from assistant.documents.tagged.tokens import Token

_WRAPPERS = ("hyperlink", "ins", "moveTo", "smartTag", "customXml", "sdt", "dir", "bdo")
_DROPPED = ("proofErr", "lastRenderedPageBreak", "softHyphen", "rPr")
_BREAKS = ("br", "cr", "tab", "ptab")
_WORDS = ("fldSimple", "oMath", "sym", "pgNum", "ruby")
_PROSE_FIELDS = re.compile(r"\s*(?:HYPERLINK|TOC|INDEX)\b", re.IGNORECASE)
# Properties that make no visible difference, and would cut words apart.
_UNSEEN = re.compile(r'<(?:\w+:)?(?:(?:lang|noProof)\b[^<>]*|rFonts \w+:hint="\w+"\s*)/>')
_CODE_STYLE = re.compile(r'rStyle \w+:val="(?:VerbatimChar|HTMLCode|Code|CodeChar|SourceText)"')
_CODE_PARAGRAPH = re.compile(r'pStyle \w+:val="(?:SourceCode|HTMLPreformatted|Code)"')


@dataclass
class _Field:
    instruction: str = ""
    shows_prose: bool = False


class Story:
    """One part of the document, such as its body or a footer."""

    def __init__(self, skeleton: Skeleton, source: Source, label: str) -> None:
        self._skeleton = skeleton
        self._source = source
        self._label = label
        self._count = 0
        # Drawings have paragraphs of another kind, under another prefix.
        root = root_tag(source).name
        self._prefix = root[: root.find(":") + 1]
        self._fields: list[_Field] = []  # a field may span paragraphs

    def read(self) -> Part:
        paragraphs = elements(self._source, ("p",))
        return self._source.edited([(p.start, p.end, self._paragraph(p)) for p in paragraphs])

    def _paragraph(self, paragraph: Element) -> Part:
        text = self._source.text
        self._count += 1
        place = f"{self._label}paragraph {self._count}"
        properties = paragraph.find("pPr")
        opening = text[paragraph.start : properties.end if properties else paragraph.tag.end]
        original = text[paragraph.start : paragraph.end]
        if paragraph.prefix != self._prefix or _CODE_PARAGRAPH.search(opening):
            return original
        content = [child for child in paragraph.children if child is not properties]
        items = [item for each in content for item in self._items(each)]
        usual, pieces = with_format_pairs(list(_with_whole_fields(items)))
        writer = RunWriter(paragraph.prefix, usual, self._skeleton.options.to)
        prose = self._skeleton.prose(pick_out(pieces, PROSE), place, writer)
        return unless_same(original, (opening, prose, text[paragraph.content_end : paragraph.end]))

    def _items(self, element: Element) -> Iterator[Formatted]:
        text = self._source.text
        if element.name == "r":
            yield from self._run(element)
        elif element.content and (element.name in _WRAPPERS or _is_prose_field(element)):
            holder = element.find("sdtContent") or element
            inside = [child for child in holder.children if not child.name.endswith("Pr")]
            if not inside:
                yield Piece(Kind.CODE, text[element.start : element.end]), ""
                return
            yield Piece(Kind.OPEN, text[element.start : inside[0].start], element.name), ""
            for child in inside:
                yield from self._items(child)
            yield Piece(Kind.CLOSE, text[inside[-1].end : element.end], element.name), ""
        elif element.name not in _DROPPED:
            yield self._markup(element, self._with_inner_prose(element)), ""

    def _run(self, run: Element) -> Iterator[Formatted]:
        found = run.find("rPr")
        written = self._source.text[found.start : found.end] if found else ""
        style = self._style(found) if found else ""
        for child in run.children:
            if child.name in _DROPPED:
                continue
            is_prose = all(field.shows_prose for field in self._fields[-3:])
            if child.name == "t" and is_prose and not _CODE_STYLE.search(style):
                for token in child.content:
                    if isinstance(token, Token):
                        yield from ((piece, style) for piece in characters(token))
            elif child.name == "noBreakHyphen" and is_prose:
                yield literal("\u2011"), style
            else:
                raw = (run.tag.raw, written, self._with_inner_prose(child), f"</{run.tag.name}>")
                yield from self._field_or_markup(child, raw)

    def _style(self, properties: Element) -> str:
        each = (self._source.text[child.start : child.end] for child in properties.children)
        return _UNSEEN.sub("", "".join(each))

    def _field_or_markup(self, element: Element, raw: Part) -> Iterator[Formatted]:
        step = element.tag.get(f"{element.prefix}fldCharType") if element.name == "fldChar" else ""
        if step == "begin":
            self._fields.append(_Field())
            yield Piece(Kind.OPEN, raw, "field"), ""
        elif step == "end" and self._fields:
            self._fields.pop()
            yield Piece(Kind.CLOSE, raw, "field"), ""
        elif step == "separate" and self._fields:
            self._fields[-1].shows_prose = bool(_PROSE_FIELDS.match(self._fields[-1].instruction))
            yield Piece(Kind.CODE, raw, "field"), ""
        elif element.name == "instrText" and self._fields:
            self._fields[-1].instruction = (self._fields[-1].instruction + element.text)[:80]
            yield Piece(Kind.CODE, raw, "field"), ""
        else:
            yield self._markup(element, raw), ""

    def _markup(self, element: Element, raw: Part) -> Piece:
        if element.name == "t" or element.name in _WORDS:
            return Piece(Kind.WORD, raw, element.text)
        if element.name.endswith(("Start", "End")):
            return Piece(Kind.ANCHOR, raw)
        return Piece(Kind.BREAK if element.name in _BREAKS else Kind.CODE, raw)

    def _with_inner_prose(self, element: Element) -> Part:
        fields, self._fields = self._fields, []
        edits = [
            (each.start, each.end, self._paragraph(each))
            if each.name == "p"
            else (each.start, each.tag.end, self._alt_text(each))
            for each in element.descendants("p", "docPr", "cNvPr")
        ]
        self._fields = fields
        return self._source.edited(edits, element.start, element.end)

    def _alt_text(self, picture: Element) -> Part:
        place = f"{self._label}paragraph {self._count}, alt text"
        reader = Hypertext(self._skeleton, lambda _: place)
        return reader.with_attributes(picture.tag, ("descr", "title"))


def _is_prose_field(element: Element) -> bool:
    is_field = element.name == "fldSimple"
    return is_field and bool(_PROSE_FIELDS.match(element.tag.get(f"{element.prefix}instr")))


def _with_whole_fields(items: list[Formatted]) -> Iterator[Formatted]:
    """A field's instruction goes with its start, so that no text can come between them."""
    held: list[Piece] = []
    for piece, style in [*items, (Piece(Kind.CODE, ""), "")]:
        if held and piece.kind is Kind.CODE and piece.text == "field":
            held.append(piece)
            continue
        if held:
            yield Piece(Kind.OPEN, [each.raw for each in held], "field"), ""
        held = [piece] if piece.kind is Kind.OPEN and piece.text == "field" else []
        if not held and piece.raw:
            yield piece, style
