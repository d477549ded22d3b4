"""Models that run in this process, with no key and no server."""

from assistant.models.embedded.model import EmbeddedModel, status

__all__ = ["EmbeddedModel", "status"]
