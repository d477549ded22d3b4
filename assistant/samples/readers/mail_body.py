"""The sender's own paragraphs in a mail: no quotes, earlier mails, signature or footer."""

import re
from itertools import pairwise

from assistant.samples.cleaning import blank_quotes_and_code, is_worded, tidy, without_links
from assistant.samples.names import plain
from assistant.samples.readers.mail_quotes import QUOTE, above_earlier_mail
from assistant.segments.sign_offs import SIGN_OFF
from assistant.segments.wrapping import LIST_MARKER, USUAL_WIDTHS, unwrap

_MOST_LINES = 1000
_LONGEST_LINE = 5000

_FOOTER = re.compile(
    r"""--$ | —$ | -{5,}$
      | (?:sent\ (?:from|via|with|using)|envoyé\ (?:de|depuis|à\ partir\ de|avec)|von\ meinem
          |gesendet\ (?:von|mit)|enviado\ (?:desde|do|de)|inviato\ da|verzonden\ (?:vanaf|met)
          |verstuurd\ vanaf|diese\ nachricht\ wurde\ von|sendt\ fra|skickat\ från|lähetetty
          |wysłan[eo]\ z|odesláno\ z|trimis\ de\ pe|enviat\ des|отправлено\ (?:с|из)|надіслано\ з)
        \b.{0,40}\b(?:i?phon\w+|ipad\w*|android|samsung|galaxy|blackberry|outlook|g?mail|yahoo|proton
          |smartphone|mobile|móvil|huawei|pixel|windows|telefon\w*|téléphone)\b.{0,50}$
      | (?:iphone|ipad)(?:から送信|\S*\ gönderildi)
      | (?:[发發]自|[从從]|나의\ )\S{0,3}\ ?(?:iphone|ipad)
      | (?:(?:get|obtener|obter\ o|télécharge[rz]|scarica)\ )?outlook\ \w+\ (?:ios|android|mac)
        (?:\ \w+en)?\ ?(?:<.*)?$
      | .{1,80}\ reacted\ to\ your\ message:$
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
    own = above_earlier_mail(lines)
    if needs_boundary and own == lines and QUOTE not in own:
        return []
    own = _before_signature(_before_footer(list(blank_quotes_and_code(own))), sender)
    width = max((len(line) for line, after in pairwise(own) if after and " " in line), default=0)
    paragraphs = unwrap(own, width) if width in USUAL_WIDTHS else own
    unmarked = (p[m.end() :] if (m := LIST_MARKER.match(p)) else p for p in paragraphs)
    return [tidy(without_links(paragraph)) for paragraph in unmarked if is_worded(paragraph)]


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
