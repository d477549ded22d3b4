import textwrap
from email.message import EmailMessage

import pytest

from assistant.samples import read_pasted, read_samples

OWN = "That works for me."


def mail(body, sender="Ana Ruiz <ana@example.org>", subject="Re: Plans", headers=""):
    return f"From: {sender}\nTo: bo@example.com\nSubject: {subject}\n{headers}\n{body}\n"


def mbox(*mails):
    return "".join(f"From 17@xxx Mon Mar 03 09:15:00 +0000 2025\n{one}\n" for one in mails)


@pytest.mark.parametrize(
    "rest",
    [
        "On Sun, 2 Mar 2025 at 17:02, Bo <\nbo@example.com> wrote:\n\n> Kindly reply.",
        "On Mar 2, 2025, at 5:02 PM, Bo wrote:\n\nKindly reply.",
        "Am 02.03.25 um 17:02 schrieb Bo Ek:\n> Kindly reply.",
        "Le dim. 2 mars 2025 à 17:02, Bo <bo@example.com> a\nécrit :\n> Kindly reply.",
        "El dom, 2 mar 2025 a las 17:02, Bo (<bo@example.com>) escribió:\n> Kindly reply.",
        "вс, 2 мар. 2025 г. в 17:02, Bo <bo@example.com>:\n> Kindly reply.",
        "On 2 Mar 2025 at 17:02, Bo E.\n<bo@example.com> wrote:\n| Kindly reply.\nBE> Soon.",
        "Bo Ek wrote:\n> Kindly reply.",
        "-----Message d'origine-----\nKindly reply.",
        "________________________________\nFrom: Bo\nSent: Sunday\n\nKindly reply.",
        "Von: Bo Ek\nGesendet: Sonntag\nAn: Ana\nBetreff: Plans\n\nKindly reply.",
        "*From:* Bo Ek\n*Sent:* Sunday\n\nKindly reply.",
        "Feladó: Bo <bo@example.com>\nDátum: vasárnap\nTárgy: Plans\n\nKindly reply.",
        "Begin forwarded message:\n\nKindly reply.",
        "--\nThe best bakery in town.",
        "Envoyé de mon iPhone",
        "Von meinem iPhone gesendet",
        "Get Outlook for Android<https://example.com/app>",
        "Ana Ruiz\nHead of Sales\nExample Ltd",
        "Ana Ruiz | Head of Sales",
        "- Ana\nsent in haste",
        "Head of Sales\nExample Trading Ltd",
        "Example Ltd\nTel. +34 912 345 678",
        "This e-mail and any attachments are\nconfidential. Delete them if they are not yours.",
        "Diese E-Mail enthält vertrauliche Informationen.",
        "```\nmake clean\n```",
        "[image: logo.png]",
        "Op 2-3-2025 om 17:02 heeft Bo <bo@example.com> het volgende geschreven:\n\nKindly reply.",
        "2025/03/02 17:02、Bo <bo@example.com>のメッセージ:\n\nKindly reply.",
        "W dniu 2.03.2025 o 17:02, Bo Ek pisze:\n> Kindly reply.",
        "On 2 Mar 2025, at 17:02, Bo <bo@example.com> sent:\n> Kindly reply.",
        "2025/3/2 Bo Ek <bo@example.com>\n\n> Kindly reply.",
        "Date: Sun, 2 Mar 2025\nFrom: bo@example.com\nSubject: Plans\n\nKindly reply.",
        "Vidarebefordrat mejl:\n\n> Från: Bo\n> Ämne: Plans\n>\n> Kindly reply.",
        "Välitetty viesti alkaa:\n\nLähettäjä: Bo\nAihe: Plans\n\nKindly reply.",
        "> Kindly reply before the end of the month, or else we have to ask\nsomeone\n> else.",
        ">Kindly reply.\n>5 of us wait.\n>(Really.)\n>From now on.",
        "Skickat från min iPhone",
        "Wysłane z iPhone'a",
        "iPhoneから送信",
        "Outlook für Android herunterladen<https://example.com/app>",
    ],
)
def test_only_the_senders_words(rest, lines_of):
    assert lines_of(mail(f"{OWN}\n\n{rest}"), "a.eml") == [OWN]


def test_answers_below_and_between_quotes_stay(lines_of):
    body = (
        "On 2 Mar 2025, Bo wrote:\n> Which colour?\nGreen, please.\n\n> How many?\n\n"
        ">From memory, forty.\nFrom then on we can see.\n\nOn Monday at 9:30 we do this:\nsoon."
    )
    assert lines_of(mbox(mail(body)), "sent.mbox") == [
        *("Green, please.", "From memory, forty.", "From then on we can see."),
        *("On Monday at 9:30 we do this:", "soon."),
    ]


def test_the_sign_off_and_postscript_stay_without_the_signature(lines_of):
    body = (
        f"Thanks,\nthat is a great help to all of us.\n\nViele Grüße\nA. R.\nVertrieb\n\nPS {OWN}"
    )
    kept = ["Thanks,", "that is a great help to all of us.", "Viele Grüße", f"PS {OWN}"]
    assert lines_of(mail(body), "a.eml") == kept


@pytest.mark.parametrize(
    "line",
    [
        "See you there.",
        "Get a new phone, honestly.",
        "Ana, my namesake, is coming too.",
        "Outlook on Android keeps crashing.",
    ],
)
def test_prose_is_not_taken_for_a_signature(line, lines_of):
    assert lines_of(mail(f"{OWN}\n\nThanks!\n{line}"), "a.eml") == [OWN, "Thanks!", line]


def test_wrapped_and_flowed_lines_are_joined(lines_of):
    sentences = [f"Sentence number {n} runs on for a good while before it ends." for n in range(4)]
    wrapped = textwrap.fill(" ".join(sentences), 72)
    flowed = " \n".join(textwrap.wrap(" ".join(sentences), 30))
    assert lines_of(mail(wrapped), "a.eml") == sentences
    headers = "Content-Type: text/plain; format=flowed\n"
    assert lines_of(mail(flowed, headers=headers), "b.eml") == sentences


@pytest.mark.parametrize(
    "rest",
    [
        '<div class="gmail_quote">On Sunday, Bo wrote:<blockquote>Kindly.</blockquote></div>',
        '<div>On 2 Mar 2025, Bo wrote:</div><blockquote type="cite">Kindly.</blockquote>',
        '<hr><div id="divRplyFwdMsg"><b>From:</b> Bo</div><div>Kindly.</div>',
        '<div class="gmail_signature">The best bakery.</div><pre>make</pre><style>p{}</style>',
    ],
)
def test_html_mail(rest, lines_of):
    body = f"<html><body><div>That <b>works</b>\n for&nbsp;me.<br></div>{rest}</body></html>"
    assert lines_of(mail(body, headers="Content-Type: text/html\n"), "a.eml") == [OWN]


def test_attachments_and_attached_mails_are_left_out(lines_of):
    attached = EmailMessage()
    attached.set_content("Kindly reply.")
    message = EmailMessage()
    message["From"], message["Subject"] = "ana@example.org", "Fwd: Plans"
    message.set_content(OWN)
    message.add_attachment("The tenant shall pay.", filename="terms.txt")
    message.add_attachment(attached, disposition="inline")
    message.add_attachment(bytes(2_000_000), maintype="image", subtype="png")
    assert lines_of(message.as_bytes(), "a.eml") == [OWN]


def test_automatic_mails_and_unmarked_forwards_do_not_count(saved):
    box = mbox(
        mail(OWN),
        mail("I am away.", headers="Auto-Submitted: auto-replied\n"),
        mail("Ich bin weg.", subject="=?utf-8?q?R=C3=A9ponse_automatique=3A_Plans?="),
        mail("Tariffs are hereby revised.", subject="FW: Rates"),
        mail("Le tariffe cambiano.", subject="I: Tariffe"),
        mail("I have hacked your account.", headers="X-Gmail-Labels: Spam,Unread\n"),
    )
    chosen = read_samples([saved(box, "Sent")]).choose()
    assert (chosen.lines, chosen.messages) == ([OWN], 1)


def test_each_mail_has_its_own_charset(by_author):
    french = "Voilà, c'était déjà réglé à l'école, très bien."
    box = b"".join(
        mbox(mail(text, sender, headers=f"Content-Type: text/plain; charset={named}\n")).encode(
            real
        )
        for text, sender, named, real in [
            ("Привет, как дела?", "=?utf-8?b?0JDQvdC90LA=?= <a@example.org>", "koi8-r", "koi8-r"),
            (french, "Zoé <z@example.org>", "us-ascii", "utf-8"),
            ("It’s fine.", '"Ek, Bo" <b@example.org>', "iso-8859-1", "cp1252"),
        ]
    )
    expected = {"Анна": ["Привет, как дела?"], "Zoé": [french], "Ek, Bo": ["It’s fine."]}
    assert by_author(box, "all.mbox") == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_mailbox_saved_on_windows(encoding, lines_of):
    box = mbox(mail("Très bien."), mail(OWN)).replace("\n", "\r\n")
    assert lines_of(box, "sent.txt", encoding) == ["Très bien.", OWN]


def test_one_address_is_one_author_however_it_is_spelt(by_author):
    box = mbox(mail("One.", "ANA@example.org"), mail("Two."), mail("Three.", "A <ana@example.org>"))
    assert by_author(box, "sent.mbox") == {"Ana Ruiz": ["One.", "Two.", "Three."]}


@pytest.mark.parametrize("line_end", ["\r", " \n"])
def test_a_mailbox_with_other_line_ends(line_end, lines_of):
    box = mbox(mail("Tr=C3=A8s bien.", headers="Content-Transfer-Encoding: quoted-printable\n"))
    assert lines_of(box.replace("\n", line_end).replace("\n \n", "\n\n"), "a.mbox") == [
        "Très bien."
    ]


def test_a_flowed_line_does_not_run_into_the_signature(lines_of):
    flowed = mail(
        f"{OWN} \n-- \nThe best bakery.", headers="Content-Type: text/plain; format=flowed\n"
    )
    assert lines_of(flowed, "a.eml") == [OWN]


def test_only_an_mbox_escapes_from(lines_of):
    assert lines_of(mail(f">From here, kindly turn left.\n\n{OWN}"), "a.eml") == [OWN]
    assert lines_of(mbox(mail(f">Kindly turn left.\n>From there on.\n\n{OWN}")), "a.mbox") == [OWN]


def test_apple_mails_properties_are_not_text(lines_of):
    properties = '<?xml version="1.0"?>\n<!DOCTYPE plist>\n<plist><key>flags</key></plist>\n'
    assert lines_of(f"{len(mail(OWN)):<10}\n{mail(OWN)}{properties}", "1.emlx") == [OWN]


def test_senders_as_outlook_writes_them(by_author):
    senders = ["Ruiz, Ana <ana@example.org>", "Ruiz, Bo <bo@example.org>", "Cleo Ek"]
    found = by_author(mbox(*(mail(OWN, sender) for sender in senders)), "all.mbox")
    assert list(found) == ["Ruiz, Ana", "Ruiz, Bo", "Cleo Ek"]


def test_mails_in_a_table(by_author):
    body = f"{OWN}\r\n\r\nFrom: Bo\r\nSent: Sunday\r\n\r\nKindly reply."
    table = f'"Subject","Body","From: (Name)"\r\n"RE: Plans","{body}","Ana Ruiz"\r\n'
    assert by_author(table, "Sent.CSV") == {"Ana Ruiz": [OWN]}


@pytest.mark.parametrize(
    "heading",
    [
        "-----Original Message-----\nFrom: Bo\nSent: Sunday 17:02\nTo: Ana",
        "On Mar 2, 2025, at 5:02 PM, Bo wrote:",
    ],
)
def test_a_pasted_reply_ends_at_the_earlier_mail_and_says_so(heading):
    samples = read_pasted(f"{OWN}\n\n{heading}\n\nKindly reply.")
    assert samples.choose().lines == [OWN] and "from line 3 on" in samples.skipped[0]


def test_prose_and_headings_are_no_earlier_mail():
    lines = [
        "one",
        "--- Part two ---",
        "From: Leeds",
        "To: York",
        "In 1987 my mother wrote:",
        "two",
    ]
    samples = read_pasted("\n".join(lines))
    assert samples.choose().lines[-1] == "two" and not samples.skipped
