"""What every reader yields."""

from typing import NamedTuple

# A message of up to so many characters is one line; a longer one is cut into sentences.
PROSE = 0
CHAT = 300
LINE = 1000


class Author(NamedTuple):
    service: str  # such as WhatsApp or mail
    name: str
    ids: tuple[str, ...] = ()  # addresses, user names and ids, the most lasting first

    @property
    def key(self) -> tuple[str, str]:
        return self.service, self.ids[0] if self.ids else self.name

    @property
    def label(self) -> str:
        """The name, with what tells namesakes apart."""
        return (
            f"{self.name} <{self.ids[0]}>" if self.ids and self.ids[0] != self.name else self.name
        )


class Message(NamedTuple):
    text: str  # the author's own words, a paragraph a line; may be empty
    author: Author | None = None  # None where the file names nobody
    whole_up_to: int = CHAT
    by_exporter: bool = False  # the export shows that its owner wrote this
