import gzip
import json
import shutil

import numpy as np
import pytest

from styleprofile import blend, enroll, score
from styleprofile.embedders.local import local_embedder
from styleprofile.errors import StyleError
from styleprofile.model import encoder, folder
from styleprofile.model.rows import unit
from styleprofile.training.style import augmentation, topics
from styleprofile.training.style.cases import Cases
from styleprofile.training.style.corpus import Corpus, Voice, corpus_files, read_corpus
from styleprofile.training.style.embedding import embed
from styleprofile.training.style.run import Inputs, train
from styleprofile.training.style.workshop import Workshop

WORDS = ("tea", "rain", "train", "book", "garden", "letter", "music", "dinner", "river", "window")
MANNERS = ("{}!!", "well, {}...", "So: {}.", "{} :)", "({})", "ok {} ok", "-- {}?", "Oh, {}; yes")
QUICK = 0.002


def lines_of(author, count=24):
    random = np.random.default_rng(author)
    return [MANNERS[author].format(" ".join(random.choice(WORDS, 3))) for _ in range(count)]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def corpus(tmp_path):
    rows = [
        {"author": author, "lang": "en", "doc": number // 4, "text": text}
        for author in range(len(MANNERS))
        for number, text in enumerate(lines_of(author))
    ]
    return write_rows(tmp_path / "invented.jsonl", rows)


def test_a_model_trained_on_cohere_vectors_scores_through_cohere(
    corpus, cohere_server, ownvoice, tmp_path, casual
):
    pool = write_rows(tmp_path / "pool.jsonl", ({"lang": "en", "text": t} for t in lines_of(0, 90)))
    pair = {"pair": "en-de", "formal": "Kommen Sie?", "informal": "Kommst du?"}
    pairs = write_rows(tmp_path / "pairs.jsonl", [pair, pair | {"split": "test"}])
    out = tmp_path / "model"
    options = ["--embedder", "cohere", "--effort", QUICK, "--pool", pool, "--register-pairs", pairs]
    report = json.loads(ownvoice("train", corpus, "--out", out, *options, "--json").stdout)
    assert report["pairs"]["seen authors"].keys() >= {"accuracy", "precision", "recall", "F1"}
    assert report["data"]["borrowed lines"] > 0
    assert report["data"]["register pairs"] == 1
    assert {"losses.png", "separation.png", "report.json"} < {file.name for file in out.iterdir()}
    assert "--replace" in ownvoice("train", corpus, "--out", out).stderr

    profile = enroll(lines_of(1), "en", model=out)
    own, other = score(profile, ["well, snow and wind...", "So: snow and wind."], "en")
    assert own.match > other.match
    assert "So: snow and wind." in cohere_server.requests[-1]["texts"]
    with pytest.raises(StyleError, match="different style models"):
        blend([(profile, 1), (casual, 1)])

    shutil.rmtree(out)
    asked = len(cohere_server.requests)
    assert score(profile, ["well, snow..."], "en") == score(
        enroll(profile.lines), ["well, snow..."], "en"
    )
    assert len(cohere_server.requests) == asked


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr("styleprofile.training.style.workshop._SECONDS_BETWEEN_CHECKPOINTS", 0)
    steps = []

    def fit(name, stop_at=None):
        def progress(_stage, done, _total):
            steps.append(done)
            if done == stop_at:
                raise KeyboardInterrupt

        def loss(weights, batch):
            return ((weights["line.weight"].cpu().sum() - batch) ** 2).sum()

        workshop = Workshop(tmp_path / name, progress=progress)
        return workshop.fit("line", {"line": (2, 2)}, lambda random: random.random(), loss, 8, 1.0)

    whole = fit("whole")
    with pytest.raises(KeyboardInterrupt):
        fit("cut", stop_at=5)
    steps.clear()
    assert np.array_equal(fit("cut")["line.weight"], whole["line.weight"])
    assert steps == [6, 7, 8]


def test_training_and_scoring_compute_the_same_embeddings(tmp_path):
    texts, weights = ["Bis morgen!", "see you at the station"], folder.load().viewer.weights
    embedded = embed(texts, local_embedder(), Workshop(tmp_path, device="cpu"))
    scaled = dict(weights) | embedded.scaling
    nothing = {name: 0 * mean for name, mean in weights.items() if name.startswith("language.")}
    read = folder.sentences.read(
        scaled | nothing, texts, ["de", "en"], local_embedder().features(texts)
    )
    assert unit(embedded.through(encoder.siamese, weights)) == pytest.approx(read.style, abs=0.01)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"author": "a", "lang": "en", "text": "hi"}\n', "6 or more authors"),
        (b'\n{"author": "a", "text": "hi"}\n', "Line 2 of"),
        (b"author,lang,text\n", "Line 1 of"),
        (b"[1]\n", "Line 1 of"),
    ],
)
def test_a_bad_corpus_is_explained(tmp_path, content, message):
    (tmp_path / "bad.jsonl").write_bytes(content)
    with pytest.raises(StyleError, match=message):
        train(Inputs([tmp_path / "bad.jsonl"]), tmp_path / "model")


def test_a_folder_yields_only_what_may_be_trained_on(tmp_path):
    for name in ("a.train.jsonl.gz", "a.dev.jsonl.gz", "b.eval.jsonl", "c.JSONL", "._c.jsonl", "x"):
        (tmp_path / name).touch()
    assert [file.name for file in corpus_files([tmp_path])] == ["a.train.jsonl.gz", "c.JSONL"]


def test_a_corpus_saved_on_windows_reads_the_same(corpus, tmp_path):
    saved = tmp_path / "invented.windows.jsonl"
    saved.write_bytes(b"\xef\xbb\xbf" + corpus.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert read_corpus([saved], 400).texts == read_corpus([corpus], 400).texts


def test_a_corpus_may_name_its_language_count_from_zero_and_cut_an_emoji(tmp_path):
    rows = ({"author": 0, "lang": "German", "doc": 0, "text": f"{n} \ud83d"} for n in range(12))
    read = read_corpus([write_rows(tmp_path / "a.jsonl", rows)], 400)
    assert (read.langs[0], read.voices[0].has_documents, read.texts[0]) == ("de", False, "0 ?")


def test_a_damaged_archive_is_named(corpus, tmp_path):
    packed = gzip.compress(corpus.read_bytes())
    (tmp_path / "a.jsonl.gz").write_bytes(packed[:10] + b"\xff" + packed[11:])
    with pytest.raises(StyleError, match="cannot be read"):
        read_corpus([tmp_path / "a.jsonl.gz"], 400)


def test_no_case_probes_a_document_that_it_enrolled():
    corpus, docs = Corpus(), np.arange(40) // 4
    for author in range(4):
        for lang in ("en", "fr"):  # translations of one another
            voice = Voice(
                "blog", str(author), lang, corpus.add(["text"] * 40, lang), docs + 10 * author
            )
            corpus.voices.append(voice)
    doc_of = np.concatenate([voice.docs for voice in corpus.voices])
    random = np.random.default_rng(0)
    cases = [Cases(corpus.voices).draw(random) for _ in range(60)]
    assert any(case.crosses for case in cases)
    assert all(set(doc_of[case.enrolment]).isdisjoint(doc_of[case.probes]) for case in cases)


def around(axis, count, seed=0):
    return unit(np.eye(8)[axis] + np.random.default_rng(seed).normal(0, 0.05, (count, 8)))


def test_clusters_stop_at_a_radius_and_not_a_count():
    points = np.concatenate([around(axis, 10) for axis in range(5)])
    assert [len(set(topics.clusters(points, radius))) for radius in (0.2, 2)] == [5, 1]


def test_a_triplet_changes_the_topic_or_the_author_but_not_both():
    peers = [Voice("s", str(a), "en", np.arange(20) + 20 * a, np.zeros(20)) for a in range(3)]
    anchor, positive, negative = topics.triplets(
        peers, np.arange(60) % 4, np.random.default_rng(0)
    ).T
    assert len(anchor) > 10
    assert all((anchor // 20 == positive // 20) & (anchor % 4 != positive % 4))
    assert all((anchor // 20 != negative // 20) & (anchor % 4 == negative % 4))


def test_augmentation_takes_the_lesser_of_15_and_70_percent_and_drops_strange_topics():
    own = np.concatenate([around(0, 3, seed=1), -around(0, 3, seed=2)])
    pool = np.concatenate([around(0, 40), -around(0, 10), around(1, 4)])
    kept = augmentation.borrowed(own, pool)
    assert np.histogram(kept, [0, 40, 50, 54])[0].tolist() == [15, 7, 0]


def test_aya_is_read_by_its_own_columns(tmp_path, monkeypatch):
    parquet, pyarrow = pytest.importorskip("pyarrow.parquet"), pytest.importorskip("pyarrow")
    table = {"targets": ["Bonjour.", "Hallo.", "?"], "language_code": ["fra", "deu", "qqq"]}
    parquet.write_table(pyarrow.table(table), tmp_path / "aya.parquet")
    monkeypatch.setattr(
        "huggingface_hub.hf_hub_download", lambda *_, **__: tmp_path / "aya.parquet"
    )
    corpus = Corpus(voices=[Voice("s", "a", "fr", np.arange(0), np.arange(0))])
    pool = augmentation.add_pool(corpus, ["aya"], np.random.default_rng(0))
    assert (corpus.at(pool["fr"]), list(pool)) == (["Bonjour."], ["fr"])
