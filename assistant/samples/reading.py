"""Files, folders, zips, pipes and pasted text, read into `Samples`."""

import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path, PurePath, PurePosixPath
from typing import IO

from assistant.errors import InputError, describe
from assistant.files.archives import MAX_MEMBERS, MEGABYTE, Archive, check_size
from assistant.samples import kinds
from assistant.samples.cleaning import own_words
from assistant.samples.collection import Samples
from assistant.samples.folders import worth_reading
from assistant.samples.message import PROSE, Message
from assistant.samples.readers import docx, slack
from assistant.samples.readers.text import RestLeftOutError
from assistant.samples.source import MAX_EXPORT_BYTES, Source

# Told the file's name and the messages read so far. It may raise to stop the reading.
Progress = Callable[[str, int], None]
Found = Iterator[tuple[Source, Message]]

_PIPED = "The piped text"
_PROGRESS_EVERY = 500
_ZIPPED_DOCUMENTS = ("mimetype", "[Content_Types].xml")  # OpenDocument, EPUB and Office files
_NOT_WRITING = (".", "~$", "__MACOSX", "node_modules")


def read_samples(
    inputs: Sequence[Path | IO[bytes]],
    wanted: Sequence[str] = (),
    progress: Progress | None = None,
) -> Samples:
    """Everyone's messages in files, folders and streams. `wanted` is as for `Samples`."""
    samples = Samples(wanted)
    count = 0
    for given in dict.fromkeys(inputs):
        files = samples.inputs.setdefault(str(given) if isinstance(given, Path) else _PIPED, set())
        for source, message in _in_input(given, samples.skipped):
            files.add(file := str(source.path))
            samples.add(message, file)
            count += 1
            if progress and count % _PROGRESS_EVERY == 0:
                progress(source.name, count)
    return samples


def read_pasted(text: str) -> Samples:
    """Pasted text, which may itself be an export."""
    samples = Samples()
    for source, message in _in_source(Source.of_text(text, "The pasted text"), {}, samples.skipped):
        samples.add(message, source.name)
    return samples


def read_answer(text: str) -> Samples:
    """What the person has just typed: all theirs, and a line for each sentence."""
    samples = Samples()
    samples.add(Message(own_words(text), None, PROSE), "")
    return samples


def _in_input(given: Path | IO[bytes], skipped: list[str]) -> Found:
    if not isinstance(given, Path):
        yield from _in_stream(given, _PIPED, skipped)
    elif given.is_dir():
        yield from _in_group(_walk(given.resolve()), skipped)
    elif given.is_file():
        yield from _in_file(given, skipped)
    elif not given.exists():
        raise InputError(f"There is no file or folder {given}. Check the path and try again.")
    else:
        with given.open("rb") as pipe:
            yield from _in_stream(pipe, given.name, skipped)


def _in_stream(stream: IO[bytes], name: str, skipped: list[str]) -> Found:
    """Readers look at the start twice, so a pipe goes through a private file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        with path.open("wb") as copy:
            while chunk := stream.read(MEGABYTE):
                copy.write(chunk)
                check_size(copy.tell(), name, MAX_EXPORT_BYTES)
        yield from _in_file(path, skipped)


def _in_file(path: Path, skipped: list[str]) -> Found:
    source = Source.of_file(path)
    with source.open() as file:
        zipped = file.read(4) == b"PK\3\4" or source.suffix == ".zip"
    if not zipped:
        yield from _in_source(source, {}, skipped)
        return
    with Archive(path, path.name) as archive:
        if docx.find_body(archive) or any(name in archive for name in _ZIPPED_DOCUMENTS):
            yield from _found(source, kinds.messages_in_docx(archive), skipped)
        else:
            yield from _in_group(list(_members(archive)), skipped)


def _members(archive: Archive) -> Iterator[Source]:
    for name in sorted(archive.names):
        path = PurePosixPath(name)
        if not any(part.startswith(_NOT_WRITING) for part in path.parts):
            yield Source(archive.name / path, partial(archive.open, name))


def _walk(folder: Path) -> list[Source]:
    def files() -> Iterator[Path]:
        for parent, folders, names in os.walk(folder):
            folders[:] = sorted(name for name in folders if not name.startswith(_NOT_WRITING))
            yield from (Path(parent, n) for n in sorted(names) if not n.startswith(_NOT_WRITING))

    paths = list(islice(files(), MAX_MEMBERS + 1))
    if len(paths) > MAX_MEMBERS:
        raise InputError(
            f"{folder} holds more than the limit of {MAX_MEMBERS:,} files. Give a smaller folder."
        )
    return [Source.of_file(path) for path in paths if path.is_file()]


def _in_group(sources: Sequence[Source], skipped: list[str]) -> Found:
    """A file that cannot be read is reported, and does not stop the others."""
    user_lists = {s.path.parent: s for s in sources if s.name in slack.USER_LISTS}
    users: dict[PurePath, slack.Users] = {}
    for source in worth_reading(sources):
        export = source.path.parent.parent
        if export in user_lists:
            with _reported(skipped):  # if the list is damaged, ids stand for names
                users[export] = slack.read_users(user_lists.pop(export))
        with _reported(skipped):
            if source.suffix != ".zip":
                yield from _in_source(source, users.get(export, {}), skipped)
            elif isinstance(source.path, Path):
                yield from _in_file(source.path, skipped)
            else:
                skipped.append(f"{source.name} is a zip inside a zip. Unpack the outer one.")


@contextmanager
def _reported(skipped: list[str]) -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        skipped.append(describe(error))


def _in_source(source: Source, users: slack.Users, skipped: list[str]) -> Found:
    return _found(source, kinds.messages_in(source, users), skipped)


def _found(source: Source, messages: Iterator[Message], skipped: list[str]) -> Found:
    try:
        yield from ((source, message) for message in messages)
    except RestLeftOutError as error:
        skipped.append(str(error))
