"""The ranked candidates of one turn, with the words that differ marked."""

from difflib import SequenceMatcher
from typing import TYPE_CHECKING, ClassVar, Literal

import regex
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from assistant import captions
from assistant.tui.dialogs import Dialog
from assistant.tui.widgets import literal
from styleprofile.languages import UNSPACED

if TYPE_CHECKING:
    from assistant.conversation import Turn
    from assistant.ranking import Candidate

Wish = Literal["pick", "edit", "copy"]

# Words and marks; in scripts without spaces, single characters.
_TOKEN = regex.compile(rf"[^\W{UNSPACED}]+|\s+|.")


def with_differences(text: str, other: str) -> Content:
    mine = _TOKEN.findall(text)
    changes = SequenceMatcher(None, _TOKEN.findall(other or text), mine).get_opcodes()
    return Content("").join(
        literal("".join(mine[start:end]), "" if kind == "equal" else "bold underline")
        for kind, _, _, start, end in changes
    )


class Alternatives(Dialog[tuple[Wish, str]]):
    DEFAULT_CSS = """
    Alternatives > #box { width: 110; }
    Alternatives #source { color: $text-muted; max-height: 3; margin-bottom: 1; }
    Alternatives #evidence { color: $text-muted; height: 3; padding-top: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("e,ctrl+e", "wish('edit')"),
        Binding("c,ctrl+y", "wish('copy')"),
        Binding("ctrl+o", "dismiss"),
    ]
    HINT = "enter use · e edit · c copy · esc back"

    def __init__(self, turn: "Turn") -> None:
        super().__init__("Candidates")
        self._turn = turn
        self._candidates = turn.result.candidates

    def body(self) -> ComposeResult:
        yield Static(literal(f"› {self._turn.result.source}"), id="source")
        yield OptionList(*(self._entry(n, each) for n, each in enumerate(self._candidates, 1)))
        yield Static(id="evidence")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        reasons = captions.reasons(self._candidates[event.option_index])
        self.query_one("#evidence", Static).update(literal(reasons))

    def on_option_list_option_selected(self) -> None:
        self.action_wish("pick")

    def action_wish(self, wish: Wish) -> None:
        if (index := self.query_one(OptionList).highlighted) is not None:
            self.dismiss((wish, self._candidates[index].text))

    def _entry(self, number: int, candidate: "Candidate") -> Content:
        mark = "✗" if candidate.faults else "●" if candidate.text == self._turn.text else " "
        verdict = captions.verdict(candidate)
        if tone := self._turn.tones.get(candidate.text):
            verdict += f" · ! {tone}"
        text = with_differences(candidate.text, self._turn.text)
        return literal(f"{mark}{number:2} ") + text + literal(f"\n    {verdict}", "dim")
