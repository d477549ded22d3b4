import os
import shlex
import threading

import pytest

from assistant import samples
from assistant.profiles.enrolment import questions
from assistant.storage.store import ProfileStore
from assistant.tui.wizard import WizardScreen
from tests.support.writers import CASUAL

NASTY = "[b]bold[/b] [/x] [@click=app.quit]go[/] 日本語 🌻"


async def finish(user):
    """From the style card to the end."""
    await user.see("Habits")
    await user.press("enter")
    await user.see("Embedded model")
    await user.press("enter")
    await user.until(lambda: user.app.results)
    return ProfileStore().load(user.app.results[0])


async def test_enter_alone_takes_a_newcomer_from_an_export_to_a_profile(showing, export, home):
    async with showing(WizardScreen()) as user:
        await user.see("★")
        await user.press("enter")
        await user.see("Which one are you?")
        await user.press("enter")
        await user.see("lines: enough")
        await user.press("enter", "enter")
        profile = await finish(user)
    assert (profile.name, [line.text for line in profile.lines]) == ("ana", CASUAL)
    assert not list(home.glob("enrolments/*"))


@pytest.mark.parametrize(
    "spelt",
    [
        lambda path: f"{shlex.quote(str(path))} ",
        lambda path: str(path).replace(" ", "\\ "),
        lambda path: f'"{path}"',
        lambda path: f"{path.as_uri()}\r",
    ],
)
async def test_a_dropped_path_is_read_at_once(spelt, showing, export):
    async with showing(WizardScreen()) as user:
        await user.paste(spelt(export))
        await user.see("Ana Ruiz, 100 messages")
        await user.press("down", "enter")
        await user.see("20 of 100 lines")


async def test_a_folder_is_found_by_browsing(showing, desk):
    (desk / "notes").mkdir()
    (desk / "notes" / "a.txt").write_text("one\ntwo\n")
    async with showing(WizardScreen()) as user:
        await user.press("n", "o", "enter")
        await user.see("Read everything in this folder")
        await user.press("down", "enter")
        await user.see("2 of 100 lines")


async def test_a_bad_file_and_no_lines_leave_the_wizard_usable(showing, desk):
    (desk / "cv.pdf").write_text("%PDF-1.7\n")
    async with showing(WizardScreen()) as user:
        await user.press("enter")
        await user.see("no lines yet")
        await user.paste(desk / "cv.pdf")
        await user.see("cv.pdf is not a text file")
        await user.press("escape")
        await user.until(lambda: user.app.results == [None])


async def test_answers_fill_the_meter_and_survive_quitting(showing, home):
    async with showing(WizardScreen("work")) as user:
        await user.press("tab", "tab")
        await user.see(questions()[0])
        await user.paste("Running late. The bus broke down!")
        await user.press("enter")
        await user.see("2 of 100 lines")
        await user.press("h", "m")
    (draft,) = home.glob("enrolments/*")
    assert os.name == "nt" or draft.stat().st_mode & 0o077 == 0
    async with showing(WizardScreen("friends")) as user:
        await user.see("0 of 100 lines")
    async with showing(WizardScreen("work")) as user:
        await user.see(f"{questions()[1]}")
        assert "2 of 100 lines" in user.text and user.app.focused.text == "hm"


async def test_private_mode_keeps_no_unfinished_work(showing, home):
    async with showing(WizardScreen(private=True)) as user:
        await user.paste("one\rtwo")
        await user.see("2 of 100 lines")
    assert not list(home.rglob("*.json"))


async def test_a_damaged_draft_is_set_aside(showing, home):
    (home / "enrolments").mkdir()
    (home / "enrolments" / "work.json").write_text("{")
    async with showing(WizardScreen("work")) as user:
        await user.see("Cannot resume")
    assert (home / "enrolments" / "work.unreadable").read_text() == "{"


async def test_dropped_lines_and_corrections_reach_the_profile(showing):
    async with showing(WizardScreen("me")) as user:
        await user.paste("\n".join([NASTY, "my pin is secret", "a secret plan", *CASUAL[:20]]))
        await user.see("23 of 100 lines")
        await user.press("enter")
        await user.see("[b]bold[/b] [/x] [@click=app.quit]go[/]")
        await user.press("slash", *"secret", "enter", "a", "enter")
        await user.see("Habits")
        await user.press("down", "space")
        await user.answer("German", *"fr", "enter")
        await user.see("You in French")
        await user.press("enter", "down", "enter", "ctrl+s")
        await user.see("feminine forms")
        await user.press("down", "space")
        await user.see("Anything else")
        await user.paste("[i]never[/i] rude")
        await user.press("enter")
        await user.see("Note: [i]never[/i] rude")
        await user.press("end", "space")
        await user.answer("This voice", *"emoji=y", "enter")
        await user.until(lambda: user.app.screen_stack[1].enrolment.habit_overrides)
        await user.press("home")
        profile = await finish(user)
    assert [line.text for line in profile.lines] == [NASTY, *CASUAL[:20]]
    assert (profile.note, profile.habit_overrides) == ("[i]never[/i] rude", {"emoji": True})
    assert profile.choices_for("fr").gender == "feminine"


async def test_an_existing_profile_is_never_overwritten(showing, store, casual):
    async with showing(WizardScreen("casual")) as user:
        await user.paste("one line\nanother line")
        await user.see("2 of 100 lines")
        await user.press("enter", "enter")
        await user.see("Habits")
        await user.press("enter")
        await user.see("A profile named casual exists")
        await user.press("end", "2")
        user.app.clear_notifications()
        assert (await finish(user)).name == "casual2"
    assert store.load("casual").lines == casual.lines


async def test_a_regional_language_sets_the_variant(showing):
    async with showing(WizardScreen("me", lang="es-MX")) as user:
        await user.paste("ahorita voy\nqué onda")
        await user.see("2 of 100 lines")
        await user.press("enter", "enter")
        assert (await finish(user)).choices_for("es").variant == "es-MX"


async def test_escape_closes_the_search_before_it_leaves_the_review(showing):
    async with showing(WizardScreen("me")) as user:
        await user.paste("apples\npears")
        await user.see("2 of 100 lines")
        await user.press("enter", "slash", "r", "down", "space")
        await user.see("✗ pears")
        await user.press("escape")
        await user.see("✓ apples")
        await user.press("escape")
        await user.see("Paste")


async def test_an_answer_that_is_being_read_survives_escape_and_quitting(showing, monkeypatch):
    over = threading.Event()
    monkeypatch.setattr(samples, "read_answer", lambda _text: over.wait(60))
    async with showing(WizardScreen("me")) as user:
        await user.press("tab", "tab", "h", "i", "enter")
        await user.answer("Reading…", "escape")
        await user.until(lambda: user.app.focused.text == "hi")
        await user.press("enter", "y", "o")
    over.set()
    async with showing(WizardScreen("me")) as user:
        await user.until(lambda: user.app.focused and user.app.focused.text == "hi\nyo")


async def test_the_review_puts_private_lines_first(showing):
    async with showing(WizardScreen("me")) as user:
        await user.paste("apples\nwifi password is Tulip!4482")
        await user.answer("2 of 100 lines", "enter")
        await user.see("✓ private? wifi password is Tulip!4482 ✓ apples")
        await user.answer("1 line at the top", "space")
        await user.see("✗ wifi")
