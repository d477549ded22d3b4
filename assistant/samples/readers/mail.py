"""Mail: mbox files and single messages. `mail_body` finds the sender's words in each."""

import email
import re
from collections.abc import Iterator
from email.errors import MessageError
from email.header import decode_header
from email.message import Message as Mail
from email.utils import parseaddr
from functools import partial
from typing import IO

from assistant.errors import InputError
from assistant.files.archives import MEGABYTE
from assistant.files.decoding import decode
from assistant.samples.cleaning import tidy
from assistant.samples.message import PROSE, Author, Message
from assistant.samples.readers.html import own_text, parse_markup
from assistant.samples.readers.mail_body import own_paragraphs
from assistant.samples.source import Source

MAIL_BYTES_READ = MEGABYTE  # the text comes first, and attachments after it

_ENVELOPE = r"From (?:\S+ +){1,3}\w{3},? +\w{1,3} +\w{1,3} .*\d\d:\d\d|From -?\s*$"
_OPENS_MAIL = re.compile(_ENVELOPE)
_BEFORE_HEADERS = "\xef\xbb\xbf0123456789 \n"  # a byte order mark, or the length in an .emlx
_HEADERS = re.compile(rf"\s*(?:(?:{_ENVELOPE}).*\n|\d+ *\n)?((?:[\w-]+:.*\n(?:[ \t].*\n)*)+)", re.M)
_AUTOMATIC_SUBJECT = re.compile(
    r"(?:auto(?:matic|mated)?[ -]?(?:reply|response)|out of (?:the )?office|automatische antwort"
    r"|abwesenheitsnotiz|réponse automatique|respuesta automática|risposta automatica"
    r"|resposta automática|automatisch antwoord|undeliverable)\b",
    re.IGNORECASE,
)
_FORWARD_SUBJECT = re.compile(
    r"\[?(?:fwd?|wg|tr|rv|enc|doorst|i|v[bl]|pd|redir\.|videresend|[iİ]lt|转发|轉寄|転送)\s?[:：]",
    re.IGNORECASE,
)
_NOT_TYPED = ("report", "calendar", "vnd.google.email-reaction+json")  # MIME subtypes
_NAME_AND_ADDRESS = re.compile(r'([^"<>@()]*)(?:<([^<>\s]+)>)?')
_APPLE_PROPERTIES = re.compile(rb"<\?xml [^>]{0,60}>\s*<!DOCTYPE plist")  # they end an .emlx


def recognises(source: Source) -> bool:
    headers = _HEADERS.match(source.head)
    names = set(re.findall(r"^([\w-]+):", headers[1].lower(), re.MULTILINE)) if headers else set()
    return "from" in names and bool(names & {"to", "subject", "date", "message-id"})


def read(source: Source) -> Iterator[Message]:
    # Each mail names its own charset, so only a file saved as UTF-16 is decoded as a whole.
    wide = source.encoding.lower().startswith(("utf-16", "utf-32"))
    with source.text(None if wide else "latin-1") as text:
        for content in _mails(text):
            try:
                message = _message(content.encode("utf-8" if wide else "latin-1"))
            except (RecursionError, MessageError, InputError):
                continue  # one broken mail should not cost the whole mailbox
            if message:
                yield message


def _mails(text: IO[str]) -> Iterator[str]:
    lines: list[str] = []
    size = 0
    in_mbox = False
    for line in iter(partial(text.readline, MAIL_BYTES_READ), ""):
        if not size:
            line = line.lstrip(_BEFORE_HEADERS)
        if line.startswith("From ") and _OPENS_MAIL.match(line[:200]):
            yield "".join(lines)
            lines, size, in_mbox = [], 0, True
        elif size < MAIL_BYTES_READ:
            # An mbox escapes "From ". Next to quoted lines, it may as well be one of them.
            escaped = in_mbox and line.startswith(">From ") and not (lines and lines[-1][:1] == ">")
            lines.append(line[1:] if escaped else line)
            size += len(line)
    yield "".join(lines)


def _message(content: bytes) -> Message | None:
    content = _APPLE_PROPERTIES.split(content, 1)[0]
    mail = email.message_from_bytes(content.replace(b"= \n", b"=\n"))  # a padded soft line break
    name, address = _sender(_unfolded(mail, "From"))
    subject = _decoded(_unfolded(mail, "Subject"))
    labels = _decoded(_unfolded(mail, "X-Gmail-Labels")).split(",")
    # Spam often bears its recipient's own address as the sender's.
    if not (name or address) or "Spam" in labels or _is_automatic(mail, subject):
        return None
    name = _decoded(name) or tidy(address).lower()
    author = Author("mail", name, (tidy(address).lower(),) if address else ())
    # Some programs forward without any mark, so that it is all someone else's text.
    attached = any(part.get_content_type() == "message/rfc822" for part in mail.walk())
    forward = bool(_FORWARD_SUBJECT.match(subject)) and not attached
    text = "\n".join(own_paragraphs(_body(mail), name, needs_boundary=forward))
    return Message(text, author, PROSE, "Sent" in labels)


def _sender(header: str) -> tuple[str, str]:
    """Outlook writes `Ruiz, Ana <ana@example.org>` unquoted, or a name with no address."""
    if unquoted := _NAME_AND_ADDRESS.fullmatch(header):
        return unquoted[1].strip(), unquoted[2] or ""
    return parseaddr(header)


def _is_automatic(mail: Mail, subject: str) -> bool:
    return (
        _unfolded(mail, "Auto-Submitted").lower() not in ("", "no")
        or any(name in mail for name in ("X-Autoreply", "X-Autorespond"))
        or _unfolded(mail, "Precedence").lower() in ("auto_reply", "junk")
        or bool(_AUTOMATIC_SUBJECT.match(subject))
        or any(part.get_content_subtype() in _NOT_TYPED for part in _parts(mail))
    )


def _parts(mail: Mail) -> Iterator[Mail]:
    """The mail's own parts, without attachments and attached mails."""
    if mail.get_content_disposition() == "attachment":
        return
    yield mail
    if mail.get_content_maintype() == "multipart" and mail.is_multipart():
        for part in mail.get_payload():
            if isinstance(part, Mail):
                yield from _parts(part)


def _body(mail: Mail) -> str:
    for subtype in ("plain", "html"):
        for part in _parts(mail):
            if transfer := _unfolded(part, "Content-Transfer-Encoding"):
                part.replace_header("Content-Transfer-Encoding", transfer)  # without stray spaces
            payload = part.get_payload(decode=True)
            if part.get_content_type() != f"text/{subtype}" or not isinstance(payload, bytes):
                continue
            text = _text(payload, part.get_content_charset()).replace("\r\n", "\n")
            if subtype == "html":
                return own_text(parse_markup(text))
            if str(part.get_param("format")).lower() == "flowed":
                text = _unflowed(text, keep_space=str(part.get_param("delsp")).lower() != "yes")
            if text.strip():
                return text
    return ""


def _unflowed(text: str, *, keep_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next."""
    text = re.sub(r"(?m)^ ", "", text)
    flowed = r"(?m)^(?!>|-- $)(.+) \n(?=[^>\n])(?!-- $)"
    return re.sub(flowed, r"\1 " if keep_space else r"\1", text)


def _text(content: bytes, charset: str | None) -> str:
    """Mail programs often name no charset, or a wrong one."""
    if charset in ("iso-8859-1", "latin1"):
        charset = "cp1252"  # what they mean by it
    try:
        return decode(content, "A mail", charset)
    except (InputError, ValueError):
        return decode(content, "A mail")


def _unfolded(mail: Mail, header: str) -> str:
    value = next((str(v) for name, v in mail.raw_items() if name.lower() == header.lower()), "")
    if not value.isascii():
        value = _text(value.encode("ascii", "surrogateescape"), "utf-8")
    return " ".join(value[:1000].split())


def _decoded(header: str) -> str:
    parts = decode_header(header)
    return tidy("".join(p if isinstance(p, str) else _text(p, c or "utf-8") for p, c in parts))
