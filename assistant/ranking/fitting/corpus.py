"""The trainable text that fitting reads: authors' lines and people's translations."""

import gzip
import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from styleprofile.embedders.local import local_embedder
from styleprofile.languages import BEST_TESTED

# Sentences of one article are paired when each is the other's nearest, by this cosine and margin.
_ALIKE = 0.6
_MARGIN = 0.08
_LENGTH_RATIO = 1.6


@dataclass(frozen=True)
class Pair:
    """A text and a sound translation of it."""

    source_lang: str
    source: str
    lang: str
    text: str

    def reversed(self) -> "Pair":
        return Pair(self.lang, self.text, self.source_lang, self.source)


def records(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def trainable_lines(data: Path, source: str) -> list[dict[str, Any]]:
    return records(data / "authors" / f"{source}.train.jsonl.gz")


def conversations(data: Path) -> Iterator[Pair]:
    """CoCoA-MT's train split, formal and informal by turns."""
    rows = records(data / "selection" / "formality.jsonl.gz")
    for number, row in enumerate(row for row in rows if row["split"] == "train"):
        text = row["formal" if number % 2 else "informal"]
        yield Pair("en", row["source"], row["pair"].removeprefix("en-"), text)


def blog_posts(data: Path) -> Iterator[Pair]:
    """The sentences of articles that exist in English and in another language."""
    articles: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for row in trainable_lines(data, "openblogs"):
        articles[row["doc"]][row["lang"]].append(row["text"])
    for versions in articles.values():
        english = versions.pop("en", None)
        if not english or not versions:
            continue
        meanings = local_embedder().embed(english)
        for lang, lines in versions.items():
            for ours, theirs in _mutual_best(meanings @ local_embedder().embed(lines).T):
                sizes = len(english[ours].encode()), len(lines[theirs].encode())
                if english[ours] != lines[theirs] and (
                    lang == "ru" or max(sizes) < _LENGTH_RATIO * min(sizes)
                ):
                    yield Pair("en", english[ours], lang, lines[theirs])


def free_translations() -> Iterator[Pair]:
    """Our own short lines, between English and each language and among the best tested."""
    lines = Path(__file__).with_name("free_translations.txt").read_text("utf-8").splitlines()
    langs: list[str] = []
    for cells in (line.split(" | ") for line in lines[1:]):
        if cells[0] == "en":
            langs = cells
            continue
        for (one, source), (other, text) in combinations(zip(langs, cells, strict=True), 2):
            if one == "en" or other in BEST_TESTED:
                yield Pair(one, source, other, text)


def _mutual_best(cosines: np.ndarray) -> Iterator[tuple[int, int]]:
    for row, column in enumerate(cosines.argmax(axis=1)):
        best = cosines[row, column]
        rivals = np.concatenate(
            [np.delete(cosines[row], column), np.delete(cosines[:, column], row)]
        )
        if best >= max(_ALIKE, rivals.max(initial=0) + _MARGIN):
            yield row, column


@dataclass(frozen=True)
class Drafts:
    """Model-written translations of what a trainable author wrote, made without seeing it."""

    author: str
    source_lang: str
    lang: str
    source: str
    reference: str
    styled: list[str]  # best effort first
    plain: str


def drafts(data: Path) -> list[Drafts]:
    """The sets of drafts.jsonl, in which a line of the corpus stands as `#` and its digest."""
    lines = Path(__file__).with_name("drafts.jsonl").read_text("utf-8").splitlines()
    sets = [json.loads(line) for line in lines]
    corpus = {
        f"#{hashlib.sha256(row['text'].encode()).hexdigest()[:12]}": row["text"]
        for source in {found["author"].partition(":")[0] for found in sets}
        for row in trainable_lines(data, source)
    }
    for found in sets:
        for field in ("source", "reference", "plain"):
            found[field] = corpus.get(found[field], found[field])
        found["styled"] = [corpus.get(text, text) for text in found["styled"]]
    return [Drafts(**found) for found in sets]
