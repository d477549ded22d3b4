"""Every profile beside its style card, and all that can be done with one."""

from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Footer, OptionList
from textual.widgets.option_list import Option

from assistant import errors
from assistant.profiles import edits, sharing
from assistant.profiles.deletion import delete_profile, users_of, who_loses_it
from assistant.storage.store import ProfileStore
from assistant.tui.background import in_background
from assistant.tui.dialogs import Ask, Confirm, Pick
from assistant.tui.profiles.add import AddLinesScreen
from assistant.tui.profiles.dialogs import BlendForm, ImportDialog
from assistant.tui.widgets import literal, report, tell
from assistant.tui.wizard import WizardScreen
from assistant.tui.wizard.card_editor import CardEditor
from assistant.tui.wizard.frame import Heading
from assistant.tui.wizard.paths import as_path

_ACTIONS = (
    Binding("e", "edit", "Edit", tooltip="Correct the style card"),
    Binding("n", "new", "New", tooltip="Enrol a new profile"),
    Binding("a", "add", "Add lines", tooltip="Add more of your writing"),
    Binding("m", "map", "Map", tooltip="See which voices are alike"),
    Binding("b", "blend", show=False, tooltip="Blend profiles into a shared voice"),
    Binding("x", "export", show=False, tooltip="Export to a file"),
    Binding("i", "import", show=False, tooltip="Import from a file"),
    Binding("r", "rename", show=False, tooltip="Rename"),
    Binding("f", "default", show=False, tooltip="Make it the default"),
    Binding("u", "undo", show=False, tooltip="Undo the latest change"),
    Binding("d", "delete", show=False, tooltip="Delete"),
)
_NEED_NO_PROFILE = ("new", "import")
_EXPORTS = {"without": "Habits and vectors only", "with": "With my lines, corrections and note"}


class _Names(OptionList):
    def on_click(self, event: events.Click) -> None:
        """The first click on a name only shows its card."""
        if (clicked := event.style.meta.get("option")) not in (None, self.highlighted):
            event.prevent_default()
            self.highlighted = clicked


class ProfilesScreen(Screen[str | None]):
    """Dismisses with the name of the profile to use, or with None to leave it as it is."""

    DEFAULT_CSS = """
    ProfilesScreen #names, ProfilesScreen #names:focus {
        width: 26%; max-width: 36; height: 1fr; max-height: 100%;
        background: transparent; background-tint: transparent;
    }
    ProfilesScreen #names { border: round $foreground 30%; border-subtitle-color: $text-muted; }
    ProfilesScreen #names:focus { border: round $primary; }
    ProfilesScreen CardEditor { width: 1fr; }
    ProfilesScreen Heading { margin-bottom: 0; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *_ACTIONS,
        Binding("question_mark", "more", "More"),
        Binding("escape", "back", "Back"),
    ]

    def __init__(self, current: str | None = None, *, private: bool = False) -> None:
        super().__init__()
        self._store = ProfileStore()
        self._current, self._private = current, private
        self._follows_rename = False
        self._names = _Names(id="names")
        self._card = CardEditor()

    @property
    def selected(self) -> str:
        """Empty where there are no profiles."""
        option = self._names.highlighted_option
        return str(option.id) if option else ""

    def compose(self) -> ComposeResult:
        yield Heading()
        yield Horizontal(self._names, self._card)
        yield Footer(show_command_palette=False)

    def on_mount(self) -> None:
        self.query_one(Heading).show("Profiles")
        self._names.border_subtitle = "enter uses it"
        self._list(self._current)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        ours = any(binding.action == action for binding in _ACTIONS)
        return not ours or action in _NEED_NO_PROFILE or bool(self.selected)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list is self._names:
            self._show_card()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is self._names:
            self.dismiss(event.option.id)

    def on_card_editor_edited(self, event: CardEditor.Edited) -> None:
        with report(self):
            self._store.update(self.selected, event.change)
        self._show_card()

    def action_back(self) -> None:
        if self._card.has_focus:
            self._names.focus()
        else:
            self.dismiss(self._current if self._follows_rename else None)

    def action_edit(self) -> None:
        self._card.focus()

    def action_default(self) -> None:
        with report(self):
            self._store.set_default(self.selected)
        self._list(self.selected)

    def action_undo(self) -> None:
        with report(self):
            _, done = edits.undo(self.selected)
            tell(self, f"{done}.")
        self._list(self.selected)

    @work
    async def action_more(self) -> None:
        offered = {b.key: b for b in _ACTIONS if self.check_action(b.action, ())}
        choices = {key: f"{key}  {binding.tooltip}" for key, binding in offered.items()}
        if key := await self.app.push_screen_wait(Pick(self.selected or "Profiles", choices)):
            await self.run_action(offered[key].action)

    @work
    async def action_new(self) -> None:
        made = await self.app.push_screen_wait(WizardScreen(private=self._private))
        self._list(made or self.selected)

    @work
    async def action_add(self) -> None:
        with report(self):
            profile = self._store.load(self.selected)
            edits.check_holds_lines(profile)
            await self.app.push_screen_wait(AddLinesScreen(profile))
        self._list(self.selected)

    def action_map(self) -> None:
        from assistant.tui.profiles.map import MapScreen

        self.app.push_screen(MapScreen(self._store.names()))

    @work
    async def action_blend(self) -> None:
        form = BlendForm(self._store.names(), self.selected)
        if answer := await self.app.push_screen_wait(form):
            with report(self):
                blend = await in_background(lambda: edits.blend_profiles(answer[1]))
                self._list(self._store.save(answer[0], blend).name)

    @work
    async def action_export(self) -> None:
        name, ask = self.selected, self.app.push_screen_wait
        what = await ask(Pick(f"Export {name}", _EXPORTS))
        where = Ask("Export to the file", sharing.export_name(name))
        if not what or not (typed := await ask(where)):
            return
        with report(self):
            path = as_path(typed)
            if path.is_file() and not await ask(Confirm(f"{path} exists. Replace it?", "Replace")):
                return
            profile = self._store.load(name)
            sharing.export_profile(profile, path, with_lines=what == "with", replace=True)
            tell(self, f"Exported to {path.resolve()}.")

    @work
    async def action_import(self) -> None:
        if not (path := await self.app.push_screen_wait(ImportDialog())):
            return
        with report(self):
            profile = await in_background(lambda: sharing.read_export(path))
            if name := await self._ask_name("Import it as", profile.name or path.stem):
                self._list(self._store.save(name, profile).name)

    @work
    async def action_rename(self) -> None:
        name = self.selected
        if (new_name := await self._ask_name(f"Rename {name} to", name, own=name)) in ("", name):
            return
        with report(self):
            self._store.rename(name, new_name)
            if name == self._current:
                self._current, self._follows_rename = new_name, True
            self._list(new_name)

    @work
    async def action_delete(self) -> None:
        name = self.selected
        question = f"Delete {name} for good, with its lines and all that it has learnt?"
        with report(self):
            users = users_of(name)
            if await self.app.push_screen_wait(Confirm(question + who_loses_it(users))):
                delete_profile(name)
                self._follows_rename &= name != self._current
                self._list(None)
                tell(self, f"Deleted {name}.{who_loses_it(users, deleted=True)}")

    async def _ask_name(self, heading: str, name: str, own: str = "") -> str:
        """Asks until the name is free or is `own`; empty if the user gives up."""
        while name := (await self.app.push_screen_wait(Ask(heading, name)) or "").strip():
            with report(self):
                if self._store.find(name) != own:
                    edits.check_new_name(name)
                break
        return name

    def _list(self, select: str | None) -> None:
        names, default = self._store.names(), self._store.default()
        self._names.set_options(
            Option(
                literal(f"{'●' if name == self._current else ' '} {name}")
                + literal(" default" * (name == default), "dim"),
                name,
            )
            for name in names
        )
        if names:
            self._names.highlighted = names.index(select) if select in names else 0
        else:
            self._show_card()
        self.refresh_bindings()

    @work(exclusive=True, group="card")
    async def _show_card(self) -> None:
        if not (name := self.selected):
            self._card.say("There are no profiles yet. Press n to make one, or i to import one.")
            return
        try:
            await self._card.show(await in_background(lambda: self._store.load(name)))
        except errors.EXPECTED as error:
            self._card.say(errors.describe(error))
