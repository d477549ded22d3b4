import pytest

from assistant.errors import InputError
from assistant.samples import read_pasted

LINE = """[LINE] Chat history with Bo
Saved on: 2025/05/07 10:00

2025/05/06(Tue)
{0}\tAna\t"hi
there"
{0}\tBo\tHello.
{0}\tAna\t[Sticker]
{0}\tAna\t☎ Call time 0:42
{0}\t\tBo unsent a message.
{0}\tAna\tbye

2025/05/07(Wed)
{0}\tBo joined the group.
"""
IMESSAGE = """May 06, 2025  8:18:02 AM
Me
hi
there
Tapbacks:
Loved by Bo
    May 06, 2025  8:19:02 AM (Read by you after 2 seconds)
    Bo
    Hello.

May 06, 2025  8:20:02 AM
Me
/Users/ana/Library/Messages/Attachments/0a/IMG 1.heic
bye
This message responded to an earlier message.

May 06, 2025  8:21:02 AM Bo renamed the conversation to Trip
"""


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", " \n"), ("utf-16", "\r\n")])
@pytest.mark.parametrize("time", ["08:18", "8:18 AM", "午前8:18", "2025-05-06 08:18:02"])
def test_line_is_read_by_author(time, encoding, line_end, by_author):
    found = by_author(LINE.format(time).replace("\n", line_end), encoding=encoding)
    assert found == {"Ana": ["hi there", "bye"], "Bo": ["Hello."]}


def test_imessage_is_read_by_author(by_author):
    assert by_author(IMESSAGE) == {"Me": ["hi there", "bye"], "Bo": ["Hello."]}


@pytest.mark.parametrize(
    "layout",
    [
        "08:1{n} {name} {text}",
        "2025-05-06T08:1{n}:00Z {name} {text}",
        "[{name}] [8:1{n} AM] {text}",
        "{name} (08:1{n}): {text}",
        "{name} 2025-05-06 08:1{n}:00\n{text}\n",
        "{name}\n8:1{n} PM\n{text}\n",
        "From: {name}\nSent: Tue, 6 May 2025 08:1{n}:00 +0200\n{text}\n",
    ],
)
def test_other_logs_are_refused(layout):
    turns = enumerate([("Ana", "hi there"), ("Bo", "Hello."), ("Ana", "bye now")] * 2)
    log = "\n".join(layout.format(n=n, name=name, text=text) for n, (name, text) in turns)
    with pytest.raises(InputError, match=r"time stamps.*author and text"):
        read_pasted(f"Chat\n\n{log}")


def test_times_in_messages_and_dates_in_a_diary_make_no_log():
    lines = ["10:30 works for me", "9:15 is too early", "see you at 8:45", "11:00 then i guess"]
    assert read_pasted("\n".join(lines)).choose().lines == lines
    diary = "May 6, 2025 at 8:18 PM\nWe sailed, at last.\n\nMay 7, 2025 at 9:02 PM\nRain, all day."
    assert read_pasted(diary).choose().lines == ["We sailed, at last.", "Rain, all day."]
