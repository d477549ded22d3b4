"""Failures that the user should see as one message, which ends with the next step."""

from typing import TYPE_CHECKING

from styleprofile.errors import DownloadError, StyleError

if TYPE_CHECKING:
    from assistant.result import Result


class OwnvoiceError(Exception):
    exit_code = 1


class NoSoundCandidateError(OwnvoiceError):
    """Every candidate was faulty, twice over. They are in `result`."""

    def __init__(self, result: "Result", advice: str) -> None:
        faults = result.candidates[0].faults if result.candidates else ()
        reason = "; ".join(map(str, faults[:2])) or "the reply was empty"
        super().__init__(f"{result.model} gave no sound result ({reason}). {advice}")
        self.result = result


class InputError(OwnvoiceError):
    """Wrong usage, settings or files."""

    exit_code = 2


class NewerFileError(InputError):
    """The file is from a later version, so it must be left as it is."""

    def __init__(self, path: object) -> None:
        super().__init__(f"{path} is from a newer ownvoice. Upgrade ownvoice to open it.")


class AccessError(InputError):
    """A missing or refused key, an unknown model or a spent quota: no request can succeed."""


class TooLongError(InputError):
    """The request does not fit the model; smaller pieces might."""


class UnreachableError(OwnvoiceError):
    """The server is down, failing or dropped the reply."""

    exit_code = 3


class RateLimitError(UnreachableError):
    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class TimedOutError(OwnvoiceError):
    exit_code = 4


class CancelledError(OwnvoiceError):
    exit_code = 130


# What an interface catches and shows; anything else is a bug.
EXPECTED = (OwnvoiceError, StyleError, OSError)


def describe(error: BaseException) -> str:
    """The message to show for one of the EXPECTED errors."""
    if isinstance(error, OSError):
        place = f" ({error.filename})" if error.filename else ""
        return (
            f"{error.strerror or error}{place}. "
            "Check the path, its permissions and the free disk space, then try again."
        )
    return str(error)


def exit_code(error: BaseException) -> int:
    if isinstance(error, OwnvoiceError):
        return error.exit_code
    return UnreachableError.exit_code if isinstance(error, DownloadError) else InputError.exit_code
