import io
import zipfile

import pytest

from assistant.errors import InputError
from assistant.files import archives
from assistant.files.archives import MAX_DEPTH
from tests.documents import examples

NESTED = {
    "a.json": lambda n: "[" * n + '"Go"' + "]" * n,
    "icu.json": lambda n: '"' + "{n, select, other {" * n + "Go" + "}}" * n + '"',
    "a.html": lambda n: "<div>" * n + "Go",
    "a.md": lambda n: ">" * (n - 1) + "Go",
    "brackets.md": lambda n: "![Go " * n + "](a)" * n,
    "a.xlf": lambda n: examples.xliff(
        f"<trans-unit><source>{'<g>a ' * (n - 5)}Go{'</g>' * (n - 5)}</source></trans-unit>"
    ),
    "a.epub": lambda n: examples.epub("<div>" * (n - 2) + "Go" + "</div>" * (n - 2)),
    "a.docx": lambda n: examples.docx(
        "<w:ins>" * (n - 5) + examples.run("Go") + "</w:ins>" * (n - 5)
    ),
}


@pytest.mark.parametrize("name", NESTED)
def test_nesting(translated, name):
    assert "Go" in translated(name, NESTED[name](MAX_DEPTH)).texts[0]
    for depth in (MAX_DEPTH + 1, 5_000):
        with pytest.raises(InputError, match="nested deeper"):
            translated(name, NESTED[name](depth))


def test_file_size(translated, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILE_BYTES", 1000)
    assert translated("a.txt", "a" * 1000).texts
    with pytest.raises(InputError, match="larger than the limit"):
        translated("a.txt", "a" * 1001)


@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_UNPACKED_BYTES", "MAX_MEMBERS"])
def test_unpacked_size(translated, monkeypatch, limit):
    book = examples.epub("Go", extra={"padding": "0" * 9000})
    sizes = [len(part) for part in examples.unzipped(book).values()]
    needed = {"MAX_FILE_BYTES": max, "MAX_UNPACKED_BYTES": sum, "MAX_MEMBERS": len}[limit](sizes)
    monkeypatch.setattr(archives, limit, needed)
    assert translated("a.epub", book).texts
    monkeypatch.setattr(archives, limit, needed - 1)
    with pytest.raises(InputError, match="limit"):
        translated("a.epub", book)


def test_a_member_that_understates_its_size_is_refused(translated):
    packed = io.BytesIO(examples.EPUB)
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", "0" * 100_000)
        archive.getinfo("padding").file_size = 10
    with pytest.raises(InputError, match="damaged"):
        translated("a.epub", packed.getvalue())


@pytest.mark.parametrize("path", ["../a", "/a", "B/../../a", "..\\a", "C:a"])
def test_no_path_leads_out_of_an_archive(translated, path):
    with pytest.raises(InputError, match="leads out"):
        translated("a.epub", examples.epub("Go", extra={path: "a"}))


def test_entities_are_neither_fetched_nor_expanded(translated, tmp_path):
    (tmp_path / "other.txt").write_text("Elsewhere")
    body = examples.xliff("<trans-unit><source>See &e;</source></trans-unit>")
    external = f'<!DOCTYPE xliff [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(InputError, match="external entity"):
        translated("a.xlf", external + body)
    assert "Séé &e;" in translated("a.xlf", f'<!DOCTYPE xliff [<!ENTITY e "a">]>{body}').text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", '{\n"a": }', "line 2"),
        ("a.json", '["{n, plural, one {a}"]', "brace"),
        ("a.po", 'msgid "a"\nmsgstr "b\n', "line 2"),
        ("a.po", examples.PO_HEADER.replace("n != 1", "n / 0"), "Plural-Forms"),
        ("a.xlf", "<xliff><file></xliff>", "well-formed"),
        ("a.xlf", "<html/>", "not XLIFF"),
        ("a.json", '{"a": "Go"} /* open', "line 1"),
        ("a.mdx", "Pay {price now", "never closed"),
        ("a.pdf", "a", "Save it as"),
    ],
)
def test_bad_files_name_the_cause(translated, name, content, cause):
    with pytest.raises(InputError, match=cause):
        translated(name, content)
