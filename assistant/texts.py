"""A whole text through the pipeline: split, retried once, and put together again."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from threading import Event

from assistant import errors
from assistant.brief import Brief
from assistant.models.base import Draft, Usage
from assistant.pipeline import Drafted, Pipeline
from assistant.ranking import Candidate
from assistant.request import Request, Segment
from assistant.result import Result
from assistant.segments.neighbours import after, before
from assistant.segments.source_language import detect_source, has_prose, piece_languages
from assistant.segments.splitting import Layout, split
from assistant.segments.wholes import sound, wholes
from styleprofile import languages

LONGEST_TEXT = 100_000  # characters
TOO_LONG = f"The text is over {LONGEST_TEXT:,} characters. Save it and use `ownvoice batch`."

_PARALLEL_REQUESTS = 4
_PREVIEWS = 50
_REPLY_CHARACTERS = 9000  # of all versions of all pieces in one request


@dataclass(frozen=True)
class _Pack:
    """Pieces in one language that share a request."""

    lang: str
    places: list[int] = field(default_factory=list)


class TextJob:
    """One text and one request."""

    def __init__(self, pipeline: Pipeline, text: str, request: Request) -> None:
        if not text.strip():
            raise errors.InputError("There is no text. Give some as an argument or on stdin.")
        if len(text) > LONGEST_TEXT:
            raise errors.InputError(TOO_LONG)
        self._pipeline, self._text, self._request = pipeline, text, request
        self._lang = request.source_lang or detect_source(text, request)
        writing = request.mode == "write"
        self._layout = Layout((text,), ("", "")) if writing else split(text, self._lang)
        self._packs = list(self._packed())
        self._usage = Usage()
        self._model = "no model"

    def briefs(self) -> list[Brief]:
        """What the first round of requests says."""
        return [self._brief(pack, attempt=0) for pack in self._packs]

    def run(
        self, stop: Event | None = None, on_preview: Callable[[str], None] | None = None
    ) -> Result:
        """The result. `on_preview` gets the unchecked best effort as it grows."""
        started, stop = time.perf_counter(), stop or Event()
        if self._packs:
            self._pipeline.preload(with_style=self._request.profile is not None)
        ranked = self._round(self._packs, 0, stop, on_preview)
        retries = [
            _Pack(pack.lang, [place])
            for pack in self._packs
            for place in pack.places
            if not sound(ranked[place])
        ]
        for place, again in self._round(retries, 1, stop, None).items():
            seen = {candidate.text for candidate in again}
            ranked[place] = again + [old for old in ranked[place] if old.text not in seen]
        result = self._result(ranked, time.perf_counter() - started)
        if result.best is None:
            better = "another" if self._pipeline.model.hosted else "a hosted"
            raise errors.NoSoundCandidateError(
                result, f"Reword the text, or choose {better} model (--model, or F3 in the chat)."
            )
        return result

    def _packed(self) -> Iterator[_Pack]:
        pieces, request = self._layout.pieces, self._request
        places = [
            n for n, piece in enumerate(pieces) if has_prose(piece) or request.mode == "write"
        ]
        langs = [self._lang] * len(places)
        if len(places) > 1 and request.mode == "translate" and not request.source_lang:
            langs = piece_languages([pieces[place] for place in places], request)
        pack, size = _Pack(""), 0
        for place, lang in zip(places, langs, strict=True):
            if lang == languages.base(request.to) and len(set(langs)) > 1:
                continue  # this part of a mixed text needs no translation
            size += len(pieces[place]) * request.n
            if lang != pack.lang or size > _REPLY_CHARACTERS:
                if pack.places:
                    yield pack
                pack, size = _Pack(lang), len(pieces[place]) * request.n
            pack.places.append(place)
        if pack.places:
            yield pack

    def _brief(self, pack: _Pack, attempt: int) -> Brief:
        pieces, first, last = self._layout.pieces, pack.places[0], pack.places[-1]
        around = before(pieces, first) + after(pieces, last)
        request = replace(
            self._request,
            source_lang=pack.lang,
            context=self._request.context + around,
            topic=self._text,
        )
        segments = [Segment(pieces[place]) for place in pack.places]
        return self._pipeline.brief(request, segments, attempt)

    def _round(
        self,
        packs: Sequence[_Pack],
        attempt: int,
        stop: Event,
        on_preview: Callable[[str], None] | None,
    ) -> dict[int, list[Candidate]]:
        first_drafts: dict[int, str] = {}

        def ask(pack: _Pack) -> tuple[Brief, Drafted]:
            def preview(draft: Draft) -> None:
                if on_preview and pack.places[draft.segment] not in first_drafts:
                    first_drafts[pack.places[draft.segment]] = draft.text
                    # Each preview costs as much as the text is long.
                    if (len(first_drafts) - 1) % (1 + len(self._layout.pieces) // _PREVIEWS) == 0:
                        on_preview(self._joined(dict(first_drafts), "…"))

            brief = self._brief(pack, attempt)
            return brief, self._pipeline.draft(brief, stop, preview)

        ranked = {}
        pool = ThreadPoolExecutor(_PARALLEL_REQUESTS)
        try:
            # A single request stays on this thread, where Ctrl+C interrupts it at once.
            answers = pool.map(ask, packs) if len(packs) > 1 else map(ask, packs)
            for pack, (brief, drafted) in zip(packs, answers, strict=True):
                if drafted.error and (stop.is_set() or not any(drafted.drafts)):
                    raise drafted.error
                self._usage += drafted.usage
                self._model = drafted.model
                for place, part, drafts in zip(
                    pack.places, brief.segments, drafted.drafts, strict=True
                ):
                    ranked[place] = self._pipeline.rank(self._request, brief, part, drafts)
        except BaseException:
            stop.set()
            raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return ranked

    def _joined(self, texts: Mapping[int, str], missing: str | None = None) -> str:
        asked = {place for pack in self._packs for place in pack.places}
        parts = [
            texts.get(place, missing if missing and place in asked else piece)
            for place, piece in enumerate(self._layout.pieces)
        ]
        return self._layout.join(parts, self._request.to) if parts else self._text

    def _result(self, ranked: dict[int, list[Candidate]], seconds: float) -> Result:
        request = self._request
        rewritten = request.mode == "translate" and all(
            languages.base(pack.lang) == languages.base(request.to) for pack in self._packs
        )
        return Result(
            source=self._text,
            mode="rewrite" if rewritten and self._packs else request.mode,
            source_lang=self._packs[0].lang if self._packs else self._lang,
            target_lang=request.to,
            profile=request.profile.name if request.profile else None,
            model=self._model,
            candidates=tuple(wholes(ranked, self._joined)),
            usage=self._usage,
            seconds=seconds,
            signature=self._pipeline.signature(request.profile, self._model),
        )
