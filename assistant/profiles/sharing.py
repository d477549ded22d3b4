"""Profiles as files that are handed on: exports and imports."""

from pathlib import Path

from assistant.errors import InputError
from assistant.storage.store import ProfileStore, encode, read_profile
from styleprofile.files import write_atomically
from styleprofile.profile import Profile


def export_name(profile_name: str) -> str:
    """The file that an export goes to unless the user names one."""
    return f"{profile_name}.ownvoice.json"


def shareable(profile: Profile, *, with_lines: bool) -> bytes:
    """The exported form. Nothing that the person wrote is in it unless they ask."""
    private = {} if with_lines else {"lines": (), "corrections": (), "note": ""}
    return encode(profile.model_copy(update=private))


def export_profile(profile: Profile, path: Path, *, with_lines: bool, replace: bool) -> None:
    check_target(path, replace=replace)
    write_atomically(path, shareable(profile, with_lines=with_lines), private=True)


def check_target(path: Path, *, replace: bool) -> None:
    """Raise unless a file may be written at `path`."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file in it.")
    if path.resolve().parent == ProfileStore().folder.resolve():
        raise InputError("That is the folder of the stored profiles. Choose another one.")
    if path.exists() and not replace:
        raise InputError(f"{path} exists. Choose another name, or pass --replace.")


def read_export(path: Path) -> Profile:
    """The profile in an exported file, tried out so that a faulty one is never stored."""
    from styleprofile.scoring import refreshed, score

    profile = read_profile(path)
    if not profile.line_counts or min(profile.line_counts.values()) < 1:
        raise InputError(f"The profile {path} is damaged (it counts no lines). Export it again.")
    profile = refreshed(profile)
    score(profile, ["A trial line."], profile.languages[0])
    return profile
