"""The sender's own paragraphs in a mail: no quotes, earlier mails, signature or footer."""

import re
from collections.abc import Sequence
from itertools import pairwise

from assistant.samples.cleaning import (
    QUOTED,
    blank_quotes_and_code,
    is_worded,
    tidy,
    without_links,
)
from assistant.samples.names import plain
from assistant.sign_offs import SIGN_OFF
from assistant.wrapping import LIST_MARKER, USUAL_WIDTHS, unwrap

_MOST_LINES = 1000
_LONGEST_LINE = 5000

_EARLIER_MAIL = re.compile(
    r"""[-_=*]{2,}\ ?[^\W\d_].{0,80}?[-_=*]{2,}$ | _{10,}$ | -{2,}\ ?forwarded
      | (?:begin\ forwarded\ message|anfang\ der\ weitergeleiteten\ nachricht
          |début\ du\ message\ (?:réexpédié|transféré)|inicio\ del\ mensaje\ reenviado
          |inizio\ messaggio\ inoltrato|início\ da\ mensagem\ (?:re)?encaminhada
          |begin\ doorgestuurd\ bericht)""",
    re.VERBOSE | re.IGNORECASE,
)
_OTHER_QUOTE = re.compile(r"\| |[A-Z]\w{0,11}> ")
_HEADER = re.compile(r"\*?([^\W\d][\w -]{0,14}?)\s?[:：]\*?\s*\S")
_FROM_LABELS = {
    *("from", "von", "de", "da", "van", "od", "från", "fra", "lähettäjä", "kimden", "от", "від"),
    *("差出人", "发件人", "寄件者", "보낸 사람"),
}
_WROTE = re.compile(
    r"""\b(?:wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|kirjoitti|napisał
    |napisała|napsal|yazdı|escriure|írta|писал|писала|написал|написала|пишет|έγραψε)\b|写道|작성""",
    re.VERBOSE,
)
_OPENS_ATTRIBUTION = re.compile(r"(?:On|Am|Le|El|Em|Il|Op|Den|W dniu|Dne) .*\d|\d|\w{2,3}, \d")
_DATE_OR_ADDRESS = re.compile(r"\d[:./-]\d\d|\b(?:19|20)\d\d\b|\w@\w")
_ADDRESS_THEN_COLON = re.compile(r"@[\w.-]+\s?>\)?\s?[:：]$")
_FOOTER = re.compile(
    r"""--$ | —$ | -{5,}$
      | (?:sent\ (?:from|via|with|using)|envoyé\ (?:de|depuis|à\ partir\ de|avec)|von\ meinem
          |gesendet\ (?:von|mit)|enviado\ (?:desde|do|de)|inviato\ da|verzonden\ (?:vanaf|met)
          |verstuurd\ vanaf|diese\ nachricht\ wurde\ von)
        \b.{0,40}\b(?:i?phone|ipad|android|samsung|galaxy|blackberry|outlook|g?mail|yahoo|proton
          |smartphone|mobile|móvil|huawei|pixel|windows|telefon\w*|téléphone)\b.{0,50}$
      | (?:get|obtener|obter\ o|télécharge[rz])\ outlook\ \w+\ (?:ios|android|mac)\b
      | (?:confidentiality\ notice|disclaimer\ ?:|please\ consider\ the\ environment
          |if\ you\ (?:are\ not\ the\ intended|have\ received\ this.{0,30}in\ error)
          |you\ (?:received|are\ receiving)\ this|to\ unsubscribe|pensez\ à\ l.environnement
          |(?:merci\ de\ )?n.imprime[rz]|bitte\ denken\ sie\ an\ die\ umwelt|antes\ de\ imprimir)
      | (?:this|the\ (?:information|contents?)|diese|der\ inhalt|ce|cet|les\ informations|este
          |esta|la\ información|quest[oa]|dit)\b
        .{0,60}\b(?:e-?mail|message|communication|nachricht|courriel|mensaje|correo|mensagem
          |messaggio|bericht)\b
        .{0,120}(?:confiden[tcz]|privileged|intended\ (?:only|solely)|vertraulich|riservat
          |vertrouwelijk|virus)""",
    re.VERBOSE | re.IGNORECASE,
)
_ENDS_A_SENTENCE = re.compile(r"[?!:]$| [a-zß-ÿ]+\.$")
_POSTSCRIPT = re.compile(r"p\.? ?[sd]\b", re.IGNORECASE)
_CONTACT_DETAIL = re.compile(r" \| |(?:\d[ ()./-]{0,2}){8}|\w@\w|www\.|https?://")
_INLINE_PICTURE = re.compile(r"\[(?:image|cid):[^\]]{0,200}\]|\[\[alternative HTML[^\]]{0,40}\]\]")
_SIGNATURE_LINES = 10


def own_paragraphs(body: str, sender: str, *, needs_boundary: bool = False) -> list[str]:
    """With `needs_boundary`, nothing is the sender's unless it is clear where their part ends."""
    raw = body.replace("\xa0", " ").split("\n")[:_MOST_LINES]
    lines = [tidy(_INLINE_PICTURE.sub("", line[:_LONGEST_LINE])) for line in raw]
    lines = [">" if _OTHER_QUOTE.match(line) else line for line in lines]
    own = _before_earlier_mail(lines)
    if needs_boundary and own == lines and not any(map(QUOTED.match, lines)):
        return []
    own = _before_signature(_before_footer(list(blank_quotes_and_code(own))), sender)
    width = max((len(line) for line, after in pairwise(own) if after and " " in line), default=0)
    paragraphs = unwrap(own, width) if width in USUAL_WIDTHS else own
    unmarked = (p[m.end() :] if (m := LIST_MARKER.match(p)) else p for p in paragraphs)
    return [tidy(without_links(paragraph)) for paragraph in unmarked if is_worded(paragraph)]


def is_attribution(line: str) -> bool:
    return line.rstrip().endswith(":") and bool(_attribution_length([line.strip()]))


def _before_earlier_mail(lines: Sequence[str]) -> list[str]:
    """Answers may follow a quotation marked with `>`, but not one that is unmarked."""
    own: list[str] = []
    skip_to = 0
    for index, line in enumerate(lines):
        if index < skip_to:
            continue
        if QUOTED.match(line):
            own.append(line)
        elif _EARLIER_MAIL.match(line) or _opens_headers(lines[index : index + 6]):
            break
        elif length := _attribution_length(lines[index : index + 3]):
            skip_to = index + length
            if not QUOTED.match(next(filter(None, lines[skip_to : skip_to + 5]), "")):
                break
        elif not (_WROTE.search(line) and _introduces_quote(lines[index : index + 3])):
            own.append(line)
    return own


def _opens_headers(lines: Sequence[str]) -> bool:
    """From, Sent, To and Subject, in any language."""
    if not (first := _HEADER.match(lines[0])):
        return False
    headers = [line for line in lines if _HEADER.match(line)]
    if first[1].lower() in _FROM_LABELS:
        return len(headers) >= 2
    return len(headers) >= 3 and "@" in lines[0]


def _attribution_length(lines: Sequence[str]) -> int:
    """How many lines an "On Monday at 9:15, Ana <ana@example.org> wrote:" takes up here."""
    wraps = _OPENS_ATTRIBUTION.match(lines[0]) and not re.search(r"\w\w[.?!]$", lines[0])
    for length in range(1, len(lines) + 1 if wraps else 2):
        text = " ".join(lines[:length])
        if not lines[length - 1] or len(text) > 300:
            break
        says_so = text.endswith((":", "：")) and (_WROTE.search(text) or "@" in text)
        dated = _DATE_OR_ADDRESS.search(text) and _WROTE.search(text)
        if says_so and (dated or _ADDRESS_THEN_COLON.search(text)):
            return length
    return 0


def _introduces_quote(lines: Sequence[str]) -> bool:
    return lines[0].endswith(":") and any(map(QUOTED.match, lines[1:]))


def _before_footer(lines: list[str]) -> list[str]:
    for index, line in enumerate(lines):
        with_next = " ".join(lines[index : index + 2])  # a disclaimer is wrapped
        if line and (_FOOTER.match(line[:300]) or _FOOTER.match(with_next[:300])):
            return lines[:index]
    return lines


def _before_signature(lines: list[str], sender: str) -> list[str]:
    """The sign-off is the sender's wording, and so is a postscript; the name and rest are not."""
    filled = [index for index, line in enumerate(lines) if line]
    for before, index in pairwise(filled):
        signed_off = SIGN_OFF.match(lines[before][:60]) and _is_name(lines[index])
        if signed_off or _names(sender, lines[index][:200]):
            postscript = next(
                (i for i in filled if i > index and _POSTSCRIPT.match(lines[i])), None
            )
            return lines[:index] + (lines[postscript:] if postscript else [])
    return _before_contact_details(lines[: filled[-1] + 1]) if filled else []


def _names(sender: str, line: str) -> bool:
    """Whether `line` is "Tamsin Roke | Binder", "Roke" or "- Tam"."""
    if plain(re.split(r" ?[|,·]| [-–] ", line)[0]) == plain(sender):
        return True
    short = plain(line) if _is_name(line) and not line.endswith((",", ".")) else ""
    return len(short) > 1 and any(plain(part).startswith(short) for part in sender.split())


def _is_name(line: str) -> bool:
    words = line.split()
    capitalised = len(words) == 1 or not any(word.islower() and word[3:] for word in words)
    return len(words) <= 5 and capitalised and not _ENDS_A_SENTENCE.search(line)


def _before_contact_details(lines: list[str]) -> list[str]:
    """Drops a last block of short lines that holds a phone number, an address or only names."""
    start = next((i for i in range(len(lines), 0, -1) if not lines[i - 1]), 0)
    block = lines[start:]
    is_prose = any(len(line) > 80 or line.endswith((".", "?", "!")) for line in block)
    if not start or len(block) > _SIGNATURE_LINES or is_prose:
        return lines
    only_names = len(block) > 1 and all(_is_name(line) and " " in line for line in block)
    return lines[:start] if only_names or any(map(_CONTACT_DETAIL.search, block)) else lines
