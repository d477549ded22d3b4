import json
import os
import shutil
import subprocess

import lxml.html
import pytest

from benchmarks.phrasebook import german, sentences
from tests.support.server import translating

LINES = sentences(4)
HOSTILE = (
    "The <script>document.title = 'hacked'</script> tag & <img src=x> are \x1b[31m shown – as text."
)


@pytest.fixture
def reported(batch, write, server):
    write("a.txt", [*LINES, LINES[0], HOSTILE])
    answer = server.answer
    server.answer = lambda asked: answer(asked).replace(asked.sources[len(asked.sources)], "")
    return batch("a.txt", "--profile", "example", "--report", "reports", "--json")


def test_the_json_report_has_every_segment_weakest_first(reported, folder, read):
    report = json.loads((folder / "reports/report.json").read_bytes())
    assert report == json.loads(reported.stdout)
    failed, *others = report["segments"]
    assert (report["exit_code"], failed["status"], failed["text"]) == (1, "failed", None)
    assert {segment["source"] for segment in others} == set(LINES)
    scores = [segment["meaning"] + segment["match"] / 4 for segment in others]
    assert scores == sorted(scores)
    (repeated,) = (segment for segment in others if segment["source"] == LINES[0])
    assert repeated["places"] == ["line 1", "line 9"]
    assert repeated["text"] == read("out/a.txt")[0]
    wordings = {option["text"].lower() for option in (repeated, *repeated["alternatives"])}
    assert wordings >= {german(LINES[0], version).lower().rstrip(".") for version in range(3)}


def test_the_html_report_holds_text_only_as_text(batch, write, folder):
    write("<b>.txt", [HOSTILE])
    batch("<b>.txt", "--pseudo", "--report", "report.html")
    page = lxml.html.fromstring((folder / "report.html").read_bytes())
    assert not page.xpath("//script | //img | //b | //*[@src or @href]")
    assert "<b>.txt" in page.text_content() and "\x1b" not in page.text_content()


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_html_report_in_a_browser(reported, folder):
    flags = (
        "--headless --disable-gpu --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --disable-quic --dump-dom"
    )
    command = ["chromium", *flags.split(), f"--user-data-dir={folder / 'browser'}"]
    command += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    shown = subprocess.run(
        [*command, (folder / "reports/report.html").as_uri()], capture_output=True
    )
    page = lxml.html.fromstring(shown.stdout)
    assert page.findtext(".//title") == "ownvoice batch report"
    assert len(page.xpath("//article")) == 5
    assert "failed" in page.xpath("//article")[0].text_content()


def test_the_default_report_is_kept_out_of_the_output(batch, write, folder, home):
    write("a.txt", LINES[:1])
    result = batch("a.txt")
    (report,) = home.rglob("report.html")
    assert str(report) in result.stderr and LINES[0] in report.read_text()
    assert [path.name for path in (folder / "out").iterdir()] == ["a.txt"]


def test_a_report_does_not_replace_the_users_file(batch, write, read, server):
    write("a.txt", LINES), write("index.html", ["mine"])
    assert (batch("a.txt", "--report", "index.html").exit_code, server.requests) == (2, [])
    assert read("index.html") == ["mine"]


def test_a_slip_is_written_with_a_warning_that_a_rerun_repeats(batch, write, server):
    write("a.txt", [f"{LINES[0]} 🎉"])
    server.answer = translating(lambda _source: [german(LINES[0])])
    for _ in range(2):
        result = batch("a.txt", "-n", 1)
        assert (result.exit_code, "line 1: the emoji 🎉 is missing" in result.stderr) == (0, True)


def test_the_voice_is_named_before_and_after(batch, write, store):
    write("a.txt", LINES[:1])
    assert "voice of casual" in batch("a.txt", "--dry-run").stdout
    assert "voice of casual" in batch("a.txt", "-n", 1).stderr
