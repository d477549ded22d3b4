"""A segment as the short, plain sentences that a small translator can take, and the way back."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

import regex

from assistant.models.embedded.tidying import final_mark, tidy
from assistant.request import Term
from styleprofile import languages
from styleprofile.habits.catalogue import VERBATIM

_LONGEST = 300  # characters; from longer sentences the models drop whole clauses

_EMOJI = r"(?:[\p{Extended_Pictographic}\p{RI}][\p{Emoji_Modifier}\uFE0F\u200D]*+)++"
_EMOTICON = r"(?<!\S)(?:[:;=]-?[)(DPp/]+|\^_?\^|<3|[xX]D)(?!\w)"
_LAUGHTER = r"(?i:\b(?:lol+|lmao|mdr+|(?:ha|he|ja){2,}h?)\b)"
# What stands between sentences and is not translated.
_ASIDE = regex.compile(rf"(\s*\n\s*|(?:(?:{_EMOJI}|{_EMOTICON}|{_LAUGHTER})[.,!?]*+ *+)++)")
_LEADER = regex.compile(r"(?:\s|[-*•>–—]+ |\d{1,2}[.)] )*+")
_CASUAL_END = regex.compile(r"(?<=\w[!?]+ |\p{L}{5}\. |\w\.{3} )(?=\p{Ll})")
_CLAUSE_END = regex.compile(r"(?<=\S+ \S+ \S+[,;:] )(?=\S+ \S+ \S)")
_ENDING = regex.compile(r"(?r)[\s.!?…,;:]*$")
_WORD = regex.compile(r"[\p{L}\p{M}\d]+|[^\s\p{L}\p{M}\d]")
_HELD = regex.compile(r"[\U000F0000-\U000FFFFD]")
_FIRST_HELD = 0xF0000
_PLAINER = str.maketrans({"’": "'", "œ": "oe", "Œ": "Oe", "¿": "", "¡": ""})


@dataclass(frozen=True)
class Sentence:
    text: str  # what the model reads
    hidden: dict[str, str] = field(default_factory=dict)  # what each stand-in in it stands for
    ending: str = ""  # the source's own final marks, which the translation gets back
    continues: bool = False  # whether it starts in the middle of the source's sentence

    def is_kept_by(self, translation: str) -> bool:
        """Whether each stand-in came through, once."""
        return all(translation.count(stand_in) == 1 for stand_in in self.hidden)

    def restore(self, translation: str) -> str:
        mark = _ENDING.search(translation)
        if mark and self.ending not in (".", "?", "!"):
            gap = " " * (mark[0].startswith(" ") and self.ending[:1] in ("?", "!"))  # in French
            translation = translation[: mark.start()] + gap + self.ending
        if self.hidden:
            stand_ins = "|".join(map(regex.escape, self.hidden))
            translation = regex.sub(stand_ins, lambda found: self.hidden[found[0]], translation)
        return translation


def split(
    text: str,
    lang: str,
    terms: Sequence[Term] = (),
    knows: Callable[[str], bool] = lambda _word: True,
    *,
    by_clause: bool = False,
) -> list[Sentence | str]:
    """The sentences of `text`, and between them what is passed on as it is."""
    held: list[str] = []

    def hold(kept: str) -> str:
        held.append(kept)
        return chr(_FIRST_HELD + len(held) - 1)

    def released(piece: str) -> str:
        return _HELD.sub(lambda found: held[ord(found[0]) - _FIRST_HELD], piece)

    text = _HELD.sub(lambda found: hold(found[0]), unicodedata.normalize("NFC", text))
    text = VERBATIM.sub(lambda found: hold(released(found[0])), text)
    for term in sorted(terms, key=lambda term: -len(term.source)):
        spelling = rf"(?i)(?<!\w){regex.escape(term.source)}(?:e?s)?(?!\w)"
        text = regex.sub(spelling, lambda _, term=term: hold(term.target), text)

    parts: list[Sentence | str] = []
    for index, stretch in enumerate(_ASIDE.split(text)):
        for piece in [stretch] if index % 2 else _pieces(stretch, lang, by_clause):
            if index % 2 or not any(map(str.isalpha, piece)):
                parts.append(released(piece))
                continue
            start, end = _LEADER.match(piece).end(), len(piece.rstrip())
            parts += [
                piece[:start],
                _sentence(piece[start:end], lang, knows, released),
                piece[end:],
            ]
    return [part for part in parts if part]


def _pieces(text: str, lang: str, by_clause: bool) -> Iterator[str]:
    for sentence in languages.sentences(text, lang) if text.strip() else [text]:
        for piece in _CASUAL_END.split(sentence):
            for clause in (
                _CLAUSE_END.split(piece) if by_clause or len(piece) > _LONGEST else [piece]
            ):
                yield from regex.findall(rf"(?s).{{1,{_LONGEST}}}(?:\s+|$)|.{{{_LONGEST}}}", clause)


def _sentence(
    text: str, lang: str, knows: Callable[[str], bool], released: Callable[[str], str]
) -> Sentence:
    ending = _ENDING.search(text)
    body = tidy(text[: ending.start()].translate(_PLAINER), lang)
    marks = ending[0].strip()
    hidden: dict[str, str] = {}
    stand_ins = (name for n in count(1) if (name := f"X{n}Z") not in body)

    def readable(word: regex.Match[str]) -> str:
        if not _HELD.match(word[0]) and knows(word[0]):
            return word[0]
        bare = regex.sub(r"\p{M}", "", unicodedata.normalize("NFD", word[0]))
        is_name = word[0][0].isupper() and (word.start() > 0 or languages.base(lang) == "en")
        if bare.isalpha() and not is_name and knows(bare):
            return bare
        hidden[stand_in := next(stand_ins)] = released(word[0])
        return stand_in

    body = _WORD.sub(readable, body)
    mark = (
        "?" if "?" in marks else "!" if "!" in marks else "." if marks else final_mark(body, lang)
    )
    return Sentence(body + mark, hidden, marks or mark.strip("."))
