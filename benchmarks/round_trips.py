"""Sentences of the trainable corpora, translated into another language and back.

An original and its round trip share their topic, genre and author, and differ in nothing but
having been translated.
"""

import json
import random
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from threading import Event
from typing import Any

import regex

from assistant.models.embedded.checkpoint import Checkpoint
from benchmarks import common
from styleprofile import languages

SMALL, BASE = "google-t5/t5-small", "google/flan-t5-base"
# Each language's batches, in turn: a corpus, and the language to go through.
BATCHES = {
    "en": [("emobank", "de"), ("openblogs", "fr"), ("emobank", "fr"), ("eltec", "de")],
    "de": [("bundestag", "en"), ("openblogs", "en"), ("bundestag", "en"), ("eltec", "en")],
    "fr": [("assemblee", "en"), ("eltec", "en"), ("assemblee", "en"), ("eltec", "en")],
    "es": [("congreso", "en"), ("muchocine", "en"), ("parlamentcat", "en"), ("muchocine", "en")],
}
RUNS_A_BATCH, SENTENCES_A_RUN = 16, 12
SENTENCE_WORDS = range(6, 33)
LENGTH_RATIOS = (0.8, 1.25)

_NOT_IN_T5 = str.maketrans("íúñÁÄÖëïÀœ", "iunAAOeiAe", "¿¡")
_UNKNOWN = "⁇"  # what T5 writes for those letters
_AS_T5_WRITES = dict.fromkeys(filter(_NOT_IN_T5.get, _NOT_IN_T5), _UNKNOWN)
_DAMAGED_WORD = regex.compile(rf"(\p{{L}}*) {_UNKNOWN} (\p{{L}}*)")
_ENDING = regex.compile(r"(?r)[.!?:;…]*$")


def runs(data: Path, corpus: str, lang: str) -> list[list[str]]:
    """Runs of sentences from one document each, in a fixed shuffled order."""
    if corpus == "emobank":
        rows = [
            {"doc": row["id"].rsplit("_", 2)[0], "text": row["text"]}
            for row in common.rows(data, "papers/emobank")
            if row["split"] == "train" and row["category"] not in ("SemEval", "fiction")
        ]
    else:
        rows = common.rows(data, f"authors/{corpus}.train")
        rows = [row for row in rows if row["lang"] == lang and row["origin"] == "native"]
    found = []
    for _, document in groupby(rows, lambda row: row["doc"]):
        texts = [row["text"] for row in document if len(row["text"].split()) in SENTENCE_WORDS]
        starts = range(0, len(texts) - SENTENCES_A_RUN + 1, SENTENCES_A_RUN)
        found += [texts[start : start + SENTENCES_A_RUN] for start in starts]
    random.Random(0).shuffle(found)
    return found


@cache
def translator(model: str) -> tuple[Any, Any]:
    """The bare engine: the assistant's beam search would take twice as long."""
    from ctranslate2 import Translator
    from sentencepiece import SentencePieceProcessor

    checkpoint = Checkpoint(model)
    engine = Translator(str(checkpoint.prepare(print, Event())), compute_type="int8")
    return engine, SentencePieceProcessor(f"{checkpoint.folder()}/spiece.model")


def translate(texts: list[str], source: str, target: str) -> list[str]:
    engine, pieces = translator(SMALL if target in ("de", "fr") else BASE)
    task = f"translate {languages.name(source)} to {languages.name(target)}: "
    prompts = [
        [*pieces.encode(task + t.translate(_NOT_IN_T5), out_type=str), "</s>"] for t in texts
    ]
    results = engine.translate_batch(
        prompts, beam_size=1, max_batch_size=96, max_decoding_length=80
    )
    return [pieces.decode(result.hypotheses[0]) for result in results]


def round_trips(data: Path, lang: str, number: int, out: Path) -> dict[str, Any]:
    """The `number`th batch of `lang`: `original`, `pivot` and `back`. Finished ones are kept."""
    path = out / "batches" / f"{lang}-{number}.json"
    if not path.exists():
        corpora = [BATCHES[lang][turn % len(BATCHES[lang])] for turn in range(number + 1)]
        corpus, via = corpora[-1]
        start = RUNS_A_BATCH * sum(earlier == corpus for earlier, _ in corpora[:-1])
        chosen = runs(data, corpus, lang)[start : start + RUNS_A_BATCH]
        original = [sentence for run in chosen for sentence in run]
        pivot = translate(original, lang, via)
        batch = {"corpus": corpus, "original": original, "pivot": pivot}
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(batch | {"back": translate(pivot, via, lang)}))
    return json.loads(path.read_text())


def spellings(data: Path, lang: str) -> dict[str, str]:
    """The commonest word for each that T5 can only write with a gap: `a⁇o` is `año`."""
    corpus = BATCHES[lang][0][0]
    text = " ".join(sentence for run in runs(data, corpus, lang) for sentence in run)
    words = Counter(regex.findall(r"\p{L}+", text)).most_common()
    return {word.translate(_AS_T5_WRITES): word for word, _ in reversed(words)}


def mended(back: str, original: str, spelt: dict[str, str]) -> str:
    """`back` with its gaps filled and with the original's last mark, which T5 often drops."""

    def fill(found: regex.Match[str]) -> str:
        before, after = found.groups()
        for kept_before, kept_after in ((before, after), ("", after), (before, "")):
            if word := spelt.get(kept_before + _UNKNOWN + kept_after):
                return f"{'' if kept_before else before} {word} {'' if kept_after else after}"
        return found[0]

    back = regex.sub(rf"(?<!\S){_UNKNOWN} (?=\p{{Lu}})", "", back.strip() + " ")  # ¿ and ¡
    back = " ".join(_DAMAGED_WORD.sub(fill, f" {back}").split())
    back = regex.sub(r" (?=[,.])|(?<=\p{L}') ", "", back)
    return _ENDING.sub("", back).rstrip() + regex.findall(_ENDING, original)[0]


def is_sound(original: str, pivot: str, back: str) -> bool:
    """Copies, loops and omissions are T5's failures, and no feature of translation."""
    low, high = LENGTH_RATIOS
    copied = len(set(pivot.split()) & set(original.split())) > 0.6 * len(set(original.split()))
    return not copied and _UNKNOWN not in back and low <= len(back) / len(original) <= high


def pairs(data: Path, lang: str, batches: int, out: Path) -> Iterator[tuple[str, str, str]]:
    """The corpus, the original and the round trip of each sentence that came back whole."""
    spelt = spellings(data, lang)
    for number in range(batches):
        batch = round_trips(data, lang, number, out)
        for original, pivot, back in zip(
            batch["original"], batch["pivot"], batch["back"], strict=True
        ):
            back = mended(back, original, spelt)
            if is_sound(original, pivot, back):
                yield batch["corpus"], original, back
