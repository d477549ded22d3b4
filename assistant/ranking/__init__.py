"""Puts candidates in order: sound before faulty, then by meaning, agreement and style."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from fastchrf import pairwise_chrf

import styleprofile
from assistant import markup
from assistant.checks import Fault
from assistant.request import Mode, Term
from styleprofile import languages
from styleprofile.embedders.local import local_embedder
from styleprofile.profile import Address, Profile


@dataclass(frozen=True)
class Candidate:
    text: str
    index: int  # in the texts that were ranked
    meaning: float | None  # 0 to 1; None for new writing, which has no source to keep to
    agreement: float  # 0 to 1: how much of its wording the other candidates share
    style: "styleprofile.Score | None"
    score: float
    faults: tuple[Fault, ...]

    @property
    def similarity(self) -> float | None:
        return self.style.similarity if self.style else None

    @property
    def match(self) -> float | None:
        return self.style.match if self.style else None


def preload(with_style: bool) -> None:
    """Load what `rank` needs, such as while a request is in flight."""
    local_embedder()
    languages.likelihoods("")
    if with_style:
        _ = styleprofile.score


def rank(
    source: str,
    texts: Sequence[str],
    profile: Profile | None = None,
    *,
    source_lang: str | None = None,
    target_lang: str | None = None,
    preferred: int | None = None,
    mode: Mode = "translate",
    terms: Sequence[Term] = (),
    address: Address | None = None,
    cut_off: Collection[int] = (),
) -> list[Candidate]:
    """Every one of `texts` as a candidate, best first."""
    if not texts:
        return []
    plain = [markup.plain(text) for text in texts]
    target = languages.resolve(target_lang) if target_lang else languages.detect(" ".join(plain))
    origin = languages.resolve(source_lang) if source_lang else languages.detect(source)
    rewrite = mode != "translate" or languages.base(origin) == languages.base(target)
    original, *readings = local_embedder().read([markup.plain(source), *plain])
    styles = styleprofile.score(profile, plain, lang=target) if profile else [None] * len(plain)
    overlaps = pairwise_chrf([plain], [plain])[0]
    candidates = []
    for index, text in enumerate(texts):
        meaning = max(0.0, float(original.meaning @ readings[index].meaning))
        faults = []
        if not text.strip():
            faults.append(Fault("empty", "it is empty"))
        if index in cut_off:
            faults.append(Fault("truncation", "it was cut off"))
        if mode != "write" and not markup.is_intact(source, text):
            faults.append(Fault("markup", "its formatting is damaged"))
        if not rewrite and text == source and len(text.split()) > 3:
            faults.append(Fault("copy", "it was not translated"))
        agreement = sum(overlaps[index]) / len(texts) / 100
        style = styles[index]
        score = (
            meaning + agreement + 0.3 * (index == preferred) + 0.3 * (style.match if style else 0)
        )
        shown = None if mode == "write" else meaning
        candidates.append(Candidate(text, index, shown, agreement, style, score, tuple(faults)))
    return sorted(candidates, key=lambda c: (bool(c.faults), -c.score, c.text))
