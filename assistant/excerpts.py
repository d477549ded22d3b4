"""Texts cut short for a list."""


def excerpt(text: str, most: int) -> str:
    """The start of `text`, on one line."""
    line = " ".join(text.split(maxsplit=most))
    return line[:most] + "…" * (len(line) > most)
