"""A person's style as data: their lines, what was derived from them, and what they told us."""

from collections import Counter
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from styleprofile.languages import base

FULL_ENROLMENT = 100

Address = Literal["informal", "formal"]
Gender = Literal["feminine", "masculine", "neutral"]


class Record(BaseModel):
    """Immutable and strict about its fields; change one with `model_copy(update=...)`."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,  # JSON cannot hold them
        ser_json_bytes="base64",
        val_json_bytes="base64",
        defer_build=True,
    )


class Line(Record):
    """A sentence or short message that the person wrote."""

    text: str
    lang: str


class Rate(Record):
    """How often a habit showed, out of the lines in which it could have."""

    shown: float = Field(ge=0)
    chances: float = Field(gt=0)

    @property
    def share(self) -> float:
        return self.shown / self.chances


class Voiceprint(Record):
    """All that scoring needs, without the lines. Only the encoder named here can read it."""

    encoder: str
    tensors: bytes = Field(repr=False)  # a safetensors file

    @property
    def folder(self) -> Path | None:
        """Where its model was, unless that is the shipped one."""
        place = self.encoder.partition("@")[2]
        return Path(place) if place else None


class LanguageChoices(Record):
    """What the person has said about themselves in one language."""

    gender: Gender | None = None
    variant: str | None = None  # a regional tag, such as es-MX
    address: Address | None = None


class Correction(Record):
    """A result that the person edited, or passed over in favour of another candidate."""

    kind: Literal["edit", "pick"]
    lang: str
    before: str
    after: str


class Profile(Record):
    name: str = ""
    # Empty in a blend or an export made without them.
    lines: tuple[Line, ...] = Field(default=(), repr=False)

    # Derived from the lines.
    line_counts: dict[str, int]
    habits: dict[str, dict[str, Rate]] = Field(repr=False)  # by language, then by habit
    voiceprint: Voiceprint

    # Set by the person.
    habit_overrides: dict[str, bool] = {}
    note: str = ""
    choices: dict[str, LanguageChoices] = {}
    corrections: tuple[Correction, ...] = Field(default=(), repr=False)

    @property
    def languages(self) -> list[str]:
        """The person's languages, the most written first."""
        return [lang for lang, _ in Counter(self.line_counts).most_common()]

    @property
    def size(self) -> int:
        return sum(self.line_counts.values())

    @property
    def reliability(self) -> str:
        """In words, how far the profile can be trusted."""
        counted = f"{self.size} line{'s' * (self.size != 1)}"
        if self.size >= FULL_ENROLMENT:
            return f"good: {counted}"
        level = "fair" if self.size >= 40 else "low"
        return f"{level}: {counted} is a small sample, and {FULL_ENROLMENT} give steady scores"

    def choices_for(self, lang: str) -> LanguageChoices:
        return self.choices.get(base(lang), LanguageChoices())
