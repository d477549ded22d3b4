"""EPUB 2 and 3: the chapters in reading order, then the contents and the book's own details."""

import posixpath
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from assistant.documents import locales
from assistant.documents.base import Options
from assistant.documents.formats.html import META_CHARSET
from assistant.documents.prose.pieces import Kind, Part, paired, pick_out
from assistant.documents.prose.verbatim import LINE_ENDS, MESSAGE
from assistant.documents.skeleton import Rendering, Skeleton, escaping
from assistant.documents.source import XML_ENCODING, Edit, Source
from assistant.documents.tagged.elements import Element, characters, elements, xml_source
from assistant.documents.tagged.hypertext import Hypertext, after_slash
from assistant.documents.tagged.tokens import escape, tokens
from assistant.errors import InputError
from assistant.files.archives import Archive

_CHAPTER_TYPES = ("application/xhtml+xml", "text/html")
_NCX_TYPE = "application/x-dtbncx+xml"
_PAGE_DIRECTION = "page-progression-direction"
_ENCRYPTION = "META-INF/encryption.xml"


def read(content: bytes, name: str, options: Options) -> Skeleton:
    archive = Archive(content, name)
    archive.check_whole()
    skeleton = Skeleton(name, options)

    def xml(member: str) -> Source:
        return xml_source(archive.read(member), f"{member} in {name}")

    rootfile = next(elements(xml("META-INF/container.xml"), ("rootfile",)), None)
    package_path = rootfile.tag.get("full-path") if rootfile else "content.opf"
    package = xml(package_path)
    members = _reading_order(package, package_path)
    if _ENCRYPTION in archive:
        _refuse_locked(xml(_ENCRYPTION), members, name)
    writers: dict[str, Callable[[Rendering], bytes]] = {}
    for member, media_type in members.items():
        if member not in archive:
            skeleton.warnings.append(f"The book lists {member}, but does not hold it.")
        elif media_type == _NCX_TYPE:
            writers[member] = _labels(skeleton, xml(member), member, ("text",))
        else:
            source = Source(archive.read(member), f"{member} in {name}", options.encoding)
            writers[member] = _chapter(skeleton, source, member)
    writers[package_path] = _labels(
        skeleton, package, package_path, ("title", "description", "subject", "language")
    )
    skeleton.assemble = lambda out: archive.repack(
        {member: write(out) for member, write in writers.items()}
    )
    return skeleton


def _reading_order(package: Source, package_path: str) -> dict[str, str]:
    """Each member that holds prose, with its media type."""
    items = {item.tag.get("id"): item.tag for item in elements(package, ("item",))}
    spine = [reference.tag.get("idref") for reference in elements(package, ("itemref",))]
    folder = posixpath.dirname(package_path)
    return {
        posixpath.normpath(posixpath.join(folder, unquote(item.get("href")))): media_type
        for item in filter(None, map(items.get, [*spine, *items]))
        if (media_type := item.get("media-type")) in (*_CHAPTER_TYPES, _NCX_TYPE)
    }


def _refuse_locked(encryption: Source, members: dict[str, str], name: str) -> None:
    for reference in elements(encryption, ("CipherReference",)):
        if unquote(reference.tag.get("uri")) in members:  # fonts alone may be obscured
            raise InputError(f"{name} is locked with DRM. Use a copy that is not.")


def _chapter(skeleton: Skeleton, source: Source, member: str) -> Callable[[Rendering], bytes]:
    reader = Hypertext(skeleton, lambda offset: f"{member}, {source.place(offset)}", xml=True)
    return source.saving(reader.read(source.text), XML_ENCODING, META_CHARSET)


def _labels(
    skeleton: Skeleton, source: Source, member: str, names: tuple[str, ...]
) -> Callable[[Rendering], bytes]:
    """The package file or the older table of contents, in which only some elements are prose."""
    options = skeleton.options
    edits: list[Edit] = []
    has_language = False
    for element in elements(source, names):
        if element.name == "language" and not has_language and element.content:
            has_language = True
            edits.append(_language(source, element, options))
        elif element.name != "language" and not _is_within(element, "docAuthor", "pageTarget"):
            place = f"{member}, {source.place(element.start)}"
            edits.append(
                (element.tag.end, element.content_end, _label(skeleton, source, element, place))
            )
    if not options.bilingual:
        edits += [
            (tag.start, tag.end, tag.with_attribute("xml:lang", options.to).raw)
            for tag in tokens(source.text)
            if tag.name.rpartition(":")[2] in ("package", "ncx", "title") and tag.get("xml:lang")
        ]
        edits += _page_turning(source, options.to)
    return source.saving(source.edited(edits), XML_ENCODING)


def _is_within(element: Element, *names: str) -> bool:
    parent = element.parent
    return parent is not None and (parent.name in names or _is_within(parent, *names))


def _page_turning(package: Source, to: str) -> Iterator[Edit]:
    """The way that the pages turn, which only EPUB 3 can say."""
    direction = locales.direction(to)
    for spine in elements(package, ("spine",)):
        is_turned = (spine.tag.get(_PAGE_DIRECTION) == "rtl") != (direction == "rtl")
        if is_turned and spine.inherited("version").startswith("3"):
            yield (
                spine.start,
                spine.tag.end,
                spine.tag.with_attribute(_PAGE_DIRECTION, direction).raw,
            )


def _language(source: Source, element: Element, options: Options) -> Edit:
    if not options.bilingual:
        return element.tag.end, element.content_end, options.to
    tag = element.tag.without("id")  # which may declare its own namespace
    return element.end, element.end, f"{tag.raw}{options.to}</{tag.name}>"


def _label(skeleton: Skeleton, source: Source, element: Element, place: str) -> Part:
    texts = [each for each in element.content if not isinstance(each, Element)]
    if len(texts) < len(element.content):
        return source.text[element.tag.end : element.content_end]
    # A description often holds escaped HTML.
    pieces = [piece for token in texts for piece in characters(token)]
    pieces = paired(pick_out(pick_out(pieces, LINE_ENDS), MESSAGE), Kind.WORD)
    beside = after_slash if skeleton.options.bilingual else None
    return skeleton.prose(pieces, place, escaping(escape), beside=beside)
