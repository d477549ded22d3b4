"""Finding the words of a translation that a source's markers belong on."""

from assistant.markup import MARKER


def place_markers(source: str, translation: str) -> str:
    parts = MARKER.split(source)
    length = max(1, sum(map(len, parts[::2])))
    placed, seen, done = [], 0, 0
    for text, marker in zip(parts[::2], parts[1::2], strict=False):
        seen += len(text)
        cut = max(done, round(seen / length * len(translation)))
        while 0 < cut < len(translation) and translation[cut - 1 : cut + 1].isalpha():
            cut += 1
        placed += [translation[done:cut], marker]
        done = cut
    return "".join(placed) + translation[done:]
