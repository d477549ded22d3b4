import pytest

from assistant.samples import read_pasted, read_samples

STAMPS = [
    "3/9/25, 6:22\u202fPM - ",
    "09/03/2025, 18:22 - ",
    "09.03.25, 6:22 nachm. - ",
    "9/3/25 6:22\xa0p.\xa0m. - ",
    "09/03/2025 à 18:22 - ",
    "2025-03-09 18 h 22 - ",
    "09-03-2025 18:22 - ",
    "9.3.2025 klo 18.22 - ",
    "2025. 03. 09. 18:22 - ",
    "2025. 3. 9. 오후 6:22 - ",
    "2025/3/9 下午6:22 - ",
    "2025年3月9日 18:22 - ",
    "9.03.25 г., 18:22 ч. - ",
    "٩\u200f/٣\u200f/٢٠٢٥، ٦:٢٢ م - ",
    "9 Mar 2025, 18:22 - ",
    "9 de marzo de 2025 18:22 - ",
    "March 9, 2025 at 6:22 PM - ",
    "Sun, Mar 9, 2025, 6:22 PM – ",
    "2025-03-09T18:22:05 - ",
    "[09.03.25, 18:22:05] ",
    "[3/9/25, 6:22:05\u202fPM] ",
    "\u200f[9.3.2025, 18:22:05] ",
    "[2025/3/9 下午6:22:05] ",
    "[18:22, 09/03/2025] ",
    "[09/03, 18:22] ",
    "09/03/15 18:22:05: ",
]


def android(*messages):
    return "".join(f"09/03/2025, 18:22 - {message}\n" for message in messages)


def ios(*messages):
    return "".join(f"[09.03.25, 18:22:05] {message}\r\n" for message in messages)


@pytest.mark.parametrize("stamp", STAMPS)
def test_any_date_spelling(stamp, by_author):
    chat = f"{stamp}Ana: doors: 18:30 - be early\nand bring tea\n{stamp}Bo Ek: Noted.\n"
    assert by_author(chat) == {
        "Ana": ["doors: 18:30 - be early and bring tea"],
        "Bo Ek": ["Noted."],
    }


@pytest.mark.parametrize(
    "mark",
    [
        "<Media omitted>",
        "<Без медиафайлов>",
        "<メディアなし>",
        "null",
        "This message was deleted",
        "Se eliminó este mensaje.",
        "Dit bericht is verwijderd",
        "Missed voice call",
        "PTT-20250309-WA0001.opus (archivo adjunto)",
        "\u200eTax form.pdf (Datei angehängt)\nTax form.pdf",
        "location: https://maps.google.com/?q=1.5,2.5",
        "ENCUESTA:\n¿Cuándo?\nOPCIÓN: Lunes (2 votos)\nOPCIÓN: Martes (0 votos)",
        "POLL:\nWhich day?\nOr none?\nOPTION: Monday (2 votes)",
        "EVENT: Picnic\nEvent Start time: 1741540000000\nEvent Cancelled: false",
        "[08/03, 10:15] Cleo: Kindly leave.\n[08/03, 10:16] Bo: No.",
        "https://example.org/a?b=c",
        "> what you said",
        "```\nrm -r build\n```",
        "",
    ],
)
def test_android_marks_are_not_messages(mark, by_author):
    assert by_author(android("Ana: hello", f"Ana: {mark}")) == {"Ana": ["hello"]}


@pytest.mark.parametrize(
    "mark",
    [
        "\u200ekuva jätetty pois",
        "\u200e<bijlage: 00000012-PHOTO.jpg>",
        "Plan.pdf • \u200e3 pages \u200edocument omitted",
        "Plan.pdf \u200e<attached: 00000013-Plan.pdf>",
        "\u200eVoice call, \u200e3 min",
        "imagen omitida",
    ],
)
def test_ios_marks_are_not_messages(mark, by_author):
    assert by_author(ios("Ana: hello", f"Ana: {mark}")) == {"Ana": ["hello"]}


def test_captions_and_edited_messages_keep_their_words(by_author):
    chat = android(
        "Ana: IMG-1.jpg (file attached)\nlook at this",
        "Ana: <Media omitted>\nand this",
        "Ana: tuesday <Se editó este mensaje.>",
        "Ana: <3 you >:(",
        "Ana: @4915112345678 i deleted this message by mistake",
    ) + ios("Ana: the view \u200eimage omitted", "Ana: friday \u200e<This message was edited>")
    assert by_author(chat)["Ana"] == [
        *("look at this", "and this", "tuesday", "<3 you >:("),
        *("i deleted this message by mistake", "the view", "friday"),
    ]


def test_notices_with_a_colon_make_no_author(by_author):
    chat = android(
        'Ana created group "Trip: June"',
        "Bo hat den Betreff zu „Reise: Juni“ geändert",
        "Ana changed the group name to Trip: July",
        'Bo "Bobo" Ek: hi',
        "~\u202fCleo\xa0: salut",
        "\u202a+49 151 1234567\u202c: hallo",
    )
    assert set(by_author(chat)) == {'Bo "Bobo" Ek', "Cleo", "+49 151 1234567"}


def test_messages_pasted_into_a_message_belong_to_nobody(by_author):
    chat = android("Ana: she said\n[08/03, 10:15] Cleo: Kindly leave.\nAt once.", "Ana: rude")
    assert by_author(chat) == {"Ana": ["she said", "rude"]}


def test_a_date_inside_a_message_does_not_end_it(by_author):
    chat = android("Ana: plan\nwe meet on 3/9/25 at 8:00 - bring: food\n10:00 - 11:30 - lunch: out")
    assert list(by_author(chat)) == ["Ana"]


def test_a_long_message_is_cut_into_sentences(by_author):
    sentences = [f"This is thought number {n} of a long message." for n in range(10)]
    assert by_author(android(f"Ana: {' '.join(sentences)}")) == {"Ana": sentences}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_windows_saves_it(encoding, by_author):
    chat = android("Zoë: J'ai déjà mangé à l'école, c'était très bon", "Léo: Ça va être réglé")
    found = by_author(chat.replace("\n", "\r\n"), encoding=encoding)
    assert found["Zoë"] == ["J'ai déjà mangé à l'école, c'était très bon"]


def test_attachments_in_the_zip_are_not_the_persons_writing(saved):
    members = {
        "_chat.txt": ios("Ana: hello"),
        "00000001-terms.txt": "The tenant shall pay.",
        "__MACOSX/._chat.txt": b"\0\5",
        "00000002-PHOTO.jpg": b"\xff\xd8\xff\0",
    }
    samples = read_samples([saved(members, "chat.zip")])
    assert (samples.choose().lines, samples.skipped) == (["hello"], [])


def test_an_android_zip_holds_only_the_chat_and_its_attachments(saved):
    members = {"WhatsApp Chat with Bo.txt": android("Ana: hello"), "R├⌐sum├⌐.txt": "Bo's."}
    assert read_samples([saved(members, "WhatsApp Chat with Bo (1).zip")]).choose().lines == [
        "hello"
    ]


def test_chat_lines_far_down_in_notes_are_left_out(lines_of):
    notes = [f"note number {n}" for n in range(250)]
    assert lines_of("\n".join(notes) + "\n" + android("Bo: Kindly.")) == notes


def test_the_phones_owner_is_offered_first(saved):
    chat = android("Bo: one", "Bo: two", "Ana: three")
    by_title = read_samples([saved(chat, "WhatsApp Chat with Bo.txt")])
    by_deletion = read_pasted(chat + android("Ana: You deleted this message"))
    by_count = read_pasted(chat)
    firsts = [samples.writers[0].label for samples in (by_title, by_deletion, by_count)]
    assert firsts == ["Ana", "Ana", "Bo"]


@pytest.mark.parametrize(
    "copied",
    [
        "Ana: hi\nBo: Hello.\nAna: bye\nBo: Farewell.",
        "[10:15] <Ana> hi\n[10:16] <Bo> Hello.\n[10:17] <Ana> bye\n[10:18] <Bo> Farewell.",
        "Ana, [06.05.2025 08:18]\nhi\n\nBo, [06.05.2025 08:19]\nHello.\n\n"
        "Ana, [06.05.2025 08:20]\n[Forwarded from News]\nPrices rise.\n\n"
        "Ana, [06.05.2025 08:21]\n[In reply to Bo]\nbye",
        "> Ana:\nhi\n\n> Bo:\nHello.\n\n> Ana:\nbye",
        "Our chat\nAna: hi\nBo: Hello.\nHow are you?\nAna: bye\nBo: Farewell.",
        "**Ana:** hi\n**Bo:** Hello.\n**Ana:** bye",
        "Ana: hi\nBo\xa0:\xa0Hello.\nAna: bye\nBo: Farewell.",
        "Ana：hi\nBo：Hello.\nAna：bye",
        "\x1b[1mAna\x1b[0m: hi\n\x1b[1mBo\x1b[0m: Hello.\n\x1b[1mAna\x1b[0m: bye",
        "Ana  8:18 AM\nhi\nBo  8:19 AM\nHello.\nAna  8:20 AM\nbye",
    ],
)
def test_a_conversation_copied_from_the_screen(copied):
    assert read_pasted(copied).choose(["Ana"]).lines == ["hi", "bye"]


def test_a_chat_copied_from_a_terminal_or_a_web_page(by_author):
    chat = (
        ios("Ana: hi") + f"\x1b[32m{ios('Bo: one')}\x1b[0m" + ios("Cleo: two").replace(" ", "\xa0")
    )
    assert by_author(chat) == {"Ana": ["hi"], "Bo": ["one"], "Cleo": ["two"]}
