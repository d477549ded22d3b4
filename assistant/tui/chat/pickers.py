"""Dialogs of the chat: history, contacts, the blind test and help."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Input, Label, OptionList, Select, Static

from assistant import errors
from assistant.display import CORRECTIONS_STAY
from assistant.storage.contacts import Contact, load_contacts, save_contact
from assistant.storage.history import History
from assistant.storage.store import ProfileStore
from assistant.tui.chat.actions import ACTIONS
from assistant.tui.dialogs import Confirm, Dialog, Pick
from assistant.tui.widgets import Tick, literal, report
from styleprofile import languages


def language_picker(heading: str, first: Mapping[str, str]) -> Pick:
    names = {tag: languages.name(tag) for tag in languages.COMMON}
    return Pick(heading, {**first, **names}, or_typed=True)


class HistoryPicker(Pick):
    """Dismisses with "CONVERSATION:TURN"."""

    DEFAULT_CSS = """
    HistoryPicker > #box { width: 140; }
    HistoryPicker OptionList { text-wrap: nowrap; text-overflow: ellipsis; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+d", "delete", priority=True)]
    HINT = "type to search · enter resume · ctrl+d delete conversation · esc back"

    def __init__(self, history: History) -> None:
        super().__init__("History", {})
        self._history = history
        self.deleted: set[int] = set()

    def matching(self, typed: str) -> Mapping[str, str]:
        with report(self):
            return {f"{e.conversation}:{e.id}": str(e) for e in self._history.search(typed)}
        return {}

    @work
    async def action_delete(self) -> None:
        option = self.query_one(OptionList).highlighted_option
        if option is None:
            return
        question = Confirm(f"Delete this whole conversation? {CORRECTIONS_STAY}")
        if await self.app.push_screen_wait(question):
            conversation = int(str(option.id).partition(":")[0])
            with report(self):
                self._history.delete_conversation(conversation)
                self.deleted.add(conversation)
            self.list_matches(self.query_one(Input).value)


class ContactForm(Dialog[str]):
    """Saves a contact, and dismisses with its name."""

    DEFAULT_CSS = """
    ContactForm .field { height: 1; margin-top: 1; }
    ContactForm .field Label { width: 12; }
    ContactForm .field Input, ContactForm .field Select { width: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "save")]
    HINT = "tab next · ctrl+s save · esc back"

    def __init__(self, lang: str | None) -> None:
        super().__init__("New contact")
        self._lang = lang or ""

    def body(self) -> ComposeResult:
        def menu(name: str, values: Iterable[str]) -> Select[str]:
            options = [(literal(value), value) for value in values]
            return Select(options, prompt="not set", id=name, compact=True)

        fields = {
            "Name": Input(id="name", compact=True),
            "Language": Input(self._lang, id="lang", compact=True),
            "Address": menu("address", ("informal", "formal")),
            "Gender": menu("gender", ("feminine", "masculine", "neutral")),
            "Number": Tick("several people", compact=True),
            "My profile": menu("profile", ProfileStore().names()),
        }
        for label, field in fields.items():
            yield Horizontal(Label(label), field, classes="field")
        yield Horizontal(Button("Save", "primary", compact=True), id="buttons")

    def on_input_submitted(self) -> None:
        self.focus_next()

    def on_button_pressed(self) -> None:
        self.action_save()

    def action_save(self) -> None:
        name, lang = (box.value.strip() for box in self.query(Input))
        chosen = {menu.id: menu.selection for menu in self.query(Select)}
        with report(self):
            if not name:
                raise errors.InputError("Give the contact a name.")
            if name in load_contacts():
                raise errors.InputError(
                    f"{name} exists. Choose another name, or change it with `ownvoice contact add`."
                )
            details = {
                "lang": languages.resolve(lang) if lang else None,
                "plural": self.query_one(Tick).value,
            }
            save_contact(name, Contact.model_validate(details | chosen))
            self.dismiss(name)


class BlindPick(Dialog[int]):
    """Two unlabelled texts. Dismisses with the index of the preferred one."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("1", "dismiss(0)"), Binding("2", "dismiss(1)")]
    HINT = "1 or 2 choose · esc skip"

    def __init__(self, texts: list[str]) -> None:
        super().__init__("Which would you rather send?")
        self._texts = texts

    def body(self) -> ComposeResult:
        yield OptionList(*(literal(f"{n}  {text}\n") for n, text in enumerate(self._texts, 1)))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option_index)


class Help(Dialog[None]):
    DEFAULT_CSS = "Help VerticalScroll { height: auto; max-height: 85vh; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f1", "dismiss")]
    HINT = "↑↓ scroll · esc back"
    _SCORES = (
        "Style is how likely a text is to be yours rather than someone else's. Aim for the range "
        "of your own lines, not for 100%. Meaning is how surely it says what you typed.\n"
    )

    def __init__(self, remapped: Mapping[str, str]) -> None:
        super().__init__("Help")
        self._keys = [
            ("enter", "send"),
            ("ctrl+j", "new line"),
            ("ctrl+p", "every action, by name"),
            ("ctrl+q", "quit"),
            *((remapped.get(action.id, action.key), action.title) for action in ACTIONS),
        ]

    def body(self) -> ComposeResult:
        rows = (literal(f"{key:11}", "bold") + literal(title) for key, title in self._keys if key)
        yield VerticalScroll(Static(self._SCORES), Static(Content("\n").join(rows)))
