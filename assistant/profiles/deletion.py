"""Deleting a profile, and saying who loses it."""

from assistant.profiles.enrolment import Enrolment
from assistant.storage.home_files import read_toml
from assistant.storage.settings import settings_file
from assistant.storage.store import ProfileStore, references


def delete_profile(name: str) -> None:
    """The stored profile, and any unfinished enrolment that was to replace it."""
    store = ProfileStore()
    stored_as = store.existing(name)
    store.delete(stored_as)
    Enrolment(started_as=stored_as).discard()


def users_of(name: str) -> list[str]:
    """The contacts and the setting that name the stored profile `name`."""
    contacts, in_settings = references(name)
    return [f"the contact {person}" for person in contacts] + [settings_file().name] * in_settings


def who_loses_it(users: list[str], *, deleted: bool = False) -> str:
    """A sentence to append to the question, or to the report; empty with no `users`."""
    if not users:
        return ""
    listed = " and ".join(users)
    if not deleted:
        return f" It is used by {listed}, which would get your usual profile instead."
    instead = read_toml(settings_file()).get("profile") or ProfileStore().default() or "no profile"
    return f" It was used by {listed}, which will use {instead} instead."
