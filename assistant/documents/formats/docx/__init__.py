"""Word documents: the body, then notes, comments, headers and footers."""

import posixpath
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from assistant.documents import locales
from assistant.documents.base import Options
from assistant.documents.formats.docx.paragraphs import Story
from assistant.documents.skeleton import Rendering, Skeleton
from assistant.documents.source import XML_ENCODING, Source
from assistant.documents.tagged.elements import elements, xml_source
from assistant.errors import InputError
from assistant.files.archives import Archive

_STORIES = ("footnotes", "endnotes", "comments", "header", "footer")
_UNREAD = {"chart": "charts", "diagramData": "SmartArt", "aFChunk": "embedded documents"}


def read(content: bytes, name: str, options: Options) -> Skeleton:
    archive = Archive(content, name)
    archive.check_whole()
    skeleton = Skeleton(name, options)
    body = next((path for kind, path in _related(archive, "") if kind == "officeDocument"), None)
    if body is None or not body.endswith(".xml"):
        raise InputError(f"{name} is not a Word document. Save it as .docx and try again.")
    related = list(_related(archive, body))
    members = [body, *(path for story in _STORIES for kind, path in related if kind == story)]
    writers: dict[str, Callable[[Rendering], bytes]] = {}
    for member in dict.fromkeys(members):
        source = _xml(archive, member)
        label = "" if member == body else f"{posixpath.basename(member).removesuffix('.xml')}, "
        writers[member] = source.saving(Story(skeleton, source, label).read(), XML_ENCODING)
    for unread in sorted({_UNREAD[kind] for kind, _ in related if kind in _UNREAD}):
        skeleton.warnings.append(f"The text in {unread} was not translated.")
    if locales.direction(options.to) == "rtl":
        skeleton.warnings.append("Set the text direction to right-to-left in your word processor.")
    skeleton.assemble = lambda out: archive.repack(
        {member: write(out) for member, write in writers.items()}
    )
    return skeleton


def _related(archive: Archive, member: str) -> Iterator[tuple[str, str]]:
    """The kind and path of each part that `member` refers to; "" is the package itself."""
    folder, file = posixpath.split(member)
    relationships = posixpath.join(folder, "_rels", f"{file}.rels")
    if relationships not in archive:
        return
    for each in elements(_xml(archive, relationships), ("Relationship",)):
        path = posixpath.normpath(posixpath.join(folder, each.tag.get("target"))).lstrip("/")
        path = path if path in archive else unquote(path)
        if path in archive:
            yield each.tag.get("type").rpartition("/")[2], path


def _xml(archive: Archive, member: str) -> Source:
    return xml_source(archive.read(member), f"{member} in {archive.name}")
