"""The skeleton of a document: all that stays, with places for the translations."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from assistant.documents.base import Options, Rendered, Unit
from assistant.documents.prose.phrase import Phrase, UnfitError
from assistant.documents.prose.pieces import Kind, Part, Piece
from assistant.documents.prose.sentences import sentences
from assistant.request import Segment
from assistant.segments.markup import plain

# Writes pieces in a format's own syntax. It may raise UnfitError if some of them are NEW.
Writer = Callable[[list[Piece], "Rendering"], str]
# Sets a phrase's translation (second) beside its source (first).
Beside = Callable[[list[Piece], list[Piece]], list[Piece]]


class Skeleton:
    """A Document. A format's reader adds prose to it, and says how to `assemble` the file."""

    assemble: Callable[["Rendering"], bytes]

    def __init__(self, name: str, options: Options) -> None:
        self.name = name
        self.options = options
        self.units: list[Unit] = []
        self.warnings: list[str] = []

    def prose(
        self,
        pieces: Sequence[Piece],
        place: str,
        write: Writer,
        *,
        note: str = "",
        max_length: int | None = None,
        beside: Beside | None = None,
    ) -> "Prose":
        """Add a unit for each phrase among well-nested `pieces`."""
        first = len(self.units)
        items = [item if isinstance(item, Piece) else Phrase(item) for item in sentences(pieces)]
        for item in items:
            if isinstance(item, Phrase):
                notes = "; ".join(filter(None, (note, item.hints)))
                self.units.append(Unit(Segment(item.text, notes), place, max_length))
        return Prose(items, range(first, len(self.units)), write, beside)

    def render(self, translations: Sequence[str | None]) -> Rendered:
        out = Rendering(translations, list(self.warnings))
        for unit, translation in zip(self.units, translations, strict=True):
            if translation and unit.max_length and len(plain(translation)) > unit.max_length:
                out.warnings.append(
                    f"The translation at {unit.place} has {len(plain(translation))} characters, "
                    f"but only {unit.max_length} fit. Shorten it."
                )
        content = self.assemble(out)
        return Rendered(content, list(dict.fromkeys(out.warnings)), out.refused)


class Rendering:
    """One writing of a document."""

    def __init__(self, translations: Sequence[str | None], warnings: list[str]) -> None:
        self.translations = translations
        self.warnings = warnings
        self.refused: dict[int, str] = {}
        self.changes = 0
        self.failures = 0

    def write(self, part: Part) -> str:
        if isinstance(part, str):
            return part
        return part(self) if callable(part) else "".join([self.write(each) for each in part])

    def if_changed(self, part: Part) -> str | None:
        """`part` written, or None if no translation in it differs from its source."""
        before = self.changes
        written = self.write(part)
        return written if self.changes > before else None

    def if_complete(self, part: Part) -> str | None:
        """`part` written, or None if a translation in it failed."""
        before = self.failures
        written = self.write(part)
        return None if self.failures > before else written

    def join(self, pieces: Iterable[Piece], escape: Callable[[str], str] = str) -> str:
        return "".join(
            [escape(p.text) if p.kind is Kind.NEW else self.write(p.raw) for p in pieces]
        )

    def refuse(self, index: int, error: UnfitError) -> None:
        self.refused[index] = str(error)
        self.failures += 1


def escaping(escape: Callable[[str], str]) -> Writer:
    return lambda pieces, out: out.join(pieces, escape)


def unless_same(source: str, part: Part) -> Part:
    """`part`, but the very characters of `source` while no translation in it differs."""
    return lambda out: out.if_changed(part) or source


@dataclass(slots=True)
class Prose:
    """The part that stands for a paragraph, cell or string."""

    items: list[Piece | Phrase]
    indices: range  # of its units
    write: Writer
    beside: Beside | None

    def __call__(self, out: Rendering) -> str:
        changes = out.changes
        try:
            return self.write(self.translated(out), out)
        except UnfitError as error:
            out.changes = changes
            for index in self.indices:
                if out.translations[index] is not None:
                    out.refuse(index, error)
        return self.write(self.source, out)

    @property
    def source(self) -> list[Piece]:
        return [p for i in self.items for p in (i.pieces if isinstance(i, Phrase) else [i])]

    def translated(self, out: Rendering) -> list[Piece]:
        pieces = []
        indices = iter(self.indices)
        for item in self.items:
            pieces += self._phrase(item, next(indices), out) if isinstance(item, Phrase) else [item]
        return pieces

    def _phrase(self, phrase: Phrase, index: int, out: Rendering) -> list[Piece]:
        translation = out.translations[index]
        out.failures += translation is None
        if translation is None or translation == phrase.text:
            return phrase.pieces
        try:
            pieces = phrase.restore(translation)
        except UnfitError as error:
            out.refuse(index, error)
            return phrase.pieces
        out.changes += 1
        return self.beside(phrase.pieces, pieces) if self.beside else pieces
