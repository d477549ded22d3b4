import json

import pytest

from assistant.errors import InputError
from assistant.samples import read_pasted, read_samples


def telegram(text, sender="Ana", number=1, **more):
    message = {"type": "message", "date": "2025-05-06T08:18:00", "text": text}
    return message | {"from": sender, "from_id": f"user{number}"} | more


def slack(text, user="U1", **more):
    return {"type": "message", "user": user, "text": text, "ts": "1.1"} | more


USERS = [
    {"id": "U1", "name": "ana", "profile": {"real_name": "Ana Ruiz", "email": "ana@example.org"}},
    {"id": "U2", "name": "bo", "real_name": "Bo Ek", "profile": None},
    {"id": "U3", "name": "deploys", "is_bot": True},
]


def slack_export(*messages):
    return {
        "users.json": json.dumps(USERS),
        "channels.json": '[{"id": "C1", "name": "general"}]',
        "general/2025-05-06.json": json.dumps(messages),
        "general/2025-05-07.json": "[]",
        "general/attachments/notes.txt": "Somebody's notes.",
    }


def test_telegram_keeps_only_typed_words(by_author):
    parts = ["so ", {"type": "bold", "text": "not"}, " ", {"type": "link", "text": "example.org"}]
    messages = [
        telegram(parts),
        telegram([{"type": "blockquote", "text": "Kindly."}, "\nsure"]),
        telegram([{"type": "pre", "text": "make clean"}]),
        telegram("Prices rise.", forwarded_from=None),
        telegram("A cat.", via_bot="@gif"),
        telegram("pinned", type="service"),
        telegram("a caption", photo="photo.jpg"),
        telegram("who am i", None, 9),
    ]
    found = by_author(json.dumps({"messages": messages}), "result.json")
    assert found == {"Ana": ["so not", "sure", "a caption"], "user9": ["who am i"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_telegram_full_export_offers_its_owner_first(encoding, saved):
    chats = [{"messages": [telegram("olé"), telegram("B1", "Bo", 2), telegram("B2", "Bo", 2)]}]
    export = {
        "personal_information": {"user_id": 1},
        "contacts": {"list": [{"first_name": "Bo"}]},
        "chats": {"list": chats},
        "left_chats": {"list": [{"messages": [telegram("bye", "Ana R")]}]},
    }
    samples = read_samples([saved(json.dumps(export, ensure_ascii=False), "x.json", encoding)])
    assert [writer.label for writer in samples.writers] == ["Ana <user1>", "Bo <user2>"]
    assert samples.choose(["1"]).lines == ["olé", "bye"]


@pytest.mark.parametrize("before", [0, *range(65_448, 65_456)])  # around where a read ends
def test_telegrams_own_escape_for_control_characters(before, by_author):
    export = " " * before + json.dumps([telegram("a\x1bb \\x1B")]).replace("\\u001b", "\\x1B")
    assert by_author(export, "result.json") == {"Ana": ["ab \\x1B"]}


def test_telegram_html(by_author):
    def message(inner, joined=""):
        return (
            f'<div class="message default clearfix{joined}"><div class="body">{inner}</div></div>'
        )

    page = '<!DOCTYPE html><div class="history">{}{}{}{}{}{}</div>'.format(
        message('<div class="from_name">\nAna\n</div><div class="text">tea &amp; cake</div>'),
        message('<div class="text">now<br>please</div>', " joined"),
        message(
            '<div class="forwarded body"><div class="text">Prices rise.</div></div>', " joined"
        ),
        message('<div class="from_name">Ana via @gif</div><div class="text">A cat.</div>'),
        message('<div class="text">A dog.</div>', " joined"),
        message(
            '<div class="from_name">Bo</div><div class="text">Very <a href="a.org">well</a>.'
            ' <a href="example.org">example.org</a></div>'
        ),
    )
    found = by_author(page, "messages.html")
    assert found == {"Ana": ["tea & cake", "now please"], "Bo": ["Very well."]}


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("<@U2> <!here> tea &amp;amp; cake :eyes::our-logo:", "tea &amp; cake 👀"),
        ("ask <@U2> in <#C1|general> at 10:30:15", "ask @Bo in #general at 10:30:15"),
        ("see <https://example.org/a|the *new* plan> <https://example.org>", "see the new plan"),
        ("try <http://example.org|example.org> or <mailto:a@b.org|a@b.org> now", "try or now"),
        ("&gt; Kindly.\nyep `ls -l`\n```a\nb```", "yep"),
        ("my_own_file is _so_ big\n&gt;&gt;&gt; Kindly.\nReply.", "my_own_file is so big"),
    ],
)
def test_slack_markup(text, line, by_author):
    assert by_author(slack_export(slack(text)), "export.zip") == {"Ana Ruiz": [line]}


def test_slack_as_a_folder_or_in_a_zipped_folder(saved, tmp_path):
    export = slack_export(
        slack("hello"),
        slack("joined", subtype="channel_join"),
        slack("Deployed.", "U3"),
        slack("Reminder.", bot_id="B1"),
        slack("Noted.", "U2"),
    )
    zipped = saved({f"Acme/{name}": text for name, text in export.items()}, "export.zip")
    for name, text in export.items():
        saved(text, f"Acme/{name}")
    for path in (zipped, tmp_path / "Acme"):
        samples = read_samples([path])
        assert len(samples.writers) == 2 and not samples.skipped
        for name in ("Ana Ruiz", "ana", "U1", "ana@example.org"):
            assert samples.choose([name]).lines == ["hello"]


def test_a_damaged_list_of_users_costs_no_messages(saved):
    samples = read_samples([saved(slack_export(slack("hello")) | {"users.json": "[{"}, "a.zip")])
    assert samples.choose(["U1"]).lines == ["hello"] and "users.json" in samples.skipped[0]


def test_one_pasted_slack_day_names_authors_from_their_messages():
    day = json.dumps([slack("hello", user_profile={"real_name": "Ana Ruiz"}), slack("Hm.", "U2")])
    assert [w.label for w in read_pasted(day).writers] == ["Ana Ruiz <U1>", "U2"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"messages": [{"type": "mess', "cut off"),
        ('{"name": "ownvoice"}', "holds no messages"),
        ("[" * 101 + "]" * 101, "nested deeper"),
        ("[" * 100 + "]" * 100, "holds no messages"),
    ],
)
def test_other_json_is_refused(content, cause, lines_of):
    with pytest.raises(InputError, match=cause):
        lines_of(content, "result.json")
