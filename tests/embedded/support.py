"""Briefs, tiny random-weight chat models, and a model hub on the loopback address."""

import copy
import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from assistant.brief import Brief, Voice
from assistant.models.base import Draft
from assistant.request import Segment
from styleprofile.profile import Line
from tests.support import writers

T5 = "google-t5/t5-small"
SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
REVISION = "0" * 40
TEMPLATE = (
    "{{ bos_token }}{% for message in messages %}<|{{ message.role }}|>{{ message.content }}"
    "{% endfor %}{% if add_generation_prompt %}<|assistant|>{% endif %}"
)


def voice(lines, casual, *habits):
    return Voice(habits, casual, tuple(Line(text=text, lang="en") for text in lines))


CASUAL = voice(writers.CASUAL, True, "starts sentences in lower case")
FORMAL = voice(writers.FORMAL, False, "spells out do not and it is")


def brief(*texts, source="en", to="de", mode="translate", n=2, **rest):
    return Brief(mode, tuple(map(Segment, texts)), source, to, n, **rest)


def drafts(model, asked):
    return [event for event in model.generate(asked, threading.Event()) if isinstance(event, Draft)]


def texts(model, asked):
    return [draft.text for draft in drafts(model, asked)]


def save_tiny_model(folder, model_type, **settings):
    """Saves a model in shards with a byte tokenizer, and returns it."""
    import torch
    import transformers
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers

    letters = sorted(pre_tokenizers.ByteLevel.alphabet())
    backend = Tokenizer(models.BPE({letter: n for n, letter in enumerate(letters)}, []))
    backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    backend.decoder = decoders.ByteLevel()
    backend.add_special_tokens(["<|start|>", "<|end|>", "<|system|>", "<|user|>", "<|assistant|>"])
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=backend, bos_token="<|start|>", eos_token="<|end|>", chat_template=TEMPLATE
    ).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(
        model_type,
        vocab_size=272,
        hidden_size=96,
        intermediate_size=128,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        head_dim=16,
        bos_token_id=256,
        eos_token_id=257,
        pad_token_id=257,
        initializer_range=0.1,
        **settings,
    )
    model = transformers.AutoModelForCausalLM.from_config(config).eval()
    for weight in model.parameters():
        if weight.dim() == 1:  # norms of 1 and biases of 0 would hide their being misplaced
            weight.data.uniform_(0.3, 1.7)
    # Published weights are bfloat16.
    rounded = {name: weight.bfloat16() for name, weight in model.state_dict().items()}
    model.load_state_dict(rounded)
    copy.deepcopy(model).bfloat16().save_pretrained(folder, max_shard_size="150KB")
    return model


class Hub(ThreadingHTTPServer):
    """Serves `files` as every model. It counts what it sends.

    `refusals` gives a status and error code to each path that holds some text, and a file in
    `stalled` stops halfway until `released`.
    """

    def __init__(self, files, home):
        super().__init__(("127.0.0.1", 0), _HubHandler)
        self.files, self.refusals, self.sent, self.requests = files, {}, [], 0
        self.stalled, self.halfway, self.released = set(), threading.Event(), threading.Event()
        self.environment = os.environ | {
            "HF_ENDPOINT": f"http://127.0.0.1:{self.server_port}",
            "HF_HOME": str(home),
            "HF_HUB_CACHE": str(home / "hub"),
            "no_proxy": "127.0.0.1",
        }
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def start(self, program, **variables):
        """Starts Python with this as its hub."""
        return subprocess.Popen(
            [sys.executable, "-c", program],
            env=self.environment | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )


class _HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server, self.path.partition("?")[0]
        hub.requests += 1
        name = path.rpartition("/")[2]
        if refusal := next((how for text, how in hub.refusals.items() if text in path), None):
            self.send_response(refusal[0])
            self.send_header("X-Error-Code", refusal[1])
            self.end_headers()
        elif "/tree/" in path:
            listing = [
                {"type": "file", "path": name, "size": len(content), "oid": _digest(content)}
                for name, content in hub.files.items()
            ]
            self._send(json.dumps(listing).encode())
        elif path.startswith("/api/"):
            self._send(json.dumps({"id": "any/model", "sha": REVISION}).encode())
        else:
            hub.sent += [name] * (self.command == "GET")
            self._send(hub.files[name], stall=name in hub.stalled)

    do_HEAD = do_GET

    def _send(self, content, stall=False):
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("ETag", f'"{_digest(content)}"')
        self.send_header("X-Repo-Commit", REVISION)
        self.end_headers()
        if self.command == "GET" and stall:
            self.wfile.write(content[: len(content) // 2])
            self.server.halfway.set()
            self.server.released.wait()
        elif self.command == "GET":
            self.wfile.write(content)

    def log_message(self, *_):
        pass


def _digest(content):
    return hashlib.sha1(content).hexdigest()
