import json

import pytest

from benchmarks.faults import right_answer


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def write(folder):
    """Writes a file of these paragraphs, or of JSON messages."""

    def write(name, content):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = json.dumps(content) if isinstance(content, dict) else "\n\n".join(content) + "\n"
        path.write_text(text, "utf-8")
        return path

    return write


@pytest.fixture
def read(folder):
    return lambda name: (folder / name).read_text("utf-8").strip().split("\n\n")


@pytest.fixture
def batch(ownvoice, server):
    """Runs a batch into German and `out`, against a server that knows the phrasebook."""
    server.answer = lambda asked: asked.tagged(right_answer(asked))

    def run(*arguments):
        server.requests.clear()
        return ownvoice("batch", "--to", "de", "--out", "out", *server.options, *arguments)

    return run


@pytest.fixture
def sent(server):
    """Every source of the latest run, as often as it was sent."""
    return lambda: [text for asked in server.requests for text in asked.sources.values()]
