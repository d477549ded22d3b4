"""Word's paragraphs. Runs are joined into sentences, and made anew around a translation."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from assistant.documents.pieces import Kind, Part, Piece, paired, pick_out
from assistant.documents.skeleton import Rendering, Skeleton, unless_same
from assistant.documents.source import Source
from assistant.documents.tags import Token, escape, text_pieces
from assistant.documents.verbatim import PROSE
from assistant.documents.xmltree import Element, characters, elements
from styleprofile.languages import base

_WRAPPERS = ("hyperlink", "ins", "moveTo", "smartTag", "customXml", "sdt", "dir", "bdo")
_DROPPED = ("proofErr", "lastRenderedPageBreak", "softHyphen", "rPr")
_BREAKS = ("br", "cr", "tab", "ptab")
_WORDS = ("fldSimple", "oMath", "sym", "pgNum", "ruby")
_PROSE_FIELDS = re.compile(r"\s*(?:HYPERLINK|TOC|INDEX)\b", re.IGNORECASE)
# Properties that make no visible difference, and would cut words apart.
_UNSEEN = re.compile(r'<(?:\w+:)?(?:(?:lang|noProof)\b[^<>]*|rFonts \w+:hint="\w+"\s*)/>')
_AFTER_LANGUAGE = re.compile(r"<(?:\w+:)?(?:eastAsianLayout|specVanish|oMath|rPrChange)\b|<w14:|\Z")
_CODE_STYLE = re.compile(r'rStyle \w+:val="(?:VerbatimChar|HTMLCode|Code|CodeChar|SourceText)"')
_CODE_PARAGRAPH = re.compile(r'pStyle \w+:val="(?:SourceCode|HTMLPreformatted|Code)"')

_Formatted = tuple[Piece, str]  # with the content of its run's properties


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
        if _CODE_PARAGRAPH.search(opening):
            return original
        content = [child for child in paragraph.children if child is not properties]
        usual, pieces = _with_format_pairs([item for each in content for item in self._items(each)])
        writer = _RunWriter(paragraph.prefix, usual, self._skeleton.options.to)
        prose = self._skeleton.prose(pick_out(pieces, PROSE), place, writer)
        return unless_same(original, (opening, prose, text[paragraph.content_end : paragraph.end]))

    def _items(self, element: Element) -> Iterator[_Formatted]:
        text = self._source.text
        if element.name == "r":
            yield from self._run(element)
        elif element.name in _WRAPPERS and element.content:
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
            yield self._markup(element, self._with_text_boxes(element)), ""

    def _run(self, run: Element) -> Iterator[_Formatted]:
        found = run.find("rPr")
        written = self._source.text[found.start : found.end] if found else ""
        style = (
            _UNSEEN.sub("", self._source.text[found.tag.end : found.content_end]) if found else ""
        )
        for child in run.children:
            if child.name in _DROPPED:
                continue
            is_prose = all(field.shows_prose for field in self._fields[-3:])
            if child.name == "t" and is_prose and not _CODE_STYLE.search(style):
                for token in child.content:
                    if isinstance(token, Token):
                        yield from ((piece, style) for piece in characters(token))
            elif child.name == "noBreakHyphen" and is_prose:
                yield text_pieces("\u2011")[0], style
            else:
                raw = (run.tag.raw, written, self._with_text_boxes(child), f"</{run.tag.name}>")
                yield from self._field_or_markup(child, raw)

    def _field_or_markup(self, element: Element, raw: Part) -> Iterator[_Formatted]:
        step = element.tag.get(f"{element.prefix}fldchartype") if element.name == "fldChar" else ""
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

    def _with_text_boxes(self, element: Element) -> Part:
        fields, self._fields = self._fields, []
        edits = [(p.start, p.end, self._paragraph(p)) for p in element.descendants("p")]
        self._fields = fields
        return self._source.edited(edits, element.start, element.end)


def _with_format_pairs(items: list[_Formatted]) -> tuple[str, list[Piece]]:
    """The paragraph's usual format, and its pieces with a pair around text in any other.

    The `text` of each OPEN and CLOSE becomes the format of what is inside.
    """
    items = list(_with_whole_fields(items))
    pieces = paired([piece for piece, _ in items], Kind.WALL)
    owners, stack = [], [-1]
    amounts: dict[int, Counter[str]] = {-1: Counter()}
    for index, (piece, (_, style)) in enumerate(zip(pieces, items, strict=True)):
        if piece.kind is Kind.OPEN:
            stack.append(index)
            amounts[index] = Counter()
        elif piece.kind is Kind.TEXT:
            amounts[stack[-1]][style] += len(piece.text)
        owners.append(stack.pop() if piece.kind is Kind.CLOSE else stack[-1])
    # Plain text is the usual format wherever there is some, so that the pairs mark the emphasis.
    usual = {
        owner: min(c, key=lambda s: (bool(s), -c[s]), default="") for owner, c in amounts.items()
    }
    result: list[Piece] = []
    current: str | None = None  # the format of the pair that is open
    waiting: list[Piece] = []  # markup that may yet turn out to be inside it
    for piece, (_, style), owner in zip(pieces, items, owners, strict=True):
        if piece.kind in (Kind.CODE, Kind.ANCHOR):
            waiting.append(piece)
            continue
        wanted = style if piece.kind is Kind.TEXT and style != usual[owner] else None
        result += [Piece(Kind.CLOSE, "", current)] if current not in (None, wanted) else []
        result += waiting
        result += [Piece(Kind.OPEN, "", wanted)] if wanted not in (None, current) else []
        is_pair = piece.kind in (Kind.OPEN, Kind.CLOSE)
        result.append(piece._replace(text=usual[owner]) if is_pair else piece)
        current, waiting = wanted, []
    result += [Piece(Kind.CLOSE, "", current)] if current is not None else []
    return usual[-1], result + waiting


def _with_whole_fields(items: list[_Formatted]) -> Iterator[_Formatted]:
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


@dataclass(slots=True)
class _RunWriter:
    prefix: str
    usual: str
    to: str

    def __call__(self, pieces: list[Piece], out: Rendering) -> str:
        styles = [self.usual]
        parts: list[tuple[str | None, str]] = []  # text with its format, or XML with None
        for piece in pieces:
            if piece.kind is Kind.OPEN:
                styles.append(piece.text)
            elif piece.kind is Kind.CLOSE:
                styles.pop()
            if written := out.join([piece], escape):
                parts.append((None if written[0] == "<" else styles[-1], written))
        is_translated = any(piece.kind is Kind.NEW for piece in pieces)
        runs = []
        for style, group in groupby(parts, key=lambda part: part[0]):
            written = "".join(text for _, text in group)
            runs.append(written if style is None else self._run(written, style, is_translated))
        return "".join(runs)

    def _run(self, text: str, style: str, is_translated: bool) -> str:
        w = self.prefix
        if is_translated and w:
            language = f"<{w}lang {w}{_proofing(self.to)}/>"
            style = _AFTER_LANGUAGE.sub(lambda later: language + later[0], style, count=1)
        properties = f"<{w}rPr>{style}</{w}rPr>" if style else ""
        return f'<{w}r>{properties}<{w}t xml:space="preserve">{text}</{w}t></{w}r>'


@cache
def _proofing(tag: str) -> str:
    """The attribute that tells Word's spelling checker the language, which needs a region."""
    from babel.core import get_global

    if "-" not in tag and (likely := get_global("likely_subtags").get(tag)):
        tag = f"{tag}-{likely.rpartition('_')[2]}"
    return f'{"eastAsia" if base(tag) in ("ja", "ko", "zh") else "val"}="{tag}"'
