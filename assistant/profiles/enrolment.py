"""An enrolment in progress. It is kept in a private file until the profile is made."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, ValidationError

from assistant.errors import InputError
from assistant.profiles.edits import MOST_STORED_LINES, new_profile
from assistant.storage.home_files import first_problem
from assistant.storage.locations import data_folder
from styleprofile.files import write_atomically
from styleprofile.profile import LanguageChoices, Profile

FORMAT = 1

_SET_BY_THE_PERSON = ("habit_overrides", "note", "choices")
_UNNAMED = "-"  # no profile can have this name


class Enrolment(BaseModel):
    format: int = FORMAT
    started_as: str | None = None  # the name that it was opened with, which names the file
    name: str = ""
    lines: dict[str, bool] = {}  # whether each is kept
    question: int = 0
    typed: dict[str, str] = {}  # not yet entered, by the box that holds it

    habit_overrides: dict[str, bool] = {}
    note: str = ""
    choices: dict[str, LanguageChoices] = {}

    @classmethod
    def resume(cls, name: str | None) -> "Enrolment":
        """The one begun under `name` or, with no name, the latest; else a new one."""
        files = [_file(name)] if name else list(_folder().glob("*.json"))
        path = max(filter(Path.exists, files), key=lambda f: f.stat().st_mtime, default=None)
        if path is None:
            return cls(started_as=name, name=name or "")
        try:
            found = cls.model_validate_json(path.read_bytes())
            problem = "it is from a newer ownvoice" if found.format > FORMAT else None
        except ValidationError as error:
            problem = first_problem(error)
        if problem:
            aside = path.replace(path.with_suffix(".unreadable"))
            raise InputError(f"Cannot resume the enrolment ({problem}). It was moved to {aside}.")
        return found.model_copy(update={"started_as": None if path.stem == _UNNAMED else path.stem})

    @property
    def kept(self) -> list[str]:
        return [line for line, keep in self.lines.items() if keep]

    def add(self, lines: Iterable[str]) -> int:
        """Returns how many were new. A line that was dropped stays dropped."""
        new = {line: True for line in lines if line not in self.lines}
        if len(self.lines) + len(new) > MOST_STORED_LINES:
            raise InputError(
                f"A profile holds at most {MOST_STORED_LINES:,} lines. Go on with those you have."
            )
        self.lines |= new
        return len(new)

    def learn(self, lang: str | None = None, encoder: Path | None = None) -> Profile:
        profile = new_profile(self.kept, lang, encoder)
        chosen = {key: getattr(self, key) for key in _SET_BY_THE_PERSON}
        return profile.model_copy(update=chosen | {"choices": profile.choices | self.choices})

    def take_choices(self, profile: Profile) -> None:
        for key in _SET_BY_THE_PERSON:
            setattr(self, key, getattr(profile, key))

    def save(self) -> None:
        if self.kept or any(self.typed.values()):
            write_atomically(_file(self.started_as), self.model_dump_json().encode(), private=True)
        else:
            self.discard()

    def discard(self) -> None:
        _file(self.started_as).unlink(missing_ok=True)


def questions() -> list[str]:
    """The writing prompts."""
    from assistant.templates import render

    return list(filter(str.strip, render("questions.txt").splitlines())) or ["Write anything."]


def _folder() -> Path:
    return data_folder() / "enrolments"


def _file(name: str | None) -> Path:
    return _folder() / f"{name or _UNNAMED}.json"
