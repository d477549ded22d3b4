"""Mistakes under [keys] in the settings, which Textual passes over in silence."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from textual.keys import REPLACED_KEYS, Keys, key_to_character

from assistant.errors import InputError
from assistant.tui.chat.actions import ACTIONS, BY_ID

_MODIFIERS = re.compile(r"^(?:(?:ctrl|shift|alt|meta|super|hyper)\+)+")
_NAMED = {key.value for key in Keys} | REPLACED_KEYS.keys()
_OF_THE_APP = {"ctrl+q": "quit", "ctrl+p": "the palette"}


def check(keys: Mapping[str, str]) -> None:
    if problems := list(_problems(keys)):
        raise InputError(f"Under [keys], {'; '.join(problems)}. Correct that in settings.toml.")


def _problems(keys: Mapping[str, str]) -> Iterator[str]:
    for name in sorted(keys.keys() - BY_ID.keys()):
        likely = get_close_matches(name, BY_ID, n=1) or BY_ID
        yield f"{name!r} is no action (try {', '.join(likely)})"
    taken = dict(_OF_THE_APP)
    for action in ACTIONS:
        for key in filter(None, map(str.strip, keys.get(action.id, action.key).split(","))):
            plain = _MODIFIERS.sub("", key)
            if plain not in _NAMED and not key_to_character(plain):
                yield f"{key!r} is no key (write them as f7 or ctrl+k)"
            elif taken.setdefault(key, action.id) != action.id:
                yield f"{key} is the key of both {taken[key]} and {action.id}"
