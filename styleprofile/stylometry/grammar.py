"""What a clause, a subject and a passive look like in each pipeline's labels.

English is parsed with ClearNLP labels, German with TIGER's, and French and Spanish with Universal
Dependencies. Every `token` is a spaCy Token.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import Any, ClassVar

Token = Any


def children(token: Token, labels: Collection[str]) -> list[Token]:
    return [child for child in token.children if child.dep_ in labels]


class Grammar(ABC):
    subjects: Collection[str]
    conjuncts: Collection[str] = ("conj",)
    complements: Collection[str] = ("ccomp",)
    juxtaposed: Collection[str]  # clauses set side by side with no conjunction
    adverbials: Collection[str]  # where a verb without tense still makes a clause
    name_parts: Collection[str]
    roles: ClassVar[Mapping[str, str]]  # of nouns that are not subjects

    @abstractmethod
    def is_verb(self, token: Token) -> bool: ...

    @abstractmethod
    def heads_clause(self, token: Token) -> bool:
        """Whether `token` is the head of a clause with a tensed verb."""

    @abstractmethod
    def is_subordinated(self, clause: Token) -> bool:
        """Whether a word such as "because" or "who" opens the clause."""

    @abstractmethod
    def is_passive(self, clause: Token) -> bool: ...

    @abstractmethod
    def is_copular(self, clause: Token) -> bool: ...

    def has_own_subject(self, clause: Token) -> bool:
        return bool(children(clause, self.subjects))

    def main_verb(self, clause: Token) -> Token:
        return clause

    def attachment(self, noun: Token) -> Token:
        """The word whose label gives the noun its role: itself, or its preposition."""
        return noun

    def role(self, attached: Token) -> str:
        return self.roles.get(attached.dep_, "other")


class English(Grammar):
    subjects = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
    juxtaposed = ("parataxis", "dep")
    adverbials = ("advcl", "pcomp", "csubj")
    name_parts = ("compound",)
    roles: ClassVar = {
        "agent": "agent",
        "dobj": "patient",
        "dative": "recipient",
        "poss": "possessor",
        "prep": "circumstance",
        "npadvmod": "circumstance",
    }
    _auxiliaries = ("aux", "auxpass")
    _tensed = ("VBD", "VBP", "VBZ", "MD")

    def is_verb(self, token: Token) -> bool:
        return token.tag_.startswith(("VB", "MD")) and token.dep_ not in self._auxiliaries

    def heads_clause(self, token: Token) -> bool:
        if not self.is_verb(token):
            return False
        auxiliaries = children(token, self._auxiliaries)
        if any(verb.tag_ in self._tensed for verb in (token, *auxiliaries)):
            return True
        commands = token.tag_ == "VB" and not auxiliaries
        return token.dep_ == "ROOT" and (commands or self.has_own_subject(token))

    def is_subordinated(self, clause: Token) -> bool:
        return any(word.dep_ == "mark" or word.tag_.startswith("W") for word in clause.lefts)

    def is_passive(self, clause: Token) -> bool:
        return bool(children(clause, ("auxpass",)))

    def is_copular(self, clause: Token) -> bool:
        return clause.lemma_ == "be" or bool(children(clause, ("acomp", "attr")))

    def attachment(self, noun: Token) -> Token:
        return noun.head if noun.dep_ == "pobj" else noun


class German(Grammar):
    subjects = ("sb", "ep")
    conjuncts = ("cj", "cd")
    complements = ("oc",)
    juxtaposed = ("par", "rs", "re", "app", "dep")
    adverbials = ("mo", "sb")
    name_parts = ("pnc",)
    roles: ClassVar = {
        "sbp": "agent",
        "oa": "patient",
        "da": "recipient",
        "ag": "possessor",
        **dict.fromkeys(("mo", "mnr", "op", "pg"), "circumstance"),
    }

    def is_verb(self, token: Token) -> bool:
        return token.tag_.startswith("V")

    def heads_clause(self, token: Token) -> bool:
        has_subject = self.is_verb(token) and self.has_own_subject(token)
        return has_subject or token.tag_.endswith(("FIN", "IMP"))

    def is_subordinated(self, clause: Token) -> bool:
        return any(
            word.dep_ == "cp" or word.tag_.startswith(("PREL", "PW")) for word in clause.lefts
        )

    def is_passive(self, clause: Token) -> bool:
        verb = self.main_verb(clause)
        return verb.tag_ == "VVPP" and verb.head.lemma_ == "werden"

    def is_copular(self, clause: Token) -> bool:
        return bool(children(self.main_verb(clause), ("pd",)))

    def main_verb(self, clause: Token) -> Token:
        """The auxiliary heads a German clause, and the full verb hangs below it."""
        while clause.tag_.startswith(("VA", "VM")):
            below = [verb for verb in children(clause, self.complements) if self.is_verb(verb)]
            if not below or self.heads_clause(below[0]):
                break
            clause = below[0]
        return clause

    def attachment(self, noun: Token) -> Token:
        return noun.head if noun.dep_ == "nk" else noun


class Universal(Grammar):
    subjects = ("nsubj", "nsubj:pass", "csubj", "expl:subj")
    juxtaposed = ("parataxis", "advcl", "dep")
    adverbials = ("advcl", "csubj")
    name_parts = ("flat", "flat:name")
    roles: ClassVar = {
        "obl:agent": "agent",
        "obj": "patient",
        "iobj": "recipient",
        **dict.fromkeys(("obl", "obl:arg", "obl:mod", "nmod"), "circumstance"),
    }
    _auxiliaries = ("aux", "aux:tense", "aux:pass", "aux:caus", "cop")

    def is_verb(self, token: Token) -> bool:
        return token.pos_ in ("VERB", "AUX") and token.dep_ not in self._auxiliaries

    def heads_clause(self, token: Token) -> bool:
        if token.dep_ in self._auxiliaries:
            return False
        has_subject = token.dep_ == "ROOT" and self.has_own_subject(token)
        return has_subject or self._tensed_verb(token) is not None

    def is_subordinated(self, clause: Token) -> bool:
        return any(
            word.dep_ == "mark" or "Rel" in word.morph.get("PronType", []) for word in clause.lefts
        )

    def is_copular(self, clause: Token) -> bool:
        return clause.pos_ == "AUX" or bool(children(clause, ("cop",)))

    def _tensed_verb(self, clause: Token) -> Token | None:
        verbs = (*children(clause, self._auxiliaries), clause)
        return next((verb for verb in verbs if "VerbForm=Fin" in verb.morph), None)


class French(Universal):
    # Their perfect tense takes "être", which the parser often mistakes for a passive.
    _intransitive = (
        *("aller", "arriver", "devenir", "entrer", "intervenir", "mourir", "naître", "partir"),
        *("parvenir", "rentrer", "rester", "revenir", "sortir", "survenir", "tomber", "venir"),
    )

    def is_passive(self, clause: Token) -> bool:
        return bool(children(clause, ("aux:pass",))) and clause.lemma_ not in self._intransitive


class Spanish(Universal):
    def is_passive(self, clause: Token) -> bool:
        with_ser = any(verb.lemma_ == "ser" for verb in children(clause, self._auxiliaries))
        with_se = children(clause, ("expl:pass",)) and children(clause, self.subjects)
        return (with_ser and "VerbForm=Part" in clause.morph) or bool(with_se)

    def has_own_subject(self, clause: Token) -> bool:
        """Spanish drops its pronouns, so a change of person or number is a new subject too."""
        own, first = self._tensed_verb(clause), self._tensed_verb(clause.head)
        if own is not None and first is not None:
            for feature in ("Person", "Number"):
                if own.morph.get(feature, []) != first.morph.get(feature, []):
                    return True
        return super().has_own_subject(clause)

    def role(self, attached: Token) -> str:
        follows_por = any(word.lower_ == "por" for word in children(attached, ("case",)))
        return "agent" if follows_por and self.is_passive(attached.head) else super().role(attached)


GRAMMARS: dict[str, Grammar] = {"en": English(), "fr": French(), "de": German(), "es": Spanish()}
