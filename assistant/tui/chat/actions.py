"""Every action of the chat, once: the keys, the footer, the palette and the help come from here."""

from dataclasses import dataclass
from typing import Literal

from textual.binding import Binding


@dataclass(frozen=True)
class Action:
    id: str  # the screen's `action_<id>`, and the name under [keys] in settings.toml
    title: str
    key: str = ""
    footer: str = ""
    needs: Literal["", "turn", "candidates", "text", "work"] = ""


ACTIONS = (
    Action("alternatives", "result: alternatives", "ctrl+o", "Others", "candidates"),
    Action("copy", "result: copy", "ctrl+y", "Copy", "text"),
    Action("edit", "result: edit", "ctrl+e", "Edit", "text"),
    Action("more", "result: more candidates", "ctrl+n", needs="text"),
    Action("compare", "result: compare with a plain translation", "ctrl+g", needs="text"),
    Action("back", "result: translate back", "ctrl+b", needs="text"),
    Action("external_edit", "result: edit in $EDITOR", needs="text"),
    Action("save", "result: save to a file", needs="text"),
    Action("undo", "result: undo the last pick or edit", "f8"),
    Action("delete_turn", "result: delete from the history", needs="turn"),
    Action("previous", "chat: select the turn above", "ctrl+up"),
    Action("next", "chat: select the turn below", "ctrl+down"),
    Action("scroll_back", "chat: scroll up", "pageup"),
    Action("scroll_on", "chat: scroll down", "pagedown"),
    Action("cancel", "chat: cancel", "escape", "Cancel", "work"),
    Action("retry", "chat: retry the selected turn", "f9"),
    Action("incoming", "chat: read a message that came in", "f5"),
    Action("history", "chat: search and resume history", "ctrl+r"),
    Action("new", "chat: new conversation"),
    Action("clear_history", "chat: delete all history"),
    Action("language", "switch: language", "ctrl+l", "Language"),
    Action("source", "switch: source language"),
    Action("swap", "switch: swap languages", "ctrl+s"),
    Action("mode", "switch: mode (translate, write, rewrite)", "ctrl+t", "Mode"),
    Action("profiles", "switch: profile", "f2"),
    Action("model", "switch: model", "f3"),
    Action("contact", "switch: contact", "f4"),
    Action("address", "switch: form of address"),
    Action("blind", "switch: blind test on or off"),
    Action("enrol", "open: enrolment wizard"),
    Action("batch", "open: translate files (batch)", "f6"),
    Action("help", "open: help", "f1", "Help"),
)
BY_ID = {action.id: action for action in ACTIONS}


def bindings() -> list[Binding]:
    # An action with no key gets one that no terminal sends, so that users can still map it.
    return [
        Binding(
            action.key or f"unmapped_{action.id}",
            action.id,
            action.footer or action.title,
            show=bool(action.footer),
            tooltip=action.title,
            id=action.id,
            priority=True,
        )
        for action in ACTIONS
    ]
