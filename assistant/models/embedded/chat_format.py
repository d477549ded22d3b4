"""A conversation as the tokens that a chat model expects, without transformers."""

import json
import re
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from pathlib import Path

from jinja2 import Template, TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from tokenizers import Tokenizer

from assistant.errors import InputError
from assistant.models.base import Message

_BREAK = "\u2060"  # the word joiner: invisible, and no part of any control token


class ChatFormat:
    def __init__(self, folder: Path) -> None:
        facts = json.loads((folder / "chat.json").read_bytes())
        self.ends = frozenset(facts["ends"])
        self.context: int = facts["context"]
        self._template, self._special_tokens = facts["template"], facts["special_tokens"]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        added = self._tokenizer.get_added_tokens_decoder().values()
        controls = (token.content for token in added if len(token.content.strip()) > 1)
        self._control = re.compile("|".join(map(re.escape, controls)) or "(?!)")

    def encode(self, messages: Sequence[Message]) -> list[int]:
        """The prompt, up to where the model speaks. Control tokens in a message stay text."""
        defused = [
            {**message, "content": self._control.sub(_broken, message["content"])}
            for message in messages
        ]
        try:
            text = _compiled(self._template).render(
                self._special_tokens,
                messages=defused,
                add_generation_prompt=True,
                enable_thinking=False,
                strftime_now=datetime.now().strftime,
            )
        except TemplateError as error:
            raise InputError(
                f"The model's chat template failed ({error}). Choose another model with --model."
            ) from error
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def count(self, text: str) -> int:
        return len(self._tokenizer.encode(text, add_special_tokens=False))

    def decode(self, tokens: Sequence[int]) -> str:
        return self._tokenizer.decode(tokens).replace(_BREAK, "")


@cache
def _compiled(template: str) -> Template:
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    return environment.from_string(template)


def _broken(control: re.Match[str]) -> str:
    return f"{control[0][0]}{_BREAK}{control[0][1:]}"
