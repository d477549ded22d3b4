"""HTML and XHTML."""

import re

from assistant.documents.base import Options
from assistant.documents.prose.pieces import Part
from assistant.documents.skeleton import Rendering, Skeleton
from assistant.documents.source import XML_ENCODING, Source
from assistant.documents.tagged.hypertext import Hypertext

META_CHARSET = re.compile(r"""<meta\s[^<>]{0,200}?charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)


def read(content: bytes, name: str, options: Options) -> Skeleton:
    source = Source(content, name, options.encoding)
    skeleton = Skeleton(name, options)
    is_xml = name.lower().endswith(".xhtml") or source.text.startswith("<?xml")
    parts: Part = Hypertext(skeleton, source.place, is_xml).read(source.text)
    if content.isascii() and not is_xml and not META_CHARSET.search(source.text):
        parts = _warning_of_no_charset(parts) if "</head>" in source.text.lower() else parts
    skeleton.assemble = source.saving(parts, XML_ENCODING, META_CHARSET)
    return skeleton


def _warning_of_no_charset(page: Part) -> Part:
    def write(out: Rendering) -> str:
        written = out.write(page)
        if not written.isascii():
            out.warnings.append(
                'The page names no encoding. Add <meta charset="utf-8">, or serve it as UTF-8.'
            )
        return written

    return write
