"""Stored profiles: versioned JSON, private, written atomically, with a way back."""

import json
import re
import shlex
import shutil
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from pydantic import ValidationError

from assistant.errors import InputError, NewerFileError
from assistant.files.decoding import decode
from assistant.storage.contacts import Contact, load_contacts, save_contact
from assistant.storage.home_files import first_problem, locked, read_toml
from assistant.storage.locations import data_folder, journals_folder
from assistant.storage.settings import save_settings, settings_file
from styleprofile.files import write_atomically
from styleprofile.profile import Profile, Record

FORMAT = 1
EXAMPLE = "example"  # shipped; a stored profile of that name takes its place
NO_PROFILE = "none"
UNDO_STEPS = 30
LARGEST_FILE = 64 * 2**20

_NAME = re.compile(r"\w(?:[\w .@+-]{0,58}\w)?")


class _ProfileFile(Record):
    format: int
    profile: Profile


def encode(profile: Profile) -> bytes:
    """The stored and exported form."""
    return _ProfileFile(format=FORMAT, profile=profile).model_dump_json(indent=1).encode()


def read_profile(path: Path) -> Profile:
    """The profile in an export, which a shell or an editor may have saved in another encoding."""
    remedy = "Export it again."
    return _parsed(decode(_content(path, remedy), str(path)), path, remedy)


class ProfileStore:
    """Names differ by more than case, as they must on macOS and Windows."""

    def __init__(self) -> None:
        self.folder = data_folder() / "profiles"

    def names(self) -> list[str]:
        return sorted((path.stem for path in self._files()), key=str.casefold)

    def find(self, name: str) -> str | None:
        """The stored spelling of `name`, if there is such a profile."""
        return next((known for known in self.names() if _folded(known) == _folded(name)), None)

    def existing(self, name: str) -> str:
        """The stored spelling of `name`."""
        if found := self.find(name):
            return found
        known = f"You have: {', '.join(self.names())}. " if self.names() else ""
        raise InputError(
            f"There is no profile named {name!r}. {known}Make one with `ownvoice enroll NAME`."
        )

    def usable(self, name: str) -> str:
        """Like `existing`, but the example and the word for no profile pass too."""
        if _folded(name) == NO_PROFILE:
            return NO_PROFILE
        return name if name == EXAMPLE else self.existing(name)

    def revision(self) -> tuple[int, ...]:
        """Changes whenever a profile does."""
        return tuple(path.stat().st_mtime_ns for path in self._files())

    def check_name(self, name: str, *, replace: bool = False) -> None:
        """Raise unless a new profile may be saved as `name`."""
        # \w leaves out the marks that Hindi, Thai and decomposed accents are written with.
        letters = "".join("x" if unicodedata.category(c)[0] == "M" else c for c in name)
        if not _NAME.fullmatch(letters) or _folded(name) == NO_PROFILE:
            raise InputError(
                f"{name!r} cannot name a profile. Give a name such as 'work', of up to 60 "
                f"letters, digits, spaces or dashes, and not {NO_PROFILE!r}."
            )
        if not replace and self.find(name):
            raise InputError(
                f"A profile named {name!r} exists. Choose another name, or pass --replace."
            )

    def load(self, name: str) -> Profile:
        if name == EXAMPLE and not self.find(name):
            return _example()
        name = self.existing(name)
        remedy = f"Enrol it again with `ownvoice enroll {name} FILE --replace`"
        if self._earlier(name):
            remedy += f", or go back a version with `ownvoice profile undo {name}`"
        return _read_stored(self._path(name), f"{remedy}.").model_copy(update={"name": name})

    def choose(self, name: str | None) -> Profile | None:
        """The named profile, else the default one; None for a plain translation."""
        name = name or self.default()
        return self.load(name) if name and _folded(name) != NO_PROFILE else None

    def default(self) -> str | None:
        try:
            chosen = self.find((self.folder / "default").read_text("utf-8", "replace").strip())
        except FileNotFoundError:
            chosen = None
        return chosen or next(iter(self.names()), None)

    def set_default(self, name: str) -> None:
        self._write_default(self.existing(name))

    def save(self, name: str, profile: Profile, *, replace: bool = False) -> Profile:
        """Store a new profile. The first becomes the default."""
        with locked(self.folder):
            self.check_name(name, replace=replace)
            saved = self._write(self.find(name) or name, profile)
            if self.names() == [saved.name]:
                self.set_default(saved.name)
            return saved

    def update(self, name: str, change: Callable[[Profile], Profile]) -> Profile:
        """Apply `change` to the profile as it now stands, so that no other copy's work is lost."""
        with locked(self.folder):
            name = self.existing(name)
            return self._write(name, change(self.load(name)))

    def undo(self, name: str) -> Profile:
        """Take back the latest change."""
        with locked(self.folder):
            name = self.existing(name)
            if not (earlier := self._earlier(name)):
                raise InputError(f"The profile {name!r} has no change to undo.")
            try:
                self.load(name)
            except NewerFileError:
                raise
            except InputError:
                pass  # going back is the remedy for a damaged profile
            _read_stored(earlier[-1], "Remove that file to go further back.")
            earlier[-1].replace(self._path(name))
            return self.load(name)

    def rename(self, name: str, new_name: str) -> None:
        with locked(self.folder):
            name = self.existing(name)
            self.check_name(new_name, replace=True)
            if self.find(new_name) not in (None, name):
                raise InputError(f"A profile named {new_name!r} exists. Choose another name.")
            # What needs disk space comes first, so the same command can finish a failed rename.
            _move_references(name, new_name)
            if self.default() == name:
                self._write_default(new_name)
            for old, new in zip(self._traces(name), self._traces(new_name), strict=True):
                if old.exists():
                    if new.exists() and not new.samefile(old):  # the shipped example's journals
                        shutil.rmtree(new)
                    old.rename(new)
            self._path(name).rename(self._path(new_name))

    def delete(self, name: str) -> None:
        """Remove the profile with its earlier versions and batch journals."""
        with locked(self.folder):
            name = self.existing(name)
            _move_references(name, None)
            for folder in self._traces(name):
                if folder.exists():
                    shutil.rmtree(folder)
            if self.default() == name:
                (self.folder / "default").unlink(missing_ok=True)
            self._path(name).unlink()

    def _write(self, name: str, profile: Profile) -> Profile:
        profile = profile.model_copy(update={"name": name})
        path, earlier = self._path(name), self._earlier(name)
        if path.exists():
            number = int(earlier[-1].stem) + 1 if earlier else 1
            version = self._versions(name) / f"{number:08}.json"
            write_atomically(version, path.read_bytes(), private=True)
        write_atomically(path, encode(profile), private=True)
        for version in earlier[: 1 - UNDO_STEPS]:
            version.unlink()
        return profile

    def _write_default(self, name: str) -> None:
        write_atomically(self.folder / "default", name.encode(), private=True)

    def _files(self) -> Iterator[Path]:
        return self.folder.glob("[!.]*.json")  # macOS leaves ._NAME.json beside a copied file

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.json"

    def _versions(self, name: str) -> Path:
        return self.folder / f"{name}.earlier"

    def _earlier(self, name: str) -> list[Path]:
        return sorted(self._versions(name).glob("[0-9]*.json"))

    def _traces(self, name: str) -> tuple[Path, Path]:
        return self._versions(name), journals_folder(name)


def lost_encoder(profile: Profile | None) -> str | None:
    """What to tell the user, if the profile's own style model is no longer in its folder."""
    if not profile or not (folder := profile.voiceprint.folder) or folder.is_dir():
        return None
    return (
        f"The style model of {profile.name!r} is gone from {folder}, so the shipped one stands in "
        f"and scores differ. Move it back, or run `ownvoice enroll {shlex.quote(profile.name)} "
        "FILE --replace --encoder FOLDER`."
    )


def references(name: str) -> tuple[dict[str, Contact], bool]:
    """The contacts that use the profile `name`, and whether the settings do."""
    contacts = load_contacts().items()
    using = {who: c for who, c in contacts if _folded(c.profile or "") == _folded(name)}
    return using, _folded(str(read_toml(settings_file()).get("profile", ""))) == _folded(name)


def _move_references(name: str, new_name: str | None) -> None:
    """Keep contacts and settings with a renamed profile, or free them of a deleted one."""
    # Both are read first, so that a damaged file stops the change before it begins.
    contacts, in_settings = references(name)
    for person, contact in contacts.items():
        save_contact(person, contact.model_copy(update={"profile": new_name}))
    if in_settings:
        save_settings(profile=new_name)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _read_stored(path: Path, remedy: str) -> Profile:
    return _parsed(_content(path, remedy), path, remedy)


def _content(path: Path, remedy: str) -> bytes:
    with path.open("rb") as file:
        content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise InputError(f"{path} is over {LARGEST_FILE >> 20} MB, so it is no profile. {remedy}")
    return content


def _parsed(content: str | bytes, path: Path, remedy: str) -> Profile:
    try:
        found = json.loads(content)
        match found:
            case {"format": int(version)} if version > FORMAT:
                raise NewerFileError(path)
        return _ProfileFile.model_validate(found).profile
    except ValidationError as error:
        problem = first_problem(error)
    except json.JSONDecodeError as error:
        problem = f"its JSON breaks off at line {error.lineno}"
    except (ValueError, RecursionError):
        problem = "it is not JSON"
    raise InputError(f"The profile {path} is damaged ({problem}). {remedy}")


@cache
def _example() -> Profile:
    from styleprofile import enroll

    lines = (Path(__file__).parent / "example.txt").read_text("utf-8").splitlines()
    return enroll(lines, lang="en").model_copy(update={"name": EXAMPLE})
