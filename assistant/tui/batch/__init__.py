"""Translating files from the app."""

from assistant.tui.batch.screen import BatchScreen

__all__ = ["BatchScreen"]
