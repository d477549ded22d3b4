"""A person's own lines, out of the files and exports that they already have."""

from assistant.samples.collection import AuthorNeededError, Samples, Selection, Writer
from assistant.samples.message import Author
from assistant.samples.reading import read_answer, read_pasted, read_samples

__all__ = [
    "Author",
    "AuthorNeededError",
    "Samples",
    "Selection",
    "Writer",
    "read_answer",
    "read_pasted",
    "read_samples",
]
