"""What `translate` and `write` share: read one text, run it, show the result."""

import os
import sys
from typing import TYPE_CHECKING, Any

import click

from assistant import captions
from assistant.cli import console, options
from assistant.errors import InputError, NoSoundCandidateError

if TYPE_CHECKING:
    from assistant.models.base import Message
    from assistant.request import Mode
    from assistant.result import Result
    from assistant.session import Session

output_options = options.together(
    click.option("--all", "show_all", is_flag=True, help="List the other candidates on stderr."),
    click.option("--show-prompt", is_flag=True, help="Print what would be sent, and send nothing."),
    options.as_json,
)


def run(
    words: tuple[str, ...],
    mode: "Mode",
    *,
    show_all: bool,
    show_prompt: bool,
    as_json: bool,
    source_lang: str | None = None,
    **flags: Any,
) -> None:
    from assistant.segments.source_language import language_of
    from assistant.session import Session
    from assistant.storage.contacts import find_contact
    from assistant.texts import TextJob

    session = Session.open(console.note, **flags)
    text = _read(words)
    if len(words) == 1 and "." in text and os.path.isfile(text):  # noqa: PTH113 (any text is safe)
        raise InputError(f"{text} is a file. Pipe it in with `< {text}`, or use `ownvoice batch`.")
    to = flags["to"] or (find_contact(flags["contact"]).lang if flags["contact"] else None)
    if mode == "write" and not to:
        to = language_of(text)
    request = session.request(to, source_lang, mode)
    job = TextJob(session.pipeline, text, request)
    if show_prompt:
        model = session.pipeline.model
        _show_prompts(
            [prompt for brief in job.briefs() for prompt in model.prompts(brief)], as_json
        )
        return
    try:
        with console.status("Writing" if mode == "write" else "Translating") as update:
            result = job.run(on_preview=update)
    except NoSoundCandidateError as failure:
        if as_json:
            console.show_json(failure.result.to_json() | {"error": str(failure)})
        elif show_all:
            _list_candidates(failure.result)
        raise
    if as_json:
        console.show_json(result.to_json())
    else:
        console.show(result.text)
        _show_scores(result, show_all)
    _advise(session)


def _read(words: tuple[str, ...]) -> str:
    from assistant.files.decoding import decode
    from assistant.texts import LONGEST_TEXT, TOO_LONG

    if words and words != ("-",):
        text = " ".join(words)
        if any("\ud800" <= character <= "\udfff" for character in text):
            raise InputError("The text is not in the terminal's encoding. Pipe it in instead.")
        return text
    if not words and sys.stdin.isatty():
        return ""
    # So many bytes are over the limit in any encoding, and an endless pipe is not read on.
    too_many = 4 * LONGEST_TEXT + 16
    if len(content := sys.stdin.buffer.read(too_many)) == too_many:
        raise InputError(TOO_LONG)
    return decode(content, "stdin").removesuffix("\n").removesuffix("\r")


def _show_prompts(prompts: "list[list[Message]]", as_json: bool) -> None:
    if as_json:
        console.show_json({"requests": prompts})
        return
    for message in (message for prompt in prompts for message in prompt):
        console.show(f"--- {message['role']} ---\n{message['content']}\n")


def _show_scores(result: "Result", show_all: bool) -> None:
    best = result.candidates[0]
    cosine = [] if best.similarity is None else [f"similarity {best.similarity:.2f}"]
    console.note(" · ".join(captions.scores(best) + cosine))
    if reasons := captions.reasons(best):
        console.note(reasons)
    for caution in captions.cautions(best):
        console.note(f"! {caution}")
    console.note(f"best of {len(result.candidates)} · {captions.provenance(result)}")
    if show_all:
        _list_candidates(result)


def _list_candidates(result: "Result") -> None:
    for number, candidate in enumerate(result.candidates, 1):
        console.note(f"\n{number:2}. {candidate.text}\n    {captions.verdict(candidate)}")


def _advise(session: "Session") -> None:
    if session.profile is None and session.settings.profile is None:
        console.note("This is in nobody's voice. For yours, run `ownvoice enroll NAME FILE`.")
    elif session.profile and session.profile.reliability.startswith("low"):
        console.note(f"The profile's reliability is {session.profile.reliability}.")
