"""SRT and WebVTT. A sentence that runs over lines and cues is one unit, and is spread over them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from assistant.documents.base import Options
from assistant.documents.formats.subtitles.cues import Cue, Line, read_cues
from assistant.documents.prose.cutting import cut_like
from assistant.documents.prose.pieces import (
    Kind,
    Piece,
    has_letter,
    literal,
    paired,
    pick_out,
    text_of,
)
from assistant.documents.prose.verbatim import PROSE
from assistant.documents.skeleton import Prose, Rendering, Skeleton, escaping
from assistant.documents.source import Edit, Source
from assistant.documents.tagged.tokens import escape
from assistant.errors import InputError
from assistant.segments.wrapping import ends_sentence

_LANGUAGE = re.compile(r"WEBVTT.*(?:\n[^\r\n].*){0,20}?\nLanguage: *([\w-]+)")
_NEW_SPEAKER = re.compile(r"[-–—♪♫#]|>>|&gt;|\{\\")
_ASIDE = re.compile(r"[\[(]|[A-Z][A-Z .]{1,20}:")
_LIKE_SRT_SYNTAX = re.compile(r"<(?=/?\w)|\{(?=\\)|(?<=-)>")
_TAG = re.compile(r"</?\w[^<>]*+>")
_GLIMPSE = 0.1  # seconds
_LONGEST_PAUSE = 2.5  # seconds within a sentence
_MOST_CUES = 6  # in one unit, as some captions have no punctuation at all


def read(content: bytes, name: str, options: Options) -> Skeleton:
    source = Source(content, name, options.encoding)
    skeleton = Skeleton(name, options)
    is_vtt = name.lower().endswith(".vtt") or source.text.startswith("WEBVTT")
    cues = list(read_cues(source, is_vtt))
    if not cues and source.text.strip() and not re.search("WEBVTT|-->", source.text):
        raise InputError(f"{name} holds no cue times. Save it as SRT or WebVTT and try again.")
    echoes = _echoes(cues)
    spoken = (line for cue in cues for line in cue.lines if line not in echoes)
    sentences = [_add(skeleton, lines) for lines in _sentences(spoken)]
    language = _LANGUAGE.match(source.text, 0, cues[0].start if cues else 0)
    header: list[Edit] = (
        [(*language.span(1), options.to)] if language and not options.bilingual else []
    )

    def write(out: Rendering) -> str:
        words: dict[Line, str] = {}
        for sentence in sentences:
            words |= sentence.spread(out, is_vtt)
        words |= {echo: _TAG.sub("", words[line]) for echo, line in echoes.items() if line in words}
        edits = [edit for cue in cues for edit in _edit(cue, words, source, options, out)]
        return out.write(source.edited(header + edits))

    skeleton.assemble = source.saving(write)
    return skeleton


def _echoes(cues: Sequence[Cue]) -> dict[Line, Line]:
    """Rolling captions show a line again above the next. Each repeat, with its first showing."""
    echoes: dict[Line, Line] = {}
    for above, cue in pairwise(cues):
        last, first = above.lines[-1], cue.lines[0]
        rolls = len(cue.lines) == 2 or cue.ends - cue.begins < _GLIMPSE
        is_lone = all(line in echoes for line in above.lines[:-1])
        is_bare = all(piece.is_text for piece in first.words)
        is_same = text_of(first.words).split() == text_of(last.words).split()
        if rolls and is_lone and is_bare and is_same and cue.begins - above.ends < _GLIMPSE:
            echoes[first] = echoes.get(last, last)
    return echoes


def _sentences(spoken: Iterable[Line]) -> Iterator[list[Line]]:
    lines: list[Line] = []
    for line in spoken:
        if lines and (
            line.cue.number - lines[0].cue.number >= _MOST_CUES or not _runs_on(lines[-1], line)
        ):
            yield lines
            lines = []
        lines.append(line)
    if lines:
        yield lines


def _runs_on(above: Line, line: Line) -> bool:
    first, second = text_of(above.words).strip(), text_of(line.words).strip()
    between = "".join(str(p.raw) for p in [*above.after, *line.before] if p.kind is Kind.CODE)
    if not has_letter(first) or _NEW_SPEAKER.search(between) or _ASIDE.match(second):
        return False
    if not second or first.endswith(("]", ")")) or _voice(line) not in ("", _voice(above)):
        return False
    goes_on = second.lstrip(".… ")[:1].islower()
    if ends_sentence(first) and not (goes_on and first.endswith(("...", "…", ":"))):
        return False
    if above.cue is line.cue:
        return True
    if line.cue.begins - above.cue.ends > _LONGEST_PAUSE:
        return False
    # A capital may open a sentence, or be that of a name or of "I".
    is_unfinished = (
        first[-1].islower()
        and first.count(" ") > 1
        and ends_sentence(text_of(line.cue.lines[-1].words))
    )
    return has_letter(second) and (goes_on or first.endswith((",", "、", "，")) or is_unfinished)


def _voice(line: Line) -> str:
    return "".join(str(piece.raw) for piece in line.before if piece.text == "v")


@dataclass(slots=True)
class _Sentence:
    lines: list[Line]
    prose: Prose

    def spread(self, out: Rendering, is_vtt: bool) -> dict[Line, str]:
        """The translated words of each line; nothing if the source stays."""
        changes = out.changes
        pieces = self.prose.translated(out)
        if out.changes == changes:
            return {}
        cues = [list(lines) for _, lines in groupby(self.lines, key=lambda line: line.cue)]
        texts = [[text_of(line.words) for line in lines] for lines in cues]
        # Too short to share out, a translation stays on screen for all of its cues.
        shares = cut_like(pieces, [" ".join(t) for t in texts], inside_unspaced=True)
        words = {}
        for lines, like, share in zip(
            cues, texts, _balanced(shares or [pieces] * len(cues)), strict=True
        ):
            parts = cut_like(share, like, inside_unspaced=True) or [share] + [[]] * (len(like) - 1)
            for line, part in zip(lines, parts, strict=True):
                words[line] = out.join(part, escape if is_vtt else _defuse)
        return words


def _add(skeleton: Skeleton, lines: list[Line]) -> _Sentence:
    pieces = [piece for line in lines for piece in [literal(" "), *line.words]][1:]
    first, last = lines[0].cue.number, lines[-1].cue.number
    place = f"cue {first}" if first == last else f"cues {first} to {last}"
    pieces = paired(pick_out(pieces, PROSE), Kind.ANCHOR)
    return _Sentence(lines, skeleton.prose(pieces, place, escaping(str)))


def _balanced(shares: list[list[Piece]]) -> Iterator[list[Piece]]:
    """Each cue's pieces, with tags closed at its end and opened again in the next."""
    opened: list[Piece] = []
    for share in shares:
        reopened = list(opened)
        for piece in share:
            if piece.kind is Kind.OPEN:
                opened.append(piece)
            elif piece.kind is Kind.CLOSE:
                opened.pop()
        yield [*reopened, *share, *(Piece(Kind.CLOSE, f"</{tag.text}>") for tag in opened[::-1])]


def _defuse(text: str) -> str:
    """SRT has no escapes, so what would read as a tag or a time's arrow gets a look-alike sign."""
    return _LIKE_SRT_SYNTAX.sub(lambda sign: {"<": "‹", "{": "(", ">": "›"}[sign[0]], text)


def _edit(
    cue: Cue, words: dict[Line, str], source: Source, options: Options, out: Rendering
) -> list[Edit]:
    if not any(line in words for line in cue.lines):
        return []
    written, end = [], ""
    for line in cue.lines:
        text = words[line] if line in words else out.join(line.words)
        is_emptied = line in words and not text
        written += ["" if is_emptied else end, out.join(line.before), text, out.join(line.after)]
        end = line.end
    if options.bilingual:
        return [(cue.end, cue.end, source.newline + "".join(written))]
    return [(cue.start, cue.end, "".join(written))]
