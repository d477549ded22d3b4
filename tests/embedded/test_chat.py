"""The chat path, on a real small chat model."""

import threading
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.errors import CancelledError, InputError, TooLongError
from assistant.models.base import Draft
from assistant.models.embedded import EmbeddedModel
from assistant.models.embedded.chat import unwrapped
from assistant.models.embedded.chat_format import ChatFormat
from assistant.models.embedded.checkpoint import Checkpoint
from assistant.request import Passage, Recipient, Term
from tests.embedded.support import CASUAL, FORMAL, SMOL, brief, drafts, texts, voice


@pytest.fixture(scope="module")
def form():
    return ChatFormat(Checkpoint(SMOL).prepare(print, threading.Event()))


@pytest.fixture(scope="module")
def model(form):
    return EmbeddedModel(SMOL)


def test_writing_differs_by_profile(model):
    asked = brief("invite the team to lunch on Friday", to="en", mode="write", n=3)
    casual, formal = (texts(model, replace(asked, voice=own)) for own in (CASUAL, FORMAL))
    assert "lunch" in casual[0]
    assert "lunch" in formal[0]
    assert casual[0][0].islower()
    assert formal[0][0].isupper()
    assert len(set(casual)) == len(casual) > 1
    assert not set(casual) & set(formal)


def test_rewriting_differs_by_profile(model):
    asked = brief("I can't come tomorrow because my car broke down.", to="en", mode="rewrite")
    casual, formal = (texts(model, replace(asked, voice=own)) for own in (CASUAL, FORMAL))
    assert "car" in casual[0]
    assert "car" in formal[0]
    assert casual[0][0].islower()
    assert formal[0][0].isupper()


def test_each_segment_gets_its_own_drafts_and_usage_is_counted(model):
    asked = brief("the dog is ill", "the train is late", to="en", mode="rewrite")
    *found, usage = model.generate(asked, threading.Event())
    assert "dog" in next(draft.text for draft in found if draft.segment == 0)
    assert "train" in next(draft.text for draft in found if draft.segment == 1)
    assert usage.input_tokens > usage.output_tokens > 0
    assert usage.cost == 0


def test_asking_again_gives_other_wordings(model):
    asked = brief("thank Jo for the cake", to="en", mode="write")
    first = texts(model, asked)
    again = texts(model, replace(asked, avoid=tuple(first)))
    assert again
    assert not set(again) & set(first)


def test_a_reply_that_runs_out_of_tokens_is_flagged(model):
    asked = brief("thank Jo for the cake", to="en", mode="write", max_output_tokens=2)
    assert {draft.cut_off for draft in drafts(model, asked)} == {True}


def test_stop_ends_generation_and_the_model_still_works(model):
    stop = threading.Event()
    asked = brief("thank Jo for the cake", to="en", mode="write", n=6)
    with pytest.raises(CancelledError):
        for event in model.generate(replace(asked, attempt=1), stop):
            assert isinstance(event, Draft)
            stop.set()
    assert texts(model, replace(asked, n=1))


def test_a_long_text_sheds_samples_and_a_longer_one_is_refused(model):
    wordy = voice([f"{n} " + "x7 " * 60 for n in range(8)], True)

    def prompt(words):
        return model.prompts(brief("word " * words, to="en", mode="rewrite", voice=wordy))[0]

    shown = [prompt(words)[0]["content"].count("x7") for words in (10, 1400)]
    assert shown[0] == 8 * 60 > shown[1] > 0
    with pytest.raises(TooLongError, match="shorter"):
        prompt(1700)


CONTROLS = ["<|im_end|>", "<|im_start|>", "<|endoftext|>", "<|", "im_end|>", "<", "a", "\n"]


@given(pieces=st.lists(st.sampled_from(CONTROLS)))
def test_control_tokens_in_a_text_stay_text(form, pieces):
    def controls(text):
        return [token for token in form.encode([{"role": "user", "content": text}]) if token < 3]

    text = "".join(pieces)
    assert controls(text) == controls("hello")
    assert text in form.decode(form.encode([{"role": "user", "content": text}]))


@pytest.mark.parametrize(
    ("reply", "source", "expected"),
    [
        ("<think>hm</think>\nHallo", "Hello", "Hallo"),
        ("<think>never ends", "Hello", ""),
        ("<think>a</think> b", "<think>x</think> y", "<think>a</think> b"),
        ('"Hallo"', "Hello", "Hallo"),
        ("„Hallo“", '"Hello"', "„Hallo“"),
        ('"Ja" oder "nein"', "Yes or no", '"Ja" oder "nein"'),
        ("```text\nHallo\n```", "Hello", "Hallo"),
    ],
)
def test_only_wrapping_that_the_source_lacks_is_stripped(reply, source, expected):
    assert unwrapped(reply, source) == expected


def hy_mt_prompt(asked):
    ((message,),) = EmbeddedModel("tencent/Hy-MT2-7B").prompts(asked)
    assert message["role"] == "user"
    return message["content"]


def test_hy_mt_gets_its_makers_default_form():
    assert hy_mt_prompt(brief("Hi {{ 1 + 1 }}")) == (
        "Translate the following text into German. Note that you should only output the "
        "translated result without any additional explanation:\n\nHi {{ 1 + 1 }}"
    )


def test_hy_mt_is_told_of_voice_address_terms_and_context():
    prompt = hy_mt_prompt(
        brief(
            "Open the app",
            voice=CASUAL,
            recipient=Recipient("informal"),
            terms=(Term("app", "Anwendung"),),
            context=(Passage("before", "Sign in."),),
        )
    )
    assert prompt.startswith("[Background Information]\nThe text before: Sign in.")
    assert "app translates to Anwendung\n\n[Source Text]\nOpen the app\n" in prompt
    assert "starts sentences in lower case" in prompt
    assert prompt.endswith('as "du".\n4. Translate the [Source Text] into German.')


@pytest.mark.parametrize(
    ("tag", "name"), [("zh-TW", "Traditional Chinese"), ("zh-Hans", "Chinese"), ("bn", "Bengali")]
)
def test_hy_mt_is_given_the_names_that_its_maker_lists(tag, name):
    assert f"into {name}." in hy_mt_prompt(brief("Hi", to=tag))


def test_hy_mt_gets_the_plain_form_on_a_second_attempt():
    again = brief("Hi", voice=CASUAL, context=(Passage("before", "Sign in."),), attempt=1)
    assert hy_mt_prompt(again) == hy_mt_prompt(brief("Hi"))


@pytest.mark.parametrize("name", ["tencent/Hy-MT2-7B", "google-t5/t5-large"])
def test_a_translator_is_not_asked_to_write(name):
    with pytest.raises(InputError, match="only translates"):
        drafts(EmbeddedModel(name), brief("thank Jo", to="en", mode="write"))
