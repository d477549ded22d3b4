"""Hiding addresses, numbers and secrets in a person's lines before they leave the machine."""

import regex

_STREET = (
    r"\b\d{1,5}[a-z]?,? (?:\p{Lu}[\w'’.-]* ){1,3}"
    r"(?:Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Boulevard|Blvd|Way|Court|Close|Place)\b"
    r"|(?i:\b\d{1,5}[a-z]?,? (?:[a-z'’-]+ ){1,2}(?:street|road|avenue|ave|lane|boulevard|blvd)\b)"
    r"|(?i:\b\d{1,4}(?: ?(?:bis|ter))?,? (?:rue|avenue|boulevard|bd|impasse|allée|chemin|quai) "
    r"(?:(?:de la|des?|du) |de l['’]|d['’])?[\w'’-]+)(?: \p{Lu}[\w'’-]+)*"
    r"|(?i:\b(?:[\w-]{2,30}er )?[\w-]{0,30}(?:stra(?:ß|ss)e|str\.|gasse|allee) ?\d{1,4}[a-z]?\b)"
    r"|\b\p{Lu}[\w-]{2,30}(?:weg|platz|damm|ring|ufer) \d{1,4}[a-z]?\b"
    r"|(?i:\b(?:calle|c/|avenida|avda\.?|paseo|plaza) (?:[\w'’-]+,? ){1,4}(?:n\.?º ?)?\d{1,4}\b)"
    r"|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b"  # a British postcode
)
_PASSWORD = r"pass(?:word|wd|code|phrase)|pwd?|passwort|kennwort|mot de passe|mdp|contraseña"
_SECRET_WORD = (
    rf"{_PASSWORD}|pass|pin|(?:api|secret|access)[ _-]?key|token|secret|login|otp|clave"
    r"|(?:digi|tür|zugangs)?code|código"
)
_IS = r"(?:['’]s| (?:is|was|ist|lautet|est|es|c['’]est))"
_NOT_A_PHONE = regex.compile(
    r"\d{4}-\d\d-\d\d(?: \d\d?)?|\d\d?[./-]\d\d?[./-]\d{2,4}(?: \d\d?)?|\d{4} ?[-/] ?(?:19|20)\d\d"
    r"|[1-9]\d{0,2}(?:[\s.]\d{3})*[\s.]000|\d+\.\d\d"
)

_PRIVATE = {
    "[link]": (
        r"(?:\b[a-z]{2,12}://|(?<![\w.@-])(?:[\w-]+\.)+[a-z]{2,}/)"
        r"(?:\S*(?:[?#@=\d]|\w{20})\S*|\S*(*SKIP)(*FAIL))"  # a plain link is passed over whole
    ),
    "[email]": r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
    "[secret]": (
        rf"(?i:(?<![^\W_])(?:{_SECRET_WORD})[\"']?(?: (?:for|für|pour|de|del) [\w '’-]{{1,25}}?)?"
        rf"(?:{_IS}? ?[:=] ?\K\S+|{_IS}? \K(?=\S*(?:[\d_#$%&*@]|!\w))\S{{4,}}))"
        rf"|(?i:\b(?:{_PASSWORD})(?:{_IS}? \K\S{{3,}}!|{_IS} \K[^\s,]+(?=,| btw|$)))"
        rf"|(?i:\b(?:cv[vc]2?|exp(?:iry|ires)?){_IS}?:? ?\K(?:\d\d/\d{{2,4}}|\d{{3,4}})\b)"
        r"|\b(?:sk|pk|rk|gh[opsu]|xox[abprs]|hf|glpat)[-_][\w-]{12,}|\bAKIA\w{12,}"
        r"|(?<![\w+/-])(?=[\w+/-]*\d)(?=[\w+/-]*[A-Za-z])(?=[\w+/-]*[A-Za-z\d]{16})[\w+/=.-]{20,}"
    ),
    "[account]": (
        r"(?i:\b[a-z]{2}\d\d ?[a-z\d]{4}(?: ?(?=[a-z]{0,3}\d)\w{4}){2,6}(?: ?\d{1,3})?\b)"  # IBAN
        r"|\b[A-Z]{2}(?: ?\d\d){3} ?[A-D]\b"  # British national insurance
    ),
    "[address]": _STREET,
}
_PATTERNS = {label: regex.compile(pattern) for label, pattern in _PRIVATE.items()}
_LONG_NUMBER = regex.compile(r"(?<![\w+])[+(]{0,2}\d(?:[\p{Zs}./()\u2011-]{0,3}\d){6,}")


def mask(text: str) -> str:
    """`text` with each private detail replaced by a label such as `[email]`."""
    for label, pattern in _PATTERNS.items():
        text = pattern.sub(label, text)
    return _LONG_NUMBER.sub(
        lambda found: found[0] if _NOT_A_PHONE.fullmatch(found[0]) else "[number]", text
    )
