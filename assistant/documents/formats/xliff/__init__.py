"""XLIFF 1.2 and 2. Missing and unfinished targets are filled, with the source's inline codes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from assistant.documents import locales
from assistant.documents.base import Options
from assistant.documents.formats.xliff.inlines import FIXED_ORDER, Inlines, marked_segments
from assistant.documents.messages import Message
from assistant.documents.skeleton import Rendering, Skeleton
from assistant.documents.source import XML_ENCODING, Edit, Source
from assistant.documents.tagged.elements import Element, elements, root_tag, xml_source
from assistant.documents.tagged.tokens import Token, escape
from assistant.errors import InputError

_UNFINISHED = ("new", "needs-translation", "needs-l10n", "initial")
_INDENT = re.compile(r"[\r\n]*[ \t]*\Z")


def read(content: bytes, name: str, options: Options) -> Skeleton:
    source = xml_source(content, name, options.encoding)
    skeleton = Skeleton(name, options)
    root = root_tag(source)
    if root.name.rpartition(":")[2] != "xliff":
        raise InputError(f"{name} is not XLIFF. Export it as XLIFF 1.2 or 2 and try again.")
    is_second = root.get("version").startswith("2")
    attribute = "trgLang" if is_second else "target-language"
    all_units = elements(source, ("unit",) if is_second else ("trans-unit",))
    edits: list[Edit] = []
    for tag, units in groupby(all_units, lambda unit: root if is_second else _file(unit).tag):
        language = tag.get(attribute)
        redo = bool(language) and not locales.serves(language, options.to)
        if redo:
            skeleton.warnings.append(
                f"The file was for {language}, so every unit was translated anew."
            )
        if redo or not language:
            edits.append((tag.start, tag.end, tag.with_attribute(attribute, options.to).raw))
        targets = _Targets(skeleton, source, redo)
        edits += [edit for unit in units for edit in targets.edits(unit)]
    skeleton.assemble = source.saving(source.edited(edits), XML_ENCODING)
    return skeleton


def _file(element: Element) -> Element:
    return element if element.name == "file" or not element.parent else _file(element.parent)


@dataclass
class _Targets:
    """In XLIFF 1.2 a unit is its own one segment, and its target holds the state."""

    skeleton: Skeleton
    source: Source
    redo: bool  # the targets are in another language

    def edits(self, unit: Element) -> Iterator[Edit]:
        inlines = Inlines(self.skeleton, self.source, unit.inherited("translate") != "no")
        message = _message(unit)
        for segment in unit.descendants("segment", "ignorable") if unit.name == "unit" else [unit]:
            original = segment.find("seg-source") or segment.find("source")
            if not original or not original.content:
                continue
            if inlines.has_work(original) and self._is_wanted(segment, original):
                place = f"{message.place} ({self.source.place(original.start)})"
                yield from self._fill(segment, original, inlines, replace(message, place=place))
            else:
                inlines.skip(original)

    def _is_wanted(self, segment: Element, original: Element) -> bool:
        target = segment.find("target")
        if segment.name == "ignorable":
            return False
        if not target or self._is_stale(segment, target) or _is_blank(target):
            return True
        if any(map(_is_blank, marked_segments(target).values())):
            return True
        is_vouched_for = _state(segment, target) or segment.tag.get("approved") == "yes"
        return not is_vouched_for and self._content(target) == self._content(original)

    def _is_stale(self, segment: Element, target: Element) -> bool:
        return self.redo or _state(segment, target) in _UNFINISHED

    def _fill(
        self, segment: Element, original: Element, inlines: Inlines, message: Message
    ) -> list[Edit]:
        text, target = self.source.text, segment.find("target")
        marked = marked_segments(target) if target and not self._is_stale(segment, target) else {}
        is_partly_done = any(map(_is_blank, marked.values()))
        done = {mid: m for mid, m in marked.items() if is_partly_done and not _is_blank(m)}
        prose = inlines.add(original, message, done)
        opening = self._opening(original, target)
        start, end = (target.start, target.end) if target else (original.end, original.end)
        above = "" if target else text[max(original.start - 80, 0) : original.start]
        indent = _INDENT.findall(above)[0]
        untranslated = "" if self.redo else text[start:end]
        tag, redo = segment.tag, self.redo

        def write(out: Rendering) -> str:
            written = out.if_complete(prose)
            if written is None:
                return untranslated
            return f"{indent}{opening.raw}{written}</{opening.name}>"

        def write_state(out: Rendering) -> str:
            is_filled = out.if_complete(prose) is not None
            return _with_state(tag, is_filled).raw if is_filled or redo else tag.raw

        has_state = segment.name == "segment" or tag.get("approved") == "yes"
        return [*[(tag.start, tag.end, write_state)] * has_state, (start, end, write)]

    def _opening(self, original: Element, target: Element | None) -> Token:
        name = f"{original.prefix}target"
        tag = target.tag if target else Token("open", f"<{name}>", 0, name)
        if tag.kind == "empty":
            tag = tag._replace(raw=tag.raw[:-2].rstrip() + ">")
        if tag.get("state"):
            tag = tag.with_attribute("state", "translated").without("state-qualifier")
        if space := original.tag.get("xml:space"):  # the two must agree
            tag = tag.with_attribute("xml:space", escape(space))
        if tag.get("xml:lang") or (original.parent and original.parent.inherited("xml:lang")):
            tag = tag.with_attribute("xml:lang", self._language(original))
        return tag

    def _language(self, original: Element) -> str:
        """As the file spells it, which a target must do too."""
        declared = original.inherited("trgLang") or original.inherited("target-language")
        return escape(declared) if declared and not self.redo else self.skeleton.options.to

    def _content(self, element: Element) -> str:
        return self.source.text[element.tag.end : element.content_end]


def _message(unit: Element) -> Message:
    width = unit.inherited("maxwidth") if unit.inherited("size-unit") == "char" else ""
    return Message(
        f"unit {unit.tag.get('id')[:80]!r}",
        escape,
        " ".join(" ".join(note.text for note in unit.descendants("note")).split()),
        int(width) if width.isdecimal() and len(width) < 9 else None,
        fixed_order=FIXED_ORDER,
    )


def _state(segment: Element, target: Element) -> str:
    return target.tag.get("state") or segment.tag.get("state")


def _is_blank(element: Element) -> bool:
    return not element.children and not element.text.strip()


def _with_state(tag: Token, is_filled: bool) -> Token:
    if tag.get("approved"):
        return tag.with_attribute("approved", "no")
    return tag.with_attribute("state", "translated" if is_filled else "initial").without("subState")
