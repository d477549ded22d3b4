"""Translation by small translators: sentence by sentence, through English where need be."""

import re
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from threading import Event

from assistant import templates
from assistant.brief import Brief
from assistant.models.base import Draft, Message, Usage
from assistant.models.embedded import french, german
from assistant.models.embedded.checkpoint import Checkpoint
from assistant.models.embedded.sentences import Knows, Sentence, join, split
from assistant.models.embedded.seq2seq import Hypothesis, Seq2Seq, Vocabulary
from assistant.request import Segment
from assistant.segments import markup
from styleprofile.address import address_in
from styleprofile.languages import base

Leg = tuple[Seq2Seq, str]  # a model, and the language that it gives
Parts = list[Sentence | str]

INFORMAL = {"de": german.informal, "fr": french.informal}

_BEAMS_AT_ONCE = 96
_WIDEST_BEAM = 24
_INFORMAL_WORDS = {
    "de": ("du", "Du", "dich", "Dich", "dir", "Dir", "dein", "deine", "deinen", "deiner", "euch"),
    "fr": ("tu", "Tu", "toi", "te", "ton", "ta", "tes"),
}
_PAIR = re.compile(r"</?g[0-9]+>")


def prompts(brief: Brief, model: Checkpoint, first_lang: str) -> list[list[Message]]:
    """For the first model on the way; the second reads what the first writes."""
    folder = model.converted()
    knows = Vocabulary(folder).knows if folder else lambda _word: True
    return [
        [Message(role="user", content=_prompt(brief, part.text, brief.source_lang, first_lang))]
        for segment in brief.segments
        for part in _split(brief, segment, knows)
        if isinstance(part, Sentence)
    ]


def generate(brief: Brief, legs: Sequence[Leg], stop: Event) -> Iterator[Draft | Usage]:
    # A search finds the same wordings again, so a second one has to reach past them.
    known = max(brief.n, len(brief.avoid)) if brief.attempt or brief.avoid else 0
    width = min(known + brief.n, _WIDEST_BEAM)
    layouts = [_split(brief, segment, legs[0][0].vocabulary.knows) for segment in brief.segments]
    sentences = [[part for part in parts if isinstance(part, Sentence)] for parts in layouts]
    # Sorted by length, so that a batch holds little padding.
    distinct = {sentence.text: sentence for segment in sentences for sentence in segment}
    waiting = sorted(distinct.values(), key=lambda sentence: len(sentence.text))
    options: dict[str, list[Hypothesis]] = {}
    step = max(1, _BEAMS_AT_ONCE // max(width, 2))
    for start in range(0, len(waiting), step):
        options |= yield from _translate(waiting[start : start + step], brief, legs, width, stop)
    for index, parts in enumerate(layouts):
        yield from _drafts(brief, index, parts, [options[s.text] for s in sentences[index]])


def _prompt(brief: Brief, text: str, source_lang: str, target_lang: str) -> str:
    return templates.render(
        "embedded_seq2seq.jinja",
        text=text,
        source_lang=base(source_lang),
        target_lang=base(target_lang),
        lead_in=_lead_in(brief, source_lang),
    )


def _lead_in(brief: Brief, source_lang: str) -> str:
    """T5 answers many short English sentences with a hotel review, but seldom an item of a list."""
    if base(source_lang) != "en":
        return ""
    return "• " if brief.attempt else "(1) "


def _split(brief: Brief, segment: Segment, knows: Knows) -> Parts:
    """A second attempt goes clause by clause, which cures most omissions."""
    text = _PAIR.sub("", segment.text) if _has_pairs(segment.text) else segment.text
    return split(text, brief.source_lang, brief.terms, knows, by_clause=brief.attempt > 0)


def _translate(
    sentences: list[Sentence], brief: Brief, legs: Sequence[Leg], width: int, stop: Event
) -> Generator[Usage, None, dict[str, list[Hypothesis]]]:
    texts, lang = [sentence.text for sentence in sentences], brief.source_lang
    for model, next_lang in legs:
        sources, asked = texts, [_prompt(brief, text, lang, next_lang) for text in texts]
        lead_in = _lead_in(brief, lang)
        found, usage = model.search(asked, width, stop, lead_in)
        yield usage
        found = [_best_first(*pair) for pair in zip(sentences, found, strict=True)]
        texts, lang = [options[0].text for options in found], next_lang
    for index, options in enumerate(found):
        if brief.recipient.address == "informal" and not brief.recipient.plural:
            found[index] = [_informal(option, sources[index], lang) for option in options]
        elif brief.recipient.address == "formal" and address_in(texts[index], lang) == "informal":
            banned = _INFORMAL_WORDS.get(base(lang), ())
            (options,), usage = model.search([asked[index]], width, stop, lead_in, banned)
            yield usage
            found[index] = _best_first(sentences[index], options)
    return {sentence.text: options for sentence, options in zip(sentences, found, strict=True)}


def _best_first(sentence: Sentence, options: list[Hypothesis]) -> list[Hypothesis]:
    """The whole translations, in the model's order; failing any, the damaged ones."""
    whole = [
        option
        for option in options
        if option.text and not option.cut_off and sentence.is_kept_by(option.text)
    ]
    copy = _folded(sentence.text)
    return sorted(
        whole or options, key=lambda option: (_folded(option.text) == copy, option.misspelt)
    )


def _informal(option: Hypothesis, english: str, lang: str) -> Hypothesis:
    rules = INFORMAL.get(base(lang))
    return replace(option, text=rules(option.text, english)) if rules else option


def _drafts(
    brief: Brief, index: int, parts: Parts, options: list[list[Hypothesis]]
) -> Iterator[Draft]:
    """The first joins each sentence's best translation, the second their second best, and so on."""
    drafts: dict[str, bool] = {}
    for rank in range(max(map(len, options), default=1)):
        chosen = [found[rank % len(found)] for found in options]
        text = join(parts, [option.text for option in chosen])
        drafts.setdefault(text, any(option.cut_off for option in chosen))
    seen = {_folded(markup.MARKER.sub("", text)) for text in brief.avoid}
    fresh = [text for text in drafts if _folded(markup.MARKER.sub("", text)) not in seen]
    # A second attempt spreads over its wider beam, since the top was faulty last time.
    for text in (fresh or list(drafts))[:: 2 if brief.attempt else 1][: brief.n]:
        yield Draft(index, _with_pairs(brief.segments[index].text, text), drafts[text])


def _has_pairs(text: str) -> bool:
    """Whether `text` has paired markers, and not merely something that looks like one."""
    markers = _PAIR.findall(text)
    closed = {markup.closing(marker) for marker in markers if markup.is_opening(marker)}
    return bool(markers) and closed == set(filter(markup.is_closing, markers))


def _with_pairs(source: str, translation: str) -> str:
    """Single markers came through the model in their places; only the pairs need placing."""
    if not _has_pairs(source):
        return translation
    source, translation = (re.sub(r"<x([0-9]+)/>", r"⟦\1⟧", text) for text in (source, translation))
    return re.sub(r"⟦([0-9]+)⟧", r"<x\1/>", markup.project(source, translation))


def _folded(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
