"""Failures that the caller can mend. Every message ends with the next step."""


class StyleError(Exception):
    """The input or the set-up is wrong."""


class DownloadError(StyleError):
    """A model is not cached and cannot be fetched."""
