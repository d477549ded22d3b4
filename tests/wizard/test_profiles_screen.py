from assistant.storage.contacts import Contact, save_contact
from assistant.tui.profiles import ProfilesScreen
from styleprofile.profile import Correction
from tests.support.writers import CASUAL


async def test_enter_chooses_a_profile(showing, store):
    async with showing(ProfilesScreen("casual")) as user:
        await user.see("Starts sentences in lower case")
        await user.press("down")
        await user.see("Starts sentences with a capital")
        await user.press("enter")
        await user.until(lambda: user.app.results == ["formal"])


async def test_with_no_profiles_it_offers_the_wizard(showing):
    async with showing(ProfilesScreen(None)) as user:
        await user.see("no profiles yet")
        await user.press("d", "r", "enter", "n")
        await user.see("0 of 100 lines")


async def test_a_correction_is_stored_and_can_be_undone(showing, store):
    async with showing(ProfilesScreen("casual")) as user:
        await user.see("Habits")
        await user.press("e", "down", "down", "down", "enter")
        await user.answer("This voice", "down", "enter")
        await user.until(lambda: store.load("casual").habit_overrides == {"lowercase_start": False})
        await user.see("Starts sentences with a capital set by you")
        await user.press("escape", "u")
        await user.see("Starts sentences in lower case")
    assert store.load("casual").habit_overrides == {}


async def test_corrections_can_be_forgotten(showing, store):
    learnt = {"corrections": (Correction(kind="edit", lang="de", before="Hallo.", after="hi"),)}
    store.update("casual", lambda profile: profile.model_copy(update=learnt))
    async with showing(ProfilesScreen("casual")) as user:
        await user.see("Habits")
        await user.press("e", "end", "enter")
        await user.answer("Forget", "y")
        await user.until(lambda: not store.load("casual").corrections)


async def test_delete_asks_first(showing, store):
    save_contact("boss", Contact(profile="formal"))
    async with showing(ProfilesScreen("formal")) as user:
        await user.press("d")
        await user.answer("contact boss", "enter")
        assert store.names() == ["casual", "formal"]
        await user.press("question_mark")
        await user.answer("Undo the latest", "d", "enter")
        await user.answer("for good", "y")
        await user.until(lambda: store.names() == ["casual"])
        await user.see("which will use casual")


async def test_the_chat_follows_a_renamed_profile(showing, store):
    async with showing(ProfilesScreen("formal")) as user:
        await user.press("r")
        await user.answer("Rename formal", "2", "enter")
        await user.answer("● formal2", "f", "escape")
        await user.until(lambda: user.app.results == ["formal2"])
    assert store.default() == "formal2"


async def test_adding_lines(showing, store):
    async with showing(ProfilesScreen("casual")) as user:
        await user.press("a")
        await user.see("Drop a file")
        await user.paste("brand new line lol\nand another one")
        await user.see("102 lines")
        await user.press("enter", "enter")
        await user.see("Reliability is good: 102 lines")
    assert store.load("casual").lines[-1].text == "and another one"


async def test_blend_export_and_import(showing, store, desk):
    async with showing(ProfilesScreen("casual")) as user:
        await user.press("x")
        await user.answer("vectors only", "enter")
        await user.answer("Export to the file", "enter")
        await user.see("Exported to")
        await user.press("i")
        await user.see("Import a profile")
        await user.paste(desk / "casual.ownvoice.json")
        await user.answer("Import it as", "enter")
        await user.see("A profile named casual exists")
        await user.answer("Import it as", "2", "enter")
        await user.until(lambda: store.find("casual2"))
        await user.press("b")
        await user.answer("Name of the blend", "enter")
        await user.until(lambda: store.find("blend"))
    assert CASUAL[0] not in (desk / "casual.ownvoice.json").read_text("utf-8")
    assert store.load("casual2").habits == store.load("casual").habits
    assert not store.load("blend").lines


async def test_the_map_shows_every_profile(showing, store):
    async with showing(ProfilesScreen("casual")) as user:
        await user.press("m")
        await user.see("formal (en)")
        assert "casual (en)" in user.text


async def test_the_first_click_shows_a_profile_and_the_second_chooses_it(showing, store):
    async with showing(ProfilesScreen("casual")) as user:
        await user.pilot.click("#names", offset=(5, 2))
        await user.see("Starts sentences with a capital")
        assert not user.app.results
        await user.pilot.click("#names", offset=(5, 2))
        await user.until(lambda: user.app.results == ["formal"])


async def test_a_damaged_profile_is_explained(showing, store):
    (store.folder / "casual.json").write_text("[b]")
    async with showing(ProfilesScreen("casual")) as user:
        await user.see("damaged")
