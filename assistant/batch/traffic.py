"""How many requests to have in flight, and when a failing server ends the run."""

from assistant import errors
from assistant.models.base import Model
from assistant.models.hosted import HostedModel

# A server that has never answered is probably the wrong one, so it gets less patience.
_RETRIES_AT_FIRST = 2
_RETRIES = 5
_FAILURES_AT_FIRST = 4
_FAILURES = 10
_LONGEST_WAIT = 300.0

_OUTAGES = (errors.UnreachableError, errors.TimedOutError)


class Traffic:
    """The model itself slows down for rate limits; this adds what only a whole run can see."""

    def __init__(self, model: Model, jobs: int) -> None:
        """`model` is changed to wait longer than a person at the chat would."""
        self.limit = self._jobs = jobs
        self._model = model
        self._answered = False
        self._failures = 0  # in a row
        self._latest: Exception | None = None
        if isinstance(model, HostedModel):
            model.retries, model.longest_wait = _RETRIES_AT_FIRST, _LONGEST_WAIT

    @staticmethod
    def pause_for(error: Exception | None) -> float:
        """How long a worker holds back after its last try was refused."""
        asked = error.retry_after if isinstance(error, errors.RateLimitError) else None
        return asked if asked and asked <= _LONGEST_WAIT else 0.0

    def observe(self, error: Exception | None, answered: bool, in_flight: int) -> None:
        """Raise `error` if no further request can be expected to succeed."""
        if isinstance(error, errors.AccessError):
            raise error
        if isinstance(error, errors.RateLimitError) and (error.retry_after or 0) > _LONGEST_WAIT:
            raise error
        succeeded = answered or not isinstance(error, _OUTAGES)
        if succeeded or isinstance(error, errors.RateLimitError):
            self._answered = True
            if isinstance(self._model, HostedModel):
                self._model.retries = _RETRIES
        if succeeded:
            self._failures, self.limit = 0, min(self._jobs, self.limit + 1)
            return
        if isinstance(error, errors.TimedOutError):  # a small server queues what it cannot run
            self.limit = max(1, self.limit // 2)
        self._failures, self._latest = self._failures + 1, error
        # Requests that were sent together fail together, and one still in flight may succeed.
        allowed = _FAILURES if self._answered else _FAILURES_AT_FIRST
        if self._failures >= allowed:
            self.limit = 1
            if error and not in_flight:
                raise error

    def check_answered(self) -> None:
        """Raise if a short run has ended without ever reaching the server."""
        if self._latest and not self._answered:
            raise self._latest
