"""A chat without its screen: turns, the context they give, and what is learnt from them.

Every method may be slow, and may be called from any thread.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from pydantic import ValidationError

from assistant import errors
from assistant.learning import Lesson, teach_stored
from assistant.models.base import Notify
from assistant.ranking import Candidate
from assistant.request import Mode, Passage, Recipient, Request
from assistant.result import Result
from assistant.segments.source_language import language_of
from assistant.session import Session
from assistant.storage.history import History
from assistant.storage.store import ProfileStore
from assistant.texts import TextJob
from styleprofile import languages
from styleprofile.profile import Correction
from styleprofile.stylometry.emotion import tone_drift

ChatMode = Mode | Literal["incoming"]

_CONTEXT_TURNS = 3
_CONTEXT_CHARACTERS = 1500


@dataclass
class Turn:
    result: Result
    text: str  # the best match, or what the user picked or wrote instead
    incoming: bool = False
    contact: str | None = None
    tones: dict[str, str] = field(default_factory=dict)  # by candidate: how its tone has drifted
    asides: dict[str, str] = field(default_factory=dict)  # such as the translation back
    id: int | None = None  # in the history
    request: Request | None = None  # what was asked; not stored, so a resumed turn has none

    @property
    def candidate(self) -> Candidate | None:
        """The candidate that is shown; None once the user has edited it."""
        return next((c for c in self.result.candidates if c.text == self.text), None)


class _Change(NamedTuple):
    turn: Turn
    earlier_text: str
    unlearn: Callable[[], None] | None


class Conversation:
    def __init__(self, history: History, notify: Notify) -> None:
        self.id: int | None = None
        self.turns: list[Turn] = []
        self._history, self._notify = history, notify
        self._changes: list[_Change] = []
        self._lock = threading.Lock()

    def ask(
        self,
        session: Session,
        text: str,
        mode: ChatMode,
        *,
        to: str | None,
        source_lang: str | None,
        contact: str | None,
        stop: threading.Event,
        on_preview: Callable[[str], None] | None = None,
    ) -> Turn:
        """A new turn, not yet kept. `to` is the other person's language."""
        own = source_lang or _own_language(session)
        if mode == "incoming":
            request = Request(to=own, source_lang=language_of(text, [to] if to else []), n=2)
        else:
            to = language_of(text, [own]) if mode == "rewrite" else to
            request = session.request(to, to if mode == "rewrite" else source_lang, mode)
            request = replace(request, context=self._context(request.to, contact))
        result = TextJob(session.pipeline, text, request).run(stop, on_preview)
        return Turn(
            result, result.text, mode == "incoming", contact, _tones(result), request=request
        )

    def keep(self, turn: Turn) -> None:
        """Add a turn, or store its changes. The chat goes on where the history fails."""
        details = {"result": turn.result.to_json()} | {
            name: getattr(turn, name) for name in ("incoming", "contact", "tones", "asides")
        }
        with self._lock:
            if not any(turn is known for known in self.turns) and turn.id is None:
                self.turns = [*self.turns[-4 * _CONTEXT_TURNS :], turn]
            try:
                if turn.id is None:
                    entry = self._history.add(self.id, turn.result.source, turn.text, details)
                    turn.id, self.id = entry.id, entry.conversation
                else:
                    self._history.change(turn.id, turn.text, details)
            except errors.EXPECTED as error:
                self._notify(errors.describe(error))

    def resume(self, conversation: int, most: int, before: int | None = None) -> list[Turn]:
        """Stored turns, oldest first. The latest of them give context from now on."""
        try:
            turns = [
                Turn(Result.from_json(details.pop("result")), text, id=number, **details)
                for number, text, details in self._history.turns(conversation, most, before)
            ]
        except (ValidationError, KeyError, TypeError) as error:
            raise errors.InputError("This conversation is damaged. Delete it.") from error
        if conversation != self.id:
            self.id, self.turns = conversation, list(turns)
        return turns

    def delete(self, turn: Turn) -> None:
        self.turns = [known for known in self.turns if known is not turn]
        if turn.id is not None:
            self._history.delete_turn(turn.id)

    def more(self, session: Session, turn: Turn, stop: threading.Event) -> int:
        """Ask for other wordings, and return how many new ones came."""
        old = turn.result
        seen = tuple(candidate.text for candidate in old.candidates)
        request = replace(_request_of(turn, session), avoid=seen)
        try:
            new = TextJob(session.pipeline, old.source, request).run(stop)
        except errors.NoSoundCandidateError as failure:
            new = failure.result
        added = [candidate for candidate in new.candidates if candidate.text not in seen]
        merged = sorted((*old.candidates, *added), key=lambda candidate: bool(candidate.faults))
        turn.result = replace(old, candidates=tuple(merged), usage=old.usage + new.usage)
        turn.tones |= _tones(new)
        self.keep(turn)
        return len(added)

    def plain(self, session: Session, turn: Turn, stop: threading.Event) -> str:
        """The turn's source in nobody's voice."""
        request = replace(_request_of(turn, session), profile=None, n=1)
        return TextJob(session.pipeline, turn.result.source, request).run(stop).text

    def back(self, session: Session, turn: Turn, stop: threading.Event) -> str:
        """What the turn's text says, in the user's own language."""
        result = turn.result
        to = result.source_lang if result.mode == "translate" else _own_language(session)
        request = Request(to=to, source_lang=result.target_lang, n=2)
        return TextJob(session.pipeline, turn.text, request).run(stop).text

    def revise(self, turn: Turn, text: str, *, learn: bool) -> Lesson | None:
        """Put a picked or edited text in the turn's place, and teach its profile."""
        lesson = unlearn = None
        try:
            if learn and (name := turn.result.profile) and (found := _lesson(turn, name, text)):
                lesson, unlearn = found, teach_stored(name, found)
        except errors.EXPECTED as error:  # the user's text is kept all the same
            self._notify(f"Nothing was learnt. {errors.describe(error)}")
        self._changes.append(_Change(turn, turn.text, unlearn))
        self._show(turn, text)
        return lesson

    def undo(self) -> Turn | None:
        """Take back the latest pick or edit, and all that was learnt from it."""
        if not self._changes:
            return None
        turn, text, unlearn = self._changes.pop()
        self._show(turn, text)
        try:
            if unlearn:
                unlearn()
        except errors.EXPECTED as error:
            self._notify(f"The profile keeps what it learnt. {errors.describe(error)}")
        return turn

    def _show(self, turn: Turn, text: str) -> None:
        turn.text = text
        turn.asides.pop("back", None)  # it was made from the old text
        self.keep(turn)

    def _context(self, lang: str, contact: str | None) -> tuple[Passage, ...]:
        """The latest turns with this recipient in this language."""
        passages = [
            Passage("incoming", turn.result.source[-_CONTEXT_CHARACTERS:])
            if turn.incoming
            else Passage("before", turn.text[-_CONTEXT_CHARACTERS:])
            for turn in self.turns
            if turn.contact == contact
            and languages.base(lang)
            == languages.base(turn.result.source_lang if turn.incoming else turn.result.target_lang)
        ]
        return tuple(passages[-_CONTEXT_TURNS:])


def _lesson(turn: Turn, name: str, text: str) -> Lesson | None:
    """What the profile `name` can learn from `text` taking the turn's place."""
    store, lang = ProfileStore(), turn.result.target_lang
    if not (turn.text and store.find(name)):
        return None
    offered = [candidate.text for candidate in turn.result.candidates]
    if text in offered:
        return Lesson(Correction(kind="pick", lang=lang, before=turn.text, after=text))
    seen = [*offered, *turn.asides.values()]
    return Lesson.from_edit(turn.text, text, lang, seen, store.load(name))


def _own_language(session: Session) -> str:
    return session.profile.languages[0] if session.profile else "en"


def _request_of(turn: Turn, session: Session) -> Request:
    if turn.request:
        return turn.request
    result = turn.result
    request = session.request(result.target_lang, result.source_lang, result.mode)
    return replace(request, profile=None, recipient=Recipient()) if turn.incoming else request


def _tones(result: Result) -> dict[str, str]:
    if result.mode == "write":
        return {}
    sound = (candidate.text for candidate in result.candidates if not candidate.faults)
    return {text: drift for text in sound if (drift := tone_drift(result.source, text))}
