"""The real app, driven by keys, against a loopback server."""

import asyncio
from contextlib import asynccontextmanager
from threading import Event

import pytest
from textual import events
from textual.widgets import OptionList

from assistant.errors import InputError
from assistant.storage.contacts import Contact, load_contacts, save_contact
from assistant.storage.history import History
from assistant.storage.settings import load_settings
from assistant.tui.app import OwnvoiceApp
from assistant.tui.chat.choices import Choices
from assistant.tui.wizard import WizardScreen
from tests.support.server import Reply, translating

SOURCE = "The train leaves at 7 and I will not wait."
GERMAN = "Der Zug fährt um 7 und ich werde nicht warten."
OTHER = "Der Zug geht um 7, und ich warte nicht."
WRONG = "Der Zug fährt um 9 und ich werde nicht warten."
INCOMING = "Kommst du morgen mit uns ins Kino?"
TRANSLATIONS = {
    SOURCE: [GERMAN, OTHER, WRONG],
    GERMAN: ["The train departs at 7 and I am not going to wait."],
    INCOMING: ["Are you coming to the cinema with us tomorrow?"],
}


class Chat:
    def __init__(self, pilot):
        self.pilot, self.app, self.screen = pilot, pilot.app, pilot.app.chat
        self.press = pilot.press

    async def until(self, condition):
        async with asyncio.timeout(90):
            while not condition():
                await asyncio.sleep(0.02)
        await self.pilot.pause()

    async def settle(self):
        await self.pilot.pause()
        await self.until(
            lambda: not any(w.is_running and w.group == "default" for w in self.app.workers)
        )

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()

    async def send(self, text=SOURCE):
        await self.paste(text)
        await self.press("enter")
        await self.settle()

    async def do(self, *keys):
        await self.press(*keys)
        await self.settle()

    @property
    def shown(self):
        return "\n".join(str(view.content) for view in self.screen.turns.views)

    @property
    def turn(self):
        return self.screen.turns.selected.turn


@pytest.fixture
def chat(server, store):
    server.answer = translating(TRANSLATIONS)

    @asynccontextmanager
    async def opened(resume=None, **flags):
        flags = {"to": "de", "profile": "formal", "model": "local", "api_base": server.url} | flags
        async with OwnvoiceApp(Choices(**flags), resume).run_test() as pilot:
            yield Chat(pilot)

    return opened


async def test_a_turn_shows_the_best_match_with_its_scores_and_copies_exactly(chat, monkeypatch):
    monkeypatch.setattr("pyperclip.copy", lambda _text: None)
    async with chat() as user:
        await user.send()
        assert all(part in user.shown for part in (GERMAN, "style █", "meaning █", "local", "cost"))
        await user.do("ctrl+y")
        assert (user.app.clipboard, user.screen.composer.text) == (GERMAN, "")


async def test_the_language_is_asked_for_once(chat):
    async with chat(to=None) as user:
        await user.paste(SOURCE)
        await user.press("enter", *"germ")
        await user.do("enter")
        assert user.turn.text == GERMAN
    assert load_settings().to == "de"


async def test_the_first_candidate_shows_while_the_rest_stream_and_escape_cancels(chat, server):
    server.answer = Reply(f'<t id="1">{GERMAN}</t>' + " " * 40_000, seconds_a_token=0.01)
    async with chat() as user:
        await user.paste(SOURCE)
        await user.press("enter")
        await user.until(lambda: "provisional" in user.shown)
        assert GERMAN in user.shown
        await user.do("escape")
        assert ("Cancelled" in user.shown, user.screen.composer.text) == (True, SOURCE)
    assert History().search() == []


async def test_typing_goes_on_while_the_server_is_silent(chat, server):
    released = Event()
    server.answer = lambda request: released.wait(60) and translating(TRANSLATIONS)(request)
    async with chat() as user:
        await user.paste(SOURCE)
        await user.press("enter", "h", "ctrl+j", "i")
        assert user.screen.composer.text == "h\ni"
        released.set()
        await user.settle()
        assert (user.turn.text, user.screen.composer.text) == (GERMAN, "h\ni")


async def test_keys_that_arrive_in_a_burst_are_neither_lost_nor_doubled(chat, server):
    def burst(*keys):
        for key in keys:
            user.app.post_message(events.Key(key, key if len(key) == 1 else None))

    async with chat() as user:
        await user.paste(SOURCE)
        burst("enter", "enter", "y", "o")
        await user.until(lambda: GERMAN in user.shown)
        assert (len(server.requests), user.screen.composer.text) == (1, "yo")
        burst("x", "backspace", "u", "home", "ctrl+j", "a")
        await user.until(lambda: "a" in user.screen.composer.text)
        assert user.screen.composer.text == "\nayou"
        await user.press("ctrl+l")
        burst("enter", "enter")
        await user.until(lambda: user.screen.choices.to == "en")


async def test_an_edit_is_kept_when_the_profile_cannot_learn_it(chat, home):
    async with chat() as user:
        await user.send()
        (home / "profiles" / "formal.json").write_text("damaged")
        await user.do("ctrl+e", "x", "enter")
        assert user.turn.text == GERMAN + "x"


async def test_a_failure_keeps_the_draft_and_enter_retries(chat, server):
    server.queue = [Reply("no", 401)]
    async with chat() as user:
        await user.send()
        assert ("needs a key" in user.shown, user.screen.composer.text) == (True, SOURCE)
        await user.do("enter")
        assert ("needs a key" in user.shown, user.turn.text) == (False, GERMAN)


async def test_rejected_candidates_stay_visible_when_none_is_sound(chat, server):
    server.answer = translating({SOURCE: [WRONG]})
    async with chat() as user:
        await user.send()
        assert "no sound result" in user.shown
        assert WRONG not in user.shown
        await user.press("ctrl+o")
        [option] = user.app.screen.query_one(OptionList).options
        assert WRONG in str(option.prompt)
        assert "rejected" in str(option.prompt)


async def test_a_pick_is_learnt_and_can_be_undone(chat, store):
    async with chat() as user:
        await user.send()
        await user.do("ctrl+o", "down", "enter")
        assert user.turn.text == OTHER
        [pick] = store.load("formal").corrections
        assert (pick.kind, pick.before, pick.after) == ("pick", GERMAN, OTHER)
        await user.do("f8")
        assert (user.turn.text, store.load("formal").corrections) == (GERMAN, ())
    with pytest.raises(InputError):  # no earlier version holds the pick
        store.undo("formal")


async def test_an_edit_informs_the_next_brief(chat, server, store):
    async with chat() as user:
        await user.send()
        await user.press("ctrl+e")
        await user.paste(" Bitte pünktlich sein!")
        await user.do("enter")
        assert "edited by you" in user.shown
        await user.send()
    assert f'"{GERMAN}" -> "{GERMAN} Bitte pünktlich sein!"' in server.requests[-1].prompt
    assert [line.text for line in store.load("formal").lines[100:]] == ["Bitte pünktlich sein!"]


async def test_compare_back_more_and_swap(chat, server):
    async with chat() as user:
        await user.send()
        await user.do("ctrl+g")
        assert "I am pleased" not in server.requests[-1].prompt
        await user.do("ctrl+b")
        assert f"plain: {GERMAN}\nback: The train departs" in user.shown
        server.queue = [translating({SOURCE: ["Um 7 fährt der Zug, und ich warte nicht."]})]
        await user.press("ctrl+n")
        await user.until(lambda: user.app.screen is not user.screen)
        assert f"<earlier>{OTHER}" in server.requests[-1].prompt
        assert len(user.turn.result.candidates) == 4
        await user.do("escape", "ctrl+s")
        assert (user.screen.choices.source_lang, user.screen.choices.to) == ("de", "en")


async def test_an_incoming_message_is_read_plainly_and_sets_up_the_reply(chat, server):
    async with chat(to="fr") as user:
        await user.press("f5")
        await user.send(INCOMING)
        assert "I am pleased" not in server.requests[0].prompt
        await user.send()
        assert user.turn.text == GERMAN
        await user.do("ctrl+g")
    assert f'"the message being answered">{INCOMING}' in server.requests[1].prompt
    assert all("Address the reader informally (du)" in r.prompt for r in server.requests[1:])


async def test_a_new_contact_takes_effect_and_gets_no_one_elses_context(chat, server):
    async with chat() as user:
        await user.send()
        await user.send()
        assert f'"comes before">{GERMAN}' in server.requests[-1].prompt
        await user.press("f4", "enter", *"Bo", "tab", "tab", "enter", "down", "enter")
        await user.do("ctrl+s")
        await user.send()
    assert load_contacts()["Bo"].address == "informal"
    assert "Address the reader informally" in server.requests[-1].prompt
    assert "comes before" not in server.requests[-1].prompt


async def test_a_contacts_profile_lasts_only_as_long_as_the_contact(chat, store):
    save_contact("boss", Contact(profile="formal"))
    save_contact("lena", Contact(lang="fr"))
    store.set_default("formal")
    async with chat(profile="casual") as user:
        await user.do("f4", *"boss", "enter")
        assert (user.screen.choices.profile, user.screen.choices.to) == ("formal", "de")
        await user.do("f4", *"lena", "enter")
        assert (user.screen.choices.profile, user.screen.choices.to) == ("casual", "fr")


async def test_a_new_contact_does_not_replace_one_of_that_name(chat):
    save_contact("Bo", Contact(address="formal"))
    async with chat() as user:
        await user.press("f4", *"new", "enter")
        await user.press(*"Bo", "ctrl+s")
        assert "exists" in "".join(notice.message for notice in user.app._notifications)
    assert load_contacts()["Bo"] == Contact(address="formal")


async def test_resuming_brings_back_the_contact_and_the_voice(chat):
    save_contact("boss", Contact(address="formal"))
    async with chat(contact="boss") as user:
        await user.send()
    async with chat(resume=1, profile=None) as user:
        await user.until(lambda: user.screen.choices.contact == "boss")
        assert user.screen.choices.profile == "formal"
    async with chat(resume=1, profile="casual", to="fr") as user:
        await user.until(lambda: user.screen.choices.contact == "boss")
        assert (user.screen.choices.profile, user.screen.choices.to) == ("casual", "fr")


async def test_brackets_escape_codes_and_pasted_lines_stay_text(chat, server, monkeypatch):
    monkeypatch.setattr("pyperclip.copy", lambda _text: None)
    written = "Please see [/b] and [@click=app.quit]this[/] \x1b[31m 東京 🎉 before the meeting."
    server.answer = f'<t id="1">{written}</t>'
    async with chat(to="en") as user:
        await user.press("ctrl+t")
        await user.send("ask them to look\rat [sic] my notes")
        assert "ask them to look\nat [sic] my notes" in user.shown
        assert written.replace("\x1b", "␛") in user.shown
        await user.do("ctrl+y")
        assert user.app.clipboard == written


async def test_history_is_searched_resumed_and_deleted(chat):
    async with chat() as user:
        await user.send()
    async with chat(to="fr") as user:
        await user.do("ctrl+r", *"zug", "enter")
        await user.until(lambda: GERMAN in user.shown)
        assert (len(user.turn.result.candidates), user.screen.choices.to) == (3, "de")
        await user.do("ctrl+r", "ctrl+d", "y", "escape")
        assert (user.shown, History().search()) == ("", [])


async def test_private_mode_stores_nothing(chat, home):
    def files():
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    before = files()
    async with chat(private=True) as user:
        await user.send()
        await user.do("ctrl+o", "down", "enter")
        await user.do("ctrl+l", *"fr", "enter")
        assert user.turn.text == OTHER
    assert files() == before


async def test_the_blind_test_hides_which_is_which_and_keeps_a_tally(chat):
    async with chat(profile="casual") as user:
        await user.screen.run_action("blind")
        await user.paste(SOURCE)
        await user.press("enter")
        await user.until(lambda: user.app.screen is not user.screen)
        assert "zug" not in user.shown.lower()
        prompts = [str(option.prompt) for option in user.app.screen.query_one(OptionList).options]
        await user.do("2" if "der zug" in prompts[0] else "1")
        assert user.turn.text == GERMAN
    assert History().tally() == "Blind tally: your voice 0, plain 1."


async def test_the_blind_test_keeps_the_result_when_the_plain_request_fails(chat, server):
    server.queue = [translating(TRANSLATIONS), Reply("no", 401)]
    async with chat() as user:
        await user.screen.run_action("blind")
        await user.send()
        assert user.turn.text == GERMAN


async def test_a_damaged_history_does_not_stop_the_chat(chat, home):
    (home / "history.sqlite").write_bytes(b"rubbish" * 100)
    async with chat() as user:
        await user.send()
        assert user.turn.text == GERMAN


async def test_keys_can_be_remapped_and_the_palette_offers_what_applies(chat, home):
    (home / "settings.toml").write_text("[keys]\nblind = 'f7'\n")
    async with chat() as user:

        def offered():
            return {command.title for command in user.app.get_system_commands(user.screen)}

        assert "result: copy" not in offered()
        await user.send()
        assert "result: copy" in offered()
        await user.press("f7")
        assert user.screen.choices.blind


async def test_the_footer_follows_what_applies_and_can_be_clicked(chat):
    async with chat() as user:
        footer = user.screen.query_one("KeyLine")
        assert "Copy" not in footer.render_line(0).text
        await user.send()
        assert "^y Copy" in footer.render_line(0).text
        await user.pilot.click(footer, offset=(footer.render_line(0).text.index("Mode"), 0))
        await user.until(lambda: user.screen.choices.mode == "write")


async def test_the_first_run_opens_the_wizard():
    async with OwnvoiceApp(Choices()).run_test() as pilot:
        await Chat(pilot).until(lambda: isinstance(pilot.app.screen, WizardScreen))
        assert pilot.app.screen is not pilot.app.chat
