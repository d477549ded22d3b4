"""The profile screen."""

from assistant.tui.profiles.screen import ProfilesScreen

__all__ = ["ProfilesScreen"]
