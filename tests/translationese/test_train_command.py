import json
import sys

import pytest

from tests.translationese.texts import plain, stilted


@pytest.fixture
def sets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ours").mkdir()
    for seed in range(4):
        (tmp_path / "ours" / f"{seed}.md").write_text("# Notes\n\n" + plain(65, seed))
    (tmp_path / "theirs.txt").write_text(stilted(130).replace(". ", ".\r\n"), "utf-16")
    return tmp_path


def train(ownvoice, *arguments):
    return ownvoice("train", "translationese", *arguments, "--out", "made/mine.safetensors")


def test_a_detector_is_trained_and_then_used(ownvoice, sets):
    report = json.loads(train(ownvoice, "ours", "theirs.txt", "--json").stdout)
    assert (report["lang"], len(report["ensemble"])) == ("en", 3)
    assert report["accuracy"] > 0.95

    (sets / "new.txt").write_text(stilted(10, seed=9))
    shown = ownvoice("analyze", "new.txt", "--detector", report["detector"], "--corpus", "ours")
    assert "Sounds translated" in shown.stdout
    assert "The nearest passage that sounds original" in shown.stdout

    again = train(ownvoice, "ours", "theirs.txt")
    assert again.exit_code == 2
    assert "--replace" in again.stderr


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (stilted(20), "Give at least 2,000 in each set"),
        (f"{stilted(1)} " * 500, "not counting repeats"),
        ("Das ist ein deutscher Text, und er handelt vom Wetter. " * 9, "the other in German"),
    ],
    ids=["short", "repeated", "German"],
)
def test_unfit_sets_are_refused(ownvoice, sets, other, message):
    (sets / "other.txt").write_text(other)
    result = train(ownvoice, "ours", "other.txt")
    assert result.exit_code
    assert message in result.stderr
    assert not (sets / "made" / "mine.safetensors").exists()


def test_a_missing_xgboost_names_its_install_command(ownvoice, sets, monkeypatch):
    monkeypatch.setitem(sys.modules, "xgboost", None)
    assert "pip install xgboost" in train(ownvoice, "ours", "theirs.txt").stderr
