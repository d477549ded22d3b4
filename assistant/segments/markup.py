"""The markers that stand for a document's inline markup while its text is translated.

`<g1>…</g1>` surrounds words, as bold or a link does. `<x2/>` stands for something that stays as
it is, such as code or a placeholder. Text from the chat may hold unbalanced look-alikes.
"""

import re

MARKER = re.compile(r"(</?g[0-9]+>|<x[0-9]+/>)")  # one group, so that `split` keeps the markers

_PAIRED = re.compile(r"</?g[0-9]+>")
_SINGLES = re.compile(r" ?(?:<x[0-9]+/> ?)+")
_ACCENTED = str.maketrans("aeiou", "áéíóú")


def plain(text: str) -> str:
    """`text` without its markers."""

    def gap(singles: re.Match[str]) -> str:
        following = singles.string[singles.end() : singles.end() + 1]
        needed = singles.start() and following and following not in ".,;:!?)"
        return " " if needed and (" " in singles[0] or following.isalnum()) else ""

    return _SINGLES.sub(gap, _PAIRED.sub("", text)) if "<" in text else text


def is_intact(source: str, candidate: str) -> bool:
    """Whether `candidate` has the markers of `source`, in any order, nested and not emptied."""
    if sorted(MARKER.findall(source)) != sorted(MARKER.findall(candidate)):
        return False
    wanted = _filled_pairs(source)
    if wanted is None:
        return True
    filled = _filled_pairs(candidate)
    return filled is not None and filled >= wanted


def project(marked_source: str, plain_translation: str) -> str:
    """`plain_translation` with the markers of `marked_source` on the matching words."""
    if not MARKER.search(marked_source) or _filled_pairs(marked_source) is None:
        return plain_translation
    from assistant.segments.alignment import place_markers

    return place_markers(marked_source, MARKER.sub("", plain_translation))


def pseudo(text: str) -> str:
    """A stand-in for a translation, which shows what a real one would touch."""
    return text.translate(_ACCENTED)  # markers hold no vowel


def is_opening(marker: str) -> bool:
    return marker[1] == "g"


def is_closing(marker: str) -> bool:
    return marker[1] == "/"


def closing(opening: str) -> str:
    return f"</{opening[1:]}"


def _filled_pairs(text: str) -> set[str] | None:
    """The opening markers that surround something, or None if the pairs are not nested."""
    filled = set()
    opened: list[tuple[str, int]] = []
    contents = 0
    for index, part in enumerate(MARKER.split(text)):
        if index % 2 and is_opening(part):
            opened.append((part, contents))
        elif index % 2 and is_closing(part):
            if not opened or closing(opened[-1][0]) != part:
                return None
            marker, before = opened.pop()
            if contents > before:
                filled.add(marker)
        elif part.strip():
            contents += 1
    return None if opened else filled
