"""The form of address that a text shows: du or Sie, tu or vous, tú or usted."""

import re
from functools import cache

from styleprofile.errors import StyleError
from styleprofile.languages import base
from styleprofile.profile import Address

# The pronoun that names each form, informal first.
PRONOUNS: dict[str, tuple[str, str]] = {
    "de": ("du", "Sie"),
    "fr": ("tu", "vous"),
    "es": ("tú", "usted"),
    "it": ("tu", "Lei"),
    "pt": ("tu or você", "o senhor or a senhora"),
    "nl": ("je", "u"),
    "ru": ("ты", "вы"),
    "zh": ("你", "您"),
}

# A capital only marks politeness inside a sentence.
_INSIDE = r"(?<=[\w,] )"
_MARKERS = {
    "de": (
        r"(?i:du|dich|dir|dein(?:e[mnrs]?|s)?|euch|euer|eure[mnrs]?|bist|hast|kannst|willst)",
        rf"{_INSIDE}(?:Sie|Ihnen|Ihr(?:e[mnrs]?)?)",
    ),
    "fr": (
        r"(?i:tu|toi|te|t['’]\w+|(?<!le )(?<!un )(?<!ce )(?<!du )ton|ta|tes|stp)",
        r"(?i:(?<!rendez-)vous|votre|vos|vôtres?|veuillez|svp)",
    ),
    "es": (
        r"(?i:tú|tus?|te|ti|contigo|tuy[oa]s?|vos|vosotr[oa]s|os|eres|estás|tienes|puedes|quieres"
        r"|sabes|has)",
        r"(?i:usted(?:es)?|uds?|señorías?)",
    ),
    "it": (
        r"(?i:tu|ti|te|tuoi?|tua|tue|hai|puoi|vuoi)",
        rf"{_INSIDE}(?:Lei|Suoi?|Sua|Sue)|(?i:scusi)",
    ),
    "pt": (r"(?i:tu|te|ti|teus?|tuas?|contigo|vc)", r"(?i:[oa] senhora?|os senhores)"),
    "nl": (r"(?i:je|jij|jouw?|jullie)", r"(?i:uw?|alstublieft)"),
    "ru": (r"(?i:ты|теб[яе]|тобой|тво[йяёеию]\w*)", r"(?i:вы|вас|вами?|ваш\w*)"),
    "zh": ("你", "您"),
}


def address_in(text: str, lang: str) -> Address | None:
    """The form that `text` uses, or None where it shows neither or both."""
    if base(lang) not in _MARKERS:
        return None
    informal, formal = (bool(marker.search(text)) for marker in _patterns(base(lang)))
    if informal == formal:
        return None
    return "formal" if formal else "informal"


def pronoun(address: Address, lang: str) -> str | None:
    """`du` for informal German; None where we know of no such pair."""
    forms = PRONOUNS.get(base(lang))
    return forms[address == "formal"] if forms else None


def resolve_address(form: str) -> Address:
    """The form that a word names: formal, informal, or a pronoun such as du."""
    for informal, formal in (("informal", "formal"), *PRONOUNS.values()):
        if form.casefold() in (informal.casefold(), formal.casefold()):
            return "formal" if form.casefold() == formal.casefold() else "informal"
    raise StyleError(f"Unknown form of address {form!r}. Give formal or informal.")


@cache
def _patterns(lang: str) -> list[re.Pattern[str]]:
    edge = "" if lang == "zh" else r"\b"
    return [re.compile(f"{edge}(?:{marker}){edge}") for marker in _MARKERS[lang]]
