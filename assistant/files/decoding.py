"""Bytes to text, for every reader of the user's files."""

import re

from assistant.errors import InputError

# A terminal's colour codes would pass for binary data. ISO-2022's escapes are left as they are.
_TERMINAL_ESCAPE = re.compile(rb"\x1b(?![$(.N])")


def detect_encoding(content: bytes, name: str) -> str:
    """The codec of `content`; `name` is the file's, for the message."""
    import chardet

    found = chardet.detect(
        _TERMINAL_ESCAPE.sub(b" ", content),
        max_bytes=max(len(content), 1),
        exclude_encodings=["utf-7"],  # it would turn plain text such as "+AGE-" into other letters
    )
    if found["encoding"] is None:
        raise InputError(f"{name} is not a text file. Save it as text and try again.")
    return found["encoding"]


def decode(content: bytes, name: str, encoding: str | None = None) -> str:
    encoding = encoding or detect_encoding(content, name)
    try:
        return content.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"{name} cannot be read as {encoding}. Save it as UTF-8 and try again."
        ) from error
