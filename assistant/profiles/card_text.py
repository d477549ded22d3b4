"""The style card as styled text. It reads the same without colour."""

from rich.text import Text

from assistant.display import bar, counted, printable
from assistant.profiles.card import Card, HabitEntry, LanguageEntry
from styleprofile.profile import FULL_ENROLMENT


def card_text(card: Card) -> Text:
    parts = [Text(card.name, "bold"), reliability_text(card), *_section("Languages")]
    parts += [Text("  ") + language_text(entry) for entry in card.languages]
    parts += _section("Habits")
    parts += [Text("  ") + habit_text(habit, indent=4, named=True) for habit in card.habits]
    if not card.habits:
        parts.append(Text("  None stands out yet.", "dim"))
    if card.manner:
        parts += [*_section("Manner"), *(Text(f"  {sentence_case(x)}") for x in card.manner)]
    if card.note:
        parts += [*_section("Note"), Text(f"  {printable(card.note)}")]
    if card.corrections:
        parts += [Text(), Text(f"Has learnt from {counted(card.corrections, 'correction')}.")]
    if not card.holds_lines:
        parts += [Text(), Text("Holds habits and vectors, and none of the lines.", "dim")]
    return Text("\n").join(parts)


def reliability_text(card: Card) -> Text:
    return Text(f"{bar(card.lines / FULL_ENROLMENT, 10)} Reliability is {card.reliability}")


def language_text(entry: LanguageEntry) -> Text:
    return Text.assemble(printable(entry.title), (f"  {entry.details}", "dim"))


def habit_text(habit: HabitEntry, *, indent: int, named: bool = False, examples: int = 2) -> Text:
    setting = f", {habit.name}={'yes' if habit.present else 'no'}"
    aside = habit.evidence + setting * named
    text = Text.assemble(sentence_case(habit.words), (f"  {printable(aside)}", "dim"))
    for example in habit.examples[:examples]:
        text.append(f"\n{' ' * indent}“{printable(example)}”", "dim italic")
    return text


def sentence_case(words: str) -> str:
    return words[:1].upper() + words[1:]


def _section(title: str) -> list[Text]:
    return [Text(), Text(title, "bold")]
