"""Slowing every thread's requests down together when a server asks for it."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, Event

from assistant.models.base import POLL_SECONDS, raise_if_stopped


class Throttle:
    """No limit until a rate limit is met; then half as many at once, and one more per success."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._in_flight = 0
        self._limit = math.inf
        self._paused_until = 0.0

    @contextmanager
    def slot(self, stop: Event) -> Iterator[None]:
        with self._changed:
            while not stop.is_set() and not self._is_open():
                self._changed.wait(POLL_SECONDS)
            raise_if_stopped(stop)
            self._in_flight += 1
        succeeded = False
        try:
            yield
            succeeded = True
        finally:
            with self._changed:
                self._in_flight -= 1
                self._limit += succeeded
                self._changed.notify_all()

    def back_off(self, seconds: float) -> None:
        with self._changed:
            now = time.monotonic()
            if now >= self._paused_until:  # refusals of one burst count once
                self._limit = max(1, min(self._limit, self._in_flight + 1) // 2)
            self._paused_until = max(self._paused_until, now + seconds)

    def _is_open(self) -> bool:
        return self._in_flight < self._limit and time.monotonic() >= self._paused_until
