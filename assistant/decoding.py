"""Bytes to text, for every reader of the user's files."""

from assistant.errors import InputError


def detect_encoding(content: bytes, name: str) -> str:
    """The codec of `content`; `name` is the file's, for the message."""
    import chardet

    # UTF-7 would turn plain text such as "+AGE-" into other letters.
    found = chardet.detect(content, max_bytes=max(len(content), 1), exclude_encodings=["utf-7"])
    encoding = found["encoding"]
    if encoding is None:
        raise InputError(f"{name} is not a text file. Save it as text and try again.")
    return encoding


def decode(content: bytes, name: str, encoding: str | None = None) -> str:
    encoding = encoding or detect_encoding(content, name)
    try:
        return content.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"{name} cannot be read as {encoding}. Save it as UTF-8 and try again."
        ) from error
