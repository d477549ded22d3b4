"""One turn on the screen, and the scrolling list of them."""

from threading import Event
from typing import TYPE_CHECKING

from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from assistant import captions, errors
from assistant.tui.widgets import literal

if TYPE_CHECKING:
    from assistant.conversation import ChatMode, Turn

TURNS_SHOWN = 30  # more are loaded on request, so a long history never slows typing
_LONGEST_SOURCE = 2000


class TurnView(Static):
    DEFAULT_CSS = """
    TurnView { margin-top: 1; padding: 0 1; border-left: blank; }
    TurnView.selected { border-left: thick $primary; }
    TurnView.selected.failed { border-left: thick $error; }
    """

    def __init__(self, source: str, mode: "ChatMode", turn: "Turn | None" = None) -> None:
        super().__init__()
        self.source, self.mode, self.turn = source, mode, turn
        self.stop: Event | None = None  # set while something is being done for this turn
        self.cancelled = False
        self.doing = self.preview = self.problem = ""

    def on_mount(self) -> None:
        self.redraw()

    def on_click(self) -> None:
        self.query_ancestor(TurnList).select(self)

    def failed_with(self, error: Exception) -> None:
        self.problem = errors.describe(error)
        if self.turn is None and isinstance(error, errors.NoSoundCandidateError):
            from assistant.conversation import Turn

            self.turn = Turn(error.result, "")  # so that the rejected candidates can be seen

    def redraw(self) -> None:
        source = self.source[:_LONGEST_SOURCE] + "…" * (len(self.source) > _LONGEST_SOURCE)
        label = "›" if self.mode == "translate" else f"{self.mode} ›"
        lines = [literal(f"{label} ", "$text-primary") + literal(source, "dim")]
        if self.turn and self.turn.text:
            lines += _outcome(self.turn)
        elif self.preview and self.doing:
            lines.append(
                literal(self.preview, "italic") + literal("  provisional", "$text-warning")
            )
        if self.doing:
            lines.append(literal(f"{self.doing}…", "dim"))
        if self.problem:
            lines.append(literal(f"✗ {self.problem}", "$text-error"))
        self.set_class(bool(self.problem), "failed")
        self.update(Content("\n").join(lines))


def _outcome(turn: "Turn") -> list[Content]:
    lines = [literal(turn.text, "bold")]
    lines += [
        literal(f"{label}: ", "$text-primary") + literal(text)
        for label, text in turn.asides.items()
        if turn.candidate or text != turn.text
    ]
    if (candidate := turn.candidate) is None:
        is_plain = turn.text == turn.asides.get("plain")
        lines.append(literal("the plain translation" if is_plain else "edited by you", "dim"))
    else:
        lines.append(literal("   ".join(captions.scores(candidate)), "$text-success"))
        if reasons := captions.reasons(candidate):
            lines.append(literal(reasons, "dim"))
        warnings = (
            [captions.rejection(candidate)] if candidate.faults else captions.cautions(candidate)
        )
        lines += [literal(f"! {warning}", "$text-warning") for warning in warnings]
    if tone := turn.tones.get(turn.text):
        lines.append(literal(f"! {tone}", "$text-warning"))
    return [*lines, literal(captions.provenance(turn.result, turn.text), "dim")]


class TurnList(VerticalScroll, can_focus=False):
    DEFAULT_CSS = """
    TurnList { scrollbar-size-vertical: 1; padding-bottom: 1; }
    TurnList > #welcome { margin: 2 3; color: $text-muted; }
    """

    selected: TurnView | None = None

    @property
    def views(self) -> list[TurnView]:
        return [child for child in self.children if isinstance(child, TurnView) and child.display]

    async def add(self, view: TurnView) -> None:
        for old in self.views[: 1 - TURNS_SHOWN]:
            if old.stop is None:
                self.drop(old)
        await self.mount(view)
        self.select(view)
        self.anchor()

    async def add_earlier(self, turns: "list[Turn]") -> None:
        views = [
            TurnView(turn.result.source, "incoming" if turn.incoming else turn.result.mode, turn)
            for turn in turns
        ]
        if views:
            await self.mount_all(views, after=0)
            self.select(views[-1])

    def select(self, view: TurnView | None) -> None:
        if self.selected:
            self.selected.remove_class("selected")
        self.selected = view
        self.query_one("#welcome").display = view is None
        if view:
            view.add_class("selected")
            self.call_after_refresh(self.scroll_to_widget, view, animate=False)
        self.screen.refresh_bindings()

    def drop(self, view: TurnView) -> None:
        view.cancelled, view.display = True, False
        view.remove()
        if view is self.selected:
            self.select(self.views[-1] if self.views else None)
