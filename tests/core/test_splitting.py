import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.segments.splitting import split, split_segment

PARTS = ["One two.", "Three?", " ", "  ", "\n", "\r\n", "\n\n", "- ", "1. ", "```\n", "\t", "é"]


@given(st.lists(st.sampled_from(PARTS), min_size=1, max_size=40).map("".join))
def test_splitting_loses_nothing(text):
    layout = split(text, "en")
    assert layout.join(layout.pieces, "en").split() == text.split()
    assert layout.join(layout.pieces, "en").count("\n\n") == text.count("\n\n")


@pytest.mark.parametrize(
    ("middle", "pieces"),
    [
        ("   ```sh\n   make clean\n   ```", []),
        ("> ````\n> ```\n> make clean\n> ````", []),
        ("~~~\r\nmake clean\r\n~~~", []),
        ("\n~~~\n\nA scene.\n\n~~~\n", ["~~~", "A scene.", "~~~"]),
    ],
)
def test_fenced_code_is_no_piece(middle, pieces):
    layout = split(f"1. Run this:\n{middle}\n2. Done.", "en")
    assert list(layout.pieces) == ["Run this:", *pieces, "Done."]


def test_a_segment_is_never_cut_inside_a_pair_of_markers():
    layout = split_segment("One. <g1>Two. Three.</g1> Four. Five.", "en", longest=5)
    assert all(piece.count("<g1>") == piece.count("</g1>") for piece in layout.pieces)
    assert len(layout.pieces) > 2
