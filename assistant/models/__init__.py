"""Hosted and embedded models, behind the one interface in `base`."""

from assistant.errors import InputError
from assistant.models.base import Model, Notify
from assistant.storage.locations import typed_path
from assistant.storage.settings import EMBEDDED, Settings


def open_model(settings: Settings, notify: Notify) -> Model:
    """The model that the settings name. Only a name that the user gave leads off this machine."""
    name = settings.model
    folder = typed_path(name)
    is_local = (folder / "config.json").is_file()
    if name == EMBEDDED or name.startswith("hf:") or is_local:
        from assistant.models.embedded import EmbeddedModel

        source = str(folder) if is_local else name.removeprefix("hf:")
        return EmbeddedModel(None if name == EMBEDDED else source, notify)
    if not settings.api_base and (folder.is_absolute() or name.startswith(".") or folder.is_dir()):
        raise InputError(f"{name} holds no model. Give a folder with config.json and the weights.")
    from assistant.models.hosted import HostedModel

    return HostedModel(name, settings.api_base, settings.timeout)
