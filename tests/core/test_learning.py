import pytest

from assistant.learning import Lesson
from styleprofile.profile import Correction

MODEL_TEXT = "Ich kann heute Abend leider nicht kommen."


@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        ("ich kann heute abend leider nicht kommen", []),
        ("Leider kann ich heute Abend nicht.", []),
        ("wird bei mir nix mehr, sorry", ["wird bei mir nix mehr, sorry"]),
        (f"{MODEL_TEXT} Holen wir bald nach!", ["Holen wir bald nach!"]),
    ],
)
def test_only_what_the_user_wrote_joins_their_lines(casual, edit, lines):
    lesson = Lesson.from_edit(MODEL_TEXT, edit, "de", [MODEL_TEXT], casual)
    taught = lesson.teach(casual)
    assert [line.text for line in taught.lines if line.lang == "de"] == lines
    assert [(fix.before, fix.after) for fix in taught.corrections] == [(MODEL_TEXT, edit)]
    undone = lesson.take_back(taught)
    assert (undone.lines, undone.corrections) == (casual.lines, ())


def test_the_last_500_corrections_are_kept(casual):
    picks = [Correction(kind="pick", lang="de", before="ja", after=f"jo {n}") for n in range(501)]
    full = Lesson(picks[499]).teach(casual.model_copy(update={"corrections": tuple(picks[:499])}))
    assert full.corrections == tuple(picks[:500])
    assert Lesson(picks[500]).teach(full).corrections == tuple(picks[1:])
