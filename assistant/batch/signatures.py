"""The name under a letter's sign-off is never sent, or a model might turn Tom into Thomas."""

import re
from collections.abc import Sequence

from assistant.segments import markup
from assistant.segments.sign_offs import is_signature
from assistant.segments.splitting import Layout

# A line break within a segment is a marker, or in Markdown only a space.
_SIGNED = re.compile(
    r"(?P<sign_off>[^<]{2,40}?)"
    r"(?P<name>(?:(?P<break> ?<x\d+/> ?)|(?<=,) )(?:<g\d+>[^<]+</g\d+>|[^<]+)(?: ?<x\d+/> ?|$))"
    r"(?P<rest>.*)"
)


def find_signatures(texts: Sequence[str]) -> dict[str, Layout]:
    """The texts that hold a signature, each with the parts that are left to translate.

    Before a document's end, the sign-off needs a comma and a line of its own to count.
    """
    found, elsewhere = {}, set()
    for place, text in enumerate(texts):
        above = markup.plain(texts[place - 1]) if place else ""
        is_last = place == len(texts) - 1
        if (is_last or above.endswith(",")) and is_signature(above, markup.plain(text)):
            found[text] = Layout((), (text,))
        elif signed := _SIGNED.fullmatch(text):
            sign_off, name, rest = signed.group("sign_off", "name", "rest")
            is_clear = is_last or (signed["break"] and sign_off.endswith(","))
            if is_clear and is_signature(sign_off, markup.plain(name).strip()):
                parts = (sign_off, rest) if rest else (sign_off,)
                found[text] = Layout(parts, ("", name, "")[: len(parts) + 1])
        else:
            elsewhere.add(text)
    # Repeats share one translation, so a text that is also a heading cannot stay.
    return {text: layout for text, layout in found.items() if text not in elsewhere}
