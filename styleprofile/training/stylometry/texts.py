"""The trainable text in a data folder, by author."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from styleprofile.errors import StyleError
from styleprofile.stylometry import prose
from styleprofile.training.records import read_rows

BOOKS = "papers/gutenberg_five_authors.jsonl.gz"


@dataclass(frozen=True)
class Writing:
    """One author's lines in one language, in the order in which they were written."""

    source: str
    lines: list[str]
    are_paragraphs: bool = False

    @property
    def is_running_text(self) -> bool:
        return not self.source.startswith("tatoeba")  # example sentences for learners


def author_files(data: Path) -> list[Path]:
    if files := sorted(data.glob("authors/*.train.jsonl.gz")):
        return files
    raise StyleError(f"{data} holds no authors/*.train.jsonl.gz. Name the folder that does.")


def writings(data: Path) -> dict[str, list[Writing]]:
    """For each language, every author and every book."""
    voices: dict[tuple[str, str, str], dict[str, None]] = defaultdict(dict)
    for file in author_files(data):
        for row in read_rows(file, ("author", "lang", "text")):
            voices[row["lang"], file.name, row["author"]][row["text"].strip()] = None
    found = defaultdict(list)
    for (lang, source, _), lines in voices.items():
        found[lang].append(Writing(source, list(lines)))
    for book in read_rows(data / BOOKS, ("text",)):
        found["en"].append(Writing("gutenberg", prose.paragraphs(book["text"]), True))
    return dict(found)
