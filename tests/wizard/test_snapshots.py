import pytest
from textual.widgets import Input

import styleprofile
from assistant.storage.store import ProfileStore
from assistant.tui.profiles import ProfilesScreen
from assistant.tui.wizard import ModelScreen, WizardScreen
from tests.support.screens import Driver, Host
from tests.support.writers import CASUAL, FORMAL

SMALL, LARGE = (80, 24), (200, 60)


@pytest.fixture
def looks_the_same(snap_compare):
    def compare(screen, steps, size=SMALL, theme="textual-dark"):
        """`steps` are pairs of keys to press and text to wait for."""

        async def play(pilot):
            user = Driver(pilot)
            for keys, text in steps:
                await user.press(*keys)
                await user.see(text)
            for box in user.app.screen.query(Input):
                box.cursor_blink = False

        app = Host(screen)
        app.theme = theme
        return snap_compare(app, run_before=play, terminal_size=size)

    return compare


@pytest.fixture
def notes(desk):
    (desk / "notes.txt").write_text("\n".join(CASUAL[:25]), "utf-8")
    return [((), "notes.txt"), (["down", "down", "enter"], "25 of 100")]


def test_first_step(looks_the_same, export):
    assert looks_the_same(WizardScreen(), [((), "★"), ((), "esc Back")])


def test_review_without_colour(looks_the_same, notes, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    steps = [*notes, (["enter", "space"], "24 of 100"), ((), "/ Find")]
    assert looks_the_same(WizardScreen(), steps)


def test_style_card_in_the_light(looks_the_same, notes):
    steps = [*notes, (["enter", "enter"], "Habits"), ((), "del Reset")]
    assert looks_the_same(WizardScreen(), steps, theme="textual-light")


def test_models(looks_the_same):
    assert looks_the_same(ModelScreen(), [((), "Keep as it is")])


def test_profiles_on_a_large_screen(looks_the_same):
    for name, lines in {"friends": CASUAL, "work": FORMAL}.items():
        ProfileStore().save(name, styleprofile.enroll(lines[:25], lang="en"))
    assert looks_the_same(ProfilesScreen("friends"), [((), "Habits"), ((), "? More")], LARGE)
