import pytest

from assistant.errors import InputError
from assistant.files.decoding import decode

FRENCH = "Voilà, c'était déjà réglé à l'école."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("\x1b[1mhello\x1b[0m there", "ascii"),
        (f"\x1b[1m{FRENCH}", "cp1252"),
        (f"\x1b[1m{FRENCH}", "utf-16"),
        ("こんにちは、元気ですか。", "iso2022_jp"),
    ],
)
def test_an_escape_character_does_not_make_text_binary(text, encoding):
    assert decode(text.encode(encoding), "stdin") == text


def test_utf_8_that_is_cut_off_within_a_character_is_refused():
    with pytest.raises(InputError, match="cannot be read as utf-8"):
        decode(f"{FRENCH}é".encode()[:-1], "a.txt")
