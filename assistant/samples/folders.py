"""Which files of a folder or zip are worth reading.

What came attached to an exported chat is not: it may be anybody's writing.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath

from assistant.errors import EXPECTED
from assistant.samples.cleaning import tidy
from assistant.samples.kinds import SUFFIXES
from assistant.samples.readers import discord, mail, meta, slack, whatsapp
from assistant.samples.source import Source

_MAILBOX = re.compile(r"[^.]*|\d{9,}\..*")  # Thunderbird's and Apple's files, and a maildir's
_TELEGRAM = re.compile(r"result\.json|messages\d*\.html", re.IGNORECASE)
_META_FOLDER = re.compile(r"your_\w+_activity|(?:facebook|instagram|meta)-.+")
_WHATSAPP_MEDIA = re.compile(r"-WA\d{4}|^0\d{7}-")


def worth_reading(sources: Sequence[Source]) -> list[Source]:
    known = list(filter(_is_of_a_known_kind, sources))
    finders = (_of_telegram, _of_slack, _of_discord, _of_meta, _of_whatsapp)
    unwanted = {source for find in finders for source in find(known)}
    return [source for source in known if source not in unwanted]


def _is_of_a_known_kind(source: Source) -> bool:
    if source.suffix in SUFFIXES or _TELEGRAM.fullmatch(source.name):
        return True
    return bool(_MAILBOX.fullmatch(source.name)) and _passes(mail.recognises, source)


def _of_telegram(sources: Sequence[Source]) -> Iterator[Source]:
    exports = {source.path.parent for source in sources if _TELEGRAM.fullmatch(source.name)}
    for source in sources:
        if source.path.parent.name == "files" and not exports.isdisjoint(source.path.parents[1:]):
            yield source


def _of_slack(sources: Sequence[Source]) -> Iterator[Source]:
    """Uploads, and the lists of users, channels and the like."""
    channels = {source.path.parent for source in sources if slack.DAY_FILE.fullmatch(source.name)}
    exports = {source.path.parent for source in sources if source.name in slack.USER_LISTS}
    exports &= {channel.parent for channel in channels}
    inside = {channel for channel in channels if channel.parent in exports}
    inside |= {export / "__uploads" for export in exports}
    for source in sources:
        if slack.DAY_FILE.fullmatch(source.name) or _TELEGRAM.fullmatch(source.name):
            continue
        is_list = source.suffix == ".json" and source.path.parent in exports
        if is_list or not inside.isdisjoint(source.path.parents):
            yield source


def _of_discord(sources: Sequence[Source]) -> Iterator[Source]:
    """All that a data package holds besides its messages: a welcome, settings and statistics."""
    channels = {source.path.parent for source in sources if source.name == "channel.json"}
    messages = {
        s for s in sources if s.name in discord.PACKAGE_MESSAGES and s.path.parent in channels
    }
    channel_lists = {source.path.parent.parent for source in messages}
    with_account = {source.path.parent.parent for source in sources if source.name == "user.json"}
    packages = with_account & {folder.parent for folder in channel_lists}
    export_folders = packages | channel_lists  # the messages' folder may be given alone
    for source in sources:
        around = export_folders if source.name in ("channel.json", "index.json") else packages
        if source not in messages and not around.isdisjoint(source.path.parents):
            yield source


def _of_meta(sources: Sequence[Source]) -> Iterator[Source]:
    """Uploads, and the account's settings, likes and logs."""
    chats = {source for source in sources if _passes(meta.is_chat_file, source)}
    uploads = {chat.path.parent / name for chat in chats for name in ("files", "media")}
    exports = {f for chat in chats for f in chat.path.parents if _META_FOLDER.fullmatch(f.name)}
    for source in sources:
        is_data = source.suffix == ".json" or source.name == "no-data.txt"
        if source.path.parent in uploads or (
            is_data and source not in chats and not exports.isdisjoint(source.path.parents)
        ):
            yield source


def _of_whatsapp(sources: Sequence[Source]) -> Iterator[Source]:
    chats = {s for s in sources if s.suffix == ".txt" and _passes(whatsapp.recognises, s)}
    folders = {chat.path.parent for chat in chats}
    beside = [s for s in sources if s.path.parent in folders and s not in chats]
    # Android names the zip after the chat. Then all the rest came attached.
    exports = {c.path.parent for c in chats if _is_named_after(c.path.parent, c)}
    shared_folders = {source.path.parent for source in beside} - exports
    attached: set[PurePath] = set()
    for chat in chats:
        if chat.path.parent in shared_folders:
            attached.update(chat.path.parent / name for name in whatsapp.attachments(chat))
    for source in beside:
        path = source.path.parent / tidy(source.name)  # macOS decomposes accents
        if path.parent in exports or path in attached or _WHATSAPP_MEDIA.search(path.name):
            yield source


def _is_named_after(folder: PurePath, chat: Source) -> bool:
    return "WhatsApp" in chat.name and folder.name.startswith(chat.path.stem)


def _passes(test: Callable[[Source], bool], source: Source) -> bool:
    try:
        return test(source)
    except EXPECTED:  # reading it will say why
        return False
