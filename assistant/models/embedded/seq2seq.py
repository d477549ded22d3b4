"""Beam search with a T5 model, on CTranslate2."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from assistant.models.base import Usage
from assistant.models.embedded.checkpoint import check

_END = "</s>"
_NARROWEST_BEAM = 2
_POLL_SECONDS = 0.005


@dataclass(frozen=True)
class Hypothesis:
    text: str
    cut_off: bool = False


class Seq2Seq:
    def __init__(self, folder: Path) -> None:
        from ctranslate2 import Translator
        from tokenizers import Tokenizer

        self._engine = Translator(str(folder), compute_type="int8")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.encode_special_tokens = True  # `</s>` in a text is only text

    def knows(self, word: str) -> bool:
        """Whether the model can spell `word`."""
        return self._tokenizer.token_to_id("<unk>") not in self._tokenizer.encode(word).ids

    def search(
        self,
        prompts: Sequence[str],
        n: int,
        stop: Event,
        *,
        opening: str = "",
        banned: Sequence[str] = (),
    ) -> tuple[list[list[Hypothesis]], Usage]:
        """The `n` likeliest replies to each prompt, after `opening` and without `banned` words."""
        sources = [[*self._pieces(prompt), _END] for prompt in prompts]
        given = self._pieces(opening)
        pending = self._engine.translate_batch(
            sources,
            [given] * len(sources) if given else None,
            beam_size=max(n, _NARROWEST_BEAM),
            num_hypotheses=n,
            max_decoding_length=2 * max(map(len, sources)) + 8,
            suppress_sequences=[self._pieces(word) for word in banned],
            disable_unk=True,
            return_end_token=True,
            asynchronous=True,
        )
        # A beam search cannot be interrupted: on `stop` it runs out unread.
        while not all(result.done() for result in pending):
            check(stop)
            time.sleep(_POLL_SECONDS)
        replies = [[found[len(given) :] for found in job.result().hypotheses] for job in pending]
        written = sum(len(pieces) for reply in replies for pieces in reply)
        usage = Usage(1, sum(map(len, sources)), written)
        return [[self._hypothesis(pieces) for pieces in reply] for reply in replies], usage

    def _pieces(self, text: str) -> list[str]:
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        return [self._tokenizer.id_to_token(piece) for piece in ids]

    def _hypothesis(self, pieces: list[str]) -> Hypothesis:
        ids = [self._tokenizer.token_to_id(piece) for piece in pieces]
        text = self._tokenizer.decode([piece for piece in ids if piece is not None])
        return Hypothesis(text.strip(), cut_off=pieces[-1:] != [_END])
