"""A corpus of text by author."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from styleprofile.errors import StyleError
from styleprofile.model.sentences import pieces
from styleprofile.training.records import language_of, read_rows

FEWEST_LINES = 12
_SUFFIXES = (".jsonl", ".jsonl.gz")
_NOT_FOR_TRAINING = {"dev", "eval", "test"}


@dataclass(frozen=True, eq=False)
class Voice:
    """One author's lines in one language."""

    source: str
    author: str
    lang: str
    lines: np.ndarray  # places in `Corpus.texts`
    docs: np.ndarray  # each line's document, which a translation shares with its original
    model: "Voice | None" = None  # for a rule-made author, the real one whose words it uses

    @property
    def real(self) -> "Voice":
        return self.model or self

    @property
    def has_documents(self) -> bool:
        return bool(self.docs.min() != self.docs.max())


@dataclass
class Corpus:
    texts: list[str] = field(default_factory=list)
    langs: list[str] = field(default_factory=list)
    voices: list[Voice] = field(default_factory=list)

    def add(self, texts: Sequence[str], lang: str) -> np.ndarray:
        """Store texts, and give their places."""
        self.texts += texts
        self.langs += [lang] * len(texts)
        return np.arange(len(self.texts) - len(texts), len(self.texts))

    def at(self, lines: Iterable[int]) -> list[str]:
        return [self.texts[line] for line in lines]


def by_peers(voices: Iterable[Voice]) -> dict[tuple[str, str], list[Voice]]:
    """Voices of the same source and language: telling those apart takes style."""
    peers = defaultdict(list)
    for voice in voices:
        peers[voice.source, voice.lang].append(voice)
    return dict(peers)


def corpus_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, and those in the folders named that are not marked dev, eval or test."""
    files = []
    for path in paths:
        inside = [file for file in sorted(path.glob("*")) if _is_for_training(file.name.lower())]
        if path.is_dir() and not inside:
            raise StyleError(f"{path} holds no .jsonl file to train on. Name a corpus file.")
        files += inside or [path]
    return files


def _is_for_training(name: str) -> bool:
    # macOS leaves a hidden twin beside each file that it copies to another kind of disk.
    marks = name.split(".")
    return name.endswith(_SUFFIXES) and bool(marks[0]) and _NOT_FOR_TRAINING.isdisjoint(marks)


def read_corpus(files: Iterable[Path], most_lines: int) -> Corpus:
    """The first lines of each author in each language. Each file is one source."""
    written: dict[tuple[str, str, str], dict[str, str]] = defaultdict(dict)
    for file in files:
        for row in read_rows(file, ("author", "lang", "text")):
            source, lang = file.name.partition(".")[0], language_of(row["lang"])
            doc = f"{source}/{row['text'] if row.get('doc') in (None, '') else row['doc']}"
            for text in filter(None, pieces(row["text"], lang)):
                written[source, row["author"], lang].setdefault(text, doc)
    corpus = Corpus()
    numbers: dict[str, int] = {}
    for (source, author, lang), lines in written.items():
        if len(lines) >= FEWEST_LINES:
            texts = list(lines)[:most_lines]
            docs = np.array([numbers.setdefault(lines[text], len(numbers)) for text in texts])
            corpus.voices.append(Voice(source, author, lang, corpus.add(texts, lang), docs))
    return corpus
