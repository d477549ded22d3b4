"""A loopback server that speaks each provider's streaming protocol and records its requests."""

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
    cut_off: bool = False  # by the output limit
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
        if self.path == "/api/show":  # litellm asks Ollama about the model
            self.send_error(404)
            return
        request = Received(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        reply = self.server.reply_to(request)
        time.sleep(reply.delay)
        self.send_response(reply.status)
        for name, value in reply.headers.items():
            self.send_header(name, value)
        if reply.status != 200:
            self._send_whole({"error": {"message": reply.text}, "message": reply.text})
            return
        tokens = re.findall(r"(?s).{1,4}", reply.text)
        usage = (len(request.prompt) // 4, len(tokens)) if reply.usage else None
        if body.get("stream") or "stream" in self.path:
            self._stream(reply, tokens, usage)
        else:
            time.sleep(reply.seconds_a_token * len(tokens))
            self._send_whole(_openai_chunk("message", reply.text, "stop", usage))

    def _send_whole(self, value):
        content = json.dumps(value).encode()
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def _stream(self, reply, tokens, usage):
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        protocol = next(speak for path, speak in _PROTOCOLS.items() if path in self.path)
        pieces = ["".join(tokens[start : start + 5]) for start in range(0, len(tokens), 5)]
        start, middle, end = protocol(pieces, reply.cut_off, usage)
        began = time.monotonic()
        for number, event in enumerate(start + middle + ([] if reply.dropped else [*end, ""])):
            sent = min(len(tokens), 5 * max(0, number + 1 - len(start)))
            time.sleep(max(0, began + sent * reply.seconds_a_token - time.monotonic()))
            self.wfile.write(b"%x\r\n%s\r\n" % (len(event.encode()), event.encode()))
        self.close_connection = reply.dropped


def _event(value):
    name = f"event: {value['type']}\n" if "type" in value else ""
    return f"{name}data: {json.dumps(value)}\n\n"


def _openai_chunk(key, text, finish, usage=None):
    choice = {"index": 0, key: {"role": "assistant", "content": text}, "finish_reason": finish}
    chunk = {
        "id": "1",
        "object": "chat.completion",
        "created": 1,
        "model": "m",
        "choices": [choice],
    }
    if usage:
        names = ("prompt_tokens", "completion_tokens", "total_tokens")
        chunk["usage"] = dict(zip(names, (*usage, sum(usage)), strict=True))
    return chunk


def _openai(pieces, cut_off, usage):
    last = _openai_chunk("delta", "", "length" if cut_off else "stop", usage)
    middle = [_event(_openai_chunk("delta", piece, None)) for piece in pieces]
    return [], middle, [_event(last), "data: [DONE]\n\n"]


def _anthropic(pieces, cut_off, usage):
    message = {
        "id": "1",
        "role": "assistant",
        "usage": {"input_tokens": usage[0], "output_tokens": 1},
    }
    start = [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
    ]
    middle = [
        {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": piece}}
        for piece in pieces
    ]
    stop = {"stop_reason": "max_tokens" if cut_off else "end_turn"}
    end = [
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": stop, "usage": {"output_tokens": usage[1]}},
        {"type": "message_stop"},
    ]
    return [list(map(_event, part)) for part in (start, middle, end)]


def _cohere(pieces, cut_off, usage):
    middle = [
        {"type": "content-delta", "index": 0, "delta": {"message": {"content": {"text": piece}}}}
        for piece in pieces
    ]
    tokens = {"input_tokens": usage[0], "output_tokens": usage[1]}
    delta = {
        "finish_reason": "MAX_TOKENS" if cut_off else "COMPLETE",
        "usage": {"tokens": tokens, "billed_units": tokens},
    }
    return [], list(map(_event, middle)), [_event({"type": "message-end", "delta": delta})]


def _gemini(pieces, cut_off, usage):
    def chunk(text, **more):
        return {"candidates": [{"content": {"role": "model", "parts": [{"text": text}]}, **more}]}

    names = ("promptTokenCount", "candidatesTokenCount", "totalTokenCount")
    last = chunk("", finishReason="MAX_TOKENS" if cut_off else "STOP")
    last["usageMetadata"] = dict(zip(names, (*usage, sum(usage)), strict=True))
    return [], [_event(chunk(piece)) for piece in pieces], [_event(last)]


def _ollama(pieces, cut_off, usage):
    def line(text, **more):
        message = {"role": "assistant", "content": text}
        return json.dumps({"model": "m", "message": message, "response": text, **more}) + "\n"

    counts = {"prompt_eval_count": usage[0], "eval_count": usage[1]}
    last = line("", done=True, done_reason="length" if cut_off else "stop", **counts)
    return [], [line(piece, done=False) for piece in pieces], [last]


_PROTOCOLS = {
    "/chat/completions": _openai,
    "/v1/messages": _anthropic,
    "/v2/chat": _cohere,
    ":streamGenerateContent": _gemini,
    "/api/chat": _ollama,
    "/api/generate": _ollama,
}


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)
