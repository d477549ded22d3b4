"""Real small translators, and how they stand in for the default."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from assistant.errors import CancelledError, InputError
from assistant.models.embedded import EmbeddedModel, catalogue, status
from assistant.models.embedded.checkpoint import FILES, Checkpoint
from assistant.request import Recipient, Term
from assistant.segments import markup
from styleprofile import hub
from styleprofile.address import address_in
from styleprofile.errors import DownloadError
from tests.embedded.support import SMOL, T5, brief, drafts, texts


@pytest.fixture(scope="module")
def model():
    return EmbeddedModel(T5)


class FakeHub:
    """The first choices fail with `error`, and only the stand-ins in `here` count as downloaded."""

    def __init__(self, monkeypatch):
        self.asked, self.here, self.error = [], set(), DownloadError("It was refused.")
        self.folders = {name: hub.fetch(name, FILES) for name in (T5, SMOL, catalogue.INTO_ENGLISH)}
        monkeypatch.setattr(hub, "fetch", self._fetch)
        monkeypatch.setattr(hub, "cached", self._cached)

    def _cached(self, name, _files=()):
        return self.folders[name] if name in self.here else None

    def _fetch(self, name, *_):
        self.asked.append(name)
        if name not in self.folders:
            raise self.error
        self.here.add(name)
        return self.folders[name]


@pytest.fixture
def refused(monkeypatch, tmp_path):
    shared = hub.cache_folder
    first_choices = catalogue.TRANSLATOR, catalogue.WRITER
    monkeypatch.setattr(
        hub, "cache_folder", lambda name: tmp_path / name if name in first_choices else shared(name)
    )
    monkeypatch.setattr(catalogue, "FROM_ENGLISH", T5)
    monkeypatch.setattr(catalogue, "SMALL_WRITER", SMOL)
    return FakeHub(monkeypatch)


def test_a_stand_in_is_announced_in_every_run_but_the_hub_is_asked_in_the_first_alone(refused):
    asked = brief("The house is small.")
    for _run in range(2):
        notices = []
        model = EmbeddedModel(notify=notices.append)
        assert texts(model, asked)[0] == texts(model, asked)[0] == "Das Haus ist klein."
        (notice,) = [line for line in notices if "stands in" in line]
        assert notice.endswith(f"--model hf:{catalogue.TRANSLATOR}")
        assert model.name(asked) == T5
        assert refused.asked == [catalogue.TRANSLATOR, T5]
    assert (catalogue.TRANSLATOR, False) in status()


def test_the_first_choice_is_tried_again_a_day_later_and_a_failure_stops_nothing(refused, tmp_path):
    asked = brief("The house is small.")
    texts(EmbeddedModel(), asked)
    yesterday = time.time() - 25 * 3600
    for path in tmp_path.rglob("*"):
        os.utime(path, (yesterday, yesterday))
    refused.error = hub.BrokenOffError("Try again.")
    for _run in range(2):
        assert texts(EmbeddedModel(), asked)[0] == "Das Haus ist klein."
        assert refused.asked == [catalogue.TRANSLATOR, T5, catalogue.TRANSLATOR]


def test_the_first_choice_takes_over_once_it_is_downloaded(refused):
    asked = brief("Hello.")
    refused.here.add(T5)
    assert EmbeddedModel().name(asked) == T5
    refused.folders[catalogue.TRANSLATOR] = refused.folders[SMOL]
    Checkpoint(catalogue.TRANSLATOR).download(print, threading.Event())
    assert EmbeddedModel().name(asked) == catalogue.TRANSLATOR


def test_a_download_that_breaks_off_brings_no_stand_in(refused):
    refused.error = hub.BrokenOffError("Try again.")
    with pytest.raises(DownloadError):
        drafts(EmbeddedModel(), brief("The house is small."))
    assert refused.here == set()


def test_writing_has_a_stand_in_too(refused):
    model, asked = EmbeddedModel(), brief("thank Jo for the cake", to="en", mode="write", n=1)
    assert "cake" in texts(model, asked)[0]
    assert model.name(asked) == SMOL


def test_german_reaches_french_through_english(refused):
    model, asked = EmbeddedModel(), brief("Das Haus ist klein.", source="de", to="fr")
    assert texts(model, asked)[0] == "La maison est petite."
    assert model.name(asked) == f"{catalogue.INTO_ENGLISH} + {T5}"


@pytest.mark.parametrize("to", ["ja", "es", "sw"])
def test_other_pairs_say_what_to_do(refused, to):
    with pytest.raises(InputError, match="--model"):
        drafts(EmbeddedModel(), brief("Hello.", to=to))


def test_naming_and_showing_prompts_download_nothing(refused):
    model, asked = EmbeddedModel(), brief("Hello.", to="ja")
    assert model.name(asked) == catalogue.TRANSLATOR
    assert "into Japanese" in model.prompts(asked)[0][0]["content"]
    assert refused.asked == []


def test_the_prompts_shown_are_the_tidied_sentences(model):
    shown = model.prompts(brief("i dont know Søren. can u help 😀"))
    assert [message["content"] for (message,) in shown] == [
        "translate English to German: (1) I don't know X1Z.",
        "translate English to German: (1) Can you help?",
    ]


def test_drafts_are_distinct_and_belong_to_their_segments(model):
    found = drafts(model, brief("We bought a very large new house.", "😀", "The dog sleeps.", n=4))
    by_segment = [[draft.text for draft in found if draft.segment == n] for n in range(3)]
    assert 2 < len(set(by_segment[0])) == len(by_segment[0]) <= 4
    assert "Haus" in by_segment[0][0]
    assert by_segment[1] == ["😀"]
    assert "Hund" in by_segment[2][0]


@pytest.mark.parametrize(
    "kept", ["https://example.com/a?b=1", "{name}", "%(user)s", "<x1/>", "Łukasz", "東京", "</s>"]
)
def test_what_the_model_cannot_spell_comes_through(model, kept):
    best = texts(model, brief(f"We sent the letter to {kept} yesterday 👍🏽\n\n- Thank you."))[0]
    assert f" {kept} " in best
    assert "gestern" in best
    assert " 👍🏽\n\n- " in best


def test_paired_markers_and_terms_are_kept(model):
    source = "Open the <g1>dashboard</g1> and read <x2/> messages."
    best = texts(model, brief(source, terms=(Term("dashboard", "Cockpit"),)))[0]
    assert "Cockpit" in best
    assert markup.is_intact(source, best)


def test_a_short_sentence_does_not_become_a_hotel_review():
    asked = brief("The shower was cold.", "The town clock was always late.", "see u soon", n=1)
    shower, clock, farewell = texts(EmbeddedModel("google-t5/t5-base"), asked)
    assert "Dusche" in shower
    assert "uhr" in clock.lower()
    assert "bald sehen" in farewell


def test_letters_that_the_model_lacks_are_restored(model):
    assert "Änderungen" in texts(model, brief("The changes are important."))[0]


@pytest.mark.parametrize("to", ["de", "fr"])
@pytest.mark.parametrize("address", ["informal", "formal"])
def test_the_asked_form_of_address_is_used(model, to, address):
    for source in ("Can you send me your report?", "I know that you love your mother, my dear."):
        best = texts(model, brief(source, to=to, recipient=Recipient(address)))[0]
        assert address_in(best, to) == address


def test_asking_again_gives_other_wordings(model):
    asked = brief("We would like to talk about the plan next week.")
    first = texts(model, asked)
    assert not set(first) & set(texts(model, replace(asked, avoid=tuple(first))))
    assert set(first) != set(texts(model, replace(asked, attempt=1)))


def test_threads_share_a_model(model):
    briefs = [brief(f"I have {n} books.") for n in range(20, 24)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda asked: texts(model, asked)[0], briefs))
    assert found == [f"Ich habe {n} Bücher." for n in range(20, 24)]


def test_stop_ends_a_long_brief(model):
    stop = threading.Event()
    with pytest.raises(CancelledError):
        for _ in model.generate(brief(*(f"Room {n}." for n in range(500)), n=6), stop):
            stop.set()
