"""The style card as a list, in which each habit, language and the note can be changed."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual import work
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from assistant.display import counted, printable
from assistant.profiles import edits
from assistant.tui.background import in_background
from assistant.tui.chat.pickers import language_picker
from assistant.tui.dialogs import Ask, Confirm, Pick
from assistant.tui.widgets import literal, report
from assistant.tui.wizard.language_form import LanguageForm
from styleprofile import languages
from styleprofile.profile import LanguageChoices, Profile

if TYPE_CHECKING:
    from assistant.profiles.card import Card

Change = Callable[[Profile], Profile]

_ROOMY = 40  # rows, from which a habit gets two examples


class CardEditor(OptionList):
    """It changes nothing itself: it posts `Edited`, and is then shown the result."""

    DEFAULT_CSS = """
    CardEditor, CardEditor:focus {
        height: 1fr; max-height: 100%; background: transparent; background-tint: transparent;
    }
    CardEditor { border: round $foreground 30%; }
    CardEditor:focus { border: round $primary; }
    CardEditor > .option-list--option-disabled { color: $foreground; }
    CardEditor:blur > .option-list--option-highlighted { background: transparent; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "select", "Change"),
        Binding("delete,backspace", "reset", "Reset", key_display="del"),
    ]

    class Edited(Message):
        def __init__(self, change: Change) -> None:
            super().__init__()
            self.change = change

    def __init__(self) -> None:
        super().__init__()
        self._profile: Profile | None = None

    def say(self, text: str) -> None:
        self._profile = None
        self.set_options([Option(literal(text), disabled=True)])

    async def show(self, profile: Profile) -> None:
        examples = 2 if self.app.size.height >= _ROOMY else 1

        def rows() -> list[Option]:
            from assistant.profiles.card import make_card

            return list(_rows(make_card(profile), examples))

        options = await in_background(rows)
        same = self._profile is not None and self._profile.name == profile.name
        was = self.highlighted_option.id if same and self.highlighted_option else None
        self._profile = profile
        self.set_options(options)
        ids = [option.id for option in options]
        self.highlighted = ids.index(was if was and was in ids else next(filter(None, ids)))

    @work(exclusive=True)
    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        kind, key = _named(event.option)
        ask = {"habit": self._habit, "lang": self._language, "note": self._note}
        with report(self):
            profile = self._profile
            if profile and (change := await ask.get(kind, self._corrections)(profile, key)):
                self.post_message(self.Edited(change))

    def action_reset(self) -> None:
        kind, key = _named(self.highlighted_option)
        if kind == "habit" and key:
            self.post_message(self.Edited(lambda p: edits.with_habit(p, key, None)))
        elif kind == "lang" and key:
            cleared = LanguageChoices().model_dump()
            self.post_message(self.Edited(partial(edits.with_choices, lang=key, **cleared)))
        elif kind == "note":
            self.post_message(self.Edited(partial(edits.with_note, note="")))
        elif kind == "corrections":
            self.action_select()

    async def _habit(self, _profile: Profile, name: str) -> Change | None:
        from styleprofile.habits.catalogue import BY_NAME, HABITS

        choices: dict[str, str] = {}
        for habit in [BY_NAME[name]] if name else HABITS:
            choices |= {f"{habit.name}=yes": habit.does, f"{habit.name}=no": habit.avoids}
        if name:
            choices[f"{name}=auto"] = "(go by my lines)"
        if not (picked := await self.app.push_screen_wait(Pick("This voice…", choices))):
            return None
        name, _, answer = picked.partition("=")
        present = None if answer == "auto" else answer == "yes"
        return partial(edits.with_habit, habit=name, present=present)

    async def _language(self, profile: Profile, lang: str) -> Change | None:
        if not lang:
            typed = await self.app.push_screen_wait(language_picker("Language", {}))
            if not typed:
                return None
            lang = languages.base(languages.resolve(typed))
        chosen = await self.app.push_screen_wait(LanguageForm(lang, profile.choices_for(lang)))
        if chosen is None:
            return None
        return partial(edits.with_choices, lang=lang, **chosen.model_dump())

    async def _note(self, profile: Profile, _key: str) -> Change | None:
        question = Ask("Anything else about how you write?", profile.note)
        note = await self.app.push_screen_wait(question)
        return None if note is None else partial(edits.with_note, note=note)

    async def _corrections(self, _profile: Profile, _key: str) -> Change | None:
        question = Confirm("Forget what was learnt from your edits and picks?", "Forget")
        sure = await self.app.push_screen_wait(question)
        return edits.without_corrections if sure else None


def _rows(card: "Card", examples: int) -> Iterator[Option]:
    from assistant.profiles.card_text import (
        habit_text,
        language_text,
        reliability_text,
        sentence_case,
    )

    def fixed(text: Text) -> Option:
        return Option(text, disabled=True)

    yield fixed(reliability_text(card))
    yield fixed(Text("\nAbout you", "bold"))
    yield from (Option(language_text(entry), f"lang:{entry.lang}") for entry in card.languages)
    yield Option(Text("+ Your gender, variant and address in another language"), "lang:")
    note = f"Note: {card.note}" if card.note else "+ A note on anything else about how you write"
    yield Option(Text(printable(note)), "note")
    yield fixed(Text("\nHabits", "bold"))
    for habit in card.habits:
        row = f"habit:{habit.name}" + f":{habit.only_in}" * bool(habit.only_in)
        yield Option(habit_text(habit, indent=2, examples=examples), row)
    yield from (fixed(Text(sentence_case(words))) for words in card.manner)
    yield Option(Text("+ Another habit"), "habit:")
    if card.corrections:
        yield Option(
            Text(f"Has learnt from {counted(card.corrections, 'correction')}"), "corrections"
        )


def _named(row: Option | None) -> tuple[str, str]:
    """What a row is, and which habit or language; the latter is empty in a row that adds one."""
    kind, key, *_ = f"{row and row.id}:".split(":")
    return kind, key
