"""A brief in words, for a model that follows instructions."""

import re
from itertools import count

from assistant.brief import Brief
from assistant.models.base import Message
from assistant.segments import markup
from assistant.templates import render
from styleprofile.languages import base


def fence_for(brief: Brief) -> str:
    """A suffix that makes our tag names unlike any in the user's text, so none needs escaping."""
    taken = set(re.findall(r"(?i)</?(?:t|source|context|lines|earlier)(\d*)\b", repr(brief)))
    return next(fence for n in count() if (fence := str(n or "")) not in taken)


def conversation(brief: Brief, *, tagged: bool = True) -> list[Message]:
    samples: dict[str, list[str]] = {}
    for line in brief.voice.samples if brief.voice else ():
        samples.setdefault(line.lang, []).append(line.text)
    values = {
        "brief": brief,
        "fence": fence_for(brief),
        "tagged": tagged,
        "samples_by_language": samples,
        "writes_target": base(brief.target_lang) in samples,
        "has_markers": any(markup.plain(part.text) != part.text for part in brief.segments),
    }
    return [
        {"role": "system", "content": render("system.jinja", **values)},
        {"role": "user", "content": render("task.jinja", **values)},
    ]
