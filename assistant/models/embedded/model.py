"""The embedded model: chooses which model answers a brief, and keeps it loaded."""

import shutil
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from threading import Event
from typing import Any, TypeVar

from assistant.brief import Brief
from assistant.errors import InputError
from assistant.models.base import (
    POLL_SECONDS,
    Draft,
    Message,
    Model,
    Notify,
    Usage,
    raise_if_stopped,
)
from assistant.models.embedded import catalogue
from assistant.models.embedded.checkpoint import Checkpoint
from styleprofile import hub, languages
from styleprofile.errors import DownloadError

Engine = TypeVar("Engine")
Route = list[tuple[Checkpoint, str]]  # each model on the way, with the language that it gives

_OTHER_MODEL = "choose a hosted or local model with --model"


def status() -> list[tuple[str, bool]]:
    """Each model that the default may use, and whether it is downloaded."""
    return [(name, bool(hub.cached(name))) for name in catalogue.MODELS]


class EmbeddedModel(Model):
    """`source` is a folder or a Hugging Face id; None chooses from the catalogue."""

    def __init__(self, source: str | None = None, notify: Notify = lambda _line: None) -> None:
        self._source = Checkpoint(source) if source else None
        self._notify = notify
        self._engines: dict[Checkpoint, Any] = {}
        self._refusals: dict[str, DownloadError] = {}  # of first choices, by name
        self._told_of: set[str] = set()
        self._lock = threading.Lock()

    def name(self, brief: Brief) -> str:
        return " + ".join(checkpoint.name for checkpoint, _ in self._route(brief))

    def prompts(self, brief: Brief) -> list[list[Message]]:
        from assistant.models.embedded import chat, relay

        first, lang = self._route(brief)[0]
        self._refuse_unfit(brief)
        return (
            relay.prompts(brief, first, lang) if first.is_seq2seq() else chat.prompts(brief, first)
        )

    def generate(self, brief: Brief, stop: Event) -> Iterator[Draft | Usage]:
        while not self._lock.acquire(timeout=POLL_SECONDS):
            raise_if_stopped(stop)
        try:
            raise_if_stopped(stop)
            yield from self._generate(brief, stop)
        finally:
            self._lock.release()

    def _generate(self, brief: Brief, stop: Event) -> Iterator[Draft | Usage]:
        self._refuse_unfit(brief)
        if self._source:
            self._source.download(self._notify, stop)
        else:
            self._choose(brief, stop)
        route = self._route(brief)
        if (first := route[0][0]).is_seq2seq():
            self._refuse_unfit(brief)  # its name may not have shown what it is
            from assistant.models.embedded import relay, seq2seq

            legs = [(self._engine(model, seq2seq.Seq2Seq, stop), lang) for model, lang in route]
            return relay.generate(brief, legs, stop)
        from assistant.models.embedded import chat

        return chat.generate(brief, first, self._engine(first, chat.ChatModel, stop), stop)

    def _route(self, brief: Brief) -> Route:
        """As far as can be told with no network."""
        if self._source:
            return [(self._source, brief.target_lang)]
        best, small = catalogue.first_choice(brief), catalogue.stand_ins(brief)
        at_hand = all(hub.cached(name) for name, _ in small)
        if small and not Checkpoint(best).folder() and (at_hand or best in self._refusals):
            return [(Checkpoint(name), lang) for name, lang in small]
        return [(Checkpoint(best), brief.target_lang)]

    def _choose(self, brief: Brief, stop: Event) -> None:
        """Download the first choice, or say what stands in for it."""
        best = catalogue.first_choice(brief)
        if not Checkpoint(best).folder() and best not in self._refusals:
            self._try_download(Checkpoint(best), stop, needed=self.name(brief) == best)
        if Checkpoint(best).folder():
            return
        if not catalogue.stand_ins(brief):
            raise InputError(
                f"{languages.name(brief.source_lang)} to {languages.name(brief.target_lang)} needs "
                "the default translator, as the small ones only go from "
                f"{_names(catalogue.SMALL_SOURCES)} into {_names(catalogue.SMALL_TARGETS)}. "
                f"{self._refusals.get(best)} Or {_OTHER_MODEL}."
            )
        if best not in self._told_of:
            self._told_of.add(best)
            self._notify(
                f"The weaker {self.name(brief)} stands in for {best}, which "
                f"{'could not be' if best in self._refusals else 'is not'} downloaded. "
                f"That is tried once a day, or at once with --model hf:{best}"
            )

    def _try_download(self, best: Checkpoint, stop: Event, *, needed: bool) -> None:
        """With a stand-in at hand it is not `needed`, and is asked for only once a day."""
        if best.claim_daily_try() or needed:
            try:
                best.download(self._notify, stop)
            except DownloadError as error:
                if needed and isinstance(error, hub.BrokenOffError):
                    raise  # a passing failure is no reason to settle for less
                self._refusals[best.name] = error

    def _refuse_unfit(self, brief: Brief) -> None:
        model = self._route(brief)[0][0]
        if brief.mode != "translate" and (model.is_seq2seq() or model.is_hy_mt()):
            raise InputError(
                f"{model.name} only translates, and cannot {brief.mode}. "
                "Leave out --model, or name a chat model."
            )
        if model.name == catalogue.TRANSLATOR:
            for lang in (brief.source_lang, brief.target_lang):
                if languages.base(lang) not in catalogue.TRANSLATOR_LANGUAGES:
                    raise InputError(
                        f"{model.name} does not know {languages.name(lang)}. If the text's "
                        f"language was misread, give --from; otherwise {_OTHER_MODEL}."
                    )

    def _engine(self, model: Checkpoint, load: Callable[[Path], Engine], stop: Event) -> Engine:
        if model not in self._engines:
            folder = model.prepare(self._notify, stop)
            try:
                self._engines[model] = load(folder)
            except Exception:  # damaged; the engines' errors share no other base
                shutil.rmtree(folder, ignore_errors=True)
                folder = model.prepare(self._notify, stop)
                try:
                    self._engines[model] = load(folder)
                except Exception as error:
                    raise InputError(
                        f"{model.name} cannot be loaded ({str(error)[:200]}). Free some memory, "
                        f"or {_OTHER_MODEL}."
                    ) from error
        return self._engines[model]


def _names(langs: tuple[str, ...]) -> str:
    *others, last = map(languages.name, langs)
    return f"{', '.join(others)} or {last}"
