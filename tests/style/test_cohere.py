import numpy as np
import pytest

from styleprofile.embedders.cohere import CohereEmbedder
from styleprofile.errors import StyleError


def test_texts_go_masked_in_batches_of_96(cohere_server):
    texts = ["write to ann@example.org", *(f"line {number}" for number in range(100))]
    features = CohereEmbedder().features(texts)
    first, second = cohere_server.requests
    assert (len(first["texts"]), len(second["texts"]), len(features)) == (96, 5, 101)
    assert first["texts"][0] == "write to [email]"
    assert (first["path"], first["key"]) == ("/v2/embed", "Bearer test-key")
    assert first["model"] == "embed-multilingual-v3.0"
    assert (first["input_type"], first["truncate"]) == ("clustering", "NONE")


def test_a_text_is_paid_for_once_and_never_stored(cohere_server, tmp_path):
    cache = tmp_path / "vectors.sqlite"
    [before] = CohereEmbedder(cache).features(["a private line"])
    new, again = CohereEmbedder(cache).features(["another", "a private line"])
    assert [request["texts"] for request in cohere_server.requests] == [
        ["a private line"],
        ["another"],
    ]
    assert np.array_equal(before.tokens, again.tokens)
    assert not np.array_equal(new.tokens, again.tokens)
    assert b"private" not in cache.read_bytes()


def test_a_rate_limit_is_waited_out(cohere_server):
    cohere_server.statuses = [429]
    assert len(CohereEmbedder().features(["hello"])) == 1
    assert len(cohere_server.requests) == 2


def test_a_refused_key_is_named_but_not_shown(cohere_server):
    cohere_server.statuses = [401]
    with pytest.raises(StyleError, match="COHERE_API_KEY") as raised:
        CohereEmbedder().features(["hello"])
    assert "test-key" not in str(raised.value)


def test_a_missing_key_is_named():
    with pytest.raises(StyleError, match="Set COHERE_API_KEY"):
        CohereEmbedder()


def test_a_text_that_is_too_long_is_not_blamed_on_the_connection(cohere_server):
    cohere_server.statuses = [400]
    with pytest.raises(StyleError, match="512 tokens"):
        CohereEmbedder().features(["word " * 600])


def test_a_damaged_cache_is_named(cohere_server, tmp_path):
    (tmp_path / "vectors").write_bytes(b"not a database" * 99)
    with pytest.raises(StyleError, match="vectors cannot be used"):
        CohereEmbedder(tmp_path / "vectors")
