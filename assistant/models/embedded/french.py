"""Vous turned into tu by rule. The small translator conjugates only the formal form reliably."""

import re
from collections.abc import Callable
from functools import partial

from assistant.models.embedded.tidying import cased

# Whole verbs, then endings, of which the longest decides.
_VERBS = {
    "êtes": "es", "avez": "as", "allez": "vas", "faites": "fais", "dites": "dis", "savez": "sais",
    "pouvez": "peux", "voulez": "veux", "devez": "dois", "voyez": "vois", "croyez": "crois",
    "soyez": "sois", "ayez": "aies", "lisez": "lis", "buvez": "bois", "vivez": "vis",
    "suivez": "suis", "sortez": "sors", "partez": "pars", "dormez": "dors", "riez": "ris",
    "puissiez": "puisses", "fassiez": "fasses", "sachiez": "saches", "sachez": "saches",
    "asseyez": "assieds", "courez": "cours", "sentez": "sens", "ressentez": "ressens",
    "servez": "sers", "laissez": "laisses", "glissez": "glisses", "mariez": "maries",
}  # fmt: skip
_ENDINGS = {
    "ez": "es", "iez": "ais", "ciez": "çais", "giez": "geais", "erez": "eras", "drez": "dras",
    "irez": "iras", "tirez": "tires", "aurez": "auras", "ourrez": "ourras", "errez": "erras",
    "evrez": "evras", "ttrez": "ttras", "issez": "is", "prenez": "prends", "venez": "viens",
    "tenez": "tiens", "mettez": "mets", "cevez": "çois", "crivez": "cris", "duisez": "duis",
    "endez": "ends", "pondez": "ponds", "perdez": "perds", "oyez": "oies", "ayez": "aies",
    "uyez": "uies", "pelez": "pelles", "chetez": "chètes", "jetez": "jettes", "levez": "lèves",
    "menez": "mènes", "érez": "ères", "étez": "ètes", "aignez": "ains", "oignez": "oins",
    "fiez": "fies", "oubliez": "oublies", "udiez": "udies", "préciez": "précies",
}  # fmt: skip
_VERB = r"(?!(?:chez|assez|nez)\b|rendez-vous)(?:\w+ez|êtes|faites|dites)\b"
_CLITICS = r"(?:(?:ne|me|vous|nous|le|la|les|lui|leur|en|y) |[nml]['’])*"
_AFTER_TOI = r"\s?(?:[^\w\s]|$)| (?:aussi|et|ou|est|qui|non plus)\b"
_VOWEL = r"[aeiouyhâàéèêîô]"
_FEMININE = re.compile(
    r"(?i)(?!(?:\w*(?:age|isme|ème|ège|aire|phone|amme|ice|ule)|père|frère|livre|compte|monde|site"
    r"|groupe|rôle|poste|texte|code|style|genre|titre|type|modèle|disque|côté|comité|verre)$)"
    r"(?:\w*(?:e|ion|té|son)|main|maman|s(?:oe|œ)ur|couleur|voix|photo|vidéo|clé|part|nuit|fin|mort)"
)


def informal(sentence: str, english: str) -> str:
    """`english` tells a name, such as Lopez, from a command."""
    asks = sentence.rstrip().endswith("?")
    steps: list[tuple[str, Callable[[re.Match[str]], str]]] = [
        (r"veuillez (vous )?(?=\w)", lambda found: "merci de te " if found[1] else "merci de "),
        (rf"({_VERB})-vous", lambda found: _inverted(found[1], asks)),
        (rf"(?<!-)vous ({_CLITICS})({_VERB})", lambda f: f"tu {f[1]}{_second_person(f[2])}"),
        (
            rf"(^\W*|[,;:«]\s|\b(?:et|ou|ne|alors|plaît) |\bn['’])({_VERB})",
            partial(_command, english),
        ),
        (rf"(?<!-)vous(?={_AFTER_TOI})|(?:(?<=avec )|(?<=chez )|(?<=sur ))vous\b", lambda _: "toi"),
        (r"(?<!-)vous\b", lambda _: "te"),
        (rf"(t|merci d)e (?={_VOWEL})", lambda found: f"{found[1]}'"),
        (r"votre\s(\w+)", _possessive),
        (r"vos\b", lambda _: "tes"),
        (r"(la )?vôtre", lambda found: "la tienne" if found[1] else "tien"),
    ]
    for pattern, change in steps:
        sentence = _replace(pattern, change, sentence)
    return sentence


def _replace(pattern: str, change: Callable[[re.Match[str]], str], sentence: str) -> str:
    whole_words = rf"(?i)(?:(?<!\w)|(?=\W))(?:{pattern})"
    return re.sub(whole_words, lambda found: cased(change(found), found[0]), sentence)


def _inverted(verb: str, asks: bool) -> str:
    if asks or verb.lower() in ("avez", "êtes", "pouvez", "voulez", "savez"):
        return f"{_second_person(verb)}-tu"
    return f"{verb}-toi"  # a command, whose verb is changed next


def _second_person(verb: str) -> str:
    verb = verb.lower()
    if verb in _VERBS:
        return _VERBS[verb]
    ending = max((ending for ending in _ENDINGS if verb.endswith(ending)), key=len)
    return verb.removesuffix(ending) + _ENDINGS[ending]


def _command(english: str, found: re.Match[str]) -> str:
    if found[2] in english:
        return found[0]
    form = _second_person(found[2])
    short = form[:-1] if form.endswith("es") or form == "vas" else form
    return found[1] + cased(short, found[2])


def _possessive(found: re.Match[str]) -> str:
    takes_ta = _FEMININE.fullmatch(found[1]) and not re.match(f"(?i){_VOWEL}", found[1])
    return f"{'ta' if takes_ta else 'ton'} {found[1]}"
