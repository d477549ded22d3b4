"""The hosted path, through the real litellm, against a loopback server."""

import os
import socket
import subprocess
import sys
import time
from threading import Event

import pytest

from assistant import errors
from assistant.brief import Brief
from assistant.models.base import Draft, Usage
from assistant.models.hosted import HostedModel
from assistant.request import Segment
from tests.support.server import Reply, Server, translating

PROVIDERS = {
    "openai/gpt-4o-mini": "/v1",
    "anthropic/claude-sonnet-5": "",
    "cohere_chat/command-a-03-2025": "/v2/chat",
    "gemini/gemini-3.8-flash": "",
    "ollama_chat/llama3.2": "",
    "ollama/llama3.2": "",
    "meta-llama/Llama-3.2-3B": "/v1",
    "vllm/llama": "/v1",
}
OPENAI, ANTHROPIC, COHERE, GEMINI, OLLAMA, *_ = PROVIDERS
# These speak OpenAI's protocol.
OTHERS = "azure/mine", "openrouter/a/b", "mistral/m", "groq/m", "deepseek/m"


def brief(*texts, n=2):
    return Brief("translate", tuple(map(Segment, texts or ["Good morning"])), "en", "de", n)


def generate(server, asked=None, name=OPENAI, **options):
    model = HostedModel(name, server.url + PROVIDERS.get(name, ""), **options)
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


@pytest.mark.parametrize("name", [OPENAI, ANTHROPIC, GEMINI, OLLAMA, *OTHERS])
def test_an_error_in_mid_stream_keeps_the_whole_drafts_before_it(server, name):
    server.answer = Reply('Sure! <t id="1">Moin</t><t id="1">Guten Mor', failed=True)
    events = []
    with pytest.raises(errors.UnreachableError, match="Overloaded"):
        events.extend(HostedModel(name, server.url).generate(brief(), Event()))
    assert events == [Draft(0, "Moin"), Usage(1, None, None, None)]


@pytest.mark.parametrize(
    ("name", "finish"),
    [
        (OPENAI, "content_filter"),
        (ANTHROPIC, "refusal"),
        (COHERE, "ERROR"),
        (GEMINI, "MALFORMED_RESPONSE"),
        ("mistral/m", "error"),
        ("deepseek/m", "insufficient_system_resource"),
    ],
)
def test_a_reply_that_the_provider_gave_up_on_is_not_taken_for_whole(server, name, finish):
    server.answer = Reply("Guten Mor", finish=finish)
    assert generate(server, brief(n=1), name)[0] == [Draft(0, "Guten Mor", cut_off=True)]


@pytest.mark.parametrize("name", [*PROVIDERS, *OTHERS])
def test_a_custom_server_never_gets_a_providers_key_or_account(server, name, monkeypatch):
    for provider in ("CO", "COHERE", "GOOGLE", "OLLAMA", name.partition("/")[0].upper(), "OPENAI"):
        monkeypatch.setenv(f"{provider}_API_KEY", "sk-own-secret")
    for variable in ("ORGANIZATION", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{variable}", "sk-own-secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-A: sk-own-secret\nAuthorization: sk-own-secret")
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "sk-own-secret")
    server.answer = translating({"Good morning": ["Guten Morgen"]})
    assert generate(server, name=name)[0] == [Draft(0, "Guten Morgen")]
    assert "sk-own-secret" not in repr(server.requests)


def test_a_custom_server_gets_the_key_set_for_it(server, monkeypatch):
    monkeypatch.setenv("OWNVOICE_API_KEY", "for-this-server")
    generate(server)
    assert server.requests[0].headers["authorization"] == "Bearer for-this-server"


def test_openai_itself_gets_its_key_and_account(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/v1")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-own")
    monkeypatch.setenv("OPENAI_ORG_ID", "org-own")
    list(HostedModel(OPENAI).generate(brief(), Event()))
    headers = server.requests[0].headers
    assert (headers["authorization"], headers["openai-organization"]) == (
        "Bearer sk-own",
        "org-own",
    )


def test_a_keyring_that_fails_does_not_stop_a_request_that_needs_no_key(server, monkeypatch):
    def no_bus(*_):
        raise ConnectionRefusedError("no D-Bus session")

    monkeypatch.setattr("keyring.get_password", no_bus)
    server.answer = '<t id="1">Moin</t>'
    assert generate(server)[0] == [Draft(0, "Moin")]


def test_a_key_that_was_pasted_with_a_stray_character_is_named(server, monkeypatch):
    monkeypatch.setenv("OWNVOICE_API_KEY", "sk-own\u200b")
    with pytest.raises(errors.AccessError, match="character"):
        generate(server)


def test_text_for_a_server_on_this_machine_never_goes_to_a_proxy(server):
    program = "import sys; from assistant.model_trial import *; " + (
        "connect(Settings(model='local', api_base=sys.argv[1]), '', Event())"
    )
    environment = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
    server.answer = "Bonjour."
    with Server("Bonjour.") as proxy:
        environment["HTTP_PROXY"] = proxy.url
        subprocess.run([sys.executable, "-c", program, server.url], env=environment, check=True)
    assert (len(server.requests), len(proxy.requests)) == (1, 0)


def test_ollama_is_asked_for_nothing_but_the_reply(server, monkeypatch):
    monkeypatch.setenv("OLLAMA_API_BASE", server.url)
    server.answer = '<t id="1">Moin</t>'
    for _ in range(2):
        generate(server, name="ollama/unlisted")
    assert [request.path for request in server.requests] == ["/api/chat"] * 2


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


def test_a_rate_limit_is_waited_out(server):
    arrivals = []

    def answer(_request):
        arrivals.append(time.monotonic())
        limited = Reply("slow down", 429, {"Retry-After": "1"})
        return limited if len(arrivals) == 1 else '<t id="1">Moin</t>'

    server.answer = answer
    assert generate(server)[0] == [Draft(0, "Moin")]
    assert arrivals[1] - arrivals[0] >= 1


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        (OPENAI, Reply("later", 429, {"retry-after-ms": "86400000"})),
        (OPENAI, Reply("later", 429, {"Retry-After": "Wed, 21 Oct 2099 07:28:00 GMT"})),
        (OPENAI, Reply("busy", 503, {"Retry-After": "86400"})),
        (ANTHROPIC, Reply("later", 429, {"Retry-After": "86400"})),
        (COHERE, Reply("later", 429, {"Retry-After": "86400"})),
        (GEMINI, Reply("You exceeded your current quota", 429, code="86400s")),
    ],
)
def test_each_way_of_asking_for_a_wait_is_understood(server, name, reply):
    server.answer = reply
    with pytest.raises(errors.RateLimitError) as raised:
        generate(server, name=name)
    assert (raised.value.retry_after, len(server.requests)) == (86_400, 1)


@pytest.mark.parametrize(
    ("name", "reply", "said"),
    [
        (OPENAI, Reply("You exceeded your quota", 429, code="insufficient_quota"), "is spent"),
        (OPENAI, Reply("No more", 429, code="project_spend_limit_exceeded"), "is spent"),
        (OPENAI, Reply("Request too large for gpt on tokens per min", 429), "too long"),
        (OPENAI, Reply("Country not supported", 403), r"\(Country not supported\)"),
        (ANTHROPIC, Reply("No more", 429, code="enforced_spend_limit_reached"), "is spent"),
        (ANTHROPIC, Reply("You have reached your specified API usage limits", 400), "is spent"),
        (ANTHROPIC, Reply("Odd request", 400), r"\(Odd request\)"),
        (GEMINI, Reply("API key expired. Please renew the API key.", 400), "needs a key"),
        (OLLAMA, Reply("model 'llama3.2' not found", 404), "ollama pull llama3.2"),
        ("vllm/llama", Reply("longer than the maximum model length of 8", 400), "too long"),
        ("groq/m", Reply("Limit 6000 tokens per minute", 413, code="rate_limit_exceeded"), "long"),
    ],
)
def test_a_refusal_that_waiting_cannot_cure_says_what_it_is(server, name, reply, said):
    server.answer = reply
    with pytest.raises(errors.InputError, match=said):
        generate(server, name=name)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("reply", "error", "requests"),
    [
        (Reply("bad key", 401), errors.AccessError, 1),
        (Reply("no such model", 404), errors.AccessError, 1),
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


def test_a_model_that_gives_the_formats_example_back_is_sampled(server):
    server.queue = ['<t id="1">…</t>', "Guten Morgen", "Moin"]
    assert {draft.text for draft in generate(server)[0]} == {"Guten Morgen", "Moin"}


@pytest.mark.parametrize(("characters", "texts"), [(400_000, ["Moin"]), (400_001, [])])
def test_endless_reasoning_is_cut_off(server, characters, texts):
    server.answer = Reply('<t id="1">Moin</t>', reasoning="x" * characters)
    assert [draft.text for draft in generate(server)[0]] == texts


@pytest.mark.parametrize("name", [OPENAI, OLLAMA])
def test_reasoning_in_the_text_gives_no_draft(server, name):
    server.answer = '<think>Let me see: perhaps <t id="1">Tach</t>?</think><t id="1">Moin</t>'
    assert generate(server, name=name)[0] == [Draft(0, "Moin")]
