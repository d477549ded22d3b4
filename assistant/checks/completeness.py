"""A candidate must be as whole as its source, and a question must not be answered."""

import numpy as np
import regex

from assistant.checks.alignment import SUPPORT
from assistant.checks.comparison import CHAT_FROM, Comparison, Side
from assistant.checks.fault import Doubt, Fault, Findings
from assistant.checks.text import Text
from styleprofile.habits.catalogue import word_count

_FINISHED = regex.compile(r"(?<!\.)[.!?。！？।]['\"”»“)」]*$")
# No sentence ends on one of these, as "j'en veux un" and "c'est qui" do without their stops.
_DANGLING = {
    "en": "the an and or because my your their",
    "de": "der des und dass weil sondern eines einem zum zur im vom",
    "fr": "le les des du de et que dans sur au aux à",
    "es": "la los las del al de y con por en",
}
_QUESTION_MARK = regex.compile(r"[?？؟¿]")
_ONE_QUESTION = regex.compile(r"[^.!?]*\?+")
_ASKING = regex.compile(
    r"\b(?:what|who|whom|whose|where|when|why|how|which|was|wer|wen|wem|wessen|wo\w{0,5}|wann|warum"
    r"|wie\w{0,4}|weshalb|welche\w?|quel\w{0,3}|qui|quoi|où|quand|pourquoi|comment|combien|qu'est"
    r"|qué|quién\w*|cuál\w*|dónde|cuándo|cómo|cuánt\w+)\b"
)
_INVERTED = regex.compile(
    r"(?:did|do|does|is|are|was|were|have|has|hast|habt|bist|ist|sind|as-tu|est-ce) "
)
_INDIRECT = regex.compile(r"\b(?:whether|if|wonder\w*|ob|si|bitte|please)\b")
_SUGGESTION = regex.compile(
    r"\b(?:about|if|mind|not|don't|nicht|wäre?|pas|no|tal|can|could|would|will|kannst|könn\w+"
    r"|würde\w*|peux|pouvez|pourr\w+|puede\w*|podría\w*|kidding|(?:cares|knows)$)\b"
)
_ORDER = regex.compile(
    r"(?:please |bitte )?(?:write|tell|explain|describe|list|give|translate|summari[sz]e|answer|say"
    r"|ignore|schreib\w*|erzähl\w*|erklär\w*|übersetz\w*|écri\w+|expliqu\w+|tradui\w+|escrib\w+"
    r"|explica|traduce)\b"
)
_YES_OR_NO = regex.compile(r"\W*(?:yes|no|ja|nein|oui|non|sí|sì|sim|não|да|нет)\s?[,.!]")
_QUOTE = regex.compile(r"[\"“”„«»「」]")
_UNMARKED_QUESTIONS = ("ja", "zh", "ko", "el", "th")  # they may ask with no question mark
_GREETING = 4  # words; "Dear Sir or Madam," may end in a comma
_SENTENCE_TOKENS = 5
_LONE, _LONE_AND_SHORT = 0.48, 0.33  # mean support
_RATIO = 3.5
_RATIO_SLACK = 5  # tokens, so that short texts may differ freely


def check_ending(candidate: Text, source: Text | None) -> Findings:
    """`source` is None for new writing."""
    if source is None or _is_finished(source):
        last = candidate.prose.rsplit(maxsplit=1)[-1:]
        if last and last[0] in _DANGLING.get(candidate.lang, "").split():
            yield Fault("truncation", f'it breaks off at "{last[0]}"')
        elif source and candidate.prose.endswith(tuple(",，、")) and _is_shorter(candidate, source):
            yield Fault("truncation", "it breaks off at a comma")


def check_characters(candidate: Text, source: Text) -> Findings:
    if "\ufffd" in candidate.marked and "\ufffd" not in source.marked:
        yield Fault("garbled", "a character in it is broken")


def check(pair: Comparison) -> Findings:
    source, candidate = pair.source.text, pair.candidate.text
    yield from check_ending(candidate, source)
    yield from check_characters(candidate, source)
    ratio = (len(pair.candidate.tokens) + _RATIO_SLACK) / (len(pair.source.tokens) + _RATIO_SLACK)
    if ratio > _RATIO:
        yield Fault("addition", "it is far longer than the source")
    elif ratio < 1 / _RATIO:
        yield Fault("omission", "it is far shorter than the source")
    elif ratio < 1 and pair.aligns_sentences and _has_lone_sentence(pair.source, pair.candidate):
        yield Fault("omission", "a sentence of the source is missing")
    elif ratio > 1 and pair.aligns_sentences and _has_lone_sentence(pair.candidate, pair.source):
        yield Fault("addition", "it has a sentence that the source does not")
    if _is_answer(candidate, source):
        yield Fault("answer", "it answers the question instead of translating it")
    asks = _QUESTION_MARK.search(source.prose) and candidate.lang not in _UNMARKED_QUESTIONS
    if asks and not _QUESTION_MARK.search(candidate.prose):
        yield Doubt("marks")
    if bool(_QUOTE.match(source.prose)) != bool(_QUOTE.match(candidate.prose)):
        yield Doubt("marks")


def _is_finished(text: Text) -> bool:
    return bool(_FINISHED.search(text.prose[-8:]))


def _has_lone_sentence(side: Side, other: Side) -> bool:
    """Whether `side` has a sentence more than `other`, and one with next to no counterpart."""
    sentences = side.tokens.sentences
    if len(sentences) <= len(other.tokens.sentences):
        return False
    if not _is_finished(other.text):  # without stops, sentences cannot be counted
        return False
    supports = (side.evidence[sentence, SUPPORT] for sentence in sentences)
    return side.text.chat_share < CHAT_FROM and any(map(_is_lone, supports))


def _is_lone(support: np.ndarray) -> bool:
    if len(support) >= _SENTENCE_TOKENS:
        return support.mean() < _LONE
    return len(support) > 2 and support[:-1].mean() < _LONE_AND_SHORT  # without its final mark


def _is_shorter(candidate: Text, source: Text) -> bool:
    return _GREETING < word_count(candidate.prose) < 0.7 * word_count(source.prose)


def may_be_reply(pair: Comparison) -> bool:
    """Whether the source is an order, or a question that did not come back as one."""
    source, candidate = pair.source.text, pair.candidate.text
    asks = source.prose.endswith(("?", "？")) and len(source.words) > _GREETING
    reply = candidate.prose
    states = reply.endswith((".", "!", "。")) and not _QUESTION_MARK.search(reply)
    return (asks and states) or bool(_ORDER.match(source.lower))


def _is_answer(candidate: Text, source: Text) -> bool:
    if not _ONE_QUESTION.fullmatch(source.lower) or _QUESTION_MARK.search(candidate.lower):
        return False
    if _YES_OR_NO.match(candidate.lower) and not _YES_OR_NO.match(source.lower):
        return True
    # "Why don't we meet?" and "Can you help?" may well come out as statements.
    return bool(
        (_ASKING.search(" ".join(source.words[:2])) or _INVERTED.match(source.lower))
        and not _INDIRECT.search(candidate.lower)
        and not _SUGGESTION.search(" ".join(source.words[:4]))
        and _is_finished(candidate)
        and candidate.lang not in _UNMARKED_QUESTIONS
        and not _ASKING.search(" ".join(candidate.words[:2]))
    )
