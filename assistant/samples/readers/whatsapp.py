"""WhatsApp's exports from Android and iOS, and messages copied out of the app."""

import re
from collections.abc import Iterator
from functools import lru_cache

from assistant.samples.cleaning import own_words, tidy
from assistant.samples.message import CHAT, Author, Message
from assistant.samples.names import plain
from assistant.samples.readers.stamps import Stamp, find_stamp
from assistant.samples.readers.whatsapp_notices import is_own_deletion, typed_part
from assistant.samples.source import Source

_SENDER = re.compile(r"([^:：]{1,80})(?::(?:\s|$)|：)")
_QUOTED_NICKNAME = re.compile(r'"[^"]*"|“[^”]*”|„[^“]*“|«[^»]*»')
# A notice can hold a colon, as in: Ana renamed the group to "Trip: June".
_NOTICE = re.compile(
    r"""["“”„«»「]|\ (?:changed|created|added|removed|pinned|renamed|joined|left|hat|hast|haben
    |a\ (?:créé|changé|modifié|ajouté|retiré|remplacé)|avez|cambió|cambiaste|creó|añadió|criou
    |mudou|alterou|ha\ (?:creato|cambiato|modificato)|heeft)\ """,
    re.VERBOSE,
)
_MOST_NAME_WORDS = 7
_MOST_CONTINUATIONS = 500


def recognises(source: Source) -> bool:
    lines = source.first_lines
    sent = sum(map(opens_message, lines))
    opens_with_stamp = bool(lines and find_stamp(lines[0]))
    return (opens_with_stamp and sent > 0) or (sent >= 2 and sent >= len(lines) / 5)


def opens_message(line: str) -> bool:
    stamp = find_stamp(line)
    return bool(stamp and _SENDER.match(stamp.rest))


def read(source: Source) -> Iterator[Message]:
    # The file of a chat between two is named after the other person.
    title = plain(source.path.stem if source.name != "_chat.txt" else source.path.parent.stem)
    others: set[Author] = set()
    for stamp, continuation in _entries(source):
        sender = _SENDER.match(stamp.rest)
        if not sender or not (author := _author(sender[1])):
            continue
        text = "\n".join([stamp.rest[sender.end() :], *continuation])
        is_copy = text.startswith("[") and opens_message(text)  # of other messages
        words = "" if is_copy else own_words(typed_part(text, ios=stamp.bracketed))
        yield Message(words, author, CHAT, not words and is_own_deletion(text))
        if words and len(others) < 3:
            others.add(author)
    unnamed = [author for author in others if plain(author.name) not in title]
    if "whatsapp" in title and len(others) == 2 and len(unnamed) == 1:
        yield Message("", unnamed[0], by_exporter=True)


def attachments(source: Source) -> Iterator[str]:
    """The names of the files that were sent in an Android chat."""
    for line in source.lines():
        stamp = find_stamp(line) if line.rstrip().endswith(")") else None
        if stamp and (sender := _SENDER.match(stamp.rest)):
            yield tidy(stamp.rest[sender.end() :].rpartition(" (")[0])


def _entries(source: Source) -> Iterator[tuple[Stamp, list[str]]]:
    """Each stamped line, with the lines that continue it."""
    current: Stamp | None = None
    continuation: list[str] = []
    quoting = False
    for line in source.lines():
        stamp = find_stamp(line)
        if stamp and current and _is_pasted(stamp, current):
            quoting = True
        elif stamp:
            if current:
                yield current, continuation
            current, continuation, quoting = stamp, [], False
        elif not quoting and len(continuation) < _MOST_CONTINUATIONS:
            continuation.append(line)
    if current:
        yield current, continuation


def _is_pasted(stamp: Stamp, current: Stamp) -> bool:
    """Messages copied into another one carry the app's stamp: in brackets, with no seconds."""
    return stamp.bracketed and stamp.numbers < 6 and stamp[:2] != current[:2]


@lru_cache(maxsize=4096)
def _author(sender: str) -> Author | None:
    name = " ".join(tidy(sender).lstrip("~").split())
    unquoted = _QUOTED_NICKNAME.sub("", name)
    if not name or len(name.split()) > _MOST_NAME_WORDS or _NOTICE.search(unquoted):
        return None
    return None if find_stamp(f"{sender}: ") else Author("WhatsApp", name)
