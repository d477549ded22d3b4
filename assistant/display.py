"""Small pieces of text that the command line and the screens both show."""

# Control characters become their pictures (␛), so that no text can drive the terminal.
_CONTROLS = (
    {code: 0x2400 + code for code in range(0x20) if chr(code) not in "\n\t"}
    | {0x7F: 0x2421}
    | dict.fromkeys(range(0x80, 0xA0), 0xFFFD)
)


# For wherever history is deleted.
CORRECTIONS_STAY = (
    "Edits and picks that a profile has learnt stay in it, until "
    "`ownvoice profile set NAME --forget-corrections`."
)


def printable(text: str) -> str:
    return text.replace("\r\n", "\n").translate(_CONTROLS)


def excerpt(text: str, most: int) -> str:
    """The start of `text`, on one line."""
    line = " ".join(text.split(maxsplit=most))
    return line[:most] + "…" * (len(line) > most)


def bar(share: float, width: int = 8) -> str:
    """A meter that needs no colour."""
    filled = round(max(0.0, min(share, 1.0)) * width)
    return "█" * filled + "░" * (width - filled)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def dollars(cost: float | None) -> str:
    if cost is None:
        return "cost unknown"
    return f"${cost:.2f}" if cost >= 0.1 or not cost else f"${cost:.4f}"
