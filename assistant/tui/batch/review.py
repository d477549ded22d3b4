"""The weakest segments of a finished batch: pick another wording or edit, and the file follows."""

import asyncio
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static

from assistant.batch.job import Batch
from assistant.batch.piece import Option
from assistant.batch.review import Entry, weakest_first
from assistant.display import bar
from assistant.tui.background import in_background
from assistant.tui.chat.alternatives import with_differences
from assistant.tui.dialogs import Ask
from assistant.tui.widgets import literal, report, tell
from assistant.tui.wizard.frame import Heading

MOST_SHOWN = 500

_MARKS = {"failed": "✗", "doubtful": "!", "translated": " ", "edited": "✓", "unchanged": "="}
_ROW_CHARACTERS = 200


class ReviewScreen(Screen[bool]):
    """Dismisses with whether anything was changed."""

    DEFAULT_CSS = """
    ReviewScreen Heading { margin-bottom: 0; }
    ReviewScreen OptionList, ReviewScreen VerticalScroll {
        height: 1fr; max-height: 100%; padding: 0 1; background: transparent;
        border: round $foreground 30%; border-title-color: $text-muted;
    }
    ReviewScreen OptionList:focus { border: round $primary; background-tint: transparent; }
    ReviewScreen VerticalScroll { height: auto; max-height: 25%; }
    ReviewScreen #segments { text-wrap: nowrap; text-overflow: ellipsis; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("e", "edit", "Edit"),
        Binding("escape", "back", "Back"),
    ]

    def __init__(self, batch: Batch) -> None:
        super().__init__()
        self._written = [each for each in batch.translations if each.written]
        self._entries: list[Entry] = []
        self._options: list[Option] = []
        self._segments = OptionList(id="segments")
        self._wordings = OptionList(id="wordings")
        self._writing = asyncio.Lock()
        self._changed = False

    def compose(self) -> ComposeResult:
        yield Heading()
        yield self._segments
        yield VerticalScroll(Static(id="source"), can_focus=False)
        yield self._wordings
        yield Footer()

    @work
    async def on_mount(self) -> None:
        self._segments.border_title = "Segments · enter shows its wordings"
        self._wordings.border_title = "Wordings · enter puts one in the file"
        entries = await in_background(lambda: weakest_first(self._written))
        self._entries = entries[:MOST_SHOWN]
        count = f"{len(self._entries):,} of {len(entries):,}"
        self.query_one(Heading).show(f"Review: {count} segments, weakest first")
        self._segments.set_options(map(_row, self._entries))
        self._segments.highlighted = 0 if entries else None

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list is self._segments:
            self._show(self._entries[event.option_index])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is self._wordings:
            self._revise(self._options[event.option_index].text)
        elif self._options:
            self._wordings.focus()
        else:
            self.action_edit()

    def action_back(self) -> None:
        if self._wordings.has_focus:
            self._segments.focus()
        else:
            self.dismiss(self._changed)

    def action_edit(self) -> None:
        if (index := self._segments.highlighted) is not None:
            wording = self._wordings.highlighted
            source = self._entries[index].piece.segment.text
            self._edit(source if wording is None else self._options[wording].text)

    def _edit(self, text: str) -> None:
        def accept(typed: str | None) -> None:
            if typed:
                self._revise(typed.strip(), was_typed=True)

        self.app.push_screen(Ask("Your wording", text), accept)

    @work
    async def _revise(self, text: str, *, was_typed: bool = False) -> None:
        if (index := self._segments.highlighted) is None:
            return
        entry = self._entries[index]
        async with self._writing:
            with report(self):
                await in_background(lambda: entry.translation.revise(entry.piece, text))
                self._changed = True
                self._segments.replace_option_prompt_at_index(index, _row(entry))
                self._show(self._entries[self._segments.highlighted or 0])
                self._segments.focus()
                tell(self, f"Wrote {entry.translation.output.path}.")
                return
        if was_typed:  # it was refused, and should not have to be typed again
            self._edit(text)

    def _show(self, entry: Entry) -> None:
        piece, chosen = entry.piece, entry.piece.chosen
        heading = f"{entry.translation.source.name}, {entry.where} → {piece.to}"
        self.query_one(VerticalScroll).border_title = literal(heading)
        remark = literal(f"\n{entry.status}: {entry.remark}", "bold") if entry.remark else ""
        self.query_one("#source", Static).update(literal(piece.segment.text) + remark)
        others = [option for option in piece.options if not chosen or option.text != chosen.text]
        self._options = [chosen, *others] if chosen else others
        self._wordings.set_options(_wording(option, chosen) for option in self._options)
        self._wordings.highlighted = 0 if self._options else None


def _row(entry: Entry) -> Content:
    chosen = entry.piece.chosen
    score = f"{chosen.meaning:4.0%}" if chosen and chosen.meaning is not None else "    "
    text = " ".join((chosen or entry.piece.segment).text[:_ROW_CHARACTERS].split())
    return literal(f"{_MARKS[entry.status]} {score}  {text}")


def _wording(option: Option, chosen: Option | None) -> Content:
    mark = "✗" if option.faults else "●" if option is chosen else " "
    scores = {"style": option.match, "meaning": option.meaning}
    verdict = " · ".join(f"{name} {bar(x)} {x:.0%}" for name, x in scores.items() if x is not None)
    if option.faults:
        verdict = "rejected: " + "; ".join(map(str, option.faults))
    text = with_differences(option.text, chosen.text if chosen else "")
    return literal(f"{mark} ") + text + literal(f"\n  {verdict}" if verdict else "", "dim")
