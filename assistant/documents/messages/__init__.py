"""A program's messages, as JSON, PO and XLIFF hold them: placeholders, tags and ICU choices."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from assistant.documents import locales
from assistant.documents.messages import accelerators, icu
from assistant.documents.prose.phrase import UnfitError
from assistant.documents.prose.pieces import Kind, Part, Piece, Strand, paired, pick_out, text_of
from assistant.documents.prose.verbatim import LINE_ENDS, MESSAGE
from assistant.documents.skeleton import Rendering, Skeleton
from assistant.errors import InputError
from styleprofile import languages

_IN_SEQUENCE = re.compile(
    r"%(?![mn]\Z)[-+ #'\d.*,]*(?:[A-Za-z@]{1,3}|<PRI\w+>)|\{(?:[!:][^{}]*)?\}"
)
# vue-i18n, Laravel and Symfony part plural forms with bars. A form may open with its counts.
_VARIANTS = re.compile(r"(?P<WALL> ?\| ?)")
_COUNTS = r"(?:\{[\d,]{1,20}\}|[\[\]][-\w]{1,9}, ?[+*\w]{1,9}[\[\]])"
_COUNTED_VARIANTS = re.compile(rf"(?P<WALL>\A{_COUNTS}(?=[^|]*+\| ?{_COUNTS})|\| ?{_COUNTS})")
_CHOICE_FORMAT = re.compile(r"\{ ?\w{1,80} ?, ?choice ?,(?:[^{}]|\{[^{}]{0,80}\}){0,999}+\}")
_ICU_WORDS = re.compile(r"''|'[{}#](?:[^']|'')*+'")
_ICU_COUNT = re.compile("#")
_ICU_OTHER_SYNTAX = re.compile(r"[{}]+")
_ICU_COUNTED_SYNTAX = re.compile(r"[{}#]+")
_QUOTING_APOSTROPHE = re.compile(r"'(?=['{}#<>|]|\Z)|(?<=[{}#])'")


@dataclass(frozen=True)
class Message:
    """Where a message stands, and how its format writes text."""

    place: str
    escape: Callable[[str], str] = str
    note: str = ""
    max_length: int | None = None
    placeholders: re.Pattern[str] | None = None  # besides the usual ones
    can_number: bool = False  # whether `%s` may become `%2$s`, and `{}` may become `{1}`
    fixed_order: re.Pattern[str] | None = None  # finds other markup that may not be reordered
    accelerators: str = ""  # the signs that may mark a key


def add_message(skeleton: Skeleton, pieces: list[Piece], message: Message) -> Part:
    strand = Strand(pieces)
    try:
        whole = icu.parse(strand.text, skeleton.name)
    except icu.MalformedError:
        raise InputError(
            f"The ICU message at {message.place} of {skeleton.name} has a brace that does not "
            "match. Mend it and try again."
        ) from None
    if _CHOICE_FORMAT.search(strand.text):
        skeleton.warnings.append(
            f"The choice at {message.place} was not translated. Write it as a plural."
        )
    if whole:
        return _Choices(skeleton, strand, message).add(whole, "", counted=False)
    quotes_nothing = not re.search("'[{<]", strand.text)
    return _add(skeleton, pieces, message, _before_argument if quotes_nothing else None)


def _before_argument(text: str, following: str) -> str:
    # In ICU, which a simple message may be, the apostrophe of l'{name} or l'<b> would quote it.
    return f"{text[:-1]}’" if text.endswith("'") and re.match(r"[{<]\w", following) else text


def _add(
    skeleton: Skeleton,
    pieces: list[Piece],
    message: Message,
    quote: Callable[[str, str], str] | None,
) -> Part:
    first = (_CHOICE_FORMAT, _COUNTED_VARIANTS, message.placeholders)
    for pattern in filter(None, (*first, LINE_ENDS, MESSAGE, _VARIANTS)):
        pieces = pick_out(pieces, pattern)
    pieces = paired(pieces, Kind.WORD)
    pieces, key = accelerators.take_out(pieces, message.accelerators)
    sequence = [piece for piece in pieces if _has_a_turn(piece, message)]
    note = message.note
    if len(sequence) > 1 and not message.can_number:
        note = "; ".join(filter(None, (note, "keep the single markers in their order")))

    def write(written: list[Piece], out: Rendering) -> str:
        if len(sequence) > 1:
            written = _in_order(written, sequence, message.can_number)
        if quote:
            following = [*(str(piece.raw) for piece in written[1:]), ""]
            written = [
                piece._replace(text=quote(piece.text, after)) if piece.kind is Kind.NEW else piece
                for piece, after in zip(written, following, strict=False)
            ]
        return out.join(key.set_in(written) if key else written, message.escape)

    return skeleton.prose(pieces, message.place, write, note=note, max_length=message.max_length)


def _has_a_turn(piece: Piece, message: Message) -> bool:
    if piece.kind is Kind.WORD and _IN_SEQUENCE.fullmatch(piece.text):
        return True
    pattern = None if piece.is_text else message.fixed_order
    return bool(pattern and pattern.search(str(piece.raw)))


def _in_order(written: list[Piece], sequence: list[Piece], can_number: bool) -> list[Piece]:
    """Placeholders that are filled in turn get numbers if a translation has moved them."""
    turns = {id(piece): turn for turn, piece in enumerate(sequence)}
    order = [turns[id(piece)] for piece in written if id(piece) in turns]
    if order == sorted(order):
        return written
    if not can_number or any("*" in piece.text for piece in sequence):
        raise UnfitError("The translation reorders placeholders that are filled in turn.")

    def numbered(piece: Piece) -> Piece:
        turn, raw = turns[id(piece)], str(piece.raw)
        return piece._replace(
            raw=f"%{turn + 1}${raw[1:]}" if raw[0] == "%" else f"{{{turn}{raw[1:]}"
        )

    return [numbered(piece) if id(piece) in turns else piece for piece in written]


class _Choices:
    """An ICU message. Each branch is a segment, and a marker in the text around it."""

    def __init__(self, skeleton: Skeleton, strand: Strand, message: Message) -> None:
        self._skeleton = skeleton
        self._strand = strand
        self._message = message

    def add(self, branch: icu.Branch, note: str, counted: bool) -> Part:
        pieces: list[Piece] = []
        done = branch.start
        for choice in branch.choices:
            pieces += [
                *self._text(done, choice.start, counted),
                self._choice(choice, branch, counted),
            ]
            done = choice.end
        pieces += self._text(done, branch.end, counted)
        syntax = _ICU_COUNTED_SYNTAX if counted else _ICU_OTHER_SYNTAX

        has_quotation = any(piece.text.startswith("'") and not piece.is_text for piece in pieces)

        def quote(text: str, _following: str) -> str:
            if has_quotation and text.startswith("'"):  # right after one, it would prolong it
                text = f"’{text[1:]}"
            return syntax.sub(r"'\g<0>'", _QUOTING_APOSTROPHE.sub("’", text))

        notes = "; ".join(filter(None, (self._message.note, note)))
        return _add(self._skeleton, pieces, replace(self._message, note=notes), quote)

    def _text(self, start: int, end: int, counted: bool) -> list[Piece]:
        pieces = [
            Piece(Kind.TEXT, piece.raw, "'")
            if piece.kind is Kind.WORD and piece.text == "''"
            else piece
            for piece in pick_out(self._strand.cut(start, end), _ICU_WORDS)
        ]
        return pick_out(pieces, _ICU_COUNT) if counted else pieces

    def _choice(self, choice: icu.Choice, around: icu.Branch, counted: bool) -> Piece:
        text = self._strand.text
        before = text[max(around.start, choice.start - 80) : choice.start].rpartition("}")[2]
        after = text[choice.end : min(around.end, choice.end + 80)].partition("{")[0]
        frame = f', within "{before}…{after}"' if (before + after).strip() else ""
        frame = frame if frame.isprintable() else ""
        self._warn_of_missing_forms(choice)
        parts: list[Part] = []
        done = choice.start
        for branch in choice.branches:
            parts += [piece.raw for piece in self._strand.cut(done, branch.start)]
            note = f"when {choice.name} is {self._case(choice, branch.selector)}{frame}"
            parts.append(self.add(branch, note, counted or choice.type != "select"))
            done = branch.end
        parts += [piece.raw for piece in self._strand.cut(done, choice.end)]
        shown = [
            text_of(self._strand.cut(b.start, min(b.end, b.start + 60)))
            for b in choice.branches[-1:]
        ]
        return Piece(Kind.WORD, parts, "".join(shown) or choice.name)

    def _case(self, choice: icu.Choice, selector: str) -> str:
        to = self._skeleton.options.to
        counts = locales.plural_categories(to) if choice.type == "plural" else {}
        return ", ".join(map(str, counts.get(selector, [])[:3])) or selector.removeprefix("=")

    def _warn_of_missing_forms(self, choice: icu.Choice) -> None:
        to = self._skeleton.options.to
        selectors = {branch.selector for branch in choice.branches}
        common = [
            form
            for form, counts in locales.plural_categories(to).items()
            if max(counts) > 1 and min(counts) < 100
        ]
        missing = [form for form in common if form not in selectors]
        if choice.type == "plural" and missing:
            self._skeleton.warnings.append(
                f"The plural at {self._message.place} lacks forms that {languages.name(to)} "
                f"needs. Add {' and '.join(missing)} to the source and run again."
            )
