import json

from assistant.samples import read_samples


def test_csv_loses_ids_and_notices(by_author):
    cells = ["<@!2>, so close <a:pog:123>", "Pinned a message.", "ask <@&7> in <#9> :pog: <3"]
    cells += ["wow\n>>> Kindly\nreply."]
    rows = "".join(f'1,ana,2025-05-06,"{cell}",,\n' for cell in cells)
    table = f"AuthorID,Author,Date,Content,Attachments,Reactions\n{rows}"
    assert by_author(table, "a.csv") == {"ana": ["so close", "ask in <3", "wow"]}


def test_json_is_read_by_author(saved):
    def sent(content, name, **more):
        author = {"id": f"id-{name}", "name": name, "nickname": name.title(), **more}
        return {"type": "Default", "timestamp": "", "content": content, "author": author}

    messages = [sent("hi", "ana"), sent("Joined the server.", "ana"), sent("Hello.", "bo")]
    export = {"guild": {}, "messages": [*messages, sent("Level up!", "mee", isBot=True)]}
    samples = read_samples([saved(json.dumps(export), "general.json")])
    assert [writer.label for writer in samples.writers] == ["Ana <id-ana>", "Bo <id-bo>"]
    assert samples.choose(["ana"]).lines == ["hi"]


def test_text_is_read_by_author_without_embeds(by_author):
    rule = "=" * 62
    log = (
        f"{rule}\nGuild: Club\nChannel: general\n{rule}\n\n"
        "[5/6/2025 8:18 AM] ana (pinned)\nlook\n\n{Embed}\n" + "Prices rise.\n" * 20 + "\n\n"
        f"[5/6/2025 8:19 AM] bo\nHello.\n\n\n{rule}\nExported 2 message(s)\n{rule}\n"
    )
    assert by_author(log) == {"ana": ["look"], "bo": ["Hello."]}


def test_the_data_package_gives_its_messages_and_nothing_else(saved):
    package = {
        "README.txt": "Welcome to your data package!",
        "Account/user.json": "{}",
        "Messages/index.json": "{}",
        "Messages/c1/messages.json": '[{"ID": 1, "Timestamp": "", "Contents": "hi <@12>"}]',
        "Messages/c2/messages.json": "[]",
        "Messages/c3/messages.csv": "ID,Timestamp,Contents,Attachments\n1,,bye :pog:,\n",
        **{f"Messages/c{n}/channel.json": "{}" for n in (1, 2, 3)},
    }
    samples = read_samples([saved(package, "package.zip")])
    assert (samples.choose().lines, samples.skipped) == (["hi", "bye"], [])
