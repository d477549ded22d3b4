"""`ownvoice contact`."""

import click

from assistant.cli import console, options


@click.group("contact")
def command() -> None:
    """Saved recipients, for --contact."""


@command.command("list")
@options.as_json
def list_contacts(as_json: bool) -> None:
    """List the contacts."""
    from assistant.storage.contacts import load_contacts

    contacts = load_contacts()
    if as_json:
        console.show_json([{"name": name, **each.model_dump()} for name, each in contacts.items()])
    elif contacts:
        console.show("\n".join(f"{name}: {contact}" for name, contact in contacts.items()))
    else:
        console.note("No contacts yet. Save one with `ownvoice contact add NAME --lang L`.")


@command.command()
@click.argument("name")
@options.language("--lang", "--to", "lang", help="Their language.")
@options.profile
@options.address
@click.option("--gender", type=click.Choice(["feminine", "masculine", "neutral"]), help="Theirs.")
@click.option("--plural/--singular", default=None, help="Several people, or one.")
def add(
    name: str,
    lang: str | None,
    profile: str | None,
    address: str | None,
    gender: str | None,
    plural: bool | None,
) -> None:
    """Save a contact, or change what is given of an existing one."""
    from assistant.storage.contacts import Contact, load_contacts, save_contact
    from assistant.storage.store import ProfileStore
    from styleprofile.address import resolve_address
    from styleprofile.languages import resolve

    given = {
        "lang": lang and resolve(lang),
        "profile": profile and ProfileStore().usable(profile),
        "address": address and resolve_address(address),
        "gender": gender,
        "plural": plural,
    }
    changes = {field: value for field, value in given.items() if value not in (None, "")}
    contact = load_contacts().get(name, Contact()).model_copy(update=changes)
    save_contact(name, contact)
    console.note(f"Saved {name}: {contact}")


@command.command()
@click.argument("name", shell_complete=options.complete_contact)
def delete(name: str) -> None:
    """Delete a contact."""
    from assistant.storage.contacts import delete_contact

    delete_contact(name)
    console.note(f"Deleted {name}.")
