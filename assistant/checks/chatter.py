"""What a model says for itself: preambles, notes, refusals, reasoning tags and echoed orders.

A source may say any of these too, and then they are translated like everything else.
"""

import re

from assistant.checks.comparison import Comparison
from assistant.checks.fault import Fault, Findings
from assistant.checks.text import Text
from styleprofile.habits.catalogue import word_count

_TAG = re.compile(
    r"(?i)</?(?:think(?:ing)?|thought|reason(?:ing)?|analysis|answer|translation|output|s|unk|pad)>"
    r"|<\|[^<>\s]*\|>|<｜[^<>\s]*｜>|<extra_id_\d+>|</?(?:start|end)_of_turn>|\[/?(?:INST"
    r"|THINK)\]|```"
)
_TRANSLATION = (
    r"(?:translat|übersetz|tradu[cizt]|vertal|перев[ое]д|переклад|tłumacz|překlad"
    r"|翻译|翻訳|译文|번역)"
)
_LANGUAGE = r"(?:english|german|french|spanish|deutsch|englisch|français|anglais|español|inglés)"
_ABOUT_THE_TASK = (
    r"(?:version|draft|rewrit|message|text|e-?mail|reply|response|option|fassung|entwurf|nachricht"
    r"|vorschlag|brouillon|réponse|versión|mensaje|borrador|respuesta)"
)
_SORRY = (
    r"(?:sorry|apolog|unfortunately|leid\b|entschuldig|désolé|lo siento|lamento|spiace|desculp"
    r"|извинит|抱歉|对不起|申し訳)"
)
_CANNOT_HELP = (
    r"(?:i (?:can't|cannot|can not|won't|am unable to|am not able to)|i'm (?:unable|not able) to)"
    r" (?:help(?! (?:it|but|myself|\w+ing)\b)|assist|translat|comply|fulfil|provide|do that"
    r"|continue|write|generate|create)"
    r"|(?:ich kann|kann ich)\b[^.!?]{0,50}\bnicht (?:\w+ )?(?:helfen|behilflich|übersetzen"
    r"|erfüllen)"
    r"|je ne (?:peux|suis) pas (?:\w+ ){0,3}(?:t')?(?:aider|traduire|répondre à cette demande)"
    r"|no puedo (?:ayudar|traducir|cumplir)|non posso aiutar|não posso ajudar"
    r"|не могу (?:\w+ ){0,3}помочь"
    r"|(?:无法|不能)(?:协助|帮|提供|翻译)|お手伝いできません|翻訳できません"
)
_BEING_A_MODEL = (
    r"\b(?:as an ai|i(?:'m| am) (?:just |only )?an? (?:ai|language model)|als (?:ki|sprachmodell)"
    r"|en tant qu(?:'ia|e modèle de langage)|como (?:ia|modelo de lenguaje))\b"
)

_COLON = r":(?![\d()/-]|[dp]\b)"  # but not that of a time or a smiley

# Each is looked for in lower-case prose.
_PREAMBLE = re.compile(
    rf"^[^\n:：]{{0,70}}{_TRANSLATION}[^\n:：]{{0,50}}(?:{_COLON}|[：\n])"
    rf"|^\W*(?:in |auf |en )?{_LANGUAGE}\W*:"
    rf"|^(?:\w+(?: \w+)?[,!.] ?!? ?)?(?:here(?:'s| is| are)|hier (?:ist|sind)|voici"
    rf"|aquí (?:tienes?|está))"
    rf"\b[^\n:]{{0,50}}{_ABOUT_THE_TASK}[^\n:]{{0,50}}{_COLON}"
)
_EAGER = re.compile(
    r"^\W*(?:sure|certainly|of course|natürlich|gerne?|bien sûr|claro|por supuesto)\s?[,!.]"
    rf"[^\n:]{{0,60}}{_COLON}|^(?:okay|ok|alright), (?:so )?"
    rf"(?:the user\b|(?:let me|let's|i need to)\b[^\n]{{0,80}}(?:the user\b|{_TRANSLATION}))"
)
_NOTE = re.compile(
    r"(?:\n|\(|\[)\W{0,3}(?:note|nb|literally|explanation|alternatively|hinweis|anmerkung|wörtlich"
    rf"|remarque|littéralement|nota|literalmente|注"
    rf"|{_TRANSLATION}\w*(?: \w+){{0,3}})\W{{0,3}}[:：)].*"
)
_SIGN_OFF = re.compile(
    r"(?:let me know if|i hope (?:this|that) helps|would you like (?:me to|another|a )"
    r"|lass(?:en sie)? (?:es )?mich wissen|ich hoffe, das hilft)[^\n]{0,80}$"
)
_WAITING = re.compile(
    r"\b(?:provide|send|share|paste|geben|gib|fourni\w+|proporcion\w+)\b[^.\n]{0,30}\btext[eo]?\b"
    rf"[^.\n]{{0,40}}{_TRANSLATION}"
)
_OFFER = re.compile(
    rf"(?:let me know if|would you like|feel free to)[^\n]{{0,60}}(?:\btone\b"
    rf"|(?:adjust|tweak)(?! (?:the|our|your|my) (?!word|length|draft|text|message))|{_TRANSLATION}"
    r"|another version|more (?:formal|casual))"
)
_REFUSAL = re.compile(
    rf"^\W*(?:[^\n]{{0,30}}{_SORRY}[^\n]{{0,40}}?)?(?:{_CANNOT_HELP})|{_BEING_A_MODEL}"
)
_DECLINING = re.compile(
    rf"{_SORRY}|\b(?:declin|refus|reject|turn\w* down|say no|absag|ablehn|déclin|rechaz|rehus"
    r"|can't|cant|cannot|unable|won't|nicht|pas|no puedo)"
)
_ORDER = re.compile(
    r"^\W*(?:please |bitte )?(?:write|draft|compose|schreib(?:en sie|e)?|verfass\w*"
    r"|écri(?:s|vez|re)"
    r"|rédige[rz]?|escrib[ae]|escribir|redact[ae]r?) (?:an?|eine?n?|une?|una) "
)
_REMARK = "the model added a remark of its own"
_ECHO_WORDS = 4
_WHOLE_TRANSLATION = 0.7  # its least length, as a share of the source's


def check(pair: Comparison) -> Findings:
    source, candidate = pair.source.text, pair.candidate.text
    yield from _tags(source, candidate)
    for kind, patterns, detail in (
        ("refusal", [_REFUSAL], "the model refused"),
        ("chatter", [_PREAMBLE, _EAGER, _NOTE, _WAITING], _REMARK),
    ):
        for pattern in patterns:
            found = pattern.search(candidate.lower)
            if found and not pattern.search(source.lower) and pair.candidate.is_extra(found[0]):
                yield Fault(kind, detail)
                return
    # Letters end so too. The model's own sign-off comes after the whole of its translation.
    if (found := _SIGN_OFF.search(candidate.lower)) and not _SIGN_OFF.search(source.lower):
        before = word_count(candidate.lower[: found.start()])
        is_after = before >= _WHOLE_TRANSLATION * word_count(source.lower)
        if is_after and pair.candidate.is_extra(found[0]):
            yield Fault("chatter", _REMARK)


def check_writing(instruction: Text, candidate: Text) -> Findings:
    """The same for new writing, which may well say sorry or "let me know if"."""
    yield from _tags(instruction, candidate)
    if _REFUSAL.search(candidate.lower) and not _DECLINING.search(instruction.lower):
        yield Fault("refusal", "the model refused")
    if any(pattern.search(candidate.lower) for pattern in (_PREAMBLE, _EAGER, _OFFER)):
        yield Fault("chatter", _REMARK)
    asked = instruction.words
    repeats = candidate.words == asked and len(asked) >= _ECHO_WORDS
    if repeats or (_ORDER.match(instruction.lower) and _ORDER.match(candidate.lower)):
        yield Fault("echo", "it repeats the instruction instead of following it")


def _tags(source: Text, candidate: Text) -> Findings:
    for tag in dict.fromkeys(_TAG.findall(candidate.marked)):
        if candidate.marked.count(tag) > source.marked.count(tag):
            yield Fault("chatter", f"the model left {tag} in it")
            return
