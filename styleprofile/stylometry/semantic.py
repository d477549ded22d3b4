"""The semantic level: who and what a text keeps naming, and in which roles."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from styleprofile.stylometry.grammar import Grammar, Token, children

MOST_ENTITIES = 10
_MOST_VERBS = 3
_NOUNS = ("NOUN", "PROPN")


@dataclass(frozen=True)
class Mention:
    name: str
    role: str  # agent, patient, recipient, described, possessor, circumstance or other
    verb: str | None = None


@dataclass(frozen=True)
class Entity:
    name: str
    count: int
    roles: dict[str, int]  # the most frequent first
    verbs: list[str]  # what it most often does, or has done to it


def mentions(sentence: Any, grammar: Grammar) -> Iterator[Mention]:
    """Every name and noun of a parsed sentence."""
    for token in sentence:
        is_part = token.dep_ in grammar.name_parts and token.head.pos_ in _NOUNS
        if token.pos_ in _NOUNS and not is_part and len(token) > 1 and token.text[0].isalpha():
            yield Mention(_name(token, grammar), *_role(token, grammar))


def entities(mentioned: Iterable[Mention]) -> list[Entity]:
    """The most frequent entities, ties in order of appearance."""
    by_name = defaultdict(list)
    for mention in mentioned:
        by_name[mention.name.casefold()].append(mention)
    return [
        _entity(group) for group in sorted(by_name.values(), key=len, reverse=True)[:MOST_ENTITIES]
    ]


def _entity(group: list[Mention]) -> Entity:
    verbs = Counter(mention.verb for mention in group if mention.verb)
    return Entity(
        name=Counter(mention.name for mention in group).most_common(1)[0][0],
        count=len(group),
        roles=dict(Counter(mention.role for mention in group).most_common()),
        verbs=[verb for verb, _ in verbs.most_common(_MOST_VERBS)],
    )


def _name(noun: Token, grammar: Grammar) -> str:
    if noun.pos_ != "PROPN":
        return noun.lemma_ or noun.text
    parts = [part for part in children(noun, grammar.name_parts) if part.pos_ == "PROPN"]
    return " ".join(part.text for part in sorted((noun, *parts), key=lambda part: part.i))


def _role(noun: Token, grammar: Grammar) -> tuple[str, str | None]:
    while noun.dep_ in (*grammar.conjuncts, "appos"):
        noun = noun.head
    attached = grammar.attachment(noun)
    clause = attached.head
    if attached.dep_ not in grammar.subjects:
        role = grammar.role(attached)
    elif grammar.is_passive(clause):
        role = "patient"
    else:
        role = "described" if grammar.is_copular(clause) else "agent"
    verb = grammar.main_verb(clause)
    acts = role in ("agent", "patient", "recipient") and grammar.is_verb(verb)
    return role, verb.lemma_.lower() if acts else None
