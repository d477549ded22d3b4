"""Setting up a hosted model: its name and key, what it will be sent, and a test."""

import os
import re
from threading import Event

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Button, Input, Label, Static

from assistant import errors
from assistant.storage import credentials
from assistant.storage.settings import Settings, load_settings
from assistant.storage.store import ProfileStore
from assistant.tui.background import in_background
from assistant.tui.dialogs import Dialog
from assistant.tui.widgets import literal, tell

OLLAMA = "ollama_chat"
OWN_SERVER = "server"

_ADDRESS = re.compile(r"https?://[^/\s]\S*")
_NEARBY_HOST = re.compile(  # on this computer or its own network
    r"(?:[a-z][\w-]*|[\w.-]+\.(?:local|lan|internal)|\[::1\]|0\.0\.0\.0"
    r"|(?:(?:127|10)\.\d+|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d+\.\d+)(?:[:/]|$)",
    re.IGNORECASE,
)


class ProviderForm(Dialog[Settings]):
    """Dismisses with settings that were seen to work. A typed key goes to the keyring alone."""

    DEFAULT_CSS = """
    ProviderForm > #box { width: 110; height: 100%; max-height: 44; }
    ProviderForm .field { height: 1; }
    ProviderForm .field Label { width: 8; }
    ProviderForm .field Input { width: 1fr; }
    ProviderForm #sent { margin-top: 1; }
    ProviderForm VerticalScroll {
        height: 1fr; border: round $foreground 30%; border-title-color: $text-muted; padding: 0 1;
    }
    ProviderForm VerticalScroll:focus { border: round $primary; }
    ProviderForm #buttons { margin-top: 0; }
    ProviderForm #outcome { width: 1fr; }
    """
    HINT = "enter test and use · tab next · esc back"
    AUTO_FOCUS = ""

    def __init__(self, kind: str, settings: Settings, profile: str | None, *, in_use: bool) -> None:
        provider = credentials.PROVIDERS.get(kind)
        super().__init__(provider.title if provider else "Your own server")
        self._kind, self._settings, self._profile = kind, settings, profile
        self._prefix = f"{kind}/" if provider else ""
        self._stop = Event()
        model = settings.model if in_use else provider.example_model if provider else ""
        self._model = Input(model.partition("/")[2] if provider else model, compact=True)
        port = "11434" if kind == OLLAMA else "8000/v1"
        address = settings.api_base if in_use else None
        self._server = Input(address, f"http://localhost:{port}", compact=True)
        self._key = Input(password=True, compact=True)

    def body(self) -> ComposeResult:
        fields = {"Model": self._model}
        if self._kind in (OLLAMA, OWN_SERVER):
            fields["Server"] = self._server
        if self._kind != OLLAMA:
            fields["Key"] = self._key
        for label, box in fields.items():
            yield Horizontal(Label(label), box, classes="field")
        yield Static(
            "Every request will hold your text, earlier turns, and your habits, note, corrections "
            "and lines, with addresses, phone numbers and secrets masked. The test sends only a "
            "greeting.",
            id="sent",
        )
        with VerticalScroll() as request:
            request.border_title = "What will be sent, word for word"
            yield Static("…", id="request")
        with Horizontal(id="buttons"):
            yield Static(id="outcome")
            yield Button("Test and use", "primary", compact=True)

    def on_mount(self) -> None:
        own = self._kind == OWN_SERVER
        variables = (
            (credentials.SERVER_KEY_VARIABLE,) if own else credentials.key_variables(self._kind)
        )
        if variable := next((name for name in variables if os.environ.get(name)), None):
            self._key.placeholder, self._key.disabled = f"from {variable}", True
        else:
            blank = "it needs none, or one is saved" if own else "one is saved"
            self._key.placeholder = f"kept in the system keyring; leave empty if {blank}"
        needs_key = variables and not own and not variable
        (self._key if needs_key else self._model).focus()
        self._show_request()

    def on_unmount(self) -> None:
        self._stop.set()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self._kind == OWN_SERVER and event.input is self._model and not self._server.value:
            self._server.focus()
        else:
            self.on_button_pressed()

    def on_button_pressed(self) -> None:
        if not self.query_one(Button).disabled:
            self.query_one(Button).disabled = True
            self._test()

    @work
    async def _show_request(self) -> None:
        def request() -> str:
            from assistant.model_trial import what_is_sent

            profile = ProfileStore().choose(self._profile or self._settings.profile)
            return what_is_sent(self._settings, profile)

        try:
            text = await in_background(request)
        except errors.EXPECTED as error:
            text = errors.describe(error)
        self.query_one("#request", Static).update(literal(text))

    @work
    async def _test(self) -> None:
        outcome, key = self.query_one("#outcome", Static), self._key.value.strip()

        def connect(settings: Settings) -> str:
            from assistant import model_trial

            return model_trial.connect(settings, key, self._stop)

        try:
            chosen = self._chosen()
            outcome.update("Testing the connection…")
            reply = await in_background(lambda: connect(chosen))
        except errors.EXPECTED as error:
            outcome.update(literal(f"✗ {errors.describe(error)}", "$text-error"))
            self.query_one(Button).disabled = False
        else:
            tell(self, f"Connected. {chosen.model} says: {reply[:80]}")
            self.dismiss(chosen)

    def _chosen(self) -> Settings:
        name, address = self._model.value.strip(), _with_scheme(self._server.value.strip())
        if not name:
            raise errors.InputError("Give the model's name.")
        if (address or self._kind == OWN_SERVER) and not _ADDRESS.fullmatch(address or ""):
            raise errors.InputError(
                f"Give the server's address, such as {self._server.placeholder}."
            )
        model = self._prefix + name.removeprefix(self._prefix)
        return load_settings(model=model, api_base=address).model_copy(update={"api_base": address})


def _with_scheme(address: str) -> str | None:
    """A server out on the internet gets https, so that no key travels in the clear unasked."""
    if not address or "://" in address:
        return address or None
    return f"{'http' if _NEARBY_HOST.match(address) else 'https'}://{address}"
