"""What holds for every format, whatever the file and whatever the translation."""

import csv
import io
import json
import re
from collections import Counter
from html.parser import HTMLParser

import pytest
import yaml
from babel.messages.pofile import read_po
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from assistant.errors import InputError
from assistant.segments.markup import MARKER, pseudo
from tests.documents import examples

SIGNS = (
    *"\n\r\t\0\x1b\u2028\ud800\"'`*_~|#=+-@<>&[](){}%$\\!:;,. ",
    *("\n\n", "-->", "1. ", "# ", "- ", "```", "<b>", "</p>", "<!--", "]]>", "&amp;", "%s", "{n}"),
    *("00:00:01,000 --> 00:00:02,000", "---", "[a](b)", "word", " word ", "語", "é", "7"),
)
hostile = st.lists(st.sampled_from(SIGNS), min_size=1, max_size=6).map("".join)
UNACCENTED = str.maketrans("áéíóú", "aeiou")
LANGUAGES = re.compile(r"lang(?:uage)?\W.{0,5}")
FILLED = ("a.po", "a.xlf")  # their targets are filled, so the file does change


def same(text):
    return text


def opened(name, content):
    if name.endswith((".docx", ".epub")):
        return examples.unzipped(content)
    return content if isinstance(content, str) else content.decode()


def xml_shape(text, ignored=("r", "rPr", "t", "b", "i", "lang")):
    names = (etree.QName(each).localname for each in etree.fromstring(text.encode()).iter())
    return Counter(name for name in names if name not in ignored)


def html_shape(text):
    tags = Counter()
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update([(tag, *dict(attributes))])
    parser.handle_endtag = parser.handle_comment = lambda name: tags.update([name])
    parser.feed(text)
    return tags


def markdown_shape(text):
    _, front, body = text.split("---\n", 2)
    tokens = (
        MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(footnote_plugin).parse(body)
    )
    inline = Counter(
        "tag" if child.tag in ("em", "strong", "s") or child.type == "html_inline" else child.type
        for token in tokens
        for child in token.children or ()
        if child.type not in ("text", "softbreak")
    )
    front = {key: type(value) for key, value in yaml.safe_load(front).items()}
    return front, [token.type for token in tokens], inline


def mdx_shape(text):
    body = re.sub(r'\\.|title="[^"]*"|</?em>', "", text.split("---\n", 2)[2])
    return re.findall(r"[{}]|<\S", body)


def cue_shape(text):
    blocks = re.split(r"\r?\n\r?\n", text)
    times = [re.findall(r".*-->.*", block) for block in blocks]
    return times, set(re.findall(r"</?\w[^<>]*>|\{\\\w+\}", text))


def table_shape(text, delimiter):
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    return [[cell.lstrip().startswith(tuple("=+-@")) for cell in row] for row in rows]


def json_shape(text):
    value = json.loads(text)
    unquoted = re.sub(r"''|'[{}#](?:[^']|'')*'", "", value["b"][0])
    return list(value), value["b"][1:], re.sub(r"[^{}]", "", unquoted)


def po_shape(text):
    catalogue = read_po(io.StringIO(text), abort_invalid=True)
    return [message.id for message in catalogue]


SHAPES = {
    "a.txt": lambda text: [bool(block.strip()) for block in text.split("\r\n\r\n")],
    "a.md": markdown_shape,
    "a.mdx": mdx_shape,
    "a.srt": cue_shape,
    "a.vtt": cue_shape,
    "a.html": html_shape,
    "a.json": json_shape,
    "a.csv": lambda text: table_shape(text, ";"),
    "a.tsv": lambda text: table_shape(text, "\t"),
    "a.po": po_shape,
    "a.xlf": lambda text: xml_shape(text).keys() - {"target"},
    "a.docx": lambda parts: {name: xml_shape(part) for name, part in parts.items()},
    "a.epub": lambda parts: {n: xml_shape(p, ()) for n, p in parts.items() if n != "mimetype"},
}


@st.composite
def damaged(draw, text):
    """`text` with a few stretches cut out, doubled or replaced."""
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.integers(0, 12))
        middle = draw(st.one_of(hostile, st.sampled_from(["", text[start:end] * 2])))
        text = text[:start] + middle.replace("\ud800", "") + text[end:]
    return text


@pytest.mark.parametrize("name", examples.ALL)
def test_failed_translations_leave_the_file_as_it_was(translated, name):
    result = translated(name, examples.ALL[name], lambda _: None)
    assert result.texts
    assert opened(name, result.content) == opened(name, examples.ALL[name])


@pytest.mark.parametrize(
    "name", [n for n in examples.ALL if n not in (*FILLED, "a.docx", "a.epub")]
)
def test_pseudo_changes_nothing_but_vowels(translated, name):
    written = translated(name, examples.ALL[name]).text
    assert written != examples.ALL[name]
    assert written.translate(UNACCENTED).replace('title="Rope"', "title=Rope") == examples.ALL[name]


@pytest.mark.parametrize("name", examples.ALL)
@settings(max_examples=25)
@given(data=st.data())
def test_no_translation_changes_the_structure(translated, name, data):
    def translate(text):
        parts = MARKER.split(text)
        parts[::2] = [data.draw(hostile) for _ in parts[::2]]
        return "".join(parts)

    written = opened(name, translated(name, examples.ALL[name], translate).content)
    assert SHAPES[name](written) == SHAPES[name](opened(name, examples.ALL[name]))


@pytest.mark.parametrize("name", examples.ALL)
@settings(max_examples=25)
@given(data=st.data())
def test_a_damaged_file_is_refused_or_comes_back_unchanged(translated, name, data):
    original, intact = opened(name, examples.ALL[name]), opened(name, examples.ALL[name])
    if isinstance(original, dict):
        member = data.draw(st.sampled_from(sorted(original)))
        original[member] = data.draw(damaged(original[member]))
        content = examples.zipped(original)
    else:
        content = original = data.draw(damaged(original))
    try:
        result = translated(name, content, same, encoding="utf-8")
    except InputError:
        return
    keeps_language = LANGUAGES.findall(str(original)) == LANGUAGES.findall(str(intact))
    if name not in FILLED and keeps_language:
        assert opened(name, result.content) == original
    assert translated(name, content, pseudo, encoding="utf-8", bilingual=True).content


@pytest.mark.parametrize("name", ["a.docx", "a.epub"])
@given(at=st.integers(0, 1500), byte=st.binary(max_size=2))
def test_a_damaged_archive_is_refused_or_read_in_full(translated, name, at, byte):
    content = examples.ALL[name]
    try:
        result = translated(name, content[:at] + byte + content[at + 1 :])
    except InputError:
        return
    assert result.texts


@pytest.mark.parametrize("translation", ["", " \n", "no markers", "</g1>a<g1>", "<g1></g1> a"])
def test_a_translation_without_the_markup_is_refused(translated, translation):
    result = translated("a.html", "<p>A <b>new</b> rope", lambda _: translation)
    assert result.text == "<p>A <b>new</b> rope"
    assert list(result.refused) == [0]
