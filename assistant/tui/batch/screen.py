"""Setting a batch up, estimating it and running it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from threading import Event
from typing import TYPE_CHECKING, ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import Screen
from textual.widgets import Button, Footer, ProgressBar, Static

from assistant.batch import summary
from assistant.batch.job import Batch
from assistant.tui.background import in_background
from assistant.tui.batch.form import OrderForm
from assistant.tui.batch.review import ReviewScreen
from assistant.tui.widgets import literal, report
from assistant.tui.wizard.frame import Heading

if TYPE_CHECKING:
    from assistant.session import Session

_MOST_LINES = 300
_REFRESH_SECONDS = 0.2


class BatchScreen(Screen[None]):
    DEFAULT_CSS = """
    BatchScreen OrderForm, BatchScreen #buttons, BatchScreen #meter { padding: 0 1; }
    BatchScreen #buttons, BatchScreen #meter { height: 1; margin-top: 1; }
    BatchScreen #buttons Button { margin-right: 2; }
    BatchScreen #meter ProgressBar { width: 22; }
    BatchScreen #meter Bar { width: 20; }
    BatchScreen #rate { width: 1fr; }
    BatchScreen VerticalScroll { height: 1fr; padding: 0 1; border-top: solid $foreground 30%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+t", "translate", "Translate"),
        Binding("ctrl+s", "estimate", "Estimate"),
        Binding("ctrl+r", "review", "Review"),
        Binding("escape", "cancel", "Cancel"),
        Binding("escape", "dismiss", "Back"),
    ]
    AUTO_FOCUS = "#paths"

    def __init__(self, session: "Session") -> None:
        super().__init__()
        self._session = session
        self._form = OrderForm(session.settings.to)
        self._batch: Batch | None = None  # the latest that was run
        self._stop: Event | None = None  # while something is under way
        self._lines: list[str] = []

    def compose(self) -> ComposeResult:
        yield Heading()
        yield self._form
        with Horizontal(id="buttons"):
            yield Button("Translate", "primary", action="screen.translate", compact=True)
            yield Button("Estimate", action="screen.estimate", compact=True)
            yield Button("Review", action="screen.review", compact=True, id="review")
        with Horizontal(id="meter"):
            yield ProgressBar(show_eta=False, show_percentage=False)
            yield Static(id="rate")
        yield VerticalScroll(Static(id="log"))
        yield Footer()

    def on_mount(self) -> None:
        session = self._session
        voice = f"as {session.profile.name}" if session.profile else "plainly"
        self.query_one(Heading).show(f"Translate files {voice}, with {session.settings.model}")
        self.set_interval(_REFRESH_SECONDS, self._show_progress)
        self._show_state()

    def on_unmount(self) -> None:
        self.action_cancel()

    def on_input_submitted(self) -> None:
        self.focus_next()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "review":
            return not self._stop and self._is_reviewable
        if action in ("translate", "estimate", "dismiss"):
            return not self._stop
        return action != "cancel" or bool(self._stop)

    def action_cancel(self) -> None:
        if self._stop:
            self._stop.set()

    @work
    async def action_estimate(self) -> None:
        with self._busy():
            batch = await self._plan()
            self._say(await in_background(lambda: list(summary.estimate(batch, batch.estimate()))))

    @work
    async def action_translate(self) -> None:
        with self._busy() as stop:
            self._batch = None
            self._batch = batch = await self._plan()
            await in_background(lambda: batch.run(stop))
            self._say(await in_background(lambda: list(summary.outcome(batch))))
        if self._is_reviewable:
            self.query_one("#review").focus()

    @work
    async def action_review(self) -> None:
        if not (batch := self._batch):
            return
        changed = await self.app.push_screen_wait(ReviewScreen(batch))
        if changed:
            self._lines.clear()
            await in_background(batch.write_reports)
            self._say(summary.outcome(batch))

    @property
    def _is_reviewable(self) -> bool:
        return bool(self._batch and self._batch.is_reviewable)

    @contextmanager
    def _busy(self) -> Iterator[Event]:
        self._stop = Event()
        self._lines.clear()
        self._say(())
        self._show_state()
        try:
            with report(self):
                yield self._stop
        finally:
            self._stop = None
            if self.is_attached:
                self._show_state()

    async def _plan(self) -> Batch:
        order = self._form.order()
        # Notices come from other threads, so they wait in the list for the next refresh.
        return await in_background(lambda: Batch(self._session, order, self._lines.append))

    def _say(self, lines: Iterable[str]) -> None:
        self._lines.extend(lines)
        shown = self._lines
        if len(shown) > _MOST_LINES:
            shown = [*islice(shown, _MOST_LINES - 5), "…", *shown[-4:]]
        self.query_one("#log", Static).update(literal("\n".join(shown)))

    def _show_state(self) -> None:
        for button in self.query(Button):
            wanted = not self._stop and (button.id != "review" or self._is_reviewable)
            button.disabled = not wanted
        self.query_one("#meter").visible = bool(self._stop)
        self.refresh_bindings()

    def _show_progress(self) -> None:
        if not self._stop:
            return
        progress = self._batch.progress if self._batch and self._batch.progress.left else None
        total, done = (progress.total, progress.done) if progress else (None, 0)
        self.query_one(ProgressBar).update(total=total, progress=done)
        self.query_one("#rate", Static).update(literal(str(progress or "Working…")))
        self._say(())
