import pytest

from assistant.storage.settings import load_settings, save_settings
from assistant.tui.wizard import ModelScreen
from tests.support.server import Reply
from tests.support.writers import CASUAL

KEY = "sk-typed-0123456789"


async def fill_in_own_server(user, server, key=KEY):
    await user.press("end", "up", "enter")
    await user.see("What will be sent")
    await user.paste("my-model")
    await user.press("enter")
    await user.paste(f"{server.url.removeprefix('http://')}/v1")
    await user.press("tab")
    await user.paste(key)


def stored_text(home):
    return "".join(path.read_text("utf-8") for path in home.rglob("*") if path.is_file())


async def test_a_server_is_shown_the_request_and_tested_first(showing, server, store, keys, home):
    server.answer = "Bonjour."
    async with showing(ModelScreen()) as user:
        await fill_in_own_server(user, server)
        await user.until(lambda: CASUAL[0] in str(user.app.screen.query_one("#request").content))
        assert not server.requests and KEY not in user.text
        await user.press("enter")
        await user.until(lambda: user.app.results)
    (request,) = server.requests
    assert request.headers["authorization"] == f"Bearer {KEY}" and CASUAL[0] not in request.prompt
    assert user.app.results == [load_settings()] and load_settings().model == "my-model"
    assert keys == {f"{server.url}/v1": KEY} and KEY not in stored_text(home)


async def test_a_refused_key_changes_nothing(showing, server, keys):
    server.answer = Reply("no", status=401)
    keys[f"{server.url}/v1"] = "the good key"
    async with showing(ModelScreen()) as user:
        await fill_in_own_server(user, server)
        await user.press("enter")
        await user.see("refused the key")
        await user.press("escape", "escape")
        await user.until(lambda: user.app.results == [None])
    assert (list(keys.values()), load_settings().model) == (["the good key"], "embedded")


async def test_without_a_keyring_the_key_is_not_stored(showing, server, home):
    server.answer = "Bonjour."
    async with showing(ModelScreen()) as user:
        await fill_in_own_server(user, server)
        await user.press("enter")
        await user.see("OWNVOICE_API_KEY")
    assert KEY not in stored_text(home) and load_settings().model == "embedded"


async def test_a_key_in_the_environment_is_named_and_chooses_nothing(showing, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    async with showing(ModelScreen()) as user:
        await user.see("● Embedded model")
        await user.press("down", "enter")
        await user.see("from OPENAI_API_KEY")
        assert KEY not in user.text


async def test_going_back_to_the_embedded_model_forgets_the_server(showing, server):
    save_settings(model="my-model", api_base=server.url)
    async with showing(ModelScreen()) as user:
        await user.see("● Your own server")
        await user.press("home", "enter")
        await user.until(lambda: user.app.results)
    assert (load_settings().model, load_settings().api_base) == ("embedded", None)


@pytest.mark.parametrize(
    ("typed", "tried"),
    [
        ("localhost:8000/v1", "http://localhost:8000/v1"),
        ("10.0.0.5.example.org/v1", "https://10.0.0.5.example.org/v1"),
        ("ftp://localhost", None),
    ],
)
async def test_the_scheme_is_plain_http_only_nearby(typed, tried, showing, monkeypatch):
    monkeypatch.setattr("assistant.model_trial.connect", lambda *_: "Bonjour.")
    async with showing(ModelScreen()) as user:
        await user.press("end", "up", "enter")
        await user.answer("What will be sent", "m", "enter")
        await user.paste(typed)
        await user.press("enter")
        await user.until(lambda: user.app.results or "Give the server's address" in user.text)
    assert load_settings().api_base == tried
