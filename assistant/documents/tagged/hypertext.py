"""The prose of HTML, for web pages, the chapters of a book and the HTML in Markdown."""

import html
import re
from collections.abc import Callable, Container

from assistant.documents import locales
from assistant.documents.prose.pieces import Kind, Part, Piece, paired, pick_out
from assistant.documents.prose.verbatim import PROSE
from assistant.documents.skeleton import Beside, Rendering, Skeleton, escaping, unless_same
from assistant.documents.tagged.elements import characters
from assistant.documents.tagged.open_elements import BLOCKS, RAW_TEXT, VOID, OpenElements
from assistant.documents.tagged.tokens import Attribute, Token, escape, text_pieces, tokens
from assistant.files.archives import check_depth

TEXT_ATTRIBUTES = {
    *("abbr", "alt", "label", "placeholder", "title", "aria-description", "aria-label"),
    *("aria-placeholder", "aria-roledescription", "aria-valuetext"),
}
_TEXT_METAS = re.compile(r"(?:og:|twitter:)?(?:title|description|keywords|image:alt)", re.I)
_WRAPS = re.compile(r"(?<![ \t\r\n\f])(?P<WRAP> *+[\t\r\n\f][ \t\r\n\f]*+)")
_IDS = re.compile(r"""\s(?:id|name)\s*=\s*(?:"[^"]*"|'[^']*')""")
_FOREIGN_PREFIX = re.compile(r"\A\w+:(?=(?:math|svg)\Z)")
_AS_TEXT = escaping(escape)


class Hypertext:
    """Reads one document. `place` names an offset in it; `xml` keeps tags well nested."""

    def __init__(self, skeleton: Skeleton, place: Callable[[int], str], xml: bool = False) -> None:
        self._skeleton = skeleton
        self._place = place
        self._is_xml = xml
        self._orphan = Kind.WALL if xml else Kind.CODE
        self._bilingual = xml and skeleton.options.bilingual
        self._open = OpenElements()

    def read(self, text: str) -> list[Part]:
        parts: list[Part] = []
        run: list[Piece] = []
        start = None
        block = Token("other", "", 0)  # the latest tag of a block

        def end_run(end: int) -> None:
            prose = self._prose(run, start)
            if start is not None and _submits_its_text(block):
                prose = _keeping_value(parts.pop(), prose, text[block.end : end])
            parts.append(prose)

        for token in tokens(text, RAW_TEXT):
            is_block = token.name.lower() in BLOCKS
            if is_block:
                end_run(token.start)
                run, start, block = [], None, token
            pieces = self.pieces(token)
            if is_block:
                parts.append(pieces[0].raw)
                continue
            run += pieces
            if start is None and token.kind == "text" and (words := token.raw.lstrip()):
                start = token.end - len(words)
        end_run(len(text))
        return parts

    @property
    def is_translating(self) -> bool:
        return self._open.is_translating

    def pieces(self, token: Token) -> list[Piece]:
        """The next token, as pieces of a sentence."""
        name = _FOREIGN_PREFIX.sub("", token.name.lower())
        if token.kind == "text" and self.is_translating:
            return text_pieces(token.raw)
        if token.kind == "text" and self._open.is_read:
            return [Piece(Kind.WORD, token.raw, token.raw)]
        if token.kind == "cdata" and self._is_xml and self.is_translating:  # in HTML, a comment
            prose = self._prose(characters(token), token.start)
            return [Piece(Kind.CODE, unless_same(token.raw, prose))]
        if not name:
            return [Piece(Kind.CODE, token.raw)]
        if token.kind == "close":
            self._open.close(name)
            return [Piece(Kind.CLOSE, token.raw, name)]
        is_wished, translated = self._open.start(token, name)
        check_depth(self._open.blocks, self._skeleton.name)
        if translated and not self._bilingual:
            token = self._in_target_language(token, name)
        raw = self._tag(token, name) if is_wished and "=" in token.raw else token.raw
        if token.kind == "empty" or name in VOID:
            return [Piece(Kind.BREAK if name == "br" else Kind.CODE, raw)]
        return [Piece(Kind.OPEN, raw, name)]

    def _prose(self, run: list[Piece], start: int | None) -> Part:
        if start is None:
            return [piece.raw for piece in run]
        pieces = paired(pick_out(pick_out(run, _WRAPS), PROSE), self._orphan)
        beside = None
        if self._bilingual:
            is_title = self._open.innermost in ("title", "text", "desc", "option")
            beside = after_slash if is_title else _below(self._skeleton.options.to)
        return self._skeleton.prose(pieces, self._place(start), _AS_TEXT, beside=beside)

    def _tag(self, token: Token, name: str) -> Part:
        wanted = set() if name in ("link", "style") else set(TEXT_ATTRIBUTES)
        if name == "input" and token.get("type").lower() in ("submit", "button", "reset"):
            if token.get("type").lower() != "submit" or not token.get("name"):
                wanted.add("value")
            elif token.get("value"):
                self._skeleton.warnings.append(
                    f"The button at {self._place(token.start)} was not translated, because the "
                    "form submits its text. Make it a <button> with a value."
                )
        elif name == "meta" and _TEXT_METAS.fullmatch(token.get("name") or token.get("property")):
            wanted.add("content")
        return self.with_attributes(token, wanted)

    def with_attributes(self, token: Token, wanted: Container[str]) -> Part:
        """A tag in which the `wanted` attributes are prose."""
        parts: list[Part] = []
        done = 0
        for key, attribute in token.attributes.items():
            if key in wanted:
                parts += [token.raw[done : attribute.start], self._attribute(attribute, token)]
                done = attribute.end
        return [*parts, token.raw[done:]] if parts else token.raw

    def _in_target_language(self, token: Token, name: str) -> Token:
        to = self._skeleton.options.to
        for key in ("lang", "xml:lang"):
            if token.get(key):
                token = token.with_attribute(key, to)
        direction = locales.direction(to)
        if name in ("html", "body") and token.get("dir").lower() in ("ltr", "rtl"):
            return token.with_attribute("dir", direction)
        is_turned = name == "html" and direction == "rtl" and not token.get("dir")
        return token.with_attribute("dir", direction) if is_turned else token

    def _attribute(self, attribute: Attribute, token: Token) -> Part:
        def escape_value(text: str) -> str:
            quote = attribute.quote or '"'
            return escape(text).replace(quote, html.escape(quote))

        pieces = pick_out(pick_out(text_pieces(attribute.value), _WRAPS), PROSE)
        prose = self._skeleton.prose(pieces, self._place(token.start), escaping(escape_value))

        def quoted(out: Rendering) -> str:
            value = out.if_changed(prose)
            return attribute.value if value is None else f'"{value}"'

        return prose if attribute.quote else quoted


def _submits_its_text(tag: Token) -> bool:
    is_option = tag.kind == "open" and tag.name.lower() == "option"
    return is_option and not any("value" in key.lower() for key in tag.attributes)


def _keeping_value(tag: Part, label: Part, source: str) -> Part:
    """An option whose source text becomes its value, so that the form submits the same."""
    value = "".join(
        token.raw.replace('"', "&quot;") if token.kind == "text" else token.raw
        for token in tokens(source)
        if token.kind == "text" or token.raw.startswith(("<?", "<%"))
    )
    value = re.sub(r"[ \t\r\n\f]+", " ", value).strip(" ")

    def write(out: Rendering) -> str:
        opening, written = out.write(tag), out.if_changed(label)
        if written is None:
            return opening + source
        return f'{opening[:-1]} value="{value}">{written}'

    return write


def after_slash(source: list[Piece], translation: list[Piece]) -> list[Piece]:
    return [*source, Piece(Kind.CODE, " / "), *translation]


def _below(language: str) -> Beside:
    opening = Piece(Kind.CODE, f'<br/><span lang="{language}" xml:lang="{language}">')

    def without_id(piece: Piece) -> Piece:
        if piece.is_text or piece.kind is Kind.WORD:
            return piece
        return piece._replace(raw=lambda out: _IDS.sub("", out.write(piece.raw)))

    return lambda source, translation: [
        *source, opening, *map(without_id, translation), Piece(Kind.CODE, "</span>")
    ]  # fmt: skip
