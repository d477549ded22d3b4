"""The words that close a letter, which its writer's name follows."""

import re

SIGN_OFF = re.compile(
    r"""(?:(?:best|kind|warm|warmest|many|with\ \w+)\ )?
        (?:regards|wishes|thanks|thank\ you|cheers|best|love|sincerely|yours(?:\ \w+)?|br|ta
          |all\ the\ best|take\ care|talk\ soon)\W*$
      | (?:\w+\ ){0,2}(?:gr[üu](?:ß|ss)en?|gru(?:ß|ss)|cordialement|salutations|saludos?|abrazos?
          |saluti|groet(?:en|jes)?|cumprimentos|abraços?)\W*$
      | (?:lg|vg|mfg|bises|bisous|amitiés|bien\ à\ (?:vous|toi)|à\ bientôt|atentamente|besos
          |atenciosamente|merci|danke|gracias)\W*$""",
    re.VERBOSE | re.IGNORECASE,
)


def is_signature(before: str, line: str) -> bool:
    """Whether `line` is a name, under a sign-off."""
    is_name = len(line.split()) <= 2 and line.istitle() and line[-1].isalpha()
    return is_name and bool(SIGN_OFF.match(before)) and not SIGN_OFF.match(line)
