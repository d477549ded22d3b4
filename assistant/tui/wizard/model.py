"""Choosing who writes the candidates: the embedded model, a provider or the user's own server."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static
from textual.widgets.option_list import Option

from assistant.errors import InputError
from assistant.storage.credentials import PROVIDERS, canonical
from assistant.storage.settings import EMBEDDED, Settings, load_settings, save_settings
from assistant.tui.dialogs import Ask
from assistant.tui.widgets import literal, report
from assistant.tui.wizard.frame import STEPS, Heading
from assistant.tui.wizard.paths import as_path
from assistant.tui.wizard.provider import OLLAMA, OWN_SERVER, ProviderForm

_FOLDER = "folder"
_CHOICES = {
    EMBEDDED: ("Embedded model", "Runs here, with no key. Nothing leaves this computer."),
    **{
        prefix: (provider.title, "Needs a key. Gets your text and your lines.")
        for prefix, provider in PROVIDERS.items()
    },
    OLLAMA: ("Ollama", "A model that your Ollama server runs."),
    OWN_SERVER: ("Your own server", "vLLM, llama.cpp, a proxy: any with OpenAI's API."),
    _FOLDER: ("A local model", "A folder with its weights. Runs here."),
}


class ModelScreen(Screen[Settings | None]):
    """Saves the choice, and dismisses with the new settings, or with None.

    What would be sent is shown for `profile`, or else for the default one.
    """

    DEFAULT_CSS = """
    ModelScreen { align-horizontal: center; }
    ModelScreen > #page { max-width: 120; }
    ModelScreen #page > Static { padding: 0 1; }
    ModelScreen OptionList, ModelScreen OptionList:focus {
        border: round $primary; background: transparent; background-tint: transparent;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Keep as it is")]

    def __init__(self, profile: str | None = None, *, wizard: str | None = None) -> None:
        super().__init__()
        self._profile, self._wizard = profile, wizard
        self._settings = Settings()

    def compose(self) -> ComposeResult:
        with Vertical(id="page"):
            yield Heading()
            yield Static("Which model should write the candidates? Enter chooses.")
            yield OptionList()
            yield Static(
                "Large hosted models follow a voice more closely. Before you choose one, you see "
                "exactly what it would be sent. Scores are always worked out on this computer."
            )
        yield Footer(show_command_palette=False)

    def on_mount(self) -> None:
        steps = STEPS if self._wizard else ()
        self.query_one(Heading).show(self._wizard or "Model", steps, len(STEPS) - 1)
        with report(self):
            self._settings = load_settings()
        options, current = self.query_one(OptionList), _kind(self._settings)
        options.set_options(
            Option(literal(f"{'●' if kind == current else ' '} {title:17}{about}"), kind)
            for kind, (title, about) in _CHOICES.items()
        )
        options.highlighted = list(_CHOICES).index(current or EMBEDDED)

    @work(exclusive=True)
    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        kind, settings = str(event.option.id), self._settings
        in_use = kind == _kind(settings)
        with report(self):
            if self._wizard and in_use and kind != EMBEDDED:
                chosen: Settings | None = settings  # it was set up and tested before
            elif kind == EMBEDDED:
                chosen = settings.model_copy(update={"model": EMBEDDED, "api_base": None})
            elif kind == _FOLDER:
                chosen = await self._local_model(settings.model if in_use else "")
            else:
                form = ProviderForm(kind, settings, self._profile, in_use=in_use)
                chosen = await self.app.push_screen_wait(form)
            if chosen:
                save_settings(model=chosen.model, api_base=chosen.api_base)
                self.dismiss(chosen)

    async def _local_model(self, current: str) -> Settings | None:
        typed = await self.app.push_screen_wait(Ask("The model's folder, or hf:ORG/MODEL", current))
        if not typed:
            return None
        model = typed.strip()
        if not model.startswith("hf:"):
            if not _is_model_folder(model):
                raise InputError(f"{model} holds no model. Give a folder with config.json in it.")
            model = str(as_path(model).resolve())
        return self._settings.model_copy(update={"model": model, "api_base": None})


def _kind(settings: Settings) -> str | None:
    """None for a model that this screen does not offer."""
    prefix = canonical(settings.model.partition("/")[0])
    if settings.model == EMBEDDED:
        return EMBEDDED
    if settings.model.startswith("hf:") or _is_model_folder(settings.model):
        return _FOLDER
    if settings.api_base and prefix != OLLAMA:
        return OWN_SERVER
    return prefix if prefix in PROVIDERS else None


def _is_model_folder(name: str) -> bool:
    return (as_path(name) / "config.json").is_file()
