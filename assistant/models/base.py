"""The interface that the pipeline knows a model by."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from threading import Event
from typing import TypedDict, TypeVar

from assistant.brief import Brief
from assistant.errors import CancelledError

POLL_SECONDS = 0.05  # how often a model that is waiting looks whether it should stop

Number = TypeVar("Number", int, float)
Notify = Callable[[str], None]  # one line for the user, such as a download starting


class Message(TypedDict):
    role: str
    content: str


@dataclass(frozen=True)
class Draft:
    """One wording of one segment, as the model gave it. A segment's first is its best effort."""

    segment: int  # an index into the brief's segments
    text: str
    cut_off: bool = False


@dataclass(frozen=True)
class Usage:
    """None means unknown, and stays unknown in a sum."""

    requests: int = 0
    input_tokens: int | None = 0
    output_tokens: int | None = 0
    cost: float | None = 0.0  # US dollars

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.requests + other.requests,
            _known_sum(self.input_tokens, other.input_tokens),
            _known_sum(self.output_tokens, other.output_tokens),
            _known_sum(self.cost, other.cost),
        )


class Model(ABC):
    """Making one is instant: it imports, loads and sends nothing until it is asked to generate."""

    hosted = False  # whether text leaves this process

    def warm_up(self) -> None:  # noqa: B027 (optional)
        """Load what every request needs, and send nothing. Slow."""

    @abstractmethod
    def name(self, brief: Brief) -> str:
        """The model that answers this brief, for the result to name."""

    @abstractmethod
    def prompts(self, brief: Brief) -> list[list[Message]]:
        """Exactly what `generate` gives the model, one conversation for each request."""

    @abstractmethod
    def generate(self, brief: Brief, stop: Event) -> Iterator[Draft | Usage]:
        """Up to `brief.n` drafts of each segment, each as soon as it is whole, and the usage.

        Raises an OwnvoiceError on failure, and CancelledError soon after `stop` is set.
        """


def raise_if_stopped(stop: Event) -> None:
    if stop.is_set():
        raise CancelledError("Cancelled.")


def _known_sum(first: Number | None, second: Number | None) -> Number | None:
    return None if first is None or second is None else first + second
