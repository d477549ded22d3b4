"""A menu label's keyboard mark, as in `E&xit` and `_Open`: hidden from the model, and set again."""

import re
from typing import NamedTuple

from assistant.documents.prose.pieces import Kind, Piece, Strand

_MARK = re.compile(
    r"""(?<![^\s(])[&_](?=[^\W_])
      | (?<=[^\W_])&(?=[a-zß-ÿа-я])(?!\w+=|drop\b|paste\b)  # but not R&D, a=1&b=2 or drag&drop
      | (?<=[a-z]-)&(?=[A-Z])
      | (?<!\w)[A-Z][a-z]{0,20}+_(?=[a-z])                  # but not user_name
    """,
    re.VERBOSE,
)
_GTK_LABEL = re.compile(r'[" ]_[A-Z](?![A-Z_]{2})|"[A-Z][a-z]{0,20}+(?: _|_)[a-z]{1,20}+[.…]{0,3}"')
_LONE_SIGNS = {sign: re.compile(f"(?<!{sign}){sign}(?![{sign} ])") for sign in "&_"}
_SENTENCE = re.compile(r"\w\.(?:\s|\Z)")
_TYPABLE = re.compile(r"[0-9A-Za-z\u0391-\u03c9\u0410-\u044f]")
_ENDING = re.compile(r"(?:\.\.\.|[…:：])?\Z")
_LONGEST_LABEL = 100


class Accelerator(NamedTuple):
    sign: str
    key: str

    @property
    def piece(self) -> Piece:
        """The mark as a way to spell its letter, so that the word stays whole."""
        return Piece(Kind.TEXT, self.sign + self.key, self.key)

    def set_in(self, pieces: list[Piece]) -> list[Piece]:
        """`pieces` with the same key marked, or else their first; in Japanese, as `終了(&X)`."""
        texts = {
            index: re.sub(f"{self.sign}{{1,2}}", self.sign * 2, piece.text)
            for index, piece in enumerate(pieces)
            if piece.kind is Kind.NEW
        }
        if not texts or self.piece in pieces:
            return pieces
        keys = (re.compile(start + self.key, re.IGNORECASE) for start in (r"\b", ""))
        spots = (
            (index, found.start(), self.sign)
            for pattern in (*keys, _TYPABLE)
            for index, text in texts.items()
            if (found := pattern.search(text))
        )
        end = len(_ENDING.sub("", texts[max(texts)]))
        index, at, mark = next(spots, (max(texts), end, f"({self.sign}{self.key.upper()})"))
        texts[index] = texts[index][:at] + mark + texts[index][at:]
        return [piece._replace(text=texts.get(n, piece.text)) for n, piece in enumerate(pieces)]


def signs_in(catalogue: str) -> str:
    """Where no label plainly uses `_`, as in `_Open`, it belongs to names such as `_id`."""
    return "&_" if _GTK_LABEL.search(catalogue) else "&"


def take_out(pieces: list[Piece], signs: str) -> tuple[list[Piece], Accelerator | None]:
    """A label without its one mark. Placeholders and addresses are markup by now."""
    strand = Strand(pieces)
    found = _MARK.search(strand.text) if signs and len(strand.text) <= _LONGEST_LABEL else None
    if not found or found[0][-1] not in signs:
        return pieces, None
    at = found.end() - 1
    mark = Accelerator(*strand.text[at : at + 2])
    is_name = mark.sign == "_" and mark.key.islower() and _SENTENCE.search(strand.text)
    if is_name or len(_LONE_SIGNS[mark.sign].findall(strand.text)) > 1:
        return pieces, None
    return [*strand.cut(0, at), mark.piece, *strand.cut(at + 2, len(strand.text))], mark
