"""What a mail repeats of other mails: quoted lines, and earlier or forwarded mails below it."""

import re
from collections.abc import Sequence
from itertools import takewhile

QUOTE = ">"  # stands in for each quoted line

_QUOTED = re.compile(r">|\| |[A-Z]\w{0,11}> ")
_SEPARATOR = re.compile(
    r"""[-_=*]{2,}\ ?[^\W\d_].{0,80}?[-_=*]{2,}$ | _{10,}$ | -{2,}\ ?forwarded
      | (?:(?:begin\ )?forwarded\ message|anfang\ der\ weitergeleiteten\ nachricht
          |début\ du\ message\ (?:réexpédié|transféré)|inicio\ del\ mensaje\ reenviado
          |inizio\ messaggio\ inoltrato|início\ da\ mensagem\ (?:re)?encaminhada
          |begin\ doorgestuurd\ bericht)""",
    re.VERBOSE | re.IGNORECASE,
)
_HEADER = re.compile(r"\*?([^\W\d][\w -]{0,14}?)\s?[:：]\*?\s*\S")
_FROM_LABELS = {
    *("from", "von", "de", "da", "van", "od", "från", "fra", "lähettäjä", "kimden", "gönderen"),
    *("mittente", "nadawca", "feladó", "šalje", "saatja", "de la", "expeditorul", "από"),
    *("от", "отправитель", "від", "від кого", "差出人", "送信元", "发件人", "寄件者", "보낸 사람"),
}
_WROTE = re.compile(
    r"""\b(?:wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|geschreven|skrev|kirjoitti
    |napisała?|pisze|napsal|napísal|yazdı|escriure|írta|(?:на)?писала?|пишет|έγραψε)\b
    |写道|寫道|작성|のメッセージ|書きました""",
    re.VERBOSE,
)
_OPENS_ATTRIBUTION = re.compile(
    r"(?:On|Am|Le|El|Em|Il|Op|Den|W dniu|Dnia|Dne|在) .*\d|\d|\w{2,4}[.,]{1,2} \d"
)
_DATE = re.compile(r"\d[:./-]\d\d|\b(?:19|20)\d\d\b")
_ADDRESS = re.compile(r"\w@\w")
_BRACKETED_ADDRESS = re.compile(r"@[\w.-]+\s?>")
_ENDS_WITH_ADDRESS = re.compile(rf"{_BRACKETED_ADDRESS.pattern}\)?\s?[:：]$")
_TIME_OR_ADDRESS = re.compile(rf"\d:\d\d|{_ADDRESS.pattern}")
_COLONS = (":", "：")
_FULL_LINE = 60  # characters, from which a mail program may have broken a quoted line
_HEADER_LINES = 6


def above_earlier_mail(lines: Sequence[str]) -> list[str]:
    """The sender's part of tidy `lines`, with QUOTE for each quoted line in it.

    Answers may follow a quotation that is marked line by line, but not one that is unmarked.
    """
    own: list[str] = []
    skip_to = 0
    for index, line in enumerate(lines):
        if index < skip_to:
            continue
        ahead = lines[index : index + _HEADER_LINES + 2]
        if _QUOTED.match(line) or _is_broken_off_a_quote(lines, index):
            own.append(QUOTE)
        elif _SEPARATOR.match(line) or _opens_headers(ahead):
            break
        elif length := _attribution_length(ahead):
            skip_to = index + length
            if not _quote_follows(ahead[length:]):
                break
        elif not _introduces_quote(ahead):
            own.append(line)
    return own


def find_earlier_mail(lines: Sequence[str]) -> int | None:
    """Where an unmarked mail begins in a text that is not known to be mail itself."""
    for index in range(len(lines)):
        ahead = lines[index : index + _HEADER_LINES + 2]
        if _opens_headers(ahead):
            heading = ahead
        else:
            length = _attribution_length(ahead)
            heading = [] if _quote_follows(ahead[length:]) else ahead[:length]
        # "In 1987 my mother wrote:" is prose, as is a timetable's "From: Leeds".
        if any(map(_TIME_OR_ADDRESS.search, heading[:3])):
            return index - (index > 0 and bool(_SEPARATOR.match(lines[index - 1])))
    return None


def is_attribution(line: str) -> bool:
    return line.rstrip().endswith(_COLONS) and bool(_attribution_length([line.strip()]))


def _is_broken_off_a_quote(lines: Sequence[str], index: int) -> bool:
    """A program that wraps a long quoted line again leaves its end without the mark."""
    if not (0 < index < len(lines) - 1 and lines[index]):
        return False
    before, after = lines[index - 1], lines[index + 1]
    is_between = before.startswith(QUOTE) and after.startswith(QUOTE)
    return is_between and len(before) >= _FULL_LINE and before[-1] not in ".?!:"


def _opens_headers(lines: Sequence[str]) -> bool:
    """From, Sent, To and Subject, in any language and order."""
    labels = [header[1].lower() for header in takewhile(bool, map(_HEADER.match, lines)) if header]
    if not labels:
        return False
    count = sum(bool(_HEADER.match(line)) for line in lines[:_HEADER_LINES])  # some are wrapped
    if labels[0] in _FROM_LABELS:
        return count >= 2
    return count >= 3 and ("@" in lines[0] or not _FROM_LABELS.isdisjoint(labels))


def _attribution_length(lines: Sequence[str]) -> int:
    """How many lines an "On Monday at 9:15, Ana <ana@example.org> wrote:" takes up here."""
    wraps = _OPENS_ATTRIBUTION.match(lines[0]) and not re.search(r"\w\w[.?!]$", lines[0])
    for length in range(1, min(len(lines), 3 if wraps else 1) + 1):
        text = " ".join(lines[:length])
        if not lines[length - 1] or len(text) > 300:
            break
        if text.endswith(_COLONS) and _names_a_mail(text):
            return length
    return 0


def _names_a_mail(text: str) -> bool:
    if _WROTE.search(text):
        return bool(_DATE.search(text) or _ADDRESS.search(text))
    return bool(
        _ENDS_WITH_ADDRESS.search(text) or (_DATE.search(text) and _BRACKETED_ADDRESS.search(text))
    )


def _quote_follows(lines: Sequence[str]) -> bool:
    return bool(_QUOTED.match(next(filter(None, lines), "")))


def _introduces_quote(lines: Sequence[str]) -> bool:
    """As "Bo wrote:" does, "2011/4/7 Bo <bo@example.com>", or a colon above a mail's headers."""
    line, rest = lines[0], [later for later in lines[1:] if later]
    if not line.endswith((*_COLONS, ">")) or not rest:
        return False
    if _QUOTED.match(rest[0]) and (_WROTE.search(line) or _BRACKETED_ADDRESS.search(line)):
        return True
    return _opens_headers([later.lstrip("> ") for later in rest])
