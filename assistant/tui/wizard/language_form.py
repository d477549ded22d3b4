"""What the user says about themselves in one language."""

from typing import ClassVar, get_args

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Button, Label, Select

from assistant.tui.dialogs import Dialog
from assistant.tui.widgets import literal
from styleprofile import languages
from styleprofile.address import pronoun
from styleprofile.profile import Address, Gender, LanguageChoices


class LanguageForm(Dialog[LanguageChoices]):
    DEFAULT_CSS = """
    LanguageForm .field { height: 1; margin-top: 1; }
    LanguageForm .field Label { width: 26; }
    LanguageForm .field Select { width: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "save")]
    HINT = "enter open · tab next · ctrl+s save · esc back"

    def __init__(self, lang: str, chosen: LanguageChoices) -> None:
        super().__init__(f"You in {languages.name(lang)}")
        self._lang, self._chosen = lang, chosen

    def body(self) -> ComposeResult:
        genders = {gender: gender for gender in get_args(Gender)}
        tags = filter(None, [*_variants(self._lang), self._chosen.variant])
        addresses = {
            form: f"{form} ({word})" if (word := pronoun(form, self._lang)) else form
            for form in get_args(Address)
        }
        yield self._menu("gender", "Your grammatical gender", genders, "not said")
        yield self._menu("variant", "Regional variant", {t: languages.name(t) for t in tags}, "any")
        yield self._menu("address", "How you address people", addresses, "go by my lines")
        yield Horizontal(Button("Save", "primary", compact=True), id="buttons")

    def on_button_pressed(self) -> None:
        self.action_save()

    def action_save(self) -> None:
        chosen = {menu.id: menu.selection for menu in self.query(Select)}
        self.dismiss(LanguageChoices.model_validate(chosen))

    def _menu(self, name: str, label: str, choices: dict[str, str], unset: str) -> Horizontal:
        options = [(literal(title), value) for value, title in choices.items()]
        value = getattr(self._chosen, name) or Select.NULL
        menu = Select(options, prompt=unset, value=value, id=name, compact=True)
        return Horizontal(Label(label), menu, classes="field")


def _variants(lang: str) -> list[str]:
    """The language's regional tags, those where it is widely spoken first."""
    from babel.core import get_global
    from babel.localedata import locale_identifiers

    territories = get_global("territory_languages")
    prefix = f"{lang}_"
    subtags = {
        name.removeprefix(prefix) for name in locale_identifiers() if name.startswith(prefix)
    }

    def rank(subtag: str) -> tuple[bool, str]:
        share = territories.get(subtag, {}).get(lang, {}).get("population_percent", 100)
        return share < 20, languages.name(f"{lang}-{subtag}")

    return [f"{lang}-{tag}" for tag in sorted(subtags, key=rank) if tag.isalnum()]
