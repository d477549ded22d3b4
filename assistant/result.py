"""What the user gets back: the best match, every other candidate, and how they came about."""

from dataclasses import asdict, dataclass
from typing import Any

from pydantic import TypeAdapter

from assistant.models.base import Usage
from assistant.ranking import Candidate
from assistant.request import Mode
from styleprofile.address import address_in, pronoun

FORMAT = 1


@dataclass(frozen=True)
class Result:
    source: str
    mode: Mode
    source_lang: str
    target_lang: str
    profile: str | None
    model: str
    candidates: tuple[Candidate, ...]  # best first; the faulty ones last
    usage: Usage
    seconds: float
    signature: str  # names the version, encoder, profile, prompts and model

    @property
    def best(self) -> Candidate | None:
        return next((candidate for candidate in self.candidates if not candidate.faults), None)

    @property
    def text(self) -> str:
        """The best match. Empty only in the result that a NoSoundCandidateError carries."""
        return self.best.text if self.best else ""

    def address(self, text: str | None = None) -> str | None:
        """The pronoun, such as du, by which `text` or the best match addresses its reader."""
        form = address_in(text or self.text, self.target_lang)
        return pronoun(form, self.target_lang) if form else None

    def to_json(self) -> dict[str, Any]:
        report: dict[str, Any] = {
            "format": FORMAT,
            "text": self.text or None,
            "address": self.address(),
        }
        report |= asdict(self)
        report["candidates"] = [
            {**asdict(candidate), "similarity": candidate.similarity, "match": candidate.match}
            for candidate in self.candidates
        ]
        return report

    @classmethod
    def from_json(cls, report: dict[str, Any]) -> "Result":
        return TypeAdapter(cls).validate_python(report)
