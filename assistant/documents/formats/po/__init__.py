"""gettext PO and POT. Empty and fuzzy entries are filled; finished and obsolete ones stay."""

import gettext
import re

from assistant.documents import locales
from assistant.documents.base import Options
from assistant.documents.formats.po.entries import Entry, entries, quote
from assistant.documents.formats.po.format_flags import syntax_of
from assistant.documents.messages import Message, accelerators, add_message
from assistant.documents.prose.pieces import Part, literal
from assistant.documents.skeleton import Rendering, Skeleton
from assistant.documents.source import Edit, Source
from assistant.errors import InputError
from assistant.files.decoding import detect_encoding

_CHARSET = re.compile(r'"Content-Type:[^"\r\n]{0,60}charset=([\w.:-]+)', re.IGNORECASE)
_CODE_PAGE = re.compile("iso|cp|windows|koi8|euc|gb|big5|shift|tis", re.IGNORECASE)
_PLURAL_FORMS = re.compile(r"nplurals\s*=\s*([1-9])\s*;\s*plural\s*=\s*([^;]+)")
# These ask for the translators' names and addresses, in GNOME and in KDE.
_CREDITS = re.compile(r"translator[-_]credits|(?:NAME|EMAIL) OF TRANSLATORS")


def read(content: bytes, name: str, options: Options) -> Skeleton:
    source = Source(content, name, options.encoding or _code_page(content, name))
    skeleton = Skeleton(name, options)
    found = list(entries(source))
    edits: list[Edit] = []
    if found:
        catalogue = _Catalogue(skeleton, source, found)
        edits += catalogue.header_edits()
        edits += [edit for entry in found for edit in catalogue.edits(entry)]
    skeleton.assemble = source.saving(source.edited(edits), _CHARSET)
    return skeleton


def _code_page(content: bytes, name: str) -> str | None:
    """The one that the header names, as gettext reads it, unless the file is Unicode by now."""
    named = _CHARSET.search(content.decode("latin-1"))
    if not named or not _CODE_PAGE.match(named[1]):
        return None
    return None if detect_encoding(content, name).startswith(("utf", "ascii")) else named[1]


class _Catalogue:
    def __init__(self, skeleton: Skeleton, source: Source, found: list[Entry]) -> None:
        self._skeleton = skeleton
        self._source = source
        self._header = header = next((entry for entry in found if entry.is_header), None)
        self._accelerators = accelerators.signs_in(source.text)
        self._fields = header.text("msgstr") if header else ""
        to, language = skeleton.options.to, self._field("Language")
        self._redo = bool(language) and not locales.serves(language, to)
        if self._redo:
            skeleton.warnings.append(
                f"The catalogue was for {language}, so every entry was translated anew."
            )
        if self._redo or not language:
            self._set("Language", to.replace("-", "_"))
        # A template's rule is that of its source language, unless plurals follow it already.
        has_plurals = any(entry.text("msgstr[0]") for entry in found)
        is_template = not language and not has_plurals
        if self._redo or is_template or not _PLURAL_FORMS.search(self._field("Plural-Forms")):
            self._set("Plural-Forms", locales.gettext_plural_forms(to))
        if not re.search(r"charset=(?!CHARSET)", self._field("Content-Type")):
            self._set("Content-Type", "text/plain; charset=UTF-8")
        self._counts = _counts(self._field("Plural-Forms"), source.name)

    def header_edits(self) -> list[Edit]:
        newline, header = self._source.newline, self._header
        written = quote("msgstr", self._fields, newline)
        if not header:
            return [(0, 0, f'msgid ""{newline}{written}{newline * 2}')]
        if self._fields == header.text("msgstr"):
            return []
        return [
            *self._without_fuzzy(header),
            (header.targets[0].start, header.targets[-1].end, written),
        ]

    def edits(self, entry: Entry) -> list[Edit]:
        targets, newline = entry.targets, self._source.newline
        is_stale = self._redo or "fuzzy" in entry.flags
        wanted = self._forms(entry)
        is_filled = all(entry.text(keyword) for keyword, _, _ in wanted)
        if not entry.text("msgid") or (is_filled and not is_stale):
            return []
        if any(_CREDITS.fullmatch(entry.text(keyword)) for keyword in ("msgid", "msgctxt")):
            return []
        kept = {} if is_stale else {key: each.text for key, each in entry.fields.items()}
        forms = {
            keyword: kept.get(keyword) or self._add(entry, text, note)
            for keyword, text, note in wanted
        }
        start = min(each.start for each in [*entry.comments, *entry.fields.values()])
        above = self._source.edited(self._without_fuzzy(entry), start, targets[0].start)
        original = self._source.text[start : targets[-1].end]
        redo = self._redo

        def write(out: Rendering) -> str:
            texts = {keyword: out.if_complete(form) for keyword, form in forms.items()}
            if None in texts.values() and not redo:
                return original
            if None in texts.values():
                texts = dict.fromkeys(texts)
            lines = [quote(keyword, text or "", newline) for keyword, text in texts.items()]
            return out.write(above) + newline.join(lines)

        return [(start, targets[-1].end, write)]

    def _forms(self, entry: Entry) -> list[tuple[str, str, str]]:
        """For each target: its keyword, the text to translate and a note."""
        one, many = entry.text("msgid"), entry.text("msgid_plural")
        if not many:
            return [("msgstr", one, "")]
        # Russian's first form also serves 21, so it needs the number that "One file" leaves out.
        is_counted = all(one.count(sign) >= many.count(sign) for sign in "%{")
        forms = []
        for index, counts in enumerate(self._counts):
            is_one = 1 in counts and (max(counts) == 1 or (is_counted and len(self._counts) > 1))
            examples = ", ".join(map(str, counts[:4]))
            note = (
                f"the plural form for a count of {examples}" if counts else "the form for fractions"
            )
            forms.append((f"msgstr[{index}]", one if is_one else many, note))
        return forms

    def _add(self, entry: Entry, text: str, form: str) -> Part:
        syntax = syntax_of(entry.flags)
        notes = filter(None, (entry.text("msgctxt"), " ".join(entry.commented("#.")), form))
        message = Message(
            self._source.place(entry.fields["msgid"].start),
            syntax.escape,
            "; ".join(notes),
            placeholders=syntax.placeholders,
            can_number=syntax.can_number,
            accelerators=self._accelerators,
        )
        return add_message(self._skeleton, [literal(text)], message)

    def _without_fuzzy(self, entry: Entry) -> list[Edit]:
        edits: list[Edit] = []
        for text, start, end in entry.comments if "fuzzy" in entry.flags else ():
            if text.startswith(("#,", "#|")):
                flags = [flag for flag in re.split(r"\s*,\s*", text.strip()) if flag != "fuzzy"]
                line_end = end + (2 if self._source.text.startswith("\r\n", end) else 1)
                has_more = text.startswith("#,") and len(flags) > 1
                edits.append((start, end, ", ".join(flags)) if has_more else (start, line_end, ""))
        return edits

    def _field(self, name: str) -> str:
        found = re.search(rf"^{name}:(.*)", self._fields, re.MULTILINE | re.IGNORECASE)
        return found[1].strip() if found else ""

    def _set(self, name: str, value: str) -> None:
        line = f"{name}: {value}"
        self._fields, count = re.subn(rf"^{name}:.*", line, self._fields, flags=re.M | re.I)
        if not count:
            self._fields = f"{self._fields.rstrip()}\n{line}\n".lstrip()


def _counts(plural_forms: str, name: str) -> list[list[int]]:
    """Some of the counts that each form is for."""
    rule = _PLURAL_FORMS.search(plural_forms)
    assert rule
    counts: list[list[int]] = [[] for _ in range(int(rule[1]))]
    try:
        form_of = gettext.c2py(rule[2])  # parses the expression; it runs nothing else
        for count in locales.EXAMPLE_COUNTS:
            counts[form_of(count)].append(count)
    except (ValueError, ArithmeticError, IndexError, SyntaxError) as error:
        raise InputError(
            f"The Plural-Forms line of {name} is not valid. Mend or remove it and try again."
        ) from error
    return counts
