"""Each architecture against transformers, on a tiny model of its class with random weights."""

import json
import threading
import time

import numpy as np
import pytest

from assistant.errors import InputError
from assistant.models.embedded import EmbeddedModel, catalogue, chat
from assistant.models.embedded.checkpoint import Checkpoint
from assistant.models.embedded.decoder import Decoder, Job, Sampling
from tests.embedded.support import Hub, brief, drafts, save_tiny_model

# In the older form that Tencent publishes.
HY_MT = {"rope_theta": 1e4, "rope_scaling": {"type": "dynamic", "alpha": 1e3, "factor": 1.0}}
ARCHITECTURES = {
    "hunyuan_v1_dense": HY_MT | {"tie_word_embeddings": True},
    "llama": {},
    "mistral": {},
    "qwen2": {},
    "qwen3": {"tie_word_embeddings": True},
}


def converted(folder):
    from assistant.models.embedded.convert import convert

    convert(folder, folder / "converted")
    return Decoder(folder / "converted", ends=frozenset())


def logits(model, tokens):
    import torch

    return model(torch.tensor([tokens])).logits[0].detach().numpy()


@pytest.mark.parametrize("model_type", ARCHITECTURES)
def test_the_graph_gives_the_logits_that_transformers_gives(tmp_path, model_type):
    model = save_tiny_model(tmp_path, model_type, **ARCHITECTURES[model_type])
    decoder = converted(tmp_path)
    tokens = np.random.default_rng(0).integers(256, size=200).tolist()
    for prompt in (tokens, tokens[:150] + tokens[:9], tokens[5:20]):  # long, shared and unshared
        ours, theirs = decoder.read(prompt, threading.Event())[1], logits(model, prompt)[-1]
        # Eight bits cost up to 5%, and wrong rotary frequencies over 70%.
        assert np.linalg.norm(ours - theirs) < 0.08 * np.linalg.norm(theirs)


def test_a_script_that_is_spelt_byte_by_byte_has_room_for_its_reply(tmp_path):
    save_tiny_model(tmp_path, "llama")
    converted(tmp_path)
    loaded = chat.ChatModel(tmp_path / "converted")
    loaded.decoder = Decoder(tmp_path / "converted", ends=frozenset())  # writes until it is cut off
    asked = brief("Good night", to="my", n=1)
    *_, usage = chat.generate(asked, Checkpoint(str(tmp_path)), loaded, threading.Event())
    assert usage.output_tokens > 10 * len("Good night")


def test_replies_that_run_side_by_side_do_not_see_each_other(tmp_path):
    model = save_tiny_model(tmp_path, "hunyuan_v1_dense", **HY_MT)
    jobs = [Job([1, 2, 3, 4, 5], 8), Job([1, 2, 3, 9], 8)]
    sampling = Sampling(temperature=1, top_p=1, top_k=3, repetition_penalty=1)
    replies = list(
        converted(tmp_path).sample(jobs, 4, sampling, threading.Event(), greedy=True, seed=0)
    )
    assert len({(reply.job, reply.tokens) for reply in replies}) == 8
    assert sorted(reply.job for reply in replies if reply.greedy) == [0, 1]
    for reply in replies:
        scores = logits(model, jobs[reply.job].prompt + list(reply.tokens))[-9:-1]
        least = np.sort(scores)[:, -1 if reply.greedy else -3]
        assert (scores[range(8), reply.tokens] > least - 0.1).all()


def test_the_default_is_downloaded_and_converted_once_and_then_needs_no_network_or_torch(tmp_path):
    save_tiny_model(tmp_path / "tiny", "hunyuan_v1_dense", **HY_MT)
    files = {path.name: path.read_bytes() for path in (tmp_path / "tiny").iterdir()}
    program = """
import json, sys, threading
from assistant.brief import Brief
from assistant.models.embedded import EmbeddedModel
from assistant.request import Segment
notices, brief = [], Brief("translate", (Segment("Hello."),), "en", "ja", n=3)
model = EmbeddedModel(notify=notices.append)
*drafts, usage = model.generate(brief, threading.Event())
heavy = {"torch", "transformers"} & set(sys.modules)
print(json.dumps([model.name(brief), len(drafts), usage.cost, len(heavy), len(notices)]))
"""
    with Hub(files, tmp_path / "cache") as hub:
        with hub.start(program) as killed:
            while killed.poll() is None and not any(tmp_path.rglob("engine-*")):
                time.sleep(0.05)
            killed.kill()
        for run in [hub.start(program), hub.start(program)]:
            assert json.loads(run.communicate()[0])[:4] == [catalogue.TRANSLATOR, 3, 0, 0]
        assert sorted(hub.sent) == sorted(files)
        assert not any(tmp_path.rglob("engine-*"))

        hub.requests = 0
        assert json.loads(hub.start(program).communicate()[0]) == [catalogue.TRANSLATOR, 3, 0, 0, 0]
        assert hub.requests == 0

        # Damage that leaves the size as it was shows only on loading.
        (graph,) = (tmp_path / "cache").rglob("model.onnx")
        graph.write_bytes(bytes(graph.stat().st_size))
        assert json.loads(hub.start(program).communicate()[0]) == [catalogue.TRANSLATOR, 3, 0, 0, 1]
        assert hub.requests == 0


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("chat_template.jinja", "no chat template"),
        ("*.safetensors", "no safetensors weights"),
    ],
)
def test_an_unusable_folder_is_refused_with_the_cause(tmp_path, damage, cause):
    save_tiny_model(tmp_path, "llama")
    for path in tmp_path.glob(damage):
        path.unlink()
    with pytest.raises(ValueError, match=cause):
        converted(tmp_path)


def test_a_folder_that_brings_its_own_code_is_refused_and_the_code_never_runs(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("HF_HOME", str(tmp_path / "cache"))
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    (tmp_path / "config.json").write_text(json.dumps(config))
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / "model.safetensors").touch()
    with pytest.raises(InputError, match=r"cannot be run in-process.*--api-base"):
        drafts(EmbeddedModel(str(tmp_path)), brief("Hello."))
    assert not (tmp_path / "ran").exists()
