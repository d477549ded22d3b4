"""Saved recipients, so that the boss gets Sie and a friend du."""

from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from assistant.errors import InputError
from assistant.request import Recipient
from assistant.storage.home_files import first_problem, read_toml, update_toml
from assistant.storage.locations import config_folder
from styleprofile.profile import Address, Gender, Record


class Contact(Record):
    lang: str | None = None
    profile: str | None = None
    address: Address | None = None
    gender: Gender | None = None
    plural: bool = False

    @property
    def recipient(self) -> Recipient:
        return Recipient(self.address, self.gender, self.plural)

    def __str__(self) -> str:
        voice = self.profile and f"as {self.profile}"
        details = (self.lang, self.address, self.gender, self.plural and "several people", voice)
        return ", ".join(detail for detail in details if detail)


def contacts_file() -> Path:
    return config_folder() / "contacts.toml"


def load_contacts() -> dict[str, Contact]:
    try:
        return TypeAdapter(dict[str, Contact]).validate_python(read_toml(contacts_file()))
    except ValidationError as error:
        raise InputError(
            f"Wrong contact in {contacts_file()} ({first_problem(error)}). Mend or remove it."
        ) from None


def find_contact(name: str) -> Contact:
    contacts = load_contacts()
    if name not in contacts:
        known = f"You have: {', '.join(contacts)}. " if contacts else ""
        raise InputError(
            f"There is no contact named {name!r}. {known}Save one with `ownvoice contact add`."
        )
    return contacts[name]


def save_contact(name: str, contact: Contact) -> None:
    update_toml(contacts_file(), {name: contact.model_dump(exclude_defaults=True)})


def delete_contact(name: str) -> None:
    find_contact(name)
    update_toml(contacts_file(), {name: None})
