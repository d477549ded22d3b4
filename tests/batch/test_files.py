"""Which files are read and written."""

import json
import os

import pytest

LINE = ["The train leaves at six."]
PSEUDO = ["Thé tráín léávés át síx."]


@pytest.fixture
def pseudo(ownvoice):
    return lambda *more: ownvoice("batch", "--pseudo", "--to", "de", "--out", "out", *more)


def files(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def test_a_folder_keeps_its_structure_and_mentions_other_kinds(pseudo, write, read, folder):
    for name in ("a.txt", "deep/b.txt", "photo.png", ".git/c.txt", ".d.txt", "~$e.docx"):
        write(f"docs/{name}", LINE)
    result = pseudo("docs")
    assert result.exit_code == 0
    assert files(folder / "out") == ["a.txt", "deep/b.txt"]
    assert read("out/deep/b.txt") == PSEUDO
    assert "Skipped 1 file" in result.stderr and "photo.png" in result.stderr


def test_a_glob_into_several_languages(pseudo, write, folder):
    for name in ("docs/a/x.txt", "docs/b/x.txt", "docs/b/y.md"):
        write(name, LINE)
    assert pseudo("docs/**/*.txt", "--to", "de, French,de").exit_code == 0
    assert files(folder / "out") == ["de/a/x.txt", "de/b/x.txt", "fr/a/x.txt", "fr/b/x.txt"]


def test_a_name_with_brackets_is_no_glob(pseudo, write, read):
    write("[draft]/a [1].txt", LINE)
    assert pseudo("[draft]", "[draft]/a [1].txt").exit_code == 0
    assert read("out/a [1].txt") == PSEUDO


@pytest.mark.parametrize("path", [".", "**/*"])
def test_the_output_folder_and_the_report_are_never_scanned(pseudo, write, folder, path):
    write("a.txt", LINE)
    for _ in range(2):
        assert pseudo(path, "--report", "report.html").exit_code == 0
    assert files(folder / "out") == ["a.txt"]


def test_two_inputs_with_one_output_stop_the_run(batch, write, server):
    write("a/x.txt", LINE), write("b/x.txt", LINE)
    result = batch("a/x.txt", "b/x.txt")
    assert (result.exit_code, server.requests) == (2, [])
    assert "would both be written" in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ("a.json", "--out", "."),
        (".", "--out", "."),
        ("a.json", "--out", "link"),
        ("a.json", "--report", "a.json"),
    ],
)
def test_an_input_is_never_overwritten(pseudo, write, folder, arguments):
    before = write("a.json", {"a": LINE[0]}).read_bytes()
    (folder / "link").symlink_to(folder)
    assert pseudo(*arguments, "--overwrite").exit_code == 2
    assert (folder / "a.json").read_bytes() == before


@pytest.mark.parametrize("ours_first", [False, True])
def test_the_users_own_output_stays_and_nothing_is_paid(
    batch, pseudo, write, read, server, ours_first
):
    write("a.txt", ["The baker bought a bicycle in the forest."])
    if ours_first:
        pseudo("a.txt")
    write("out/a.txt", ["Meine eigene Arbeit."])
    result = batch("a.txt")
    assert (result.exit_code, server.requests) == (2, [])
    assert "--overwrite" in result.stderr
    assert read("out/a.txt") == ["Meine eigene Arbeit."]
    assert batch("a.txt", "--overwrite", "-n", 1).exit_code == 0
    assert read("out/a.txt") == ["Der Bäcker kaufte ein Fahrrad im Wald."]


def test_a_pseudo_run_does_not_replace_a_translation(batch, pseudo, write, read):
    write("a.txt", ["The baker bought a bicycle in the forest."])
    assert (pseudo("a.txt").exit_code, batch("a.txt", "-n", 1).exit_code) == (0, 0)
    assert pseudo("a.txt").exit_code == 2
    assert read("out/a.txt") == ["Der Bäcker kaufte ein Fahrrad im Wald."]
    assert pseudo("a.txt", "--overwrite").exit_code == 0


def test_an_output_edited_during_the_run_stays(batch, write, read, server):
    write("a.txt", ["The baker bought a bicycle in the forest."])
    answer = server.answer
    server.answer = lambda asked: write("out/a.txt", ["Meins."]) and answer(asked)
    assert batch("a.txt").exit_code == 2
    assert read("out/a.txt") == ["Meins."]


def test_our_own_output_is_replaced(pseudo, write, read):
    write("a.txt", ["Something else."])
    pseudo("a.txt")
    write("a.txt", LINE)
    assert pseudo("a.txt").exit_code == 0
    assert read("out/a.txt") == PSEUDO


def test_bad_files_do_not_stop_the_others(pseudo, write, read, folder):
    write("good.txt", LINE), write("broken.json", ["{"]), write("scan.pdf", LINE)
    os.mkfifo(folder / "pipe.txt")
    result = pseudo("broken.json", "scan.pdf", "absent.txt", "pipe.txt", "good.txt", "--json")
    assert result.exit_code == 2
    assert read("out/good.txt") == PSEUDO
    failed = {error["path"] for error in json.loads(result.stdout)["errors"]}
    assert failed == {"broken.json", "scan.pdf", "absent.txt", "pipe.txt"}


def test_a_folder_with_nothing_to_translate_is_an_error(pseudo, write):
    write("docs/photo.png", LINE)
    assert pseudo("docs").exit_code == 2


def test_a_blank_file_needs_no_request(batch, write, server, folder):
    write("blank.txt", [" "])
    result = batch("blank.txt")
    assert (result.exit_code, server.requests) == (0, [])
    assert "no text to translate" in result.stderr
    assert (folder / "out/blank.txt").read_text() == " \n"


@pytest.mark.parametrize(
    ("others", "odd_one"),
    [
        ("The train to the coast leaves at {} today.", "Das Buffet ist leider schon geschlossen."),
        (
            "Der Zug an die Küste fährt heute um {} Uhr.",
            "The buffet is already closed, I am afraid.",
        ),
    ],
)
def test_only_what_is_in_the_target_language_stays(pseudo, write, read, others, odd_one):
    lines = [*map(others.format, range(30)), odd_one]
    write("a.txt", lines)
    pseudo("a.txt")
    stayed = [before == after for before, after in zip(lines, read("out/a.txt"), strict=True)]
    assert stayed == [line.startswith("D") for line in lines]


@pytest.mark.parametrize(("word", "to"), [("Hello", "es"), ("Information", "de"), ("Menu", "fr")])
def test_a_short_label_is_not_taken_for_the_target_language(pseudo, write, read, word, to):
    write("a.txt", [word])
    pseudo("a.txt", "--to", to)
    assert read("out/a.txt") != [word]


def test_a_private_file_gives_a_private_output(pseudo, write, folder):
    write("diary.txt", LINE).chmod(0o600)
    pseudo("diary.txt", "--report", "report.json")
    assert not (folder / "out/diary.txt").stat().st_mode & 0o077
    assert not (folder / "report.json").stat().st_mode & 0o077


def test_an_output_that_was_made_private_stays_so(pseudo, write, folder):
    write("a.txt", ["Something else."])
    pseudo("a.txt")
    (folder / "out/a.txt").chmod(0o600)
    write("a.txt", LINE)
    assert pseudo("a.txt").exit_code == 0
    assert not (folder / "out/a.txt").stat().st_mode & 0o077
