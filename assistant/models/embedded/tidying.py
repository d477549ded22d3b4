"""Casual writing made standard, because the small translators only ever saw edited prose."""

from functools import cache

import regex

from styleprofile.languages import base

# Only spellings that mean nothing else: `were`, `well` and `lets` stay as they are.
_SPELLINGS = {
    "en": """
        i=I, im=I'm, ive=I've, i'm=I'm, i've=I've, i'll=I'll, i'd=I'd, dont=don't, doesnt=doesn't,
        didnt=didn't, isnt=isn't, arent=aren't, wasnt=wasn't, werent=weren't, hasnt=hasn't,
        havent=haven't, hadnt=hadn't, cant=can't, couldnt=couldn't, wont=won't, wouldnt=wouldn't,
        shouldnt=shouldn't, youre=you're, youve=you've, youll=you'll, youd=you'd, theyre=they're,
        theyve=they've, theyll=they'll, weve=we've, hes=he's, shes=she's, thats=that's,
        whats=what's, theres=there's, heres=here's, wheres=where's, hows=how's, whos=who's,
        itll=it'll, u=you, ya=you, ur=your, r=are, pls=please, plz=please, thx=thanks, ty=thanks,
        thanx=thanks, sry=sorry, np=no problem, btw=by the way, tbh=to be honest, idk=I don't know,
        dunno=don't know, imo=in my opinion, imho=in my opinion, fyi=for your information,
        asap=as soon as possible, omg=oh my God, omw=on my way, lmk=let me know, nvm=never mind,
        rn=right now, atm=at the moment, brb=I'll be right back, gonna=going to, wanna=want to,
        gotta=have to, kinda=kind of, sorta=sort of, lemme=let me, gimme=give me, cuz=because,
        coz=because, bc=because, tho=though, thru=through, tmr=tomorrow, tmrw=tomorrow,
        tonite=tonight, 2day=today, 2nite=tonight, b4=before, l8r=later, gr8=great, ppl=people,
        prolly=probably, rly=really, abt=about, msg=message, mins=minutes, hrs=hours, wat=what,
        yeah=yes, yep=yes, yup=yes, nope=no, nah=no, monday=Monday, tuesday=Tuesday,
        wednesday=Wednesday, thursday=Thursday, friday=Friday, saturday=Saturday, sunday=Sunday
    """,
    "de": """
        vllt=vielleicht, vlt=vielleicht, eig=eigentlich, evtl=eventuell, nix=nichts, nich=nicht,
        nen=einen, nem=einem, nee=nein, jo=ja, hab=habe, haste=hast du, biste=bist du,
        kannste=kannst du, gibts=gibt es, gehts=geht es, wars=war es, sry=Entschuldigung
    """,
    "fr": """
        stp=s'il te plaît, svp=s'il vous plaît, bcp=beaucoup, pk=pourquoi, pq=pourquoi,
        pcq=parce que, jsp=je ne sais pas, tkt=ne t'inquiète pas, slt=salut, bjr=bonjour,
        tjs=toujours, tjrs=toujours, dsl=désolé, ouais=oui, nan=non, chuis=je suis, ya=il y a,
        ca=ça, cest=c'est, jai=j'ai, qqn=quelqu'un, qqch=quelque chose, rdv=rendez-vous,
        mtn=maintenant, ajd=aujourd'hui, t'es=tu es, t'as=tu as
    """,
    "es": """
        q=que, xq=porque, pq=porque, tb=también, tmb=también, porfa=por favor, xfa=por favor,
        finde=fin de semana, pa=para, sip=sí, nop=no
    """,
}
_WORD = regex.compile(r"(?<![\w'./-])[\w']+(?![\w'/-]|\.\w)")
_QUESTION = {
    "en": regex.compile(
        r"(?i)(?:^|, )(?:(?:hey|hi|so|and|but|ok|okay),? )?"
        r"(?:(?:wh(?:at|ere|en|y|o|ich)|how)(?:'s| (?:\w+ )?(?:is|are|was|do|does|did|can|should))"
        r"|(?:am|is|are|was|do|does|did|can|could|will|would|should|shall|have|has)(?:n?'t)? "
        r"(?:I|you|we|they|he|she|there|anyone|(?<!(?:do|have) )(?:it|this|that)))\b[^,]*$"
    )
}
# What is only right before these words: `ur going` but `ur car`, `its a` but `its colour`.
_IN_CONTEXT = {
    "en": [
        (regex.compile(rf"\b{short}(?= (?:{following})\b)"), full)
        for short, full, following in (
            ("ur", "you're", r"an?|the|not|so|too|right|welcome|gonna|\w{2,}ing"),
            ("its", "it's", r"an?|the|not|so|too|just|been|ok|okay|fine|gonna|going|my|on|in|all"),
            ("ill", "I'll", r"be|do|go|get|see|call|send|try|take|have|let|bring|come|check|text"),
            ("lets", "let's", r"go|do|get|see|meet|try|take|have|talk|make|grab|start|just"),
        )
    ]
}
# The subject that a short message leaves out. T5 reads "See you soon" as a hotel's welcome.
_SUBJECTS = {
    "en": [
        (regex.compile(rf"(?i)(?<=^|, )(?:{opening})\b"), subject)
        for subject, opening in (
            ("I'll", r"(?:see|talk to|speak to) you"),
            ("I", r"(?:miss|love) you|hope (?:you|this|it|all|everything)"),
            ("I'm", r"looking forward"),
        )
    ]
}


def tidy(sentence: str, lang: str) -> str:
    """`sentence` with standard spellings, a subject and a capital."""
    for pattern, full in _IN_CONTEXT.get(base(lang), ()):
        sentence = pattern.sub(full, sentence)
    spellings = _spellings(base(lang))

    def standard(word: regex.Match[str]) -> str:
        opens = word.start() == 0 and word[0][1:].islower()
        return spellings.get(word[0].lower() if opens else word[0], word[0])

    sentence = _WORD.sub(standard, sentence)
    for pattern, subject in _SUBJECTS.get(base(lang), ()):
        if found := pattern.search(sentence):
            rest = sentence[found.end() :]
            sentence = f"{sentence[: found.start()]}{subject} {found[0].lower()}{rest}"
    first = regex.match(r"^[¿¡\"(]*\p{Ll}(?=[\p{Ll}']*\b)", sentence)
    return first[0].upper() + sentence[first.end() :] if first else sentence


def final_mark(sentence: str, lang: str) -> str:
    """The mark that would end `sentence`, which has none."""
    question = _QUESTION.get(base(lang))
    return "?" if question and question.search(sentence) else "."


def cased(text: str, like: str) -> str:
    """`text` with a capital if `like` has one."""
    return text[:1].upper() + text[1:] if like[:1].isupper() else text


@cache
def _spellings(lang: str) -> dict[str, str]:
    entries = (entry.strip().partition("=") for entry in _SPELLINGS.get(lang, "").split(","))
    return {short: full for short, _, full in entries if short}
