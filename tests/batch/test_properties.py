import json
import zlib

from hypothesis import example, given
from hypothesis import strategies as st

from assistant.batch import packing
from assistant.batch.conventions import Conventions
from assistant.batch.journal import Journal
from assistant.batch.piece import Option, Piece
from assistant.request import Request, Segment

WORDS = st.sampled_from(["the skipper", "you", "and Marigold", "the harbour", "slowly", "x" * 300])
TEXTS = st.lists(WORDS, min_size=1, max_size=5).map(" ".join)


def piece(place, text, lang="en"):
    return Piece(Segment(text), lang, "de", str(place), (), place)


@given(st.lists(st.text(st.characters(exclude_categories=())), max_size=4), st.data())
def test_a_torn_journal_gives_back_every_whole_record(tmp_path_factory, texts, data):
    journal = Journal(tmp_path_factory.mktemp("torn") / "a.journal")
    journal.path.touch()
    ends = []
    for place, text in enumerate(texts):
        finished = piece(place, "")
        finished.found = (Option(text, 0.5),)
        journal.keep(finished, "model", provisional=False)
        ends.append(journal.path.stat().st_size)
    cut = data.draw(st.integers(0, max(ends, default=0)))
    journal.path.write_bytes(journal.path.read_bytes()[:cut])
    journal.edited("key", "after the crash")
    memory = journal.read()
    whole = [text for text, end in zip(texts, ends, strict=True) if end <= cut]
    assert [options[0].text for _, options in memory.results.values()] == whole
    assert memory.edits == {"key": "after the crash"}


ATOMS = st.sampled_from([1, 2, "key", "asked", "draft", "judged", "result", "split", "edit", None])
VALUES = st.recursive(ATOMS, st.lists, max_leaves=6)
RECORDS = st.builds(lambda kind, rest: [1, kind, "key", *rest], ATOMS, st.lists(VALUES, max_size=3))


def checksummed(content):
    return b"\n%08x %s" % (zlib.crc32(content), content)


@given(st.lists(st.binary() | (VALUES | RECORDS).map(lambda value: json.dumps(value).encode())))
@example([b"", b"[" * 100_000])
def test_no_line_keeps_the_journal_from_being_read(tmp_path_factory, contents):
    journal = Journal(tmp_path_factory.mktemp("odd") / "a.journal")
    journal.path.write_bytes(b"".join(map(checksummed, contents)))
    journal.edited("mine", "kept")
    assert journal.read().edits["mine"] == "kept"


def test_tidying_keeps_what_a_newer_version_wrote(tmp_path):
    journal, newer = Journal(tmp_path / "a.journal"), checksummed(b'[2,"result","key"]')
    journal.path.write_bytes(newer + checksummed(b'[1,"judged","key"]') * 300)
    journal.tidy(())
    assert journal.path.read_bytes() == newer


@given(
    st.lists(st.tuples(TEXTS, st.sampled_from(["en", "en", "fr"])), max_size=80),
    st.integers(1, 6),
    st.integers(1, 30),
)
def test_every_piece_is_in_one_pack_and_each_convention_is_settled_in_one(rows, n, jobs):
    pieces = [piece(place, *row) for place, row in enumerate(rows)]
    conventions = Conventions(pieces, Request("de"), "en", hosted=True)
    first, rest = packing.schedule(pieces, conventions, n, jobs, 1.0, hosted=True)
    packs = first + rest
    assert sorted(each.place for pack in packs for each in pack) == list(range(len(rows)))
    assert all(len({each.lang for each in pack}) == 1 for pack in packs)
    matters = [m for pack in first for m in {m for each in pack for m in conventions.matters(each)}]
    assert len(matters) == len(set(matters))
