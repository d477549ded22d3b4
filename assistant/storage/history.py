"""The chat's history in SQLite: private, searchable, and safe to share between running copies."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from shutil import rmtree
from typing import Any

from assistant.display import excerpt
from assistant.errors import InputError, NewerFileError
from assistant.storage.locations import data_folder, journals_folder

FORMAT = 1

_EXCERPT = 60  # characters
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS conversations (id INTEGER PRIMARY KEY AUTOINCREMENT);
CREATE TABLE IF NOT EXISTS turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    conversation INTEGER NOT NULL,
    time REAL NOT NULL,
    source TEXT NOT NULL,
    text TEXT NOT NULL,
    details TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS turns_by_conversation ON turns (conversation, id);
CREATE TABLE IF NOT EXISTS blind_picks (time REAL NOT NULL, own_voice INTEGER NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
# SQLite notices damage to a page's structure, but not to the values in it.
_WHOLE = "typeof(source) = 'text' AND typeof(text) = 'text' AND time BETWEEN 0 AND 1e10"


@dataclass(frozen=True)
class Entry:
    """A stored turn, without its candidates."""

    id: int
    conversation: int
    time: float
    source: str
    text: str

    def __str__(self) -> str:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.time))
        return f"{when}  {excerpt(self.source, _EXCERPT)} → {excerpt(self.text, _EXCERPT)}"


def history_file() -> Path:
    return data_folder() / "history.sqlite"


class History:
    """A private one lives in memory, and neither reads nor writes the file."""

    def __init__(self, *, private: bool = False) -> None:
        self._memory = sqlite3.connect(":memory:", check_same_thread=False) if private else None
        self._lock = threading.Lock()

    def add(self, conversation: int | None, source: str, text: str, details: Any) -> Entry:
        """Store a turn; with no conversation, as the first of a new one."""
        with self._database(create=True) as database:
            if conversation is None:
                conversation = database.execute(
                    "INSERT INTO conversations DEFAULT VALUES"
                ).lastrowid
            row = database.execute(
                "INSERT INTO turns VALUES (NULL, ?, ?, ?, ?, ?)"
                " RETURNING id, conversation, time, source, text",
                (conversation, time.time(), source, text, json.dumps(details)),
            ).fetchone()
            return Entry(*row)

    def change(self, turn: int, text: str, details: Any) -> None:
        with self._database() as database:
            database.execute(
                "UPDATE turns SET text = ?, details = ? WHERE id = ?",
                (text, json.dumps(details), turn),
            )

    def turns(
        self, conversation: int, most: int, before: int | None = None
    ) -> list[tuple[int, str, Any]]:
        """The id, text and details of the latest turns, oldest first."""
        with self._database() as database:
            rows = database.execute(
                "SELECT id, text, details FROM turns WHERE conversation = ? AND id < ?"
                " ORDER BY id DESC LIMIT ?",
                (conversation, before or 2**62, most),
            ).fetchall()
            return [(turn, text, json.loads(details)) for turn, text, details in reversed(rows)]

    def search(self, words: str = "", most: int | None = 50) -> list[Entry]:
        """The latest turns that hold all `words`; with none, the last turn of each conversation."""
        wanted = words.casefold().split()
        where = "1" if wanted else "id IN (SELECT max(id) FROM turns GROUP BY conversation)"
        query = f"SELECT id, conversation, time, source, text FROM turns WHERE {_WHOLE} AND {where}"
        found: list[Entry] = []
        with self._database() as database:
            for row in database.execute(f"{query} ORDER BY id DESC"):
                both = f"{row[3]}\n{row[4]}".casefold()
                if all(word in both for word in wanted):
                    found.append(Entry(*row))
                if len(found) == most:
                    break
        return found

    def delete_turn(self, turn: int) -> None:
        with self._database() as database:
            database.execute("DELETE FROM turns WHERE id = ?", (turn,))

    def delete_conversation(self, conversation: int) -> int:
        """Returns how many turns it had."""
        with self._database() as database:
            query = "DELETE FROM turns WHERE conversation = ?"
            return database.execute(query, (conversation,)).rowcount

    def clear(self) -> None:
        """Delete every turn, the blind tally and the batch journals."""
        try:
            with self._database() as database:
                # VACUUM rebuilds the file, so it mends or reports any damage that is left.
                database.executescript("DELETE FROM turns; DELETE FROM blind_picks; VACUUM;")
        except NewerFileError:
            raise
        except InputError:  # it cannot be used, so no other copy is using it either
            for ending in ("", "-journal"):
                Path(f"{history_file()}{ending}").unlink(missing_ok=True)
        if not self._memory and journals_folder().exists():
            rmtree(journals_folder())

    def record_blind_pick(self, *, own_voice: bool) -> None:
        with self._database(create=True) as database:
            database.execute("INSERT INTO blind_picks VALUES (?, ?)", (time.time(), own_voice))

    def blind_picks(self) -> tuple[int, int]:
        """How often the user blindly preferred their own voice, and how often the plain one."""
        with self._database() as database:
            query = "SELECT total(own_voice), count(*) FROM blind_picks"
            own, picks = database.execute(query).fetchone()
        return int(own), picks - int(own)

    def tally(self) -> str:
        return "Blind tally: your voice {}, plain {}.".format(*self.blind_picks())

    @contextmanager
    def _database(self, *, create: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction. Where there is no file, only `create` makes one."""
        path = history_file()
        with self._lock, ExitStack() as stack:
            try:
                if not (database := self._memory):
                    if create and not path.exists():
                        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                        path.touch(mode=0o600)
                    # Opened each time, so that a running chat follows when the file is replaced.
                    database = sqlite3.connect(path if path.exists() else ":memory:", timeout=20)
                    stack.callback(database.close)
                _prepare(database)
                with database:
                    yield database
            except (sqlite3.Error, ValueError) as error:
                raise InputError(
                    f"The history in {path} cannot be used ({error}). Check the free disk space "
                    "and permissions. If it is damaged, move it away or run "
                    "`ownvoice history clear`."
                ) from error


def _prepare(database: sqlite3.Connection) -> None:
    database.execute("PRAGMA secure_delete = ON")  # or deleted text stays in the file
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise NewerFileError(history_file())
    if version == 0:
        database.executescript(_SCHEMA)
