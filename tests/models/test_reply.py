"""Drafts out of a streamed reply, however it is worded and cut up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.brief import Brief
from assistant.models.base import Draft
from assistant.models.hosted.prompt import fence_for
from assistant.models.hosted.reply import ReplyReader
from assistant.request import Segment


def brief(*texts):
    return Brief("translate", tuple(map(Segment, texts or ["Good morning"])), "en", "de", 2)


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
        ('The format is <t id="1">…</t>, so <t>Tach</t>?</think><t id="1">Moin</t>', ["Moin"]),
        ('<t id="1" version="1">Moin</t><t version=2 id=1>Tach</t>', ["Moin", "Tach"]),
        ("<t>Moin \ud83d\ude00\ud83d</t>", ["Moin 😀\ufffd"]),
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


@given(st.lists(st.sampled_from([*FRAGMENTS, '<t id="1">', "a", "\ud83d"])), st.integers(1, 9))
def test_the_drafts_do_not_depend_on_where_the_stream_is_cut(fragments, step):
    reply, asked = "".join(fragments), brief("one", "two")
    assert read(asked, reply, step) == read(asked, reply, len(reply) + 1)


@pytest.mark.parametrize("lead", ["", "```xml\n"])
def test_a_draft_is_given_as_soon_as_it_is_closed(lead):
    reader = ReplyReader(brief(), "")
    assert list(reader.feed(f'{lead}<t id="1">Moin</t><t id')) == [Draft(0, "Moin")]
