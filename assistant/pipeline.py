"""Segments in, ranked candidates out: brief, model, habit edits, checks, rank."""

import hashlib
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.metadata import version

from assistant import errors, ranking, templates
from assistant.brief import Brief
from assistant.models.base import Draft, Model, Usage
from assistant.ranking import Candidate
from assistant.request import Request, Segment, terms_in
from assistant.segments import markup
from assistant.segments.source_language import detect_source
from assistant.voice import Portrait
from styleprofile import languages
from styleprofile.address import address_in
from styleprofile.habits.edits import in_voice
from styleprofile.profile import Address, Profile

_PORTRAITS_KEPT = 8


@dataclass(frozen=True)
class Drafted:
    """A model's answer to one brief."""

    drafts: list[list[Draft]]  # for each segment; empty where the model skipped it
    usage: Usage
    model: str
    error: errors.OwnvoiceError | None  # what ended the reply early, or kept it from starting


class Pipeline:
    """The steps that every interface shares. Safe to use from several threads."""

    def __init__(self, model: Model, sample_tokens: int) -> None:
        self.model = model
        self._sample_tokens = sample_tokens
        self._portraits: dict[tuple[int, str], Portrait] = {}
        self._preloaded: set[bool] = set()
        self._lock = threading.Lock()

    def brief(self, request: Request, segments: Sequence[Segment], attempt: int = 0) -> Brief:
        text = "\n".join(markup.plain(segment.text) for segment in segments)
        source_lang = request.source_lang or detect_source(text, request)
        same_language = languages.base(source_lang) == languages.base(request.to)
        portrait = self._portrait(request)
        variant = request.profile.choices_for(request.to).variant if request.profile else None
        stated = _stated_address(request, text, source_lang)
        usual = portrait.address if portrait else None
        return Brief(
            mode="rewrite" if request.mode == "translate" and same_language else request.mode,
            segments=tuple(segments),
            source_lang=source_lang,
            target_lang=variant if variant and "-" not in request.to else request.to,
            n=request.n,
            voice=portrait.voice(request.topic or text) if portrait else None,
            recipient=replace(request.recipient, address=stated or usual),
            address_inferred=not stated,
            terms=terms_in(text, request.glossary),
            context=request.context,
            avoid=request.avoid,
            attempt=attempt,
        )

    def draft(
        self,
        brief: Brief,
        stop: threading.Event,
        on_draft: Callable[[Draft], None] = lambda _draft: None,
    ) -> Drafted:
        """Ask the model. A failure is returned, so that drafts already paid for are not lost."""
        drafts: list[list[Draft]] = [[] for _ in brief.segments]
        usage, failure = Usage(), None
        try:
            for event in self.model.generate(brief, stop):
                if isinstance(event, Usage):
                    usage += event
                else:
                    drafts[event.segment].append(event)
                    on_draft(event)
        except errors.OwnvoiceError as error:
            failure = error
        return Drafted(drafts, usage, self.model.name(brief), failure)

    def rank(
        self,
        request: Request,
        brief: Brief,
        segment: Segment,
        drafts: Sequence[Draft],
        *,
        habit_edits: bool = True,
    ) -> list[Candidate]:
        """One segment's drafts with the person's habits applied, checked and best first."""
        terms = terms_in(markup.plain(segment.text), brief.terms)
        edited = {draft.text: draft.text for draft in drafts}
        if habit_edits and (portrait := self._portrait(request)):
            keep = [term.target for term in terms]
            edited = {
                text: in_voice(text, portrait.traits, request.to, source=segment.text, keep=keep)
                for text in edited
            }
        # Capitals and stops give faults away, so each draft is also checked as it came.
        texts = list(dict.fromkeys([*edited.values(), *edited]))
        whole = {draft.text for draft in drafts if not draft.cut_off}
        ranked = ranking.rank(
            segment.text,
            texts,
            request.profile,
            source_lang=brief.source_lang,
            target_lang=brief.target_lang,
            preferred=0,
            mode=brief.mode,
            terms=terms,
            address=self._address_to_keep(brief, drafts),
            cut_off=[texts.index(text) for text in edited if text not in whole],
        )
        return _offered(ranked, edited)

    def preload(self, *, with_style: bool) -> None:
        """Start loading what the model and the ranking need, side by side."""

        def load() -> None:
            with suppress(*errors.EXPECTED):  # ranking meets the same error, and reports it
                ranking.preload(with_style)

        if with_style not in self._preloaded:
            self._preloaded.add(with_style)
            for target in (self.model.warm_up, load):
                threading.Thread(target=target).start()

    def signature(self, profile: Profile | None, model: str) -> str:
        """Changes whenever the same text might get another result."""
        voice = profile.model_dump_json(exclude={"name"}) if profile else ""
        parts = {
            "ownvoice": version("ownvoice"),
            "model": model,
            "encoder": profile.voiceprint.encoder if profile else "none",
            "profile": _digest(f"{voice}{self._sample_tokens}".encode()) if profile else "none",
            "prompts": _digest(templates.sources()),
        }
        return "|".join(f"{name}:{value}" for name, value in parts.items())

    def _address_to_keep(self, brief: Brief, drafts: Sequence[Draft]) -> Address | None:
        """A model that reads the brief may have had cause to depart from an inferred form."""
        if brief.address_inferred and self.model.hosted and drafts:
            return address_in(drafts[0].text, brief.target_lang)
        return brief.recipient.address

    def _portrait(self, request: Request) -> Portrait | None:
        if request.profile is None:
            return None
        key = id(request.profile), request.to  # a portrait keeps its profile, and so the id, alive
        with self._lock:
            if key not in self._portraits:
                if len(self._portraits) >= _PORTRAITS_KEPT:
                    self._portraits.clear()
                self._portraits[key] = Portrait(request.profile, request.to, self._sample_tokens)
            return self._portraits[key]


def _stated_address(request: Request, text: str, lang: str) -> Address | None:
    """The form that the user named, or used in the text, or was last addressed in."""
    # A form of address in an instruction is meant for the model, not for the reader.
    in_source = None if request.mode == "write" else address_in(text, lang)
    incoming = (part.text for part in reversed(request.context) if part.role == "incoming")
    answered = (address_in(message, request.to) for message in incoming)
    return request.recipient.address or in_source or next(filter(None, answered), None)


def _offered(ranked: Sequence[Candidate], edited: dict[str, str]) -> list[Candidate]:
    """The edited drafts, each with the faults of the draft itself, then the first unedited.

    `edited` maps each draft to its text after the habit edits.
    """
    by_text = {candidate.text: candidate for candidate in ranked}
    drafts = {after: by_text[before] for before, after in reversed(edited.items())}
    offered = [
        replace(one, faults=draft.faults or one.faults, slips=draft.slips or one.slips)
        for one in ranked
        if (draft := drafts.get(one.text))
    ]
    first = next(iter(edited), None)
    if first is not None and first not in drafts:
        offered.append(by_text[first])
    return sorted(offered, key=lambda one: bool(one.faults))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
