"""Slack's exports: a list of users, and a folder for each channel with a file for each day."""

import html
import re
from collections.abc import Mapping
from typing import Any

from rich.emoji import Emoji

from assistant.samples.cleaning import own_words, tidy
from assistant.samples.message import Author, Message
from assistant.samples.readers.records import Record, object_of, records, text_of
from assistant.samples.source import Source

Users = Mapping[str, Author | None]  # by id; None for a bot

USER_LISTS = ("users.json", "org_users.json")
DAY_FILE = re.compile(r"\d{4}-\d\d-\d\d\.json")

_TYPED = (None, "thread_broadcast", "reply_broadcast", "file_share", "me_message")
_OPENING_MENTIONS = re.compile(r"^(?:<[@!][^<>]*>[ ,:]*)+", re.MULTILINE)
_REFERENCE = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_EMPHASIS = re.compile(r"(?<![\w*_~])([*_~])(?=\S)([^\n*_~]{1,500}?)(?<=\S)\1(?![\w*_~])")
_EMOJI = re.compile(r"(?<![^\W_]):(?=\d*[a-z+-]|100:)[a-z\d_+'-]{1,60}:")
# A quotation of all the rest, and how older exports word an upload.
_NOT_TYPED = re.compile(r"(?ms)^(?:&gt;&gt;&gt;|<@[^<>]*> (?:uploaded|shared) a file: ).*")


def read_users(source: Source) -> Users:
    users: dict[str, Author | None] = {}
    for user, _, _ in records(source):
        user_id = text_of(user.get("id"))
        profile = user | object_of(user.get("profile"))
        users[user_id] = None if user.get("is_bot") else _author(user_id, profile)
    return users


def is_message(record: Record) -> bool:
    return "ts" in record.fields and "text" in record.fields


def message(record: Record, users: Users) -> Message | None:
    fields = record.fields
    user_id = text_of(fields.get("user"))
    if user_id in ("", "USLACKBOT") or fields.get("subtype") not in _TYPED or fields.get("bot_id"):
        return None
    known = user_id in users
    author = users[user_id] if known else _author(user_id, object_of(fields.get("user_profile")))
    return Message(_words(text_of(fields["text"]), users), author) if author else None


def _author(user_id: str, profile: dict[str, Any]) -> Author:
    keys = ("real_name", "display_name", "name", "email")
    names = [name for key in keys if (name := tidy(text_of(profile.get(key))))]
    return Author("Slack", names[0] if names else user_id, (user_id, *names[1:]))


def _words(text: str, users: Users) -> str:
    text = _OPENING_MENTIONS.sub("", _NOT_TYPED.sub("", text))
    text = _REFERENCE.sub(lambda found: _shown(found[1], found[2] or "", users), text)
    text = _EMOJI.sub(lambda found: _emoji(found[0]), text)
    # Slack escapes these three alone; anything else that looks like an entity was typed.
    text = re.sub("&(?:amp|lt|gt);", lambda found: html.unescape(found[0]), text)
    return own_words(_EMPHASIS.sub(r"\2", text))


def _shown(target: str, label: str, users: Users) -> str:
    """What Slack shows for a mention, a channel or a link, unless that is an id or an address."""
    if target.startswith("@"):
        user = users.get(target[1:])
        name = label or (user.name.partition(" ")[0] if user else "")
        return f"@{name}" if name else ""
    if target.startswith("#"):
        return f"#{label}" if label else ""
    if target.startswith("!"):
        return label or ("" if "^" in target else f"@{target[1:]}")
    return "" if target.endswith((f"/{label}", f":{label}")) else label


def _emoji(code: str) -> str:
    """The character for a code such as :eyes:; nothing for a workspace's own pictures."""
    character = Emoji.replace(code)
    return "" if character == code else character
