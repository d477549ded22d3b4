"""Which candidates address their reader in another form than the one asked for."""

from collections.abc import Sequence

import regex

from assistant.checks.text import Text
from styleprofile.address import address_in
from styleprofile.profile import Address

# Friends in the plural are "vous" and "ustedes" too.
_SEVERAL = regex.compile(
    r"\b(?:you (?:all|guys|both|two|lot)|(?:all|both) of you|y'all|everyone|everybody|guys|folks"
    r"|yourselves|euch|euer|eure\w?|leute|vosotr[oa]s|ustedes)\b"
)
_YOU = regex.compile(r"\b(?:your?|u|ur)\b")
_SOMEONE_ELSE = regex.compile(r"\b(?:she|her|he|his|they|their|ils?|elles?|ell[ao]s?|él)\b")
# Formal unless they are "they", "her" or "his".
_ALSO_THIRD_PERSON = {"de": {"sie", "ihr", "ihre", "ihnen"}, "es": {"su", "sus", "le"}}
_FORMAL_VERB = {
    "de": regex.compile(r"\b(\w{3,})en sie\b"),
    "fr": regex.compile(r"\b(?!chez|assez|nez|rez|rendez-vous)(\w{2,})ez\b"),
}


def in_other_form(asked: Address, source: Text, texts: Sequence[Text]) -> list[bool]:
    forms = [address_in(text.plain, text.lang) or _implied(text, source, texts) for text in texts]
    plural = texts[0].lang in ("fr", "es", "ru") and _SEVERAL.search(source.lower)
    return [form not in (None, asked) and not (plural and form == "formal") for form in forms]


def _implied(text: Text, source: Text, rivals: Sequence[Text]) -> Address | None:
    """The form of a text with no telling pronoun, often clear only beside another version."""
    if verb := _FORMAL_VERB.get(text.lang):
        if text.lang == "fr" and verb.search(text.lower):
            return "formal"
        stems = {stem for rival in rivals for stem in verb.findall(rival.lower)}
        if text.vocabulary & {stem + ending for stem in stems for ending in ("", "e")}:
            return "informal"  # "Komm" beside "Kommen Sie"
    speaks_to_reader = _YOU.search(source.lower) or address_in(source.plain, source.lang)
    if not speaks_to_reader or _SOMEONE_ELSE.search(source.lower):
        return None
    if text.lang == "es":  # "vienes" beside "viene"
        others = frozenset().union(*(rival.vocabulary for rival in rivals)) - text.vocabulary
        verbs = [word for word in text.words if regex.fullmatch(r"\w{2,}[aeá]s?", word)]
        if any(f"{verb}s" in others for verb in verbs[:2]):
            return "formal"
        if any(verb[:-1] in others for verb in verbs[:2] if verb.endswith("s")):
            return "informal"
    # Inside a German sentence the capital has already told.
    unclear = text.words[:1] if text.lang == "de" else text.words
    return "formal" if _ALSO_THIRD_PERSON.get(text.lang, set()).intersection(unclear) else None
