import json
import threading
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest


class _Embed(BaseHTTPRequestHandler):
    """Cohere's /v2/embed. A text's vector counts its hashed pairs of characters."""

    def log_message(self, *_):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(
            body | {"path": self.path, "key": self.headers["Authorization"]}
        )
        status = self.server.statuses.pop(0) if self.server.statuses else 200
        vectors = [_vector(text) for text in body["texts"]]
        reply = (
            {"id": "1", "embeddings": {"float": vectors}} if status == 200 else {"message": "no"}
        )
        content = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Retry-After", "0")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)


def _vector(text):
    hashes = [zlib.crc32(f"^{text}$"[at : at + 2].encode()) % 48 for at in range(len(text) + 1)]
    counts = np.bincount(hashes, minlength=48)
    return (counts / np.linalg.norm(counts)).tolist()


@pytest.fixture
def cohere_server(monkeypatch):
    """Records its `requests`, and answers the first ones with the queued `statuses`."""
    with HTTPServer(("127.0.0.1", 0), _Embed) as server:
        server.requests, server.statuses = [], []
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("CO_API_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("COHERE_API_KEY", "test-key")
        yield server
        server.shutdown()
