"""Everyone's messages as they are read, and the choice of one person's lines among them."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b

from assistant.display import counted
from assistant.errors import InputError
from assistant.samples.cleaning import is_worded
from assistant.samples.message import LINE, Author, Message
from assistant.samples.names import NO_MATCH, closeness, plain
from assistant.samples.source import LONGEST_MESSAGE
from styleprofile import languages

MOST_LINES = 1000  # of one person
MOST_AUTHORS = 50_000
MOST_HELD = 30_000_000  # characters in memory, over all authors

_OVERHEAD = 200  # what holding a message costs, counted as characters
_AUTHORS_LISTED = 30


@dataclass(eq=False)
class Writer:
    """An author, with a sample of their messages: those whose text has the lowest hash.

    That is even over the whole export, the same on every run, and free of duplicates.
    """

    author: Author | None
    messages: int = 0
    files: set[str] = field(default_factory=set)
    exported: bool = False  # whether an export shows that it is theirs
    room: int = MOST_LINES
    sample: dict[str, tuple[bytes, int]] = field(default_factory=dict)  # hash, and whole_up_to
    highest: bytes = b"\xff" * 9

    @property
    def label(self) -> str:
        return self.author.label if self.author else "text with no author"

    @property
    def thinned(self) -> bool:
        """Whether a crowd of other authors cost this one some of their sample."""
        return self.room < min(self.messages, MOST_LINES)

    def offer(self, text: str, whole_up_to: int) -> int:
        """Count a message and perhaps keep it; returns the change in what is held."""
        self.messages += 1
        rank = _hash(text)
        if rank >= self.highest or text in self.sample:
            return 0
        self.sample[text] = rank, whole_up_to
        return len(text) + _OVERHEAD - (self.trim() if len(self.sample) > 2 * self.room else 0)

    def trim(self) -> int:
        """Cut the sample down to its room; returns how much that frees."""
        if len(self.sample) <= self.room:
            return 0
        self.highest = sorted(rank for rank, _ in self.sample.values())[self.room]
        dropped = [text for text, (rank, _) in self.sample.items() if rank >= self.highest]
        for text in dropped:
            del self.sample[text]
        return sum(map(len, dropped)) + len(dropped) * _OVERHEAD


@dataclass(frozen=True)
class Selection:
    lines: list[str]
    authors: list[Author]
    messages: int  # theirs, before duplicates were dropped and the sample was drawn
    unnamed_files: int  # those that name no author, and so count as theirs too


class AuthorNeededError(InputError):
    """It is not clear whose lines to take."""

    def __init__(self, problem: str, writers: Sequence[Writer]) -> None:
        rows = [f"  {w.label}: {counted(w.messages, 'message')}" for w in writers[:_AUTHORS_LISTED]]
        if more := writers[_AUTHORS_LISTED:]:
            rows.append(f"  and {len(more):,} more")
        step = "Pass --author with your name, address or id, once for each that is yours."
        super().__init__("\n".join([problem, *rows, step]))
        self.writers = writers


class Samples:
    """What was read. Authors who match a `wanted` name keep a full sample whatever the size."""

    def __init__(self, wanted: Sequence[str] = ()) -> None:
        self.skipped: list[str] = []  # why a file in a folder or zip, or part of one, was not read
        self.inputs: dict[str, set[str]] = {}  # each file or folder given, and the files read in it
        self._wanted = wanted
        self._unnamed = Writer(None)
        self._writers: dict[tuple[str, str], Writer] = {}
        self._held = 0
        self._room = MOST_LINES

    @property
    def writers(self) -> list[Writer]:
        """The authors found, the likeliest owner of the files first."""
        found = (writer for writer in self._writers.values() if writer.messages)
        return sorted(found, key=lambda w: (w.exported, len(w.files), w.messages), reverse=True)

    def add(self, message: Message, file: str) -> None:
        writer = self._writer(message.author)
        writer.exported |= message.by_exporter
        if message.text:
            writer.files.add(file)
            self._held += writer.offer(message.text[:LONGEST_MESSAGE], message.whole_up_to)
            if self._held > MOST_HELD and self._room > 1:
                self._thin()

    def find(self, name: str) -> list[Writer]:
        """Who goes by a name, address or id: at most one author in each service."""
        scored = [(closeness(name, w.author), w) for w in self.writers if w.author]
        if not scored:
            raise InputError(
                f"Found no authors in this writing, so no {name!r}. If it is all yours, leave out "
                "--author; otherwise give a chat or mail export."
            )
        best = min(score for score, _ in scored)
        if best == NO_MATCH:
            raise AuthorNeededError(f"Nobody here goes by {name!r}. The authors are:", self.writers)
        found = [writer for score, writer in scored if score == best]
        if not _are_one_person(found):
            raise AuthorNeededError(f"Several authors go by {name!r}:", found)
        return found

    def choose(self, names: Sequence[str] = (), lang: str | None = None) -> Selection:
        """The lines of the named authors, or of the only one, and of files that name nobody."""
        if names:
            return self.select([writer for name in names for writer in self.find(name)], lang)
        if not _are_one_person(self.writers):
            raise AuthorNeededError("Several people wrote these messages:", self.writers)
        return self.select(self.writers, lang)

    def passed_over(self, names: Sequence[str] = ()) -> Iterator[str]:
        """What `choose` takes nothing from, though the user may expect it to."""
        chosen = [writer for name in names for writer in self.find(name)] or self.writers
        used = self._unnamed.files.union(*(writer.files for writer in chosen))
        others = [writer for writer in self.writers if used.isdisjoint(writer.files)]
        for given, files in self.inputs.items():
            if used.isdisjoint(files):
                there = [writer for writer in self.writers if not files.isdisjoint(writer.files)]
                others = [writer for writer in others if files.isdisjoint(writer.files)]
                whose = f" by {' or '.join(names)}; it has {_listed(there)}" if there else ""
                yield f"{given} has no messages{whose}."
        if alike := [w for w in others if any(_goes_by(name, w.author) for name in names)]:
            yield f"Left out {_listed(alike)}. Pass --author once for each name that is yours."

    def select(self, writers: Sequence[Writer], lang: str | None = None) -> Selection:
        everyone = [*dict.fromkeys(writers), self._unnamed]
        for writer in everyone:
            self._held -= writer.trim()
        messages = {text: whole for w in everyone for text, (_, whole) in w.sample.items()}
        lines = list(dict.fromkeys(_cut(messages, lang)))
        if not lines:
            raise InputError(
                " ".join(["Found no lines to learn from.", *self.skipped[:3]])
                + " Give some of your own messages, mails or other writing."
            )
        return Selection(
            lines=_at_most(MOST_LINES, lines),
            authors=[writer.author for writer in everyone if writer.author],
            messages=sum(writer.messages for writer in everyone if writer.author),
            unnamed_files=len(self._unnamed.files),
        )

    def _writer(self, author: Author | None) -> Writer:
        if author is None:
            return self._unnamed
        writer = self._writers.get(author.key)
        if writer is None:
            if len(self._writers) == MOST_AUTHORS:
                raise InputError(
                    f"Found more than the limit of {MOST_AUTHORS:,} authors. "
                    "Give one chat, or your sent mail alone."
                )
            room = MOST_LINES if self._is_wanted(author) else self._room
            writer = self._writers[author.key] = Writer(author, room=room)
        elif writer.author and writer.author.name in writer.author.ids:
            writer.author = author  # an earlier message showed no name
        return writer

    def _is_wanted(self, author: Author | None) -> bool:
        return not author or any(_goes_by(name, author) for name in self._wanted)

    def _thin(self) -> None:
        self._room //= 2
        for writer in (self._unnamed, *self._writers.values()):
            if not self._is_wanted(writer.author):
                writer.room = self._room
            self._held -= writer.trim()


def _goes_by(name: str, author: Author | None) -> bool:
    return author is not None and closeness(name, author) != NO_MATCH


def _listed(writers: Sequence[Writer]) -> str:
    more = f" and {len(writers) - 5:,} more" if writers[5:] else ""
    return ", ".join(writer.label for writer in writers[:5]) + more


def _are_one_person(writers: Sequence[Writer]) -> bool:
    """The same name in different services is one person; within one service it is namesakes."""
    authors = [writer.author for writer in writers if writer.author]
    services = {author.service for author in authors}
    return len(services) == len(authors) and len({plain(a.name) for a in authors}) <= 1


def _at_most(count: int, lines: Sequence[str]) -> list[str]:
    """An even, repeatable sample of distinct `lines`, in their order."""
    kept = set(sorted(lines, key=_hash)[:count])
    return [line for line in lines if line in kept]


def _cut(messages: dict[str, int], lang: str | None) -> Iterator[str]:
    long = [text for text, whole_up_to in messages.items() if len(text) > whole_up_to]
    if long and not lang:
        lang = languages.detect(" ".join(text[:200] for text in long))
    for text, whole_up_to in messages.items():
        if len(text) <= whole_up_to:
            yield text.replace("\n", " ")
            continue
        for paragraph in text.split("\n"):
            for sentence in filter(is_worded, languages.sentences(paragraph, lang or "en")):
                yield from textwrap.wrap(sentence, LINE) if sentence[LINE:] else [sentence.strip()]


def _hash(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=8).digest()
