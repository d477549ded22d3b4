"""Beam search with a T5 model, on CTranslate2."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from tokenizers import Tokenizer

from assistant.models.base import Usage, raise_if_stopped

_END, _UNKNOWN = "</s>", "<unk>"
# T5 lacks a few letters of the languages that it writes, but their neighbours give them away.
_MISSING_LETTERS = {
    "<unk>(?=nder|rzt|rger|hnlich|gypt|ußer|lte|pfel|thiop|ra\\b|ngst|mter|quival)": "Ä",
    "(?<=s)<unk>(?=ur)|(?<=c)<unk>(?=ur)|(?<=[vnb])<unk>(?=u)|<unk>(?=uvr|uf|il)": "œ",
    r"(?<!\w)<unk>(?=ff|ster|stl|ko|l|rtl)": "Ö",
    "(?<=No)<unk>(?=l)|(?<=Isra)<unk>(?=l)": "ë",
    r"(?<=[aio])<unk>(?=[a-z])": "ï",
    r"(?<!\S)<unk>(?=a\b)": "Ç",
    r"(?<!\S)<unk>(?=t(?:es|re)\b)": "Ê",
    r"^<unk>(?= [a-z])": "À",
}
_NARROWEST_BEAM = 2
_POLL_SECONDS = 0.005


@dataclass(frozen=True)
class Hypothesis:
    text: str
    cut_off: bool
    misspelt: bool  # a character is missing, which the model cannot write


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def knows(self, word: str) -> bool:
        """Whether the model can spell `word`."""
        return _UNKNOWN not in self.pieces(word)

    def pieces(self, text: str) -> list[str]:
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        return [self._tokenizer.id_to_token(piece) or _UNKNOWN for piece in ids]


class Seq2Seq:
    def __init__(self, folder: Path) -> None:
        from ctranslate2 import Translator

        self._engine = Translator(str(folder), compute_type="int8")
        self.vocabulary = Vocabulary(folder)

    def search(
        self, prompts: Sequence[str], n: int, stop: Event, lead_in: str, banned: Sequence[str] = ()
    ) -> tuple[list[list[Hypothesis]], Usage]:
        """The `n` likeliest replies to each prompt, after `lead_in` and with no `banned` word."""
        sources = [[*self.vocabulary.pieces(prompt), _END] for prompt in prompts]
        given = self.vocabulary.pieces(lead_in.strip())
        pending = self._engine.translate_batch(
            sources,
            [given] * len(sources) if given else None,
            beam_size=max(n, _NARROWEST_BEAM),
            num_hypotheses=n,
            max_decoding_length=2 * max(map(len, sources)) + 8,
            suppress_sequences=[self.vocabulary.pieces(word) for word in banned],
            return_end_token=True,
            asynchronous=True,
        )
        # A beam search cannot be interrupted: on `stop` it runs out unread.
        while not all(result.done() for result in pending):
            raise_if_stopped(stop)
            time.sleep(_POLL_SECONDS)
        replies = [[found[len(given) :] for found in job.result().hypotheses] for job in pending]
        written = sum(len(pieces) for reply in replies for pieces in reply)
        usage = Usage(1, sum(map(len, sources)), written)
        return [[_hypothesis(pieces) for pieces in reply] for reply in replies], usage


def _hypothesis(pieces: list[str]) -> Hypothesis:
    text = "".join(pieces).removesuffix(_END).replace("▁", " ").strip()
    for place, letter in _MISSING_LETTERS.items() if _UNKNOWN in text else ():
        text = re.sub(place, letter, text)
    return Hypothesis(text.replace(_UNKNOWN, ""), pieces[-1:] != [_END], _UNKNOWN in text)
