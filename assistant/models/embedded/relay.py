"""Translation by small translators: sentence by sentence, through English where need be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from threading import Event

from assistant import markup, templates
from assistant.brief import Brief
from assistant.models.base import Draft, Message, Usage
from assistant.models.embedded.sentences import Sentence, split
from assistant.models.embedded.seq2seq import Hypothesis, Seq2Seq
from styleprofile.languages import base


def prompt(text: str, source_lang: str, target_lang: str) -> str:
    languages = {"source_lang": base(source_lang), "target_lang": base(target_lang)}
    return templates.render("embedded_seq2seq.jinja", text=text, **languages)


def prompts(brief: Brief, first_lang: str) -> list[list[Message]]:
    return [
        [Message(role="user", content=prompt(part.text, brief.source_lang, first_lang))]
        for segment in brief.segments
        for part in split(markup.plain(segment.text), brief.source_lang, brief.terms)
        if isinstance(part, Sentence)
    ]


def generate(
    brief: Brief, legs: Sequence[tuple[Seq2Seq, str]], stop: Event
) -> Iterator[Draft | Usage]:
    for index, segment in enumerate(brief.segments):
        parts = split(markup.plain(segment.text), brief.source_lang, brief.terms, legs[0][0].knows)
        sentences = [part for part in parts if isinstance(part, Sentence)]
        texts, lang, found = [s.text for s in sentences], brief.source_lang, []
        for model, to in legs if sentences else ():
            found, usage = model.search([prompt(t, lang, to) for t in texts], brief.n, stop)
            yield usage
            texts, lang = [best[0].text for best in found], to
        for n in range(brief.n):
            chosen = iter([options[n % len(options)].text for options in found])
            text = "".join(p if isinstance(p, str) else p.restore(next(chosen)) for p in parts)
            yield Draft(index, markup.project(segment.text, text))
