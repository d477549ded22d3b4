"""XLIFF 1.2 and 2.0. Missing and unfinished targets are filled, with the source's inline codes."""

import re
from collections.abc import Iterator
from itertools import groupby

from assistant.documents.base import Options
from assistant.documents.messages import Message, add_message
from assistant.documents.prose.pieces import Kind, Piece, paired
from assistant.documents.skeleton import Rendering, Skeleton
from assistant.documents.source import XML_ENCODING, Edit, Source
from assistant.documents.tagged.elements import Element, characters, elements, xml_source
from assistant.documents.tagged.tokens import Token, escape, tokens
from assistant.errors import InputError
from styleprofile.languages import base

_UNFINISHED = ("new", "needs-translation", "initial")
_STARTS = ("bpt", "bx", "sc", "sm")
_ENDS = ("ept", "ex", "ec", "em")
_INDENT = re.compile(r"[\r\n]*[ \t]*\Z")


def read(content: bytes, name: str, options: Options) -> Skeleton:
    source = xml_source(content, name, options.encoding)
    skeleton = Skeleton(name, options)
    root = next(token for token in tokens(source.text) if token.name)
    if root.name.rpartition(":")[2] != "xliff":
        raise InputError(f"{name} is not XLIFF. Export it as XLIFF 1.2 or 2.0 and try again.")
    is_second = root.get("version").startswith("2")
    attribute = "trgLang" if is_second else "target-language"
    edits: list[Edit] = []
    for holder, units in groupby(elements(source, ("trans-unit", "unit")), key=_language_holder):
        tag = root if is_second else holder.tag
        language = tag.get(attribute.lower())
        redo = bool(language) and base(language) != base(options.to)
        if (redo or not language) and not (is_second and edits):
            edits.append((tag.start, tag.end, tag.with_attribute(attribute, options.to).raw))
            skeleton.warnings += [
                f"The file was for {language}, so every unit was translated anew."
            ] * redo
        for unit in units:
            if unit.inherited("translate") != "no":
                for segment in unit.descendants("segment") if is_second else [unit]:
                    edits += _fill(skeleton, source, unit, segment, redo)
    skeleton.assemble = source.saving(source.edited(edits), XML_ENCODING)
    return skeleton


def _language_holder(element: Element) -> Element:
    return (
        element
        if element.name == "file" or not element.parent
        else _language_holder(element.parent)
    )


def _fill(
    skeleton: Skeleton, source: Source, unit: Element, segment: Element, redo: bool
) -> list[Edit]:
    original = segment.find("seg-source") or segment.find("source")
    target = segment.find("target")
    if not original or not original.content:
        return []
    if target and not redo and _is_finished(source, segment, original, target):
        return []
    width = unit.inherited("maxwidth") if unit.inherited("size-unit") == "char" else ""
    message = Message(
        f"unit {unit.tag.get('id')[:80]!r} ({source.place(original.start)})",
        escape,
        " ".join(" ".join(note.text for note in unit.descendants("note")).split()),
        int(width) if width.isdecimal() and len(width) < 9 else None,
    )
    prose = add_message(skeleton, paired(list(_pieces(source, original)), Kind.ANCHOR), message)
    name = f"{original.prefix}target"
    opening = _opening(target, skeleton.options.to) if target else f"<{name}>"
    if target:
        start, end, indent = target.start, target.end, ""
    else:
        start = end = original.end
        indent = "".join(
            _INDENT.findall(source.text[max(original.start - 80, 0) : original.start])[:1]
        )
    untranslated = "" if redo else source.text[start:end]

    def write(out: Rendering) -> str:
        text = out.if_complete(prose)
        return untranslated if text is None else f"{indent}{opening}{text}</{name}>"

    def write_state(out: Rendering) -> str:
        tag = segment.tag
        is_filled = out.if_complete(prose) is not None
        if tag.get("state"):
            return tag.with_attribute("state", "translated" if is_filled else "initial").raw
        return tag.with_attribute("approved", "no").raw

    has_state = segment.tag.get("state") or segment.tag.get("approved") == "yes"
    edits: list[Edit] = [(segment.start, segment.tag.end, write_state)] if has_state else []
    return [*edits, (start, end, write)]


def _is_finished(source: Source, segment: Element, original: Element, target: Element) -> bool:
    state = target.tag.get("state") or segment.tag.get("state")
    written = source.text[target.tag.end : target.content_end]
    if not written.strip() or state in _UNFINISHED:
        return False
    is_copy = written == source.text[original.tag.end : original.content_end]
    return bool(state) or segment.tag.get("approved") == "yes" or not is_copy


def _opening(target: Element, to: str) -> str:
    tag = target.tag
    for attribute, value in (("state", "translated"), ("xml:lang", to)):
        if tag.get(attribute):
            tag = tag.with_attribute(attribute, value)
    return tag.raw[:-2].rstrip() + ">" if tag.kind == "empty" else tag.raw


def _pieces(source: Source, parent: Element) -> Iterator[Piece]:
    for each in parent.content:
        if isinstance(each, Token):
            yield from characters(each) or [Piece(Kind.CODE, each.raw)]
            continue
        tag, raw = each.tag, source.text[each.start : each.end]
        is_kept = tag.get("translate") == "no" or tag.get("mtype") == "protected"
        if each.name in ("g", "pc", "mrk") and each.content and not is_kept:
            is_segment = tag.get("mtype") == "seg"
            yield Piece(Kind.WALL if is_segment else Kind.OPEN, tag.raw, each.name)
            yield from _pieces(source, each)
            closing = source.text[each.content_end : each.end]
            yield Piece(Kind.WALL if is_segment else Kind.CLOSE, closing, each.name)
        elif each.name in (*_STARTS, *_ENDS):
            pair = tag.get("rid") or tag.get("startref") or tag.get("id")
            yield Piece(Kind.OPEN if each.name in _STARTS else Kind.CLOSE, raw, f"code {pair}")
        else:
            shown = tag.get("equiv-text") or tag.get("disp") or tag.get("equiv") or each.text
            yield Piece(Kind.WORD, raw, shown or tag.get("id"))
