"""The hosted path, through the real litellm, against a loopback server."""

import socket
import time
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import errors
from assistant.brief import Brief
from assistant.models.base import Draft, Usage
from assistant.models.hosted import HostedModel
from assistant.models.hosted.prompt import fence_for
from assistant.models.hosted.reply import ReplyReader
from assistant.request import Segment
from tests.support.server import Reply, translating

PROVIDERS = {
    "openai/gpt-4o-mini": "/v1",
    "anthropic/claude-sonnet-5": "",
    "cohere_chat/command-a-03-2025": "/v2/chat",
    "gemini/gemini-3.8-flash": "",
    "ollama_chat/llama3.2": "",
    "ollama/llama3.2": "",
    "meta-llama/Llama-3.2-3B": "/v1",
}


def brief(*texts, n=2):
    return Brief("translate", tuple(map(Segment, texts or ["Good morning"])), "en", "de", n)


def generate(server, asked=None, name="openai/gpt-4o-mini", **options):
    model = HostedModel(name, server.url + PROVIDERS[name], **options)
    events = list(model.generate(asked or brief(), Event()))
    usage = sum((event for event in events if isinstance(event, Usage)), Usage())
    return [event for event in events if isinstance(event, Draft)], usage


@pytest.mark.parametrize("name", PROVIDERS)
def test_each_provider_streams_drafts_and_usage_in_one_request(server, name):
    server.answer = translating({"Good morning": ["Guten Morgen", "Moin"]})
    drafts, usage = generate(server, name=name)
    assert drafts == [Draft(0, "Guten Morgen"), Draft(0, "Moin")]
    [request] = server.requests
    assert usage.input_tokens == len(request.prompt) // 4
    assert (usage.cost is None) == ("llama" in name)
    assert not {"n", "temperature", "num_generations"} & request.body.keys()


@pytest.mark.parametrize("name", PROVIDERS)
def test_an_untagged_reply_that_hit_the_limit_is_marked_cut_off(server, name):
    server.answer = Reply("Guten Mor", cut_off=True)
    assert generate(server, brief(n=1), name)[0] == [Draft(0, "Guten Mor", cut_off=True)]


@pytest.mark.parametrize("name", PROVIDERS)
def test_a_dropped_stream_is_an_error_and_is_not_paid_for_again(server, name):
    server.answer = Reply("Guten Morgen, und dann", dropped=True)
    with pytest.raises(errors.UnreachableError):
        generate(server, name=name)
    assert len(server.requests) == 1


@pytest.mark.parametrize("name", PROVIDERS)
def test_a_custom_server_never_gets_a_providers_key(server, name, monkeypatch):
    for provider in ("OPENAI", "ANTHROPIC", "COHERE", "CO", "GEMINI", "GOOGLE", "OLLAMA"):
        monkeypatch.setenv(f"{provider}_API_KEY", "sk-own-secret")
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "sk-own-secret")
    server.answer = translating({"Good morning": ["Guten Morgen"]})
    generate(server, name=name)
    assert "sk-own-secret" not in repr(server.requests)


def test_a_custom_server_gets_the_key_set_for_it(server, monkeypatch):
    monkeypatch.setenv("OWNVOICE_API_KEY", "for-this-server")
    generate(server)
    assert server.requests[0].headers["authorization"] == "Bearer for-this-server"


def test_anthropic_is_asked_to_cache_the_voice_and_ollama_for_enough_context(server):
    generate(server, name="anthropic/claude-sonnet-5")
    generate(server, name="ollama_chat/llama3.2")
    assert server.requests[0].body["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert server.requests[1].body["options"]["num_ctx"] >= 8192


def test_usage_that_the_server_does_not_report_is_unknown(server):
    server.answer = Reply('<t id="1">Moin</t>', usage=False)
    assert generate(server)[1] == Usage(1, None, None, None)


def test_cost_is_at_list_prices(server):
    server.answer = '<t id="1">Moin</t>'
    usage = generate(server)[1]
    assert usage.cost == pytest.approx(usage.input_tokens * 0.15e-6 + usage.output_tokens * 0.6e-6)


@pytest.mark.parametrize("name", ["openai/gpt-4o-mini", "anthropic/claude-sonnet-5"])
def test_a_rate_limit_is_waited_out(server, name):
    arrivals = []

    def answer(_request):
        arrivals.append(time.monotonic())
        limited = Reply("slow down", 429, {"Retry-After": "1"})
        return limited if len(arrivals) == 1 else '<t id="1">Moin</t>'

    server.answer = answer
    assert generate(server, name=name)[0] == [Draft(0, "Moin")]
    assert arrivals[1] - arrivals[0] >= 1


@pytest.mark.parametrize(
    ("reply", "error", "requests"),
    [
        (Reply("bad key", 401), errors.AccessError, 1),
        (Reply("no such model", 404), errors.AccessError, 1),
        (Reply("insufficient_quota", 429), errors.AccessError, 1),
        (Reply("later", 429, {"Retry-After": "3600"}), errors.RateLimitError, 1),
        (Reply("later", 429, {"Retry-After": "0"}), errors.RateLimitError, 3),
        (Reply("This model's maximum context length is 8 tokens", 400), errors.TooLongError, 1),
        (Reply("oops", 500), errors.UnreachableError, 3),
        (Reply(delay=2), errors.TimedOutError, 1),
    ],
)
def test_failures_are_named_and_retried_only_where_that_can_help(server, reply, error, requests):
    server.answer = reply
    with pytest.raises(error):
        generate(server, timeout=1 if reply.delay else 30)
    assert len(server.requests) == requests


def test_a_key_that_the_server_echoes_is_not_shown(server, monkeypatch):
    monkeypatch.setenv("OWNVOICE_API_KEY", "for-this-server")
    server.answer = Reply("cannot parse for-this-server", 400)
    with pytest.raises(errors.InputError, match=r"cannot parse \[key\]"):
        generate(server)


def test_a_closed_port_is_unreachable():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        model = HostedModel("local", f"http://127.0.0.1:{reserved.getsockname()[1]}/v1")
        model.retries = 0
        with pytest.raises(errors.UnreachableError, match=r"Cannot reach 127\.0\.0\.1"):
            list(model.generate(brief(), Event()))


def test_a_model_that_ignores_the_format_is_sampled(server):
    server.queue = ["Guten Morgen", "Moin", "Morgen"]
    drafts, usage = generate(server, brief(n=3))
    assert {draft.text for draft in drafts} == {"Guten Morgen", "Moin", "Morgen"}
    assert usage.requests == 3
    assert "<t id" not in server.requests[1].prompt


def read(asked, reply, step=3):
    reader = ReplyReader(asked, fence_for(asked))
    pieces = [reply[start : start + step] for start in range(0, len(reply), step)]
    drafts = [draft for piece in pieces for draft in reader.feed(piece)]
    return [*drafts, *reader.finish(complete=True)]


@pytest.mark.parametrize(
    ("reply", "texts"),
    [
        ('Sure! Here:\n```\n<t id="1">Moin</t>\n```\nAnything else?', ["Moin"]),
        ('<think>maybe <t id="1">Tach</t></think><t id="1">Moin</t>', ["Moin"]),
        ("<think>hmm</think>\nMoin", ["Moin"]),
        ("<think>and it never ends", []),
        ("<t id=1>Moin</t><t id='2'>Tach</t><t>Hi</t>", ["Moin", "Tach"]),
        ("Here you go:\n1. Moin\n2. Tach", ["Moin", "Tach"]),
        ('<t id="1">Tee &amp; Kuchen</t>', ["Tee & Kuchen"]),
    ],
)
def test_drafts_are_found_in_untidy_replies(reply, texts):
    assert [draft.text for draft in read(brief(), reply)] == texts


def test_segments_are_matched_by_id_and_an_unclosed_one_is_cut_off():
    drafts = read(brief("a", "b", "c"), '<t id="2">B</t><t id="9">?</t><t id="1">A</t><t id="3">C')
    assert drafts == [Draft(1, "B"), Draft(0, "A"), Draft(2, "C", cut_off=True)]


FRAGMENTS = [
    "<t>",
    "</t>",
    '<t id="2">',
    "</t1>",
    "</source>",
    "<think>",
    "</think>",
    "&amp;",
    "é",
    "\n",
]


@given(
    st.lists(st.lists(st.sampled_from(FRAGMENTS), max_size=5).map("".join), min_size=1, max_size=3),
    st.integers(1, 9),
)
def test_any_text_survives_the_reply_format(middles, step):
    texts = [f"a{middle}z" for middle in middles]
    asked = brief(*texts)
    tag = f"t{fence_for(asked)}"
    reply = "\n".join(f'<{tag} id="{n}">{text}</{tag}>' for n, text in enumerate(texts, 1))
    assert read(asked, reply, step) == [Draft(n, text) for n, text in enumerate(texts)]
