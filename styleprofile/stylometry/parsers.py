"""Finding and running spaCy's pipelines. Only `load` and `parse` import spaCy."""

import json
import os
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from styleprofile.errors import StyleError

FOLDER_VARIABLE = "OWNVOICE_PARSERS"
# For each language, the pipelines that serve, the quickest first.
PIPELINES = {
    lang: tuple(f"{lang}_core_{genre}_{size}" for size in ("sm", "md", "lg"))
    for lang, genre in (("en", "web"), ("fr", "news"), ("de", "news"), ("es", "news"))
}
LONGEST_SENTENCE = 1500  # characters; the parser's memory grows with the longest one

_UNUSED = ("ner", "senter")
_SENTENCES_A_BATCH = 128


def installed(folder: Path | None = None) -> dict[str, Path | None]:
    """For each language that can be parsed, where its pipeline is, or None."""
    return {lang: find(lang, folder) for lang in PIPELINES}


def install_command(lang: str) -> str:
    return f"python -m spacy download {PIPELINES[lang][0]}"


def find(lang: str, folder: Path | None = None) -> Path | None:
    """The pipeline for `lang` in `folder` (or OWNVOICE_PARSERS), else an installed one."""
    if folder is None and os.environ.get(FOLDER_VARIABLE):
        folder = Path(os.environ[FOLDER_VARIABLE]).expanduser()
    if folder and not folder.is_dir():
        raise StyleError(
            f"{folder} is not a folder. Name one that holds spaCy pipelines, "
            f"or unset {FOLDER_VARIABLE}."
        )
    specs = filter(None, map(find_spec, PIPELINES[lang]))
    packages = [Path(spec.origin).parent for spec in specs if spec.origin]
    for place in filter(None, (folder, *packages)):
        # A pipeline lies three folders down in an unpacked release.
        for depth in range(4):
            for config in sorted(place.glob("*/" * depth + "config.cfg")):
                if _parses(config.parent, lang):
                    return config.parent
    return None


@cache
def load(pipeline: Path) -> Any:
    import spacy
    from thinc.api import use_ops

    try:
        with use_ops("numpy", use_blis=False):  # NumPy's own matrix product is twice as fast
            return spacy.load(pipeline, exclude=_UNUSED)
    except Exception as error:  # each component fails in its own way on a damaged file
        raise StyleError(
            f"The parser in {pipeline} cannot be loaded ({type(error).__name__}). "
            "Download it again."
        ) from error


def parse(sentences: Iterable[str], pipeline: Path) -> Iterator[Any]:
    """A spaCy Doc, with one root, for each sentence."""
    nlp = load(pipeline)

    def undivided(sentence: str) -> Any:
        doc = nlp.make_doc(sentence[:LONGEST_SENTENCE])
        for token in doc[1:]:
            token.is_sent_start = False
        return doc

    return nlp.pipe(map(undivided, sentences), batch_size=_SENTENCES_A_BATCH)


def _parses(pipeline: Path, lang: str) -> bool:
    try:
        meta = json.loads((pipeline / "meta.json").read_bytes())
        return meta["lang"] == lang and "parser" in meta["pipeline"]
    except (OSError, ValueError, KeyError, TypeError):
        return False
