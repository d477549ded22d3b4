"""Sie turned into du by rule. The small translator conjugates only the formal form reliably."""

import re

from assistant.models.embedded.tidying import cased

# The du forms of verbs that change their stem, also as the end of a longer verb.
_IRREGULAR = {
    "haben": "hast", "werden": "wirst", "können": "kannst", "müssen": "musst", "dürfen": "darfst",
    "wollen": "willst", "mögen": "magst", "wissen": "weißt", "geben": "gibst", "nehmen": "nimmst",
    "sehen": "siehst", "lesen": "liest", "essen": "isst", "helfen": "hilfst", "treffen": "triffst",
    "sprechen": "sprichst", "brechen": "brichst", "werfen": "wirfst", "werben": "wirbst",
    "sterben": "stirbst", "pfehlen": "pfiehlst", "treten": "trittst", "fahren": "fährst",
    "lassen": "lässt", "halten": "hältst", "schalten": "schaltest", "schlafen": "schläfst",
    "laufen": "läufst", "tragen": "trägst", "antragen": "antragst", "schlagen": "schlägst",
    "fallen": "fällst", "fangen": "fängst", "laden": "lädst", "raten": "rätst",
    "heiraten": "heiratest", "waschen": "wäschst", "sind": "bist", "seien": "seist",
}  # fmt: skip
_COMMANDS = {"seien": "sei", "haben": "hab", "werden": "werde", "machen": "mach"}
_NEVER_COMMANDS = re.compile(r"(?i)könn|müss|soll|woll|möcht|würd|hätt|wär|sind|wissen|kennen")
_PLURAL_VERB = re.compile(
    r"(?i)(?!(?:[dsk]?einen|ihren|unseren|ihnen|den|denen|deren|diesen|allen|oben|unten|eben"
    r"|morgen|gestern|wegen|gegen|neben|zwischen|zusammen|sondern|wen|welchen|deswegen)$)"
    r"(?:\w+(?:en|ern|eln)|sind|tun)"
)
_WITH_ZU_INSIDE = re.compile(r"(?:an|ab|auf|aus|ein|mit|vor|wieder|zurück|kennen)zu\w{4}")
_BEFORE_AN_OBJECT = frozenset({"für", "an", "auf", "über", "um", "ohne", "gegen", "durch"})
# Another subject, or a singular verb that shows there is one.
_OTHER_SUBJECTS = frozenset({"ich", "wir", "er", "man", "kann", "wird", "würde", "hat", "soll"})
_BEFORE_A_COMMAND = frozenset({"bitte", "und", "oder", "aber", "also"})
_AFTER_A_DATIVE = re.compile(r"k?eine?n?|d(?:as|ie|en|ies\w*)|etwas|Zeit|Sorgen|Ihr\w*")
_CLAUSE = re.compile(r"(?:(?! (?:und|oder|wenn) (?:\w+ )?(?:Sie|ich)\b)[^,;:.!?()–])+|.", re.DOTALL)
_THIRD_PERSON = re.compile(r"(?i)\b(?:she|her|they|their|them)\b")


def informal(sentence: str, english: str) -> str:
    """`english` tells whether an opening Sie or Ihr means you, and not she or they."""
    means_you = re.search(r"(?i)\byour?\b", english) and not _THIRD_PERSON.search(english)
    if not means_you and (opening := re.match(r"\W*(?:Sie|Ihr\w*|Ihnen)\b", sentence)):
        rest = informal("wir" + sentence[opening.end() :], english)  # like any other subject
        return opening[0] + rest.removeprefix("wir")
    asks = sentence.rstrip().endswith("?")
    changed = _CLAUSE.sub(lambda clause: _clause(clause[0], asks), sentence)
    changed = re.sub(r"\bIhr(e[mnrs]?)?\b", r"dein\1", re.sub(r"\bIhnen\b", "dir", changed))
    return cased(changed, sentence)


def _clause(clause: str, asks: bool) -> str:
    parts = re.split(r"(\w+)", clause)
    words = parts[1::2]
    for at in [at for at, word in enumerate(words) if word == "Sie"]:
        verb = _verb_of(words, at)
        if verb is None:
            is_object = _is_infinitive(words, len(words) - 1)
            alone = at == 0 or words[at - 1] in ("wie", "als", "Und")
            words[at] = "du" if alone and not is_object else "dich"
            continue
        leads = verb == at - 1 and _BEFORE_A_COMMAND.issuperset(map(str.lower, words[:verb]))
        statement = not asks or words[at + 1 : at + 2] == ["uns"]
        commands = leads and statement and not _NEVER_COMMANDS.match(words[verb])
        form = (_command if commands else _second_person)(words[verb].lower())
        words[verb], words[at] = cased(form, words[verb]), "" if commands else "du"
        if commands:
            parts[2 * at] = ""  # the space before Sie
        if "sich" in words:
            itself = words.index("sich")
            dative = _AFTER_A_DATIVE.fullmatch("".join(words[itself + 1 : itself + 2]))
            words[itself] = "dir" if dative else "dich"
    parts[1::2] = words
    return "".join(parts)


def _verb_of(words: list[str], sie: int) -> int | None:
    """Where the verb is that has this Sie as its subject, unless it is an object."""
    before = [word.lower() for word in words[:sie]]
    if _OTHER_SUBJECTS.intersection(before) or _BEFORE_AN_OBJECT.intersection(before[-1:]):
        return None
    opens = _BEFORE_A_COMMAND.issuperset(before) or before == ["denn"]
    # Inverted, in a main clause, or at the end of a subordinate one.
    for verb in (sie - 1, sie + 1 if opens else len(words) - 1):
        is_noun = 0 < verb < len(words) and words[verb][:1].isupper()
        if 0 <= verb < len(words) and not is_noun and _PLURAL_VERB.fullmatch(words[verb]):
            return None if verb > sie and _is_infinitive(words, verb) else verb
    return None


def _is_infinitive(words: list[str], verb: int) -> bool:
    """As in `Sie zu sehen` and `Sie anzurufen`."""
    return words[verb - 1] == "zu" or bool(_WITH_ZU_INSIDE.match(words[verb]))


def _second_person(verb: str) -> str:
    if endings := [ending for ending in _IRREGULAR if verb.endswith(ending)]:
        ending = max(endings, key=len)
        return verb.removesuffix(ending) + _IRREGULAR[ending]
    stem = _stem(verb)
    return stem + ("est" if _needs_an_e(stem) else "t" if stem[-1] in "sßxz" else "st")


def _command(verb: str) -> str:
    if verb in _COMMANDS:
        return _COMMANDS[verb]
    stem, second = _stem(verb), _second_person(verb)
    if second.count("i") > verb.count("i"):  # gibst: gib, but fährst: fahr
        return second.removesuffix("t" if stem.endswith("s") else "st")
    return stem + "e" * (_needs_an_e(stem) or stem.endswith(("er", "el", "ig")))


def _stem(verb: str) -> str:
    return verb.removesuffix("n").removesuffix("e")


def _needs_an_e(stem: str) -> bool:
    return bool(re.search(r"(?:[dt]|(?:[bdfgkpt]|ch)[mn])$", stem))
