"""How far a run has come, the same on the command line and in the app."""

import time
from dataclasses import dataclass, field
from datetime import timedelta

from assistant.display import dollars
from assistant.models.base import Usage


@dataclass
class Progress:
    total: int = 0
    reused: int = 0  # from the journal
    left: int = 0
    usage: Usage = field(default_factory=Usage)  # what the server reported
    unreported: int = 0  # requests for which it reported none
    started: float = field(default_factory=time.monotonic)
    seconds: float = 0.0

    @property
    def done(self) -> int:
        return max(0, self.total - self.left)

    @property
    def spend(self) -> str:
        cost = self.usage.cost
        if self.unreported:
            return f"at least {dollars(cost)}" if cost else dollars(None)
        return dollars(cost)

    def count(self, usage: Usage) -> None:
        """One reply that broke off should not make the whole run's usage unknown."""
        if usage.input_tokens is None:
            self.unreported += usage.requests
            usage = Usage(usage.requests)
        self.usage += usage

    def tick(self, left: int) -> None:
        self.left, self.seconds = left, time.monotonic() - self.started

    def __str__(self) -> str:
        parts = [f"{self.done:,}/{self.total:,}"]
        if (fresh := self.done - self.reused) > 0 and self.seconds:
            rate = fresh / self.seconds
            parts += [f"{rate:.1f}/s", f"{timedelta(seconds=round(self.left / rate))} left"]
        return " · ".join([*parts, self.spend])
