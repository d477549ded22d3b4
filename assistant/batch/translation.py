"""One file on its way into one language: its pieces, what is known of each, and its output."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import starmap
from pathlib import Path

from assistant import errors
from assistant.batch.journal import Journal, Memory
from assistant.batch.outputs import Output, is_private
from assistant.batch.piece import Piece
from assistant.batch.signatures import find_signatures
from assistant.brief import Brief
from assistant.checks import Fault
from assistant.documents import STRING_SUFFIXES, Document, Rendered, Unit
from assistant.models.base import Model
from assistant.pipeline import Pipeline
from assistant.request import Mode, Request, Segment, terms_in
from assistant.segments import markup
from assistant.segments.source_language import has_prose, piece_languages
from assistant.segments.splitting import LONGEST_PIECE, Layout, split_segment
from assistant.storage.locations import typed_path
from assistant.storage.settings import Settings
from styleprofile import languages

_SPOKEN_SUFFIXES = (".srt", ".vtt")


class Translation:
    def __init__(self, source: Path, document: Document, request: Request, output: Output) -> None:
        self.source, self.request, self.output = source, request, output
        self.units = document.units
        self.holds_strings = source.suffix.lower() in STRING_SUFFIXES
        self.is_private = is_private(source)
        self.journal = Journal(None)
        self.memory = Memory()
        self.pieces: list[Piece] = []  # one for each unit; repeated units share theirs
        self.by_key: dict[str, Piece] = {}
        self.warnings: list[str] = []
        self.written = False
        self.refusal: Exception | None = None  # of the latest request, as for an unknown language
        self._document = document
        self._model: Model | None = None
        self._set_up = ""  # a hash of all that bears on every result: model, voice, prompts
        self._texts = [unit.segment.text for unit in self.units]
        may_be_letter = source.suffix.lower() not in (*STRING_SUFFIXES, *_SPOKEN_SUFFIXES)
        self._signed = find_signatures(self._texts) if may_be_letter else {}
        names = {text for text, layout in self._signed.items() if not layout.pieces}
        prose = [t for t in dict.fromkeys(self._texts) if t not in names and has_prose(t)]
        self._languages = dict(zip(prose, piece_languages(prose, request), strict=True))
        target = languages.base(request.to)
        counts = Counter(self._languages.values())
        self.source_lang = max(counts, key=lambda x: (x != target, counts[x]), default=target)
        # Text in the target language is rewritten on request, or for another variant of it.
        self._rewrites = (set(counts) == {target} and "-" in request.to) or bool(
            request.source_lang
        )

    def remember(self, journal: Journal, pipeline: Pipeline, settings: Settings) -> None:
        """Take up `journal`, where it holds results of this same model, voice and prompt."""
        request, self.journal, self._model = self.request, journal, pipeline.model
        folder = typed_path(settings.model)
        files = sorted(folder.iterdir()) if (folder / "config.json").is_file() else []
        self._set_up = _key(
            pipeline.signature(request.profile, settings.model),
            [file.stat().st_mtime_ns for file in files],
            settings.api_base,
            request.source_lang,
            request.n,
            request.recipient,
        )
        self.restore()

    def restore(self) -> None:
        self.memory, self.by_key = self.journal.read(), {}
        self.output.known_edits.update(starmap(_key, self.memory.edits.items()))
        self._model_on_restore = cache(self.model_for)  # asking the embedded model is slow
        self.pieces = [self._piece_of(unit, place) for place, unit in enumerate(self.units)]
        self.memory.results.clear()

    def model_for(self, lang: str) -> str:
        """The model that answers. For the embedded one, that depends on what is downloaded."""
        if not self._model:
            return "no model"
        mode: Mode = "rewrite" if lang == languages.base(self.request.to) else "translate"
        return self._model.name(Brief(mode, (), lang, self.request.to))

    def keep(self, piece: Piece, *, provisional: bool = False) -> None:
        self.journal.keep(piece, self.model_for(piece.lang), provisional=provisional)

    def leaves(self) -> list[Piece]:
        """Every piece that needs a model's answer, in reading order."""
        return list(dict.fromkeys(leaf for piece in self.pieces for leaf in piece.leaves()))

    def pending(self) -> list[Piece]:
        provisional = self.memory.provisional
        return [leaf for leaf in self.leaves() if not leaf.chosen or leaf.key in provisional]

    def failures(self) -> Iterator[tuple[Unit, Piece]]:
        return ((u, p) for u, p in zip(self.units, self.pieces, strict=True) if not p.chosen)

    def split(self, piece: Piece, longest: int) -> bool:
        """Whether the piece could be cut into runs of sentences, which then stand for it."""
        layout = split_segment(piece.segment.text, piece.lang, longest)
        if len(layout.pieces) < 2:
            return False
        self._divide(piece, layout)
        return True

    def write(self) -> None:
        """Write the output. A choice that would break the document gives way to the next best."""
        if self.refusal and not any(leaf.chosen for leaf in self.leaves()):
            raise self.refusal
        while (rendered := self._render()).refused:
            taken_back = [self._reject(self.pieces[i], why) for i, why in rendered.refused.items()]
            if not any(taken_back):
                break
        self._write(rendered)

    def revise(self, piece: Piece, text: str) -> None:
        """Put the user's own choice in the file, now and on every later run."""
        if not text.strip():
            raise errors.InputError("A translation cannot be empty. Type one, or press Escape.")
        if not markup.is_intact(piece.segment.text, text):
            markers = " ".join(markup.MARKER.findall(piece.segment.text)) or "none"
            raise errors.InputError(f"The formatting would be lost. Keep these markers: {markers}")
        earlier, piece.edit = piece.edit, text
        try:
            rendered = self._render()
            for why in rendered.refused.values():
                raise errors.InputError(f"That would break the file ({why}). Reword it.")
            self._write(rendered)
        except errors.EXPECTED:
            piece.edit = earlier
            raise
        self.journal.edited(_edit_key(piece.segment), text)

    def _piece_of(self, unit: Unit, place: int) -> Piece:
        to, lang = self.request.to, self._languages.get(unit.segment.text)
        piece = Piece(unit.segment, lang or "", to, "", self._texts, place, unit.max_length)
        piece.stays = lang is None or (lang == languages.base(to) and not self._rewrites)
        if self.memory.edits:
            piece.edit = self.memory.edits.get(_edit_key(unit.segment))
        return self._piece(piece)

    def _piece(self, piece: Piece) -> Piece:
        """The piece with what the journal knows of it, or the one that it repeats."""
        text, note = piece.segment.text, piece.segment.note
        terms = terms_in(markup.plain(text), self.request.glossary)
        piece.key = _key(self._set_up, text, note, piece.max_length, terms)
        if (known := self.by_key.setdefault(piece.key, piece)) is not piece:
            return known
        piece.stays = piece.stays or (text not in self._languages and not has_prose(text))
        model, found = self.memory.results.get(piece.key, ("", ()))
        if found and model == self._model_on_restore(piece.lang):
            piece.found = found
        if not piece.stays:
            self._divide_as_needed(piece)
        return piece

    def _divide_as_needed(self, piece: Piece) -> None:
        if layout := self._signed.get(piece.segment.text):
            self._divide(piece, layout)
            return
        if (longest := self.memory.splits.get(piece.key)) and self.split(piece, longest):
            if any(leaf.chosen for leaf in piece.leaves()):
                return
            piece.parts = ()  # cutting it up did not help an earlier run, so it starts whole
        if len(piece.segment.text) > LONGEST_PIECE:
            self.split(piece, LONGEST_PIECE)

    def _divide(self, piece: Piece, layout: Layout) -> None:
        segments = [replace(piece.segment, text=text) for text in layout.pieces]
        piece.layout = layout
        piece.parts = tuple(
            self._piece(Piece(part, piece.lang, piece.to, "", layout.pieces, place))
            for place, part in enumerate(segments)
        )

    def _render(self) -> Rendered:
        # A catalogue's target would be left empty without a text.
        untouched = (p.stays and p.edit is None and not self.holds_strings for p in self.pieces)
        return self._document.render(
            [
                None if stays or not (chosen := piece.chosen) else chosen.text
                for piece, stays in zip(self.pieces, untouched, strict=True)
            ]
        )

    def _reject(self, piece: Piece, why: str) -> bool:
        """Whether there was a choice to take back."""
        if piece.edit is not None:
            piece.edit = None
            return True
        leaves = [leaf for leaf in piece.leaves() if leaf.chosen]
        for leaf in leaves:
            best = leaf.chosen
            leaf.found = tuple(
                o.faulted(Fault("format", why)) if o is best else o for o in leaf.found
            )
            self.keep(leaf)
        return bool(leaves)

    def _write(self, rendered: Rendered) -> None:
        edits = {_key(_edit_key(p.segment), p.edit) for p in self.pieces if p.edit is not None}
        self.output.write(rendered.content, owner_only=self.is_private, edits=edits)
        self.warnings, self.written = list(rendered.warnings), True


def _edit_key(segment: Segment) -> str:
    """The user's choice does not depend on the model or the prompt, so it outlives them."""
    return _key(segment.text, segment.note)


def _key(*values: object) -> str:
    return hashlib.blake2b(ascii(values).encode(), digest_size=12).hexdigest()
