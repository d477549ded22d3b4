"""A loopback server that speaks each provider's protocol and records its requests."""

import json
import re
import sys
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    text: str = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    reasoning: str = ""  # sent apart from the text, by OpenAI's protocol alone
    code: str | None = None  # of an error, beside its text
    cut_off: bool = False  # by the output limit
    finish: str | None = None  # another reason, in the provider's own word
    failed: bool = False  # the stream ends with the provider's error event
    dropped: bool = False  # the connection closes mid-stream
    delay: float = 0
    seconds_a_token: float = 0
    usage: bool = True


@dataclass
class Received:
    path: str
    headers: dict
    body: dict

    @property
    def prompt(self):
        """Every string in the request, whatever the provider's layout."""
        return "\n".join(_strings(self.body))

    @property
    def sources(self):
        """The texts to translate, by id."""
        found = re.findall(
            r'(?ms)^<(source\d*) id="(\d+)"(?: note="(?:\\.|[^"\\])*")?>(.*?)</\1>', self.prompt
        )
        return {int(number): text for _, number, text in found}

    def tagged(self, versions):
        """A well-formed reply, from a list of versions for each id."""
        fence = re.search(r"<source(\d*) id=", self.prompt)[1]
        return "\n".join(
            f'<t{fence} id="{number}">{text}</t{fence}>'
            for number, texts in versions.items()
            for text in texts
        )


def translating(translations):
    """Answers each source with its versions: from a dict, or from a function of the source."""
    versions_of = translations if callable(translations) else translations.__getitem__
    return lambda request: request.tagged(
        {number: versions_of(source) for number, source in request.sources.items()}
    )


class Server(ThreadingHTTPServer):
    """Gives the `queue`d answers in turn, then `answer`: each a text, a Reply or a function."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, answer=""):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.queue, self.requests = answer, [], []
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.options = ["--model", "openai/gpt-4o-mini", "--api-base", f"{self.url}/v1"]
        self._lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)

    def reply_to(self, request):
        with self._lock:
            self.requests.append(request)
            answer = self.queue.pop(0) if self.queue else self.answer
        answer = answer(request) if callable(answer) else answer
        return Reply(answer) if isinstance(answer, str) else answer


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Received(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        reply = self.server.reply_to(request)
        time.sleep(reply.delay)
        self.send_response(reply.status)
        for name, value in reply.headers.items():
            self.send_header(name, value)
        known = (way for path, way in _PROTOCOLS.items() if path in self.path)
        speak, complain = next(known, _PROTOCOLS["/chat/completions"])
        if reply.status != 200:
            self._send_whole(complain(reply.text, reply.code, reply.status))
            return
        tokens = re.findall(r"(?s).{1,4}", reply.text)
        usage = (len(request.prompt) // 4, len(tokens)) if reply.usage else None
        if body.get("stream") or "stream" in self.path:
            if speak is _openai and not body.get("stream_options", {}).get("include_usage"):
                usage = None
            pieces = ["".join(tokens[start : start + 5]) for start in range(0, len(tokens), 5)]
            self._stream(reply, len(tokens), *speak(pieces, reply, usage, body.get("model")))
        else:
            time.sleep(reply.seconds_a_token * len(tokens))
            self._send_whole(_openai_chunk("message", reply.text, "stop", usage))

    def _send_whole(self, value):
        content = json.dumps(value).encode()
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def _stream(self, reply, tokens, start, middle, end):
        kind = "application/x-ndjson" if "/api/chat" in self.path else "text/event-stream"
        self.send_header("Content-Type", kind)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        began = time.monotonic()
        for number, event in enumerate(start + middle + ([] if reply.dropped else [*end, ""])):
            sent = min(tokens, 5 * max(0, number + 1 - len(start)))
            time.sleep(max(0, began + sent * reply.seconds_a_token - time.monotonic()))
            self.wfile.write(b"%x\r\n%s\r\n" % (len(event.encode()), event.encode()))
        self.close_connection = reply.dropped


def _event(value):
    name = f"event: {value['type']}\n" if "type" in value else ""
    return f"{name}data: {json.dumps(value)}\n\n"


def _finish(reply, whole, cut_off):
    return reply.finish or (cut_off if reply.cut_off else whole)


def _openai_chunk(key, text, finish, usage=None):
    choice = {"index": 0, key: {"role": "assistant", "content": text}, "finish_reason": finish}
    kind = "chat.completion.chunk" if key == "delta" else "chat.completion"
    chunk = {"id": "1", "object": kind, "created": 1, "model": "m", "choices": [choice]}
    if usage:
        names = ("prompt_tokens", "completion_tokens", "total_tokens")
        chunk["usage"] = dict(zip(names, (*usage, sum(usage)), strict=True))
    return chunk


def _openai(pieces, reply, usage, _model):
    middle = [_event(_openai_chunk("delta", piece, None)) for piece in pieces]
    if reply.reasoning:
        thought = _openai_chunk("delta", None, None)
        thought["choices"][0]["delta"]["reasoning_content"] = reply.reasoning
        middle.insert(0, _event(thought))
    if reply.failed:
        return [], middle, [_event(_openai_error("Overloaded", None, 500))]
    end = [_openai_chunk("delta", None, _finish(reply, "stop", "length"))]
    end += [_openai_chunk("delta", None, None, usage) | {"choices": []}] if usage else []
    return [], middle, [*map(_event, end), _DONE]


def _openai_error(message, code, _status):
    return {"error": {"message": message, "type": "error", "param": None, "code": code}}


def _anthropic(pieces, reply, usage, _model):
    counts = {"input_tokens": usage[0], "output_tokens": 1}
    start = [
        {"type": "message_start", "message": {"id": "1", "role": "assistant", "usage": counts}},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        {"type": "ping"},
    ]
    middle = [
        {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": piece}}
        for piece in pieces
    ]
    stop = {"stop_reason": _finish(reply, "end_turn", "max_tokens")}
    end = [
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": stop, "usage": {"output_tokens": usage[1]}},
        {"type": "message_stop"},
    ]
    if reply.failed:
        end = [_anthropic_error("Overloaded", None, 529)]
    return [list(map(_event, part)) for part in (start, middle, end)]


def _anthropic_error(message, code, status):
    kind = {429: "rate_limit_error", 529: "overloaded_error"}.get(status, "invalid_request_error")
    details = {"details": {"error_code": code}} if code else {}
    return {"type": "error", "error": {"type": kind, "message": message, **details}}


def _cohere(pieces, reply, usage, _model):
    def content(kind, text):
        return {"type": kind, "index": 0, "delta": {"message": {"content": {"text": text}}}}

    opening = {"type": "message-start", "id": "1", "delta": {"message": {"role": "assistant"}}}
    billed = {"input_tokens": usage[0], "output_tokens": usage[1]}
    delta = {
        "finish_reason": "ERROR" if reply.failed else _finish(reply, "COMPLETE", "MAX_TOKENS"),
        "usage": {"billed_units": billed, "tokens": billed | {"input_tokens": usage[0] + 500}},
    }
    end = [{"type": "content-end", "index": 0}, {"type": "message-end", "delta": delta}]
    return (
        [_event(opening), _event(content("content-start", ""))],
        [_event(content("content-delta", piece)) for piece in pieces],
        [*map(_event, end), _DONE],
    )


def _gemini(pieces, reply, usage, _model):
    def chunk(text, **more):
        return {"candidates": [{"content": {"role": "model", "parts": [{"text": text}]}, **more}]}

    names = ("promptTokenCount", "candidatesTokenCount", "totalTokenCount")
    last = chunk("", finishReason=_finish(reply, "STOP", "MAX_TOKENS"))
    last["usageMetadata"] = dict(zip(names, (*usage, sum(usage)), strict=True))
    if reply.failed:
        last = _gemini_error("Overloaded", None, 503)
    return [], [_event(chunk(piece)) for piece in pieces], [_event(last)]


def _gemini_error(message, code, status):
    """Its one kind of `code` here is how long to wait, such as 26s."""
    details = [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": code}]
    return {"error": {"code": status, "message": message, "details": details if code else []}}


def _ollama(pieces, reply, usage, model):
    def line(text, **more):
        return {"model": model, "message": {"role": "assistant", "content": text}, **more}

    counts = {"prompt_eval_count": usage[0], "eval_count": usage[1]}
    last = line("", done=True, done_reason=_finish(reply, "stop", "length"), **counts)
    lines = [line(piece, done=False) for piece in pieces]
    lines.append({"error": "Overloaded"} if reply.failed else last)
    *middle, end = (json.dumps(value) + "\n" for value in lines)
    return [], middle, [end]


_DONE = "data: [DONE]\n\n"
# By path: the start, middle and end of a stream, and the body of an error.
_PROTOCOLS = {
    "/chat/completions": (_openai, _openai_error),
    "/v1/messages": (_anthropic, _anthropic_error),
    "/v2/chat": (_cohere, lambda message, *_: {"id": "1", "message": message}),
    ":streamGenerateContent": (_gemini, _gemini_error),
    "/api/chat": (_ollama, lambda message, *_: {"error": message}),
}


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)
