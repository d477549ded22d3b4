"""One voice through a document."""

import json
import re

import pytest

from assistant.segments.markup import pseudo
from benchmarks.faults import right_answer
from benchmarks.phrasebook import german, sentences
from tests.support.server import translating

ADDRESSED = {
    "Are you coming to the boatyard on Sunday?": (
        "Kommst du am Sonntag zur Werft?",
        "Kommen Sie am Sonntag zur Werft?",
    ),
    "You were right about the paint.": (
        "Mit der Farbe hattest du recht.",
        "Mit der Farbe hatten Sie recht.",
    ),
    "Can you bring the pump?": (
        "Kannst du die Pumpe mitbringen?",
        "Können Sie die Pumpe mitbringen?",
    ),
    "Tell me when you set off.": (
        "Sag mir, wann du losfährst.",
        "Sagen Sie mir, wann Sie losfahren.",
    ),
}
SKIPPER = {
    "The skipper is drinking coffee.": "Der {} trinkt Kaffee.",
    "In the evening the skipper sleeps on the boat.": "Am Abend schläft der {} auf dem Boot.",
    "Yesterday the skipper painted the deck.": "Gestern hat der {} das Deck gestrichen.",
}


def spread(lines):
    """With so much between them that each falls in another request."""
    filler = iter(sentences(100))
    return [text for line in lines for text in (line, *(next(filler) for _ in range(14)))]


def test_the_first_answer_settles_the_form_of_address(batch, write, read, server):
    def answer(asked):
        # Left to itself, it is informal only where it sees the first line.
        first = next(iter(ADDRESSED)) in asked.sources.values()
        formal = not first and "Address the reader informally" not in asked.prompt
        ours = {i: [ADDRESSED[s][formal]] for i, s in asked.sources.items() if s in ADDRESSED}
        return asked.tagged(right_answer(asked) | ours)

    server.answer = answer
    write("a.txt", spread(ADDRESSED))
    assert batch("a.txt", "-n", 1).exit_code == 0
    assert read("out/a.txt")[::15] == [informal for informal, _ in ADDRESSED.values()]
    write("a.txt", [*spread(ADDRESSED), "The king stole a sword in the museum."])
    batch("a.txt", "-n", 1)
    assert "Address the reader informally" in server.requests[0].prompt


def test_a_candidate_in_the_other_form_is_passed_over(batch, write, read, server):
    first, second, *_ = ADDRESSED
    server.answer = translating({first: ADDRESSED[first][:1], second: ADDRESSED[second][::-1]})
    write("a.txt", [first, second])
    batch("a.txt")
    assert read("out/a.txt") == [ADDRESSED[first][0], ADDRESSED[second][0]]


def test_a_model_that_insists_on_the_other_form_is_reported(batch, write, server, sent):
    first, second, *_ = ADDRESSED
    server.answer = translating({first: ADDRESSED[first][:1], second: ADDRESSED[second][1:]})
    write("a.txt", [first, second])
    assert "line 3: it says Sie, where the document says du" in batch("a.txt").stderr
    assert sent() == [first, second, second]


def test_the_sources_own_form_holds_in_every_request(batch, write, server):
    translations = {"Est-ce que vous venez dimanche ?": ["Kommen Sie am Sonntag?"]}
    server.answer = translating(
        translations | {"Le bateau est au port.": ["Das Boot ist im Hafen."]}
    )
    write("a.txt", list(translations))
    batch("a.txt", "--profile", "example")
    write("a.txt", [*translations, "Le bateau est au port."])
    batch("a.txt", "--profile", "example")
    assert "Address the reader formally" in server.requests[0].prompt


def test_a_term_has_one_rendering_across_parallel_requests(batch, write, read, server):
    unused = ["Skipper", "Schiffsführer", "Kapitän"]

    def answer(asked):
        # It follows a translation that it is shown, and otherwise picks anew in each request.
        ours = {i: text for i, text in asked.sources.items() if text in SKIPPER}
        shown = re.search(r"[Dd]er (Skipper|Schiffsführer|Kapitän) (trinkt|auf|das)", asked.prompt)
        word = shown[1] if shown else ours and unused.pop()
        ours = {i: [SKIPPER[text].format(word)] for i, text in ours.items()}
        return asked.tagged(right_answer(asked) | ours)

    server.answer = answer
    write("a.txt", spread(SKIPPER))
    assert batch("a.txt", "-n", 1).exit_code == 0
    assert read("out/a.txt")[::15] == [text.format("Kapitän") for text in SKIPPER.values()]


def test_the_candidate_that_keeps_the_term_is_chosen(batch, write, read, server):
    first, *others = SKIPPER
    words = {first: ["Kapitän"]} | {text: ["Skipper", "Kapitän"] for text in others}
    server.answer = translating(lambda text: list(map(SKIPPER[text].format, words[text])))
    write("a.txt", list(SKIPPER))
    batch("a.txt")
    assert read("out/a.txt") == [text.format("Kapitän") for text in SKIPPER.values()]


def test_neighbours_are_given_as_context(batch, write, server):
    lines = sentences(5)
    write("a.txt", lines[:2] + lines[3:])
    batch("a.txt")
    write("a.txt", lines)
    batch("a.txt")
    assert lines[1] in server.requests[0].prompt and lines[3] in server.requests[0].prompt


def test_habits_shape_prose_but_not_interface_strings(batch, write, read, store, folder):
    line = "The baker bought a bicycle in the forest."
    write("a.txt", [line]), write("app.json", {"a": line})
    batch("a.txt", "app.json", "-n", 1)
    assert read("out/a.txt")[0].startswith("der ")
    assert json.loads((folder / "out/app.json").read_bytes()) == {"a": german(line)}


NARROW = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="a" datatype="plaintext" source-language="en"><body>
<trans-unit id="a" maxwidth="12" size-unit="char"><source>{}</source></trans-unit>
</body></file></xliff>"""


def test_a_candidate_that_fits_its_width_wins(batch, write, server, folder):
    write("a.xlf", [NARROW.format("Save changes")])
    server.answer = translating({"Save changes": ["Änderungen speichern", "Speichern"]})
    assert batch("a.xlf").exit_code == 0
    assert ">Speichern</target>" in (folder / "out/a.xlf").read_text()
    assert "12 characters" in server.requests[0].prompt


def test_the_width_outweighs_a_slip_which_is_reported(batch, write, server, folder):
    write("a.xlf", [NARROW.format("Well done 🎉")])
    server.answer = translating({"Well done 🎉": ["Das war sehr gut gemacht 🎉", "Gut gemacht"]})
    assert "🎉" in batch("a.xlf").stderr.partition("Warning")[2]
    assert ">Gut gemacht</target>" in (folder / "out/a.xlf").read_text()


def test_three_candidates_by_default_and_one_brief_for_many_segments(batch, write, server):
    write("a.txt", sentences(30))
    batch("a.txt", "--jobs", 2)
    assert "Reply with 3 versions" in server.requests[0].prompt
    assert len(server.requests) <= 5


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("a.txt", "Best regards,\nTom"),
        ("a.txt", "Best regards,\nTom\n\nThe king stole a sword in the museum."),
        ("a.md", "Best regards,\nTom"),
        ("a.md", "Best regards,  \n**Tom**"),
        ("a.html", "<p>Best regards,<br>Tom Baker<br>The king stole a sword in the museum.</p>"),
    ],
)
def test_the_name_under_a_sign_off_is_never_sent(batch, write, server, sent, folder, name, ending):
    def right(text):
        return german(text).replace("Best regards", "Viele Grüße")

    source = write(name, [*sentences(1), ending]).read_text()
    server.answer = translating(lambda text: [right(text).replace("Tom", "Thomas")])
    assert batch(name, "-n", 1).exit_code == 0
    assert "Tom" not in " ".join(sent())
    assert (folder / "out" / name).read_text().split() == right(source).split()


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["Best regards,", "Customer Support"],
        ["Thank you", "Further Reading"],
        ["Best regards, Your Team"],
        ["Kundenservice", "Viele Grüße,", "Kundenservice"],
    ],
)
def test_words_under_a_sign_off_are_translated(batch, write, read, paragraphs):
    write("a.txt", paragraphs)
    batch("a.txt", "--pseudo", "--to", "fr")
    assert read("out/a.txt") == list(map(pseudo, paragraphs))


def test_a_label_after_thanks_is_no_signature(batch, write, folder):
    write("app.json", {"a": "Thanks", "b": "Save Changes"})
    batch("app.json", "--pseudo")
    assert "Sávé Chángés" in (folder / "out/app.json").read_text()
