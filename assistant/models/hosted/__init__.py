"""Models behind a provider's API or the user's own server, through litellm."""

from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from itertools import count
from threading import Event
from typing import Any

from assistant import errors
from assistant.brief import Brief
from assistant.models.base import Draft, Message, Model, Usage, raise_if_stopped
from assistant.models.hosted import quirks
from assistant.models.hosted.endpoint import Endpoint
from assistant.models.hosted.failures import explain
from assistant.models.hosted.library import litellm
from assistant.models.hosted.prompt import conversation, fence_for
from assistant.models.hosted.reply import ReplyReader
from assistant.models.hosted.throttle import Throttle

_FIRST_WAIT = 0.5
# Characters after which a model is taken to be going in circles.
_RUNAWAY_REPLY = 50_000
_RUNAWAY_REASONING = 400_000


class HostedModel(Model):
    hosted = True

    def __init__(self, name: str, api_base: str | None = None, timeout: float = 60) -> None:
        self.endpoint = Endpoint(name, api_base)
        self.timeout = timeout
        # Someone is waiting for the answer; a batch run raises both.
        self.retries = 2
        self.longest_wait = 10.0
        self._throttle = Throttle()

    def warm_up(self) -> None:
        litellm()

    def name(self, brief: Brief) -> str:
        return self.endpoint.name

    def prompts(self, brief: Brief) -> list[list[Message]]:
        return [conversation(brief)]

    def generate(self, brief: Brief, stop: Event) -> Iterator[Draft | Usage]:
        reader, drafts = ReplyReader(brief, fence_for(brief)), 0
        for event in self._ask(brief, conversation(brief), reader, stop):
            drafts += isinstance(event, Draft)
            yield event
        format_failed = (drafts == 1 and not reader.tagged) or (drafts == 0 and reader.parroted)
        may_ask_more = len(brief.segments) == 1 and not brief.max_output_tokens
        if format_failed and may_ask_more and drafts < brief.n:
            yield from self._sample(brief, brief.n - drafts, stop)

    def _sample(self, brief: Brief, times: int, stop: Event) -> Iterator[Draft | Usage]:
        """One request for each draft, for a model that cannot follow the list format."""
        messages = conversation(brief, tagged=False)

        def once() -> list[Draft | Usage]:
            return list(self._ask(brief, messages, ReplyReader(brief, fence_for(brief)), stop))

        with ThreadPoolExecutor(times) as pool:
            for finished in as_completed([pool.submit(once) for _ in range(times)]):
                yield from finished.result()

    def _ask(
        self, brief: Brief, messages: list[Message], reader: ReplyReader, stop: Event
    ) -> Iterator[Draft | Usage]:
        """One reply. A request is repeated only if nothing came back, so none is paid twice."""
        for attempt in count():
            answered = False
            try:
                with self._throttle.slot(stop), closing(self._chunks(brief, messages)) as chunks:
                    for event in self._read(brief, chunks, reader, stop):
                        answered = True
                        yield event
                return
            except errors.UnreachableError as error:
                asked = error.retry_after if isinstance(error, errors.RateLimitError) else None
                wait = min(_FIRST_WAIT * 2**attempt, self.longest_wait) if asked is None else asked
                if answered or attempt >= self.retries or wait > self.longest_wait:
                    raise
                if isinstance(error, errors.RateLimitError):
                    self._throttle.back_off(wait)
                else:
                    stop.wait(wait)

    def _read(
        self, brief: Brief, chunks: Iterator[Any], reader: ReplyReader, stop: Event
    ) -> Iterator[Draft | Usage]:
        allowed = _RUNAWAY_REPLY + 5 * brief.n * sum(len(part.text) for part in brief.segments)
        received, reasoned, finish_reason, usage = 0, 0, None, None
        try:
            for chunk in chunks:
                raise_if_stopped(stop)
                usage = getattr(chunk, "usage", None) or usage
                for choice in chunk.choices[:1]:
                    finish_reason = choice.finish_reason or finish_reason
                    received += len(choice.delta.content or "")
                    reasoned += len(getattr(choice.delta, "reasoning_content", None) or "")
                    yield from reader.feed((choice.delta.content or "")[:allowed])
                if received > allowed or reasoned > _RUNAWAY_REASONING:
                    finish_reason = "length"
                    break
        except errors.OwnvoiceError:
            yield from (draft for draft in reader.finish(complete=False) if not draft.cut_off)
            if received or reasoned:
                yield self._usage(None)
            raise
        yield from reader.finish(complete=finish_reason == "stop")
        yield self._usage(usage)

    def _chunks(self, brief: Brief, messages: list[Message]) -> Generator[Any]:
        arguments = self.endpoint.arguments() | quirks.request_arguments(
            self.endpoint, brief, messages
        )
        quirks.mend_library(self.endpoint)
        try:
            stream = litellm().completion(
                stream=True,
                stream_options={"include_usage": True},
                timeout=self.timeout,
                max_retries=0,
                max_tokens=brief.max_output_tokens,
                **arguments,
            )
            with quirks.released(stream):
                quirks.mend_stream(self.endpoint, stream)
                yield from stream
                # litellm reports "stop" for some providers' streams that simply break off.
                ended = stream.received_finish_reason or stream.intermittent_finish_reason
        except Exception as error:  # the transports' own errors come through mid-stream
            raise explain(error, self.endpoint) from None
        if not ended:
            raise errors.UnreachableError(
                f"{self.endpoint.server} broke off its reply, or streamed none. Try again."
            )

    def _usage(self, reported: Any) -> Usage:
        if not reported or not reported.prompt_tokens:
            return Usage(1, None, None, None)
        tokens = reported.prompt_tokens, reported.completion_tokens or 0
        return Usage(1, *tokens, self.endpoint.cost(*tokens, reported))
