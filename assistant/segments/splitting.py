"""Cutting a text into pieces that a model handles well, and putting their translations back."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.segments import markup, wrapping
from assistant.segments.sign_offs import is_signature
from styleprofile import languages

LONGEST_PIECE = 700  # characters; about what the meaning check reads at once

_SPACE, _BULLET, _NUMBER = r"[^\S\r\n]", r"[-*•>]", r"\d{1,3}[.)]"
_NUMBERED = re.compile(rf"(?m)^(?:{_SPACE}|{_BULLET})*{_NUMBER}{_SPACE}")
# Tildes with a blank line below them are a rule between scenes.
_FENCED_CODE = re.compile(
    r"(?ms)^[ \t>]*+(?:(`{3,}+)[^`\n]*+\n.*?\1|~~~[\w+#-]*+\r?\n(?![\r\n]).*?^[ \t>]*+~~~)"
)


@dataclass(frozen=True)
class Layout:
    """`gaps[0] + pieces[0] + gaps[1] + ...` is the text, with wrapped lines joined."""

    pieces: tuple[str, ...]
    gaps: tuple[str, ...]

    def join(self, translations: Sequence[str], lang: str) -> str:
        between = "" if languages.base(lang) in languages.UNSPACED_LANGUAGES else " "
        inner = (between if gap in ("", " ") else gap for gap in self.gaps[1:-1])
        gaps = (*inner, self.gaps[-1])
        return self.gaps[0] + "".join(map(str.__add__, translations, gaps))


def split(text: str, lang: str) -> Layout:
    """Paragraphs and lines, long ones in runs of sentences. Code, bullets and a signature stay."""
    spans = [
        span for block in _blocks(text) for span in _shortened(text, block, lang, LONGEST_PIECE)
    ]
    return _layout(text, spans, unwrap=True)


def split_segment(text: str, lang: str, longest: int = LONGEST_PIECE) -> Layout:
    """A document's segment in runs of sentences, never cut inside a pair of markers."""
    return _layout(text, list(_shortened(text, (0, len(text)), lang, longest)), unwrap=False)


def _layout(text: str, spans: Sequence[tuple[int, int]], *, unwrap: bool) -> Layout:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    pieces = (text[start:end] for start, end in spans)
    return Layout(
        tuple(" ".join(map(str.strip, piece.split("\n"))) if unwrap else piece for piece in pieces),
        tuple(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)),
    )


def _blocks(text: str) -> list[tuple[int, int]]:
    prose = _FENCED_CODE.sub(lambda code: "\n" * len(code[0]), text)
    runs: list[list[tuple[int, int]]] = []  # lines with only a line end between them
    # One number alone is no list, and may be a date: "3. März".
    marker = f"{_BULLET}|{_NUMBER}" if len(_NUMBERED.findall(prose)) > 1 else _BULLET
    for line in re.finditer(rf"{_SPACE}*(?:(?:{marker}){_SPACE}+)*([^\r\n]*)", prose):
        if not (words := line[1].rstrip()):
            continue
        gap = text[runs[-1][-1][1] : line.start(1)] if runs else ""
        if not (gap.isspace() and gap.count("\n") == 1):
            runs.append([])
        runs[-1].append((line.start(1), line.start(1) + len(words)))
    blocks = [
        (run[span.start][0], run[span.stop - 1][1])
        for run in runs
        for span in wrapping.paragraphs([text[start:end] for start, end in run])
    ]
    if len(blocks) > 1 and is_signature(*(text[slice(*block)] for block in blocks[-2:])):
        blocks.pop()
    return blocks


def _shortened(
    text: str, span: tuple[int, int], lang: str, longest: int
) -> Iterator[tuple[int, int]]:
    start, end = span
    if end - start > longest:
        reached = start
        for part in _sentences(text[start:end], lang):
            if reached > start and reached + len(part) - start > longest:
                piece = text[start:reached].rstrip()
                if len(re.findall(r"<g\d+>", piece)) == len(re.findall(r"</g\d+>", piece)):
                    yield start, start + len(piece)
                    start = reached
            reached += len(part)
    yield start, end


def _sentences(text: str, lang: str) -> Iterator[str]:
    """Sentences, and the words of one that is far too long to send whole."""
    for sentence in languages.sentences(text, lang):
        endless = len(markup.plain(sentence)) > 2 * LONGEST_PIECE
        yield from re.findall(r"\s*\S+\s*", sentence) if endless else [sentence]
