"""Chat spelling and set phrases, put into words that the embedder and language detector know."""

from collections.abc import Sequence
from functools import lru_cache

import regex

_LISTS = {
    "en": "u=you ur=your r=are y=why n=and c=see e=the d=the da=the k=ok pls=please plz=please "
    "thx=thanks thanx=thanks thnx=thanks ty=thanks tks=thanks sry=sorry soz=sorry idk=I_don't_know "
    "dunno=don't_know dun=don't dnt=don't tbh=honestly btw=by_the_way imo=in_my_opinion "
    "nvm=never_mind "
    "omw=on_my_way brb=back_soon asap=as_soon_as_possible fyi=for_your_information lmk=let_me_know "
    "lemme=let_me ttyl=talk_later cya=see_you np=no_problem tmr=tomorrow tmrw=tomorrow "
    "tml=tomorrow "
    "2moro=tomorrow 2morrow=tomorrow 2day=today tdy=today 2nite=tonight tonite=tonight nite=night "
    "b4=before l8r=later l8=late gr8=great ppl=people smth=something sth=something abt=about "
    "cuz=because coz=because cos=because bc=because bcos=because wat=what wht=what wen=when "
    "whr=where hw=how hv=have hav=have wif=with wit=with dat=that tat=that dis=this den=then "
    "nxt=next wk=week gd=good gud=good knw=know noe=know tink=think wan=want msg=message "
    "rn=right_now prob=probably probs=probably alr=already oso=also jus=just juz=just frm=from "
    "shld=should wil=will pic=picture bday=birthday luv=love",
    "de": "vllt=vielleicht vll=vielleicht evtl=eventuell eig=eigentlich nich=nicht net=nicht "
    "nix=nichts is=ist nen=einen nem=einem grad=gerade kp=keine_Ahnung ka=keine_Ahnung "
    "lg=liebe_Grüße vg=viele_Grüße haste=hast_du kannste=kannst_du biste=bist_du we=Wochenende",
    "fr": "jsp=je_ne_sais_pas chais=je_sais chuis=je_suis pk=pourquoi pq=pourquoi pcq=parce_que "
    "bcp=beaucoup tjs=toujours tjrs=toujours dsl=désolé stp=s'il_te_plaît svp=s'il_vous_plaît "
    "slt=salut bjr=bonjour cc=coucou tkt=ne_t'inquiète_pas cv=ça_va ajd=aujourd'hui "
    "auj=aujourd'hui "
    "qd=quand qqn=quelqu'un qqch=quelque_chose pr=pour ds=dans tt=tout mtn=maintenant pb=problème "
    "rdv=rendez-vous ya=il_y_a mrc=merci",
    "es": "q=que k=que xq=porque pq=porque x=por d=de tb=también tmb=también pa=para bn=bien "
    "porfa=por_favor xfa=por_favor finde=fin_de_semana tranqui=tranquilo wenas=buenas dnd=dónde "
    "mñn=mañana tqm=te_quiero_mucho salu2=saludos",
}
SHORTHAND = {
    lang: dict(entry.replace("_", " ").split("=") for entry in entries.split())
    for lang, entries in _LISTS.items()
}
_WORD = regex.compile(r"(?<![^\s(¿¡.,!?])[\p{L}\d]\p{Ll}*+\d?+\p{Ll}*+(?![^\s).,!?])")


# With no vowel, or with one dropped from its ending: "hw", "comng", "wantd".
_CLIPPED = regex.compile(
    r"[b-df-hj-np-tv-xz]{2,}|[a-z]+[b-df-hj-mp-tv-xz](?:ng|(?<![lrw])d|(?<![lrwh])l)"
)
_THOROUGH = 0.3  # of the words
_FRENCH_PHRASES = {
    "Cordialement": regex.compile(
        r"(?i)\b(?:veuillez|(?:je|nous) vous pri(?:e|ons) d(?:e|['’])) ?(?:agréer|croire|recevoir)"
        r"[^.!?]{0,100}?\b(?:salutations|sentiments|considération)(?: \w+){0,3}"
    ),
    "non trouvé": regex.compile(r"\bintrouvables?\b"),
    "24/7": regex.compile(r"24 ?h(?:eures)? ?(?:sur|/) ?24,?(?: et)? 7 ?j(?:ours)? ?(?:sur|/) ?7"),
}


def in_full(text: str, lang: str) -> str:
    """`text` with its shorthand spelt out. A lone letter only counts beside other shorthand."""
    for plainly, phrase in _FRENCH_PHRASES.items() if lang == "fr" else ():
        text = phrase.sub(plainly, text)
    words = SHORTHAND.get(lang, {})
    found = words.keys() & _WORD.findall(text.lower())
    if not any(len(word) > 1 or word in "uq" for word in found):
        return text
    return _WORD.sub(lambda word: words.get(word[0].lower(), word[0]), text)


def chat_share(text: str, words: Sequence[str], lang: str) -> float:
    """From 0 to 1, how thoroughly a text is in chat spelling, much of which no list can hold."""
    if lang not in SHORTHAND:
        return 0.0
    known = SHORTHAND[lang]
    # In capitals, a word with no vowel is an acronym.
    odd = sum(word in known or (_is_clipped(word) and word.upper() not in text) for word in words)
    return min(1.0, odd / (_THOROUGH * len(words) + 1))


@lru_cache(maxsize=4096)
def _is_clipped(word: str) -> bool:
    return bool(_CLIPPED.fullmatch(word))
