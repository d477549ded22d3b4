"""A statement must not be reversed: by a negation that is lost, added or moved, or by an opposite.

Idiom loses and adds negations too, so only a literal text is faulted.
"""

from bisect import bisect_left
from collections import Counter
from functools import cache

import regex

from assistant.checks import opposites
from assistant.checks.comparison import CHAT_FROM, Comparison, Side
from assistant.checks.fault import Doubt, Fault, Findings, Slip
from assistant.checks.text import Text

_NEGATIONS = {
    "en": r"not|never|no(?= \w)|nothing|nobody|none|nowhere|neither|cannot|\w+n't|cant|wont|aint"
    r"|(?:do|does|did|is|was|are|were|have|has|could|would|should)nt|dun|dunno|idk",
    "de": r"nicht?|nichts|nix|nie|niemals|niemand\w*|kein\w*|nirgend\w+|weder",
    "fr": r"(?<!(?:un|le|les|de|des|du|premiers?) )pas|jamais|rien|aucune?|nulle part|jsp"
    r"|n(?:e |')(?:[\w']+ ){1,3}?(?:plus|personne|guère|ni)|personne n",
    "es": r"no(?= \w)|nunca|jamás|tampoco|(?<!\bno [^.,;]{0,40})(?:nadie|nada|ning[uú]n[oa]?)",
    "it": r"non|(?<!\bnon [^.,;]{0,40})(?:mai|niente|nulla|nessun[oa]?)",
    "pt": r"não(?= \w)|nunca|(?<!\bnão [^.,;]{0,40})(?:nada|ninguém|nenhuma?)",
    "nl": r"niet|geen|nooit|niets|niks|niemand|nergens",
    "ru": r"не|нет(?= \w)|нельзя",
    "uk": r"не|нема[є]?",
    "pl": r"nie(?= \w)",
    "cs": r"ne(?:ní|js|b[yu]|m[áaoůěu]|ch[ct]|v[íě])\w*|ne\w{2,}(?:[aeěiy]l[aoiy]?|uj[eí])",
    "hi": r"नहीं|मत|न",
    "zh": r"不(?![过仅但同少断久错管])|没|沒|无法|無法|并非|未(?!来)|别(?=[忘担再])",
    "ja": r"ない|ません|なかっ|なく|ず[、に]",
}
# Words that often turn up as a plain negation in another language.
_NEARLY = regex.compile(
    r"\b(?:no|nope|nah|nor|non|ni|ne|n'|nein|nee?|sans|sin|ohne|without|only|just|nur|erst|seul\w*"
    r"|s[oó]lo|hardly|barely|kaum|apenas|unless|until|bis|still|yet|noch|encore|todavía|aún|fail\w*"
    r"|fehl\w+|éch[eo]\w+|fall[oó]\w*|error|erreur|lack\w*|miss\w+|manqu\w+|falt\w+|wrong|falsch\w*"
    r"|avoid\w*|stop|doubt|out of|panne|vietato|défense|rare\w*|selten|differ\w+"
    r"|unterschied\w+|anders|не\w{4,}|distint\w+|außer|hors|fuera|verboten|interdit\w*"
    r"|prohib\w+|egal|ever|nie\w{5,}"
    r"|(?:un|in|im|ir|il|dis|des|dés?)\w{4,}|\w{3,}(?:less|los\w{0,2}|frei\w{0,2}))\b"
)
# Turns of phrase whose negation another language does without.
_IDIOM = regex.compile(
    r"\b(?:until|till|hasta|bevor|forget|verg[ie]ss\w*|oubli\w+|olvid\w+|h[eé]sit\w+"
    r"|zöger\w+|dud[ae]\w*"
    r"|doubt|doute|zweifel|wait|erwarten|believe|why|warum|pourquoi|qué no|mind|worr\w+|problem\w*"
    r"|soucis?|no \d+"
    r"|(?:or|oder|ou|o|if|wenn|si) (?:not|nicht|pas|no)|no (?:more|longer)|(?:nothing|nichts|nada) "
    r"(?:but|more|weiter|als|más)|más que|no matter|not only|nicht nur|no s[oó]lo|pas mal"
    r"|pas à pas|(?:deux|trois|quelques) pas|si jamais|^de (?:rien|nada)"
    r"|can't (?:stand|help \w+ing)|finché non|(?:пока|чуть) (?:\w+ )?не|mało nie)\b|, [^,.]{0,16}\?"
)
# A clause keeps those that depend on it, since "I don't think so" may be "ich glaube, nicht".
_SUBORDINATE = r"dass|ob|wenn|weil|wie|was|wo|d(?:er|ie|as)|que|qui|dat|что|že|że"
_CLAUSE_END = regex.compile(
    rf"[;:.!?](?= )|,(?= (?!(?:{_SUBORDINATE})\b))|\b(?:but|and|aber|und|mais|et|pero|y)\b"
)
# Two clauses render each other if this many of their tokens are linked, and this share of them.
_FEWEST_LINKS, _SAME_CLAUSE = 2, 0.6
_TELLING = regex.compile(r"(?!(?:will|would|have|does)$)\w{4,}")
_HINT = 0.5  # of the negation probe
_LITERAL = 0.55  # the least support of the words around it
_RENDERED = 0.6  # the support from which a word has a counterpart of its own


def count(text: Text) -> int | None:
    """None in a language whose negations we do not know."""
    return len(negations(text)) if text.lang in _NEGATIONS else None


def negations(text: Text) -> list[regex.Match[str]]:
    return list(_pattern(text.lang).finditer(text.lower)) if text.lang in _NEGATIONS else []


def check(pair: Comparison) -> Findings:
    wanted, given = count(pair.source.text), count(pair.candidate.text)
    if wanted is None or given is None:
        return
    turned = opposites.turned(pair)
    if wanted == given:
        if turned:
            yield Slip('"{}" may have become its opposite, "{}"'.format(*turned))
        if wanted and pair.source.trusted and _has_moved(pair):
            yield Slip("a negation may have moved to another clause")
        return
    yield Doubt("negation", 1.0 if 0 in (wanted, given) else 0.5)
    if turned:  # "not bad" is "gut"
        return
    if not given and _is_reversed(pair.source, pair.candidate):
        if _has_no_antonym(pair.candidate):
            yield Fault("negation", "a negation is missing")
        else:  # "nicht vorrätig" is "épuisé"
            yield Slip("a negation may be missing")
    elif not wanted and _is_reversed(pair.candidate, pair.source):
        if _has_no_antonym(pair.source):
            yield Fault("negation", "it has a negation that the source lacks")
        else:
            yield Slip("it may have a negation that the source lacks")


def _has_no_antonym(plain: Side) -> bool:
    """Whether it lacks a word of its own, such as kaputt, that could stand for the negation."""
    telling = filter(_TELLING.fullmatch, plain.text.vocabulary)
    return plain.is_literal or not any(map(plain.lacks_counterpart, telling))


def _is_reversed(negated: Side, other: Side) -> bool:
    """Whether `other` follows `negated` word for word, but for the negation."""
    word = negations(negated.text)[0][0]
    support = negated.support(word)
    if support is None or support > _RENDERED or _IDIOM.search(negated.text.lower):
        return False
    return (
        not {negated.text.lang, other.text.lang} & {"ja", "zh"}  # many of their words hold one
        and other.text.chat_share < CHAT_FROM
        and not negated.text.prose.endswith("?")  # "Isn't it late?" asks the same as "Is it late?"
        and other.tokens.chances("negation").max() < _HINT
        and negated.support_around(word, reach=3) > _LITERAL
        and all((other.support(hint) or 0) > 0.8 for hint in _NEARLY.findall(other.text.lower))
    )


def _has_moved(pair: Comparison) -> bool:
    """Whether a negated clause is rendered by a plain one, and a plain one by a negated one."""
    (ours, were_negated), (theirs, are_negated) = _clauses(pair.source), _clauses(pair.candidate)
    hints = pair.source.tokens.chances("negation")
    links = Counter(
        (ours[was], theirs[now]) for was, now in pair.links.items() if hints[was] < _HINT
    )
    sizes = Counter(was for was, _ in links.elements()), Counter(now for _, now in links.elements())
    changes = {
        (was in were_negated) - (now in are_negated)
        for (was, now), shared in links.items()
        if shared >= max(_FEWEST_LINKS, _SAME_CLAUSE * max(sizes[0][was], sizes[1][now]))
    }
    return {-1, 1} <= changes


def _clauses(side: Side) -> tuple[list[int], set[int]]:
    """The number of each token's clause, and the clauses with a negation."""
    cuts = [where.start for _, where in side.tokens.matches(_CLAUSE_END)]
    clauses = [bisect_left(cuts, place) for place in range(len(side.tokens))]
    found = side.tokens.matches(_pattern(side.text.lang))
    return clauses, {clauses[where[-1]] for _, where in found}


@cache
def _pattern(lang: str) -> regex.Pattern[str]:
    edge = "" if lang in ("zh", "ja") else r"\b"
    return regex.compile(f"{edge}(?:{_NEGATIONS[lang]}){edge}")
