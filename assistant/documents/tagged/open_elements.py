"""Which HTML elements are open, whose end tags may be left out, and what is prose in them."""

import re
from collections import Counter
from typing import NamedTuple

from assistant.documents.tagged.tokens import Token
from styleprofile.languages import base


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


BLOCKS = _names("""
    address article aside base blockquote body caption center col colgroup datalist dd desc details
    dialog dir div dl dt fieldset figcaption figure footer foreignobject form frame frameset h1 h2
    h3 h4 h5 h6 head header hgroup hr html legend li link listing main menu meta nav noframes
    noscript ol optgroup option p plaintext pre search section select summary table tbody td
    template text textarea tfoot th thead title tr ul xmp
""")
VOID = _names("area base br col embed frame hr img input link meta param source track wbr")
RAW_TEXT = _names("iframe noembed noframes plaintext script style textarea title xmp")
_NEVER_READ = _names("iframe noembed noframes rp rt script style svg")
_KEPT = _NEVER_READ | _names("code kbd listing math plaintext pre samp textarea tt var xmp")
_DRAWN_TEXT = ("text", "title", "desc", "foreignobject")
_PHRASING_BLOCKS = (*_DRAWN_TEXT, "select", "option", "textarea", "noscript")  # may stand in a <p>
_TABLE_PARTS = ("td", "th", "tr", "caption", "thead", "tbody", "tfoot")
# A start tag, and the open elements whose end it implies.
_ENDS = {
    "li": ("li",), "dt": ("dt", "dd"), "dd": ("dt", "dd"), "td": ("td", "th"), "th": ("td", "th"),
    "tr": ("td", "th", "tr"), "option": ("option",), "optgroup": ("option", "optgroup"),
    "body": ("head",), "thead": _TABLE_PARTS, "tbody": _TABLE_PARTS, "tfoot": _TABLE_PARTS,
}  # fmt: skip
# An icon font draws the word `home` as a house.
_ICON_FONTS = re.compile(r"(?<!\S)(?:material-(?:icons|symbols)|google-symbols)")
_ICON_ELEMENTS = ("mat-icon", "md-icon", "v-icon")
_PAGE_NUMBERS = re.compile(r"""(?:epub:type|role)=["'](?:doc-)?page(?:break|-?list)""")


class _Open(NamedTuple):
    name: str
    translated: bool
    blocks: int  # how many are open, itself included
    is_icon: bool = False


class OpenElements:
    def __init__(self) -> None:
        self._open = [_Open("", True, 0)]
        self._open_names: Counter[str] = Counter()
        self._language = ""

    @property
    def innermost(self) -> str:
        return self._open[-1].name

    @property
    def blocks(self) -> int:
        return self._open[-1].blocks

    @property
    def is_translating(self) -> bool:
        return self._open[-1].translated and not self._open[-1].is_icon

    @property
    def is_read(self) -> bool:
        """Whether a reader sees the text here as words."""
        return not (self._open[-1].is_icon or any(self._open_names[n] for n in _NEVER_READ))

    def start(self, token: Token, name: str) -> tuple[bool, bool]:
        """Take in a start tag. Whether its attributes are prose, and whether its content is."""
        self._close_implied(name)
        is_wished = self._is_wished(token, name)
        is_insisted_on = name not in RAW_TEXT and token.get("translate").lower() == "yes"
        translated = is_wished and (name not in _KEPT or is_insisted_on)
        if token.kind == "open" and name not in VOID:
            is_icon = name in _ICON_ELEMENTS or bool(_ICON_FONTS.search(token.get("class")))
            self._open.append(_Open(name, translated, self.blocks + (name in BLOCKS), is_icon))
            self._open_names[name] += 1
        return is_wished, translated

    def close(self, name: str) -> None:
        closed = None
        while self._open_names[name] and closed != name:
            closed = self._open.pop().name
            self._open_names[closed] -= 1

    def _close_implied(self, name: str) -> None:
        if name not in BLOCKS:
            return
        if name not in _PHRASING_BLOCKS:
            self.close("p")
        for element in self._open[:-20:-1]:
            if element.name in _ENDS.get(name, ()):
                self.close(element.name)
            elif element.name in BLOCKS:
                break

    def _is_wished(self, token: Token, name: str) -> bool:
        """Whether the page lets an element be translated."""
        if token.get("translate").lower() == "no" or "notranslate" in token.get("class").split():
            return False
        if _PAGE_NUMBERS.search(token.raw):
            return False
        language = base(token.get("lang") or token.get("xml:lang"))
        if name == "html":
            self._language = language
        is_foreign = name not in BLOCKS and self._language and language not in ("", self._language)
        in_drawing = name in _DRAWN_TEXT and self._open_names["svg"] > 0
        has_wish = "translate" in token.attributes and token.get("translate").lower() in ("", "yes")
        return has_wish or ((self.is_translating or in_drawing) and not is_foreign)
