"""The files, languages and options of a batch."""

import math
import os

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.suggester import Suggester
from textual.widgets import Checkbox, Input, Label

from assistant.batch.order import Order, listed
from assistant.errors import InputError
from assistant.tui.widgets import Tick
from assistant.tui.wizard.paths import as_path, completions, is_folder, paths_in

_FIELDS = {
    "paths": ("Files", "a file, folder or glob, or drop files here; → completes"),
    "to": ("Into", "such as de, French"),
    "out": ("Folder", "where the translations go"),
    "columns": ("Columns", "for tables: names, or numbers from 1"),
    "max_cost": ("Cost cap", "in US dollars; none if empty"),
}
_SWITCHES = {
    "bilingual": "bilingual",
    "header": "header row",
    "overwrite": "overwrite",
    "pseudo": "pseudo",
}


class _PathSuggester(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        start = os.path.split(value)[1]
        for path in completions(value):
            if path.name.startswith(start):
                return value + path.name[len(start) :] + os.sep * is_folder(path)
        return None


class OrderForm(Vertical):
    DEFAULT_CSS = """
    OrderForm { height: auto; }
    OrderForm Horizontal { height: 1; }
    OrderForm Label { width: 10; }
    OrderForm Input { width: 1fr; }
    OrderForm Checkbox { margin-right: 2; }
    """

    def __init__(self, to: str | None) -> None:
        super().__init__()
        self._initial = {"to": to or "", "out": "translated"}

    def compose(self) -> ComposeResult:
        for name, (label, hint) in _FIELDS.items():
            field = Input(self._initial.get(name), hint, id=name, compact=True)
            if name in ("paths", "out"):
                field.suggester = _PathSuggester(use_cache=False, case_sensitive=True)
            yield Horizontal(Label(label), field)
        switches = (Tick(label, id=name, compact=True) for name, label in _SWITCHES.items())
        yield Horizontal(Label("Options"), *switches)

    def order(self) -> Order:
        typed = {field.id: field.value.strip() for field in self.query(Input)}
        for name in ("paths", "to", "out"):
            if not typed[name]:
                self.query_one(f"#{name}").focus()
                raise InputError("Fill in {}: {}.".format(*_FIELDS[name]))
        chosen = {switch.id for switch in self.query(Checkbox) if switch.value}
        return Order(
            paths=tuple(map(str, paths_in(typed["paths"]) or [as_path(typed["paths"])])),
            out=as_path(typed["out"]),
            to=typed["to"],
            columns=listed(typed["columns"]),
            max_cost=_amount(typed["max_cost"]) if typed["max_cost"] else None,
            bilingual="bilingual" in chosen,
            header="header" in chosen,
            overwrite="overwrite" in chosen,
            pseudo="pseudo" in chosen,
        )


def _amount(typed: str) -> float:
    try:
        amount = float(typed.strip("$ "))
    except ValueError:
        amount = math.nan
    if not amount >= 0:
        raise InputError(f"{typed!r} is no cost cap. Give dollars, such as 2.50.")
    return amount
