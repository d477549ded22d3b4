"""The words that close a letter, which its writer's name follows."""

import re

from styleprofile.languages import BEST_TESTED
from styleprofile.stylometry.lexical import lexicon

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
_FUNCTION_WORDS = 1000  # they are among a language's commonest so many


def is_signature(before: str, line: str) -> bool:
    """Whether `line` is a name, under a sign-off."""
    is_label = len(line.split()) <= 2 and line.istitle() and line[-1].isalpha()
    signs = is_label and bool(SIGN_OFF.match(before)) and not SIGN_OFF.match(line)
    return signs and any(map(_may_be_name, line.lower().split()))


def _may_be_name(word: str) -> bool:
    """A lexicon scores every word that it lists, but for names and function words."""
    lexicons = filter(None, map(lexicon, BEST_TESTED))
    listed = [(each, each.rows[word]) for each in lexicons if word in each.rows]
    return not listed or any(
        row > _FUNCTION_WORDS and not each.listed[row].any() for each, row in listed
    )
