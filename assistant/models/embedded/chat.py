"""Drafts from a chat model: a short prompt for each segment, and several samples of the reply."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from threading import Event

from assistant import templates
from assistant.brief import Brief
from assistant.errors import TooLongError
from assistant.models.base import Draft, Message, Usage
from assistant.models.embedded.chat_format import ChatFormat
from assistant.models.embedded.checkpoint import Checkpoint
from assistant.models.embedded.decoder import Branch, Decoder, Job, Sampling
from assistant.models.reasoning import without_reasoning
from assistant.request import Segment
from assistant.segments import markup
from styleprofile.languages import base

# As Tencent advises for Hy-MT.
HY_MT_SAMPLING = Sampling(temperature=0.7, top_p=0.6, top_k=20, repetition_penalty=1.05)
SAMPLING = Sampling(temperature=0.7, top_p=0.8, top_k=20, repetition_penalty=1.05)
# For when the likely wordings were faulty or have been seen.
_BOLDER = Sampling(temperature=0.9, top_p=0.9, top_k=40, repetition_penalty=1.05)

_MOST_SAMPLES = 8
_LONGEST_SAMPLE = 200  # characters
_WRITING_TOKENS = 256
_DRAFTS_AT_ONCE = 24
_TOKENS_AT_ONCE = 1024  # of replies; each token's attention is computed over all of them
# Scripts that a tokenizer may spell byte by byte, in ten times the tokens of English.
_FINELY_CUT = frozenset({"bn", "bo", "gu", "hi", "km", "mr", "my", "ta", "te", "ug"})

_WRAPPINGS = (
    re.compile(r"(?s)```\w*\n(.*?)\n?```"),
    re.compile(r"(?s)<(answer|target)>(.*)</\1>"),
    re.compile(r'["“„«]([^"“”„«»]*)["”“»]'),
)
_QUOTED = re.compile(r"""(?s)["“„«‘'「].*["”“»’'」]\W?""")


class ChatModel:
    def __init__(self, folder: Path) -> None:
        self.format = ChatFormat(folder)
        self.decoder = Decoder(folder, self.format.ends)


def prompts(brief: Brief, model: Checkpoint) -> list[list[Message]]:
    """Until the model is on this machine nothing can be counted, so no sample is shed."""
    if folder := model.converted():
        form = ChatFormat(folder)
        return [_fitted(brief, segment, model, form)[0] for segment in brief.segments]
    return [_conversation(brief, segment, model, _MOST_SAMPLES) for segment in brief.segments]


def generate(
    brief: Brief, model: Checkpoint, loaded: ChatModel, stop: Event
) -> Iterator[Draft | Usage]:
    fitted = [_fitted(brief, segment, model, loaded.format) for segment in brief.segments]
    jobs = [job for _, job in fitted]
    # A small model that is lost repeats one of its examples.
    examples = {turn["content"] for turn in fitted[0][0] if turn["role"] == "assistant"}
    first_try = not (brief.attempt or brief.avoid)
    sampling = (HY_MT_SAMPLING if model.is_hy_mt() else SAMPLING) if first_try else _BOLDER
    seed = zlib.crc32(repr((brief.attempt, brief.avoid)).encode())
    for group in _groups(jobs, brief.n):
        asked = [jobs[index] for index in group]
        replies = loaded.decoder.sample(asked, brief.n, sampling, stop, greedy=first_try, seed=seed)
        said = [{"", *brief.avoid, *examples} for _ in group]
        written = 0
        for reply in _greedy_first(replies) if first_try else replies:
            index, written = group[reply.job], written + len(reply.tokens)
            text = unwrapped(loaded.format.decode(reply.tokens), brief.segments[index].text)
            if text not in said[reply.job]:
                said[reply.job].add(text)
                yield Draft(index, _marked(text, brief, brief.segments[index]), reply.cut_off)
        yield Usage(len(group), sum(len(job.prompt) for job in asked), written)


def unwrapped(reply: str, source: str) -> str:
    """The reply without reasoning, or quotes and fences around it that the source did not have."""
    reply, source = without_reasoning(reply, source).strip(), source.strip()
    for wrapping in _WRAPPINGS:
        found = wrapping.fullmatch(reply)
        if found and not wrapping.fullmatch(source) and not _QUOTED.fullmatch(source):
            reply = found.groups()[-1].strip()
    return reply


def _conversation(brief: Brief, segment: Segment, model: Checkpoint, most: int) -> list[Message]:
    # Lines in another language would draw a small model into that language.
    samples = [
        line.text
        for line in (brief.voice.samples if brief.voice else ())
        if base(line.lang) == base(brief.target_lang) and len(line.text) <= _LONGEST_SAMPLE
    ]
    values = {
        "brief": brief,
        "segment": segment,
        "samples": samples[:most],
        "has_markers": bool(markup.MARKER.search(segment.text)),
    }
    if model.is_hy_mt():
        return [Message(role="user", content=templates.render("embedded_hy_mt.jinja", **values))]

    def task(text: str, *, example: bool) -> Message:
        asked = templates.render("embedded_task.jinja", **values, text=text, example=example)
        return Message(role="user", content=asked)

    messages = [Message(role="system", content=templates.render("embedded_system.jinja", **values))]
    for line in templates.render("embedded_examples.jinja", **values).splitlines():
        asked, _, answer = line.partition(" => ")
        messages += [task(asked, example=True), Message(role="assistant", content=answer)]
    return [*messages, task(segment.text, example=False)]


def _fitted(
    brief: Brief, segment: Segment, model: Checkpoint, form: ChatFormat
) -> tuple[list[Message], Job]:
    """The conversation with as many samples as leave room for the reply."""
    length = form.count(segment.text)
    needed = _WRITING_TOKENS if brief.mode == "write" else length + length // 2 + 16
    growth = 12 if base(brief.target_lang) in _FINELY_CUT else 4
    allowed = needed if brief.mode != "translate" else growth * length + 32
    for samples in range(_MOST_SAMPLES, -1, -2):
        conversation = _conversation(brief, segment, model, samples)
        prompt = form.encode(conversation)
        if (room := form.context - len(prompt)) >= needed:
            return conversation, Job(prompt, min(room, allowed, brief.max_output_tokens or room))
    raise TooLongError(
        f"The text is too long for {model.name}, which holds {form.context} tokens here. "
        "Give it in shorter paragraphs, or choose a larger model with --model."
    )


def _groups(jobs: list[Job], n: int) -> Iterator[list[int]]:
    """The jobs that run side by side."""
    group: list[int] = []
    for index in range(len(jobs)):
        tokens = n * sum(jobs[member].most_tokens for member in (*group, index)) // 3
        if group and (n * (len(group) + 1) > _DRAFTS_AT_ONCE or tokens > _TOKENS_AT_ONCE):
            yield group
            group = []
        group.append(index)
    if group:
        yield group


def _greedy_first(replies: Iterator[Branch]) -> Iterator[Branch]:
    """Holds back a job's samples until its best effort has ended."""
    waiting: list[Branch] = []
    led: set[int] = set()
    for reply in replies:
        if reply.greedy:
            led.add(reply.job)
        waiting.insert(0 if reply.greedy else len(waiting), reply)
        yield from (ended for ended in waiting if ended.job in led)
        waiting = [ended for ended in waiting if ended.job not in led]


def _marked(text: str, brief: Brief, segment: Segment) -> str:
    """Small models often drop markers; they are then placed by meaning."""
    if brief.mode == "write" or markup.is_intact(segment.text, text):
        return text
    return markup.project(segment.text, text)
