import pytest

from assistant.models.base import Draft
from assistant.models.embedded.model import EmbeddedModel


@pytest.mark.parametrize(
    ("failures", "written"), [(2, "Das Haus ist klein."), (3, "The house is small.")]
)
def test_the_embedded_model_has_three_tries(ownvoice, write, read, monkeypatch, failures, written):
    replies = iter(["I cannot help with that."] * failures + ["Das Haus ist klein."])
    monkeypatch.setattr(EmbeddedModel, "generate", lambda *_: iter([Draft(0, next(replies))]))
    write("a.txt", ["The house is small."])
    ownvoice("batch", "a.txt", "--to", "de", "--out", "out", "--model", "hf:google-t5/t5-small")
    assert read("out/a.txt") == [written]


def test_a_real_model_translates_a_file_and_is_not_asked_twice(ownvoice, write, read):
    write("a.txt", ["The train leaves at 6.", "1987", "The house is very small."])
    command = "batch", "a.txt", "--to", "de", "--out", "out", "--model", "hf:google-t5/t5-small"
    assert ownvoice(*command).exit_code == 0
    train, year, house = read("out/a.txt")
    assert ("Zug" in train, year, "Haus" in house) == (True, "1987", True)
    assert "2 from an earlier run · 0 requests" in ownvoice(*command).stderr
