"""A segment as the short, plain sentences that a small translator can take, and the way back."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count

import regex

from assistant.models.embedded.tidying import final_mark, tidy
from assistant.request import Term
from assistant.segments import markup
from styleprofile import languages
from styleprofile.habits.catalogue import VERBATIM

_LONGEST = 300  # characters; from longer sentences the models drop whole clauses

_EMOJI = r"(?:(?![©®™])[\p{Extended_Pictographic}\p{RI}][\p{Emoji_Modifier}\uFE0F\u200D]*+)++"
_EMOTICON = r"(?<!\S)(?:[:;=]-?[)(DPp/]+|\^_?\^|<3|[xX]D)(?!\w)"
_LAUGHTER = r"(?i:\b(?:lol+|lmao|mdr+|(?:ha|he|ja){2,}h?)\b)"
_REMARK = rf"(?:{_EMOJI}|{_EMOTICON}|{_LAUGHTER})"
# What stands between sentences and is not translated.
_ASIDE = regex.compile(rf"(\n|(?:{_REMARK}[.,!?]*+ *+)++)")
# An emoji that is one of a sentence's first words, as in "I ❤️ you".
_AS_A_WORD = rf"(?<=(?:^|[.!?]\ |\n)(?:[\w']{{1,20}}\ ){{1,2}}){_EMOJI}(?=\ \p{{Ll}})"
_LABEL = regex.compile(r"\p{Lu}\S*(?: \S+){0,2}")  # a heading or a button, which takes no stop
_LEADER = regex.compile(r"(?:\s|[-*•>–—]+ |\d{1,2}[.)] )*+")
_CASUAL_END = regex.compile(r"(?<=\w[!?]{1,9} |\p{L}{5}\. |\w\.{3} )(?=\p{Ll})")
_CLAUSE_END = regex.compile(r"(?<=[,;:] )(?<=\S \S+ \S+ )(?=\S+ \S+ \S)")
_CHUNK = regex.compile(rf"(?s).{{1,{_LONGEST}}}(?:\s+|$)|.{{{_LONGEST}}}")
_MARKS = " \u00a0\u202f.!?…,;:"
_WORD = regex.compile(r"[\p{L}\p{M}\d]+|[^\s\p{L}\p{M}\d]")
# Words that open a clause, and so are no name or German noun.
_SMALL_WORD = regex.compile(r"(?!Sie\b|Ihr|I\b)\p{Lu}\p{Ll}{0,3}\b")
_PLAINER = str.maketrans({"’": "'", "œ": "oe", "Œ": "Oe", "¿": "", "¡": ""})

# While a text is cut up, each thing that stays as it is becomes one private-use character.
_FIRST_HELD = 0xF0000
_HELD = regex.compile(r"[\U000F0000-\U0010FFFD]")

Knows = Callable[[str], bool]  # whether the model can spell a word


@dataclass(frozen=True)
class Sentence:
    text: str  # what the model reads
    hidden: dict[str, str]  # what each stand-in in it stands for
    ending: str  # the source's own final marks, which the translation gets back

    def is_kept_by(self, translation: str) -> bool:
        """Whether each stand-in came through, once."""
        return all(translation.count(stand_in) == 1 for stand_in in self.hidden)

    def restore(self, translation: str) -> str:
        body = translation.rstrip(_MARKS)
        if self.ending == "." and body.endswith(('"', "“", "”", "»")):
            return self._revealed(translation)  # the stop may have moved inside the quotation
        spaced = translation[len(body) :][:1].isspace() and self.ending[:1] in ("?", "!")  # French
        return self._revealed(body) + " " * spaced + self.ending

    def _revealed(self, text: str) -> str:
        stand_ins = "|".join(self.hidden) or "(?!)"
        return regex.sub(stand_ins, lambda found: self.hidden[found[0]], text)


def split(
    text: str,
    lang: str,
    terms: Sequence[Term] = (),
    knows: Knows = lambda _word: True,
    *,
    by_clause: bool = False,
) -> list[Sentence | str]:
    """The sentences of `text`, and between them what is passed on as it is."""
    held: list[str] = []

    def hold(found: regex.Match[str], instead: str = "") -> str:
        held.append(instead or found[0])
        return chr(_FIRST_HELD + len(held) - 1)

    def released(piece: str) -> str:
        return _HELD.sub(lambda found: held[ord(found[0]) - _FIRST_HELD], piece)

    kept = f"{_HELD.pattern}|{_AS_A_WORD}|{markup.MARKER.pattern}|{VERBATIM.pattern}"
    text = regex.sub(kept, hold, unicodedata.normalize("NFC", text), flags=regex.VERBOSE)
    for term in sorted(terms, key=lambda term: -len(term.source)):
        spelling = rf"(?i)(?<!\w){regex.escape(term.source)}(?:e?s)?(?!\w)"
        text = regex.sub(spelling, partial(hold, instead=term.target), text)

    parts: list[Sentence | str] = []
    for index, stretch in enumerate(_ASIDE.split(text)):
        for piece in [stretch] if index % 2 else _pieces(stretch, lang, by_clause):
            if index % 2 or not any(map(str.isalpha, piece)):
                parts.append(released(piece))
                continue
            start, end = _LEADER.match(piece).end(), len(piece.rstrip())
            sentence = _sentence(piece[start:end], lang, knows, released)
            parts += [piece[:start], sentence, piece[end:]]
    return [part for part in parts if part]


def join(parts: Sequence[Sentence | str], translations: Sequence[str]) -> str:
    """The text that `split` gave `parts` for, with a translation for each of its sentences."""
    remaining = iter(translations)
    pieces, continues = [], False
    for part in parts:
        if isinstance(part, str):
            pieces.append(part)
            continues = continues and "\n" not in part
            continue
        translation = next(remaining)
        if continues and _SMALL_WORD.match(translation):
            translation = translation[0].lower() + translation[1:]
        pieces.append(part.restore(translation))
        continues = part.ending in (",", ";")
    return "".join(pieces)


def _pieces(text: str, lang: str, by_clause: bool) -> Iterator[str]:
    for sentence in languages.sentences(text, lang) if text.strip() else [text]:
        for piece in _CASUAL_END.split(sentence):
            cut = by_clause or len(piece) > _LONGEST
            for clause in _CLAUSE_END.split(piece) if cut else [piece]:
                yield from _CHUNK.findall(clause)


def _sentence(text: str, lang: str, knows: Knows, released: Callable[[str], str]) -> Sentence:
    body = text.rstrip(_MARKS)
    marks = text[len(body) :].strip()
    body = tidy(body.translate(_PLAINER), lang)
    if languages.base(lang) == "de":  # T5 lacks these capitals, and they do not mark a name
        body = body.replace("Ä", "ä").replace("Ö", "ö")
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

    read = _WORD.sub(readable, body)
    if not marks and regex.search(r"[.!?…][\"”“»')]$", body):  # it ends inside a quotation
        return Sentence(read, hidden, ".")
    if not marks and _LABEL.fullmatch(text) and final_mark(body, lang) == ".":
        return Sentence(read, hidden, "")
    mark = next((mark for mark in "?!" if mark in marks), "." if marks else final_mark(body, lang))
    return Sentence(read + mark, hidden, marks or mark.strip("."))
