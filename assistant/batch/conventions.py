"""One voice through a document: one form of address, and one rendering of each recurring term.

The first piece to be finished with a term, or to address the reader, is the precedent for the
rest: later requests are shown it, and candidates that follow it come first.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from assistant.batch import recurring
from assistant.batch.piece import Option, Piece
from assistant.ranking.agreement import wording
from assistant.request import Passage, Request
from assistant.segments import markup
from styleprofile.address import PRONOUNS, address_in, pronoun
from styleprofile.habits.traits import usual_address
from styleprofile.languages import base
from styleprofile.profile import Address

ADDRESS = "the form of address"  # a matter to settle, as each term is

_YOU = re.compile(r"(?i)\b(?:you|your|yours|yourself|u|ur)\b")
_PRECEDENT_CHARACTERS = 2000  # in one request
_SHORT_NOTE = 600  # characters; a model reads such a document whole, and can judge for itself
_SHORTEST_RENDERING = 4


class Conventions:
    def __init__(self, pieces: Sequence[Piece], request: Request, lang: str, hosted: bool) -> None:
        """`lang` is the document's own. Only a `hosted` model can judge whom it speaks to."""
        self._request = request
        texts = [piece.segment.text for piece in pieces if piece.lang == lang]
        in_source = {address_in(markup.plain(text), lang) for text in texts} - {None}
        self.address = request.recipient.address or (
            in_source.pop() if len(in_source) == 1 else None
        )
        self.is_stated = self.address is not None
        # A source that uses both forms keeps both.
        self._has_one_form = self.is_stated or not in_source
        self.terms = recurring.recurring_terms(texts, lang)
        for term in request.glossary:
            self.terms.pop(recurring.stem(term.source), None)
        self._precedents: dict[str, Piece] = {}
        self._renderings: dict[str, str] = {}
        if not self.address and self._has_one_form:
            # English hides the form, so its imperatives leave each request free to pick one.
            no_clue = base(lang) == "en" and not any(map(_YOU.search, texts))
            self.address = self._implied(
                pieces, hosted, no_clue and len("".join(texts)) > _SHORT_NOTE
            )

    def matters(self, piece: Piece) -> list[str]:
        """The conventions that bear on the piece."""
        found = [word for word in recurring.words_of(piece.segment.text) if word in self.terms]
        return [ADDRESS, *found] if self._addresses(piece) else found

    def unsettled(self, piece: Piece) -> list[str]:
        return [matter for matter in self.matters(piece) if matter not in self._precedents]

    def precedents(self, pack: Iterable[Piece]) -> tuple[Passage, ...]:
        """Finished pieces, with their translations, that this pack should follow."""
        matters = {matter for piece in pack for matter in self.matters(piece)}
        if not self.address:
            matters.add(ADDRESS)
        ordered = sorted(matters, key=lambda m: (m != ADDRESS, -self.terms.get(m, 0), m))
        passages, room = [], _PRECEDENT_CHARACTERS
        for piece in dict.fromkeys(filter(None, map(self._precedents.get, ordered))):
            if (chosen := piece.chosen) and (size := 2 * len(piece.segment.text)) <= room:
                room -= size
                texts = markup.plain(piece.segment.text), markup.plain(chosen.text)
                passages.append(Passage("before", *texts))
        return tuple(passages)

    def ordered(self, piece: Piece, options: Sequence[Option]) -> tuple[Option, ...]:
        """Ranked options, with those first that fit, have no slip, and follow the precedents."""
        sound = [option for option in options if not option.faults]
        if len(sound) > 1:
            # Finding a rendering is slow, and it cannot decide between twins.
            differ = len({wording(option.text) for option in sound}) > 1
            wanted = list(filter(None, map(self._rendering, self.matters(piece) if differ else ())))
            sound.sort(
                key=lambda o: (
                    piece.is_too_wide(o),
                    bool(o.slips),
                    bool(self.blemish(piece, o)),
                    _departures(o, wanted),
                )
            )
        return (*sound, *(option for option in options if option.faults))

    def blemish(self, piece: Piece, option: Option) -> str:
        """What makes a sound option worth asking for again."""
        if piece.is_too_wide(option):
            return f"it is longer than {piece.max_length} characters"
        if self.address and (form := self._form(option)) and form != self.address:
            used, wanted = pronoun(form, piece.to), pronoun(self.address, piece.to)
            return f"it says {used}, where the document says {wanted}"
        return ""

    def learn(self, piece: Piece) -> None:
        """Take a finished piece as the precedent for what is not settled yet."""
        for matter in self.matters(piece):
            self._precedents.setdefault(matter, piece)
        if not self.address and self._has_one_form and (chosen := piece.chosen):
            self.address = self._form(chosen)

    def _implied(self, pieces: Sequence[Piece], hosted: bool, no_clue: bool) -> Address | None:
        """The form that needs no answer from the model to settle it."""
        profile, to = self._request.profile, self._request.to
        if profile and not hosted:
            return usual_address(profile, to)
        so_far = Counter(form for p in pieces if p.chosen and (form := self._form(p.chosen)))
        if so_far:
            return so_far.most_common(1)[0][0]
        if no_clue and hosted and base(to) in PRONOUNS:
            return usual_address(profile, to) if profile else "formal"
        return None

    def _addresses(self, piece: Piece) -> bool:
        if self.address or not self._has_one_form or base(piece.to) == "en":
            return False
        text = piece.segment.text
        return bool(_YOU.search(text)) if base(piece.lang) == "en" else text.endswith(("?", "？"))

    def _form(self, option: Option) -> Address | None:
        return address_in(markup.plain(option.text), self._request.to)

    def _rendering(self, term: str) -> str:
        """The word that the term's precedent has for it, without what may be an ending."""
        piece = self._precedents.get(term)
        if term not in self._renderings and term != ADDRESS and piece and (chosen := piece.chosen):
            source = markup.plain(piece.segment.text)
            word = recurring.spelling(term, source)
            marked = re.sub(rf"\b{word}\b", f"<g1>{word}</g1>", source, count=1)
            found = re.search("<g1>(.*)</g1>", markup.project(marked, markup.plain(chosen.text)))
            longest = max(re.findall(r"\w+", found[1]) if found else (), key=len, default="")
            stem = longest.casefold()[: max(_SHORTEST_RENDERING, len(longest) - 2)]
            self._renderings[term] = stem if len(stem) >= _SHORTEST_RENDERING else ""
        return self._renderings.get(term, "")


def _departures(option: Option, renderings: Sequence[str]) -> int:
    return sum(rendering not in option.text.casefold() for rendering in renderings)
