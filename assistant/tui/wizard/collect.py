"""The first step: files, pasted text or answers to questions, until there are enough lines."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Static, Tab, Tabs
from textual.worker import Worker, get_current_worker

from assistant.display import counted
from assistant.errors import CancelledError
from assistant.profiles.enrolment import Enrolment, questions
from assistant.tui.background import in_background
from assistant.tui.dialogs import Pick
from assistant.tui.widgets import Composer, literal, report, tell
from assistant.tui.wizard.boxes import FileChooser, Given, WritingBox, take_paste
from assistant.tui.wizard.frame import Step
from assistant.tui.wizard.paths import dropped_paths

if TYPE_CHECKING:
    from assistant.samples import Samples, Selection, Writer

_WAYS = ("files", "paste", "questions")
_NOBODY = "nobody"
_AUTHORS_OFFERED = 500


class CollectStep(Step):
    DEFAULT_CSS = """
    CollectStep .way > Static { padding: 0 1; }
    CollectStep #question { text-style: bold; margin-top: 1; }
    CollectStep WritingBox, CollectStep WritingBox:focus {
        height: 1fr; max-height: 16; border: round $primary; background: transparent;
    }
    CollectStep #status { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "next_way", "Files, paste or questions"),
        Binding("ctrl+n", "next_question", "Another question"),
    ]

    class Added(Message):
        def __init__(self, author: str | None) -> None:
            super().__init__()
            self.author = author

    def __init__(self, enrolment: Enrolment) -> None:
        super().__init__()
        self._enrolment = enrolment
        self._way = "questions" if enrolment.question else "files"
        self._tabs = Tabs(*(Tab(way.title(), id=way) for way in _WAYS), active=self._way)
        self._tabs.can_focus = False
        self._readings: list[Worker[None]] = []

    def compose(self) -> ComposeResult:
        typed = self._enrolment.typed
        yield self._tabs
        with Vertical(id="files", classes="way"):
            yield Static(
                "An export from WhatsApp, Telegram, Slack, Discord, Facebook or Instagram, mail, "
                "documents, or a folder of them. Only your own words are kept."
            )
            chooser = FileChooser("Drop a file here, or type its path", for_samples=True)
            chooser.offers_first = not self._enrolment.lines
            yield chooser
        with Vertical(id="paste", classes="way"):
            yield Static("Messages or paragraphs that you wrote. A copied chat works too.")
            yield WritingBox(typed.get("text", ""), "text", "Paste or type")
        with Vertical(id="questions", classes="way"):
            yield Static("Answer as you really would, in any language, in a few sentences.")
            yield Static(id="question")
            yield WritingBox(typed.get("answer", ""), "answer", "Your answer")
        yield Static(id="status")

    def enter(self) -> None:
        for way in self.query(".way"):
            way.display = way.id == self._way
        if self._way == "questions":
            self._ask()
        self.screen.set_focus(
            self.query_one(f".way#{self._way}").query("Input, WritingBox").first()
        )
        self.refresh_bindings()

    def say(self, status: str) -> None:
        self.query_one("#status", Static).update(literal(status))

    def cancel(self) -> bool:
        """Stop reading; returns whether there was any to stop."""
        running = [reading for reading in self._readings if not reading.is_finished]
        for reading in running:
            reading.cancel()
            self.say("Stopped reading.")
        for box in self.query(WritingBox):
            box.take_back(*box.unread)
        return bool(running)

    @property
    def is_reading(self) -> bool:
        return not all(reading.is_finished for reading in self._readings)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_question" or self._way == "questions"

    def action_next_way(self) -> None:
        self._way = self._tabs.active = _WAYS[(_WAYS.index(self._way) + 1) % len(_WAYS)]
        self.enter()

    def action_next_question(self) -> None:
        self._enrolment.question += 1
        self._ask()

    def on_tabs_tab_activated(self) -> None:
        if self._tabs.active != self._way:
            self._way = self._tabs.active
            self.enter()

    def on_text_area_changed(self) -> None:
        self._note_typed()

    def on_paste(self, event: events.Paste) -> None:
        take_paste(self, event)

    def on_given(self, event: Given) -> None:
        self._readings.append(self._read(event.writing))

    def on_composer_submitted(self, event: Composer.Submitted) -> None:
        box = self.query_one(f"#{self._way} WritingBox", WritingBox)
        answer = box.id == "answer"
        writing = dropped_paths(event.text) or event.text
        if isinstance(writing, str):
            box.unread.append(writing)
        box.clear()
        self._readings.append(self._read(writing, answer=answer, box=box))
        if answer:
            self.action_next_question()

    def _note_typed(self) -> None:
        """What is still being read counts as typed, so that quitting does not lose it."""
        for box in self.query(WritingBox):
            self._enrolment.typed[str(box.id)] = "\n".join(filter(None, [*box.unread, box.text]))

    def _ask(self) -> None:
        with report(self):
            asked = questions()
            question = asked[self._enrolment.question % len(asked)]
            self.query_one("#question", Static).update(literal(question))

    @work
    async def _read(
        self, writing: Sequence[Path] | str, *, answer: bool = False, box: WritingBox | None = None
    ) -> None:
        self.say("Reading…")
        with report(self):
            if selection := await self._select(self._reader(writing, answer=answer)):
                added = self._enrolment.add(selection.lines)
                if box and isinstance(writing, str):
                    box.unread.remove(writing)
                    self._note_typed()
                author = selection.authors[0].name if selection.authors else None
                by = f" by {author}" if author else ""
                self.say(
                    f"Added {counted(added, 'new line')}{by}. Add more, or press Enter to go on."
                )
                self.query_one(FileChooser).clear()
                self.post_message(self.Added(author))
                return
        self.say("Nothing was added.")
        if box and isinstance(writing, str):
            box.take_back(writing)

    def _reader(
        self, writing: Sequence[Path] | str, *, answer: bool
    ) -> "Callable[[Sequence[str]], Samples]":
        worker, app = get_current_worker(), self.app

        def progress(file: str, messages: int) -> None:
            if worker.is_cancelled:
                raise CancelledError("Cancelled.")
            app.call_from_thread(self.say, f"Reading {file}: {counted(messages, 'message')}…")

        def read(wanted: Sequence[str]) -> "Samples":
            from assistant.samples import read_answer, read_pasted, read_samples

            if isinstance(writing, str):
                return read_answer(writing) if answer else read_pasted(writing)
            return read_samples(writing, wanted, progress)

        return read

    async def _select(self, read: "Callable[[Sequence[str]], Samples]") -> "Selection | None":
        samples = await in_background(lambda: read(()))
        if samples.skipped:
            others = len(samples.skipped) - 1
            more = f" {counted(others, 'other file')} could not be read either." if others else ""
            tell(self, samples.skipped[0] + more)
        mine = await self._who(samples.writers)
        if mine is None:
            return None
        if any(writer.thinned for writer in mine):
            labels = [writer.label for writer in mine]
            return await in_background(lambda: read(labels).choose(labels))
        return await in_background(lambda: samples.select(mine))

    async def _who(self, writers: "Sequence[Writer]") -> "list[Writer] | None":
        """The user among the authors: one question for each service, as names differ."""
        services: dict[str, list[Writer]] = {}
        for writer in writers:
            services.setdefault(writer.author.service if writer.author else "", []).append(writer)
        if len(writers) == 1:
            return list(writers)
        mine = []
        for service, offered in services.items():
            choices = {str(n): _described(w) for n, w in enumerate(offered[:_AUTHORS_OFFERED])}
            question = Pick(f"Which one are you? ({service})", choices | {_NOBODY: "None of these"})
            if (picked := await self.app.push_screen_wait(question)) is None:
                return None
            mine += [] if picked == _NOBODY else [offered[int(picked)]]
        return mine


def _described(writer: "Writer") -> str:
    example = min(writer.sample, key=lambda text: abs(len(text) - 40), default="")
    quoted = " ".join(example.split())[:60]
    return f"{writer.label}, {counted(writer.messages, 'message')}\n  “{quoted}”"
