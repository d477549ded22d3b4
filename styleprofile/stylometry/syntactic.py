"""The syntactic level: how each sentence is built from clauses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from styleprofile.stylometry.grammar import Grammar, Token

KINDS = ("simple", "compound", "complex", "compound_complex", "fragment")
ORDERS = ("loose", "periodic")


@dataclass(frozen=True)
class Structure:
    kind: str
    # Periodic holds its main verb back until after a subordinate clause; loose adds one after it.
    order: str | None
    passive: bool


def structure(sentence: Any, grammar: Grammar) -> Structure:
    """The structure of one parsed sentence."""
    main: list[int] = []
    subordinate: list[int] = []
    untensed: list[int] = []
    passive = False
    for token in sentence:
        if grammar.heads_clause(token):
            passive = passive or grammar.is_passive(token)
            # "She came and sat down" is one clause with two verbs.
            if token.dep_ not in grammar.conjuncts or grammar.has_own_subject(token):
                (main if _stands_alone(token, grammar) else subordinate).append(token.i)
        elif token.dep_ in grammar.adverbials and grammar.is_verb(token):
            untensed.append(token.i)
    if not main:
        return Structure("fragment", None, passive)
    order = None
    if subordinate or untensed:
        order = "periodic" if min(subordinate + untensed) < main[0] else "loose"
    return Structure(KINDS[(len(main) > 1) + 2 * bool(subordinate)], order, passive)


def shares(structures: Sequence[Structure]) -> dict[str, float | None]:
    """The share of sentences of each kind and order, and of those with a passive."""
    counts: Counter[str | None] = Counter()
    for found in structures:
        counts.update((found.kind, found.order, "passive" if found.passive else None))
    return {name: counts[name] / len(structures) for name in (*KINDS, *ORDERS, "passive")}


def _stands_alone(clause: Token, grammar: Grammar) -> bool:
    while clause.dep_ != "ROOT":
        if grammar.is_subordinated(clause):
            return False
        if _follows_a_stop(clause):
            return True
        if grammar.heads_clause(clause):
            # Parsers hang the first of two spliced clauses, or a quotation, on the second.
            spliced = clause.dep_ in grammar.complements and clause.i < clause.head.i
            if spliced or clause.dep_ in grammar.juxtaposed:
                return True
            if clause.dep_ not in grammar.conjuncts:
                return False
        clause = clause.head  # a conjunct has the rank of the clause that it continues
    return True


def _follows_a_stop(clause: Token) -> bool:
    """Whether a semicolon or a colon parts the clause from its head."""
    beside = clause.right_edge.i + 1 if clause.i < clause.head.i else clause.left_edge.i - 1
    return any(token.text in (";", ":") for token in clause.doc[max(beside, 0) : beside + 1])
