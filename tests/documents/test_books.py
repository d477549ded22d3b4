"""DOCX and EPUB."""

import io
import re
import zipfile

import pytest
from lxml import etree

from assistant.errors import InputError
from tests.documents import examples
from tests.documents.examples import docx, epub, field, run, unzipped


def runs(result):
    """Each run of the body: its text, its properties, and what it stands in."""
    body = etree.fromstring(unzipped(result.content)["word/document.xml"])
    return [
        (
            each.findtext("{*}t"),
            "".join(etree.QName(p).localname for p in each.iterfind("{*}rPr/*")).replace(
                "lang", ""
            ),
            etree.QName(each.getparent()).localname,
        )
        for each in body.iter("{*}r")
    ]


def test_words_are_whole_and_footers_are_read(translated):
    assert translated("a.docx", examples.DOCX).texts == [
        "The harbour<x1/> is <g2>deep</g2><x3/><g4> and <g5>calm</g5></g4>",
        "Page <x1/>",
    ]


def test_formats_and_links_move_with_their_words(translated):
    link = f"<w:hyperlink>{run('kite', '<w:u/>')}</w:hyperlink>"
    content = docx(
        run("A ") + run("r", "<w:b/>") + run("ed", "<w:b/><w:noProof/>") + run(" ") + link
    )
    result = translated("a.docx", content, lambda _: "Un <g2>cerf</g2> & <g1>rouge</g1>")
    assert runs(result) == [
        ("Un ", "", "p"), ("cerf", "u", "hyperlink"), (" & ", "", "p"), ("rouge", "b", "p"),
    ]  # fmt: skip


def test_insertions_text_boxes_and_link_fields_are_prose(translated):
    box = f"<w:r><w:pict><w:txbxContent><w:p>{run('Boxed')}</w:p></w:txbxContent></w:pict></w:r>"
    content = docx(
        f"{run('We ')}<w:del><w:r><w:delText>walk</w:delText></w:r></w:del>"
        f"<w:ins>{run('sail')}</w:ins>",
        run("See ") + field('HYPERLINK "a"', run("the map")) + box,
        f"<w:sdt><w:sdtPr/><w:sdtContent>{run('Chosen')}</w:sdtContent></w:sdt>",
        field("DATE", run("Monday")),
    )
    result = translated("a.docx", content)
    assert result.texts == ["We <x1/><g2>sail</g2>", "Boxed", "See <g1>the map</g1>", "Chosen"]
    body = unzipped(result.content)["word/document.xml"]
    assert all(each in body for each in ("walk", "Bóxéd", "thé máp", "Chósén", "Monday"))


def test_a_field_may_span_paragraphs(translated):
    entries = (
        f"{run('Tides')}<w:r><w:tab/></w:r>{field('PAGEREF a', run('2'))}</w:p><w:p>{run('Ice')}"
    )
    result = translated("a.docx", docx(field("TOC", entries)))
    assert result.texts == ["Tides", "Ice"]
    assert unzipped(result.content)["word/document.xml"].count("fldCharType") == 6


def test_a_book_is_read_in_its_reading_order(translated):
    assert translated("a.epub", examples.EPUB).texts == [
        "Low water", "The sea <g1>left</g1> us.",
        "Loose", "words", "and a block", "within", "bold,<x1/>then more",
        "Low water", "Tides",
    ]  # fmt: skip


def test_a_drop_cap_goes_on_the_new_first_letter(translated):
    result = translated(
        "a.epub", examples.EPUB, {"The sea <g1>left</g1> us.": "Das Meer <g1>ging</g1>."}
    )
    assert "<span>D</span>as Meer" in unzipped(result.content)["B/text/c 0.xhtml"]


def test_the_book_names_its_new_language_and_starts_with_its_type(translated):
    result = translated("a.epub", epub("Go", language="en"))
    parts = unzipped(result.content)
    assert "<dc:language>de<" in parts["B/b.opf"]
    assert 'xml:lang="de"' in parts["B/text/c 0.xhtml"]
    first = zipfile.ZipFile(io.BytesIO(result.content)).infolist()[0]
    assert (first.filename, first.compress_type) == ("mimetype", zipfile.ZIP_STORED)


def test_a_bilingual_book_repeats_no_id(translated):
    parts = unzipped(translated("a.epub", examples.EPUB, bilingual=True, to="fr").content)
    chapter = etree.fromstring(parts["B/text/c 0.xhtml"])
    assert chapter.xpath("//@id") == ["a", "e"]
    assert list(chapter.find(".//h1").itertext()) == ["Low water", "Lów wátér"]
    assert "de</dc:language><dc:language>fr<" in parts["B/b.opf"]


def test_a_locked_book_is_refused(translated):
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="B/text/c%200.xhtml"/></e>'}
    with pytest.raises(InputError, match="DRM"):
        translated("a.epub", epub("Go", extra=lock))


def test_alt_text_is_translated(translated):
    picture = '<w:r><w:drawing><w:docPr name="Picture 1" descr="A buoy"/></w:drawing></w:r>'
    result = translated("a.docx", docx(picture, run("See ") + picture), {"A buoy": '"Boje" & <'})
    body = etree.fromstring(unzipped(result.content)["word/document.xml"])
    assert [dict(each.attrib) for each in body.iter("{*}docPr")] == [
        {"name": "Picture 1", "descr": '"Boje" & <'}
    ] * 2


def test_indented_xml_is_read_like_any_other(translated):
    parts = unzipped(examples.DOCX)
    body = etree.fromstring(parts["word/document.xml"])
    parts["word/document.xml"] = etree.tostring(body, pretty_print=True)
    assert runs(translated("a.docx", examples.zipped(parts))) == runs(
        translated("a.docx", examples.DOCX)
    )


def test_a_simple_link_field_is_prose(translated):
    link = f'<w:fldSimple w:instr="HYPERLINK a">{run("the map")}</w:fldSimple>'
    assert translated("a.docx", docx(run("See ") + link)).texts == ["See <g1>the map</g1>"]


@pytest.mark.parametrize(
    ("to", "named"),
    [("de", 'val="de-DE"'), ("zh-Hant", 'eastAsia="zh-TW"'), ("he", 'bidi="he-IL"')],
)
def test_word_is_told_the_language(translated, to, named):
    assert (
        named in unzipped(translated("a.docx", examples.DOCX, to=to).content)["word/document.xml"]
    )


def test_pages_turn_the_new_way_and_keep_their_numbers(translated):
    parts = unzipped(epub("Go"))
    parts["B/b.opf"] = parts["B/b.opf"].replace("<package>", '<package version="3.0">')
    parts["B/toc.ncx"] = "<ncx><pageTarget><navLabel><text>iv</text></navLabel></pageTarget></ncx>"
    arabic = translated("a.epub", examples.zipped(parts), to="ar")
    assert arabic.texts == ["Go", "Tides"]
    assert 'direction="rtl"' in unzipped(arabic.content)["B/b.opf"]
    assert 'direction="ltr"' in unzipped(translated("a.epub", arabic.content).content)["B/b.opf"]


def test_a_second_language_is_declared_like_the_first(translated):
    parts = unzipped(epub("Go", language="en"))
    parts["B/b.opf"] = re.sub(r"<dc:\w+", r'\g<0> xmlns:dc="d"', parts["B/b.opf"]).replace(
        '<metadata xmlns:dc="d"', "<metadata"
    )
    package = unzipped(translated("a.epub", examples.zipped(parts), bilingual=True).content)
    assert etree.fromstring(package["B/b.opf"]).xpath("//*[.='de']")[0].tag == "{d}language"


@pytest.mark.parametrize("name", ["a.docx", "a.epub"])
def test_an_archive_zipped_with_backslashes_comes_out_mended(translated, name):
    parts = unzipped(examples.ALL[name])
    windows = examples.zipped({path.replace("/", "\\"): part for path, part in parts.items()})
    assert translated(name, windows).content == translated(name, examples.ALL[name]).content
