"""Whether a candidate addresses its reader in another form than the one asked for."""

import regex

from assistant.checks.text import Text
from assistant.checks.tokens import Tokens
from styleprofile.address import address_in
from styleprofile.profile import Address

# Friends in the plural are "vous" and "ustedes" too.
_SEVERAL = regex.compile(
    r"\b(?:you (?:all|guys|both|two|lot)|(?:all|both) of you|y'all|everyone|everybody|guys|folks"
    r"|yourselves|euch|euer|eure\w?|leute|vosotr[oa]s|ustedes)\b"
)
_YOU = regex.compile(r"\b(?:your?|u|ur)\b")
_THIRD_PERSON = regex.compile(r"\b(?:she|her|he|his|they|their|it|its)\b")
# Verbs show the form where no pronoun does: "¿Puede venir?", "Komm rein!"
_PROBED_LANGUAGES = frozenset({"de", "fr", "es", "it", "pt", "nl", "ru", "hi", "ja", "ko"})
_CLEAR_LEAD = 0.25


def is_other_form(asked: Address, source: Text, candidate: Text, tokens: Tokens | None) -> bool:
    shown = address_in(candidate.plain, candidate.lang)
    if shown is None and tokens is not None and _may_hide_a_form(source, candidate):
        lead = tokens.chance("formal") - tokens.chance("informal")
        shown = "formal" if lead > _CLEAR_LEAD else "informal" if lead < -_CLEAR_LEAD else None
    if shown == "formal" and candidate.lang in ("fr", "es", "ru") and _SEVERAL.search(source.lower):
        return False
    return shown not in (None, asked)


def _may_hide_a_form(source: Text, candidate: Text) -> bool:
    """Formal verbs and "Sie" are also the third person's, so the source must speak to someone."""
    if candidate.lang not in _PROBED_LANGUAGES:
        return False
    if candidate.lang in ("ja", "ko"):  # every sentence is polite or plain
        return True
    speaks_to = _YOU.search(source.lower) or address_in(source.plain, source.lang)
    return bool(speaks_to) and not _THIRD_PERSON.match(source.lower)
