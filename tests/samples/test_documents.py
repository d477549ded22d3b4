import csv
import html
import io
import textwrap

import pytest

from assistant.errors import InputError
from assistant.samples import AuthorNeededError, read_pasted
from tests.support.writers import CASUAL, FORMAL

PARAGRAPHS = [" ".join(FORMAL[start : start + 5]) for start in range(0, 40, 5)]
ROWS = [["Ana Ruiz", 'so, "no" then'], ["Bo Ek", "Very well; agreed."], ["Ana Ruiz", "a\nb c"]]
BY_AUTHOR = {"Ana Ruiz": ['so, "no" then', "a b c"], "Bo Ek": ["Very well; agreed."]}


@pytest.mark.parametrize(
    "lines",
    [
        CASUAL,
        FORMAL,
        [line.lower().rstrip(".") for line in FORMAL],
        [f"this is line number {n:03} of a sample whose lines are all alike" for n in range(100)],
        [f"Hello there, number {n}. How are you doing on this fine day" for n in range(100)],
        [f"{first} {second}" for first, second in zip(FORMAL, reversed(FORMAL), strict=True)],
        [f"note: see https://example.org/{n} for more" for n in range(100)],
        [f"{('bo: ', 'cleo: ', '')[n % 3]}try number {n}" for n in range(100)],
    ],
)
@pytest.mark.parametrize("separator", ["\n", "\r\n\r\n", "\r"])
def test_one_line_a_message_gives_those_lines(lines, separator, lines_of):
    assert lines_of(separator.join(lines)) == lines


@pytest.mark.parametrize("width", [40, 72, 100, 10_000])
@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_paragraphs_are_cut_into_sentences(width, gap, lines_of):
    assert lines_of(gap.join(textwrap.fill(text, width) for text in PARAGRAPHS)) == FORMAL[:40]


def test_a_single_wrapped_paragraph(lines_of):
    assert lines_of(textwrap.fill(PARAGRAPHS[0], 60)) == FORMAL[:5]


def test_text_loses_quotes_code_rules_and_duplicates():
    text = "one\nOn 2 Mar 2025, Bo wrote:\n> Kindly.\n"
    text += "```sh\nmake\n```\n-----\n1987\nhttps://example.org\none \n\x1b[1mtwo\n:)"
    assert read_pasted(text).choose().lines == ["one", "two", ":)"]


def test_markdown_gives_its_prose(lines_of):
    document = (
        "---\ntitle: Notes\n---\n# A heading\n\nI **really** like [this\none](https://example.org)."
        "[^1]\n\n> Kindly.\n\n- [ ] buy `milk` today\n\n    ```\n    make\n    ```\n\n"
        "| a | b |\n|---|---|\n| c | d |\n\n<div>raw</div>\n\n![alt](a.png)\n\n$$x^2$$\n"
    )
    assert lines_of(document, "notes.md") == ["I really like this one.", "buy today"]


def test_markdown_loses_toml_front_matter(lines_of):
    assert lines_of('+++\ntitle = "Notes"\n+++\n\nhello', "a.md") == ["hello"]


def test_markdown_with_one_line_a_message(lines_of):
    assert lines_of("\n".join(FORMAL), "lines.md") == FORMAL


NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def paragraph(runs, style=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>'


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def docx(body, styles="", part="word/document.xml"):
    return {
        "[Content_Types].xml": "<Types/>",
        part: f"<w:document {NAMESPACE}><w:body>{body}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {NAMESPACE}>{styles}</w:styles>",
    }


@pytest.mark.parametrize("part", ["word/document.xml", "word/document2.xml"])
def test_docx_gives_its_prose(part, lines_of):
    tracked = f"<w:del><w:r><w:delText>x</w:delText></w:r></w:del><w:ins>{run(' is off.')}</w:ins>"
    body = (
        paragraph(run("Ein Titel"), "berschrift1")
        + paragraph(run("Noch einer"), "Mine")
        + paragraph(run("The rehear") + run("sal") + run("hidden", "<w:vanish/>") + tracked)
        + paragraph(run("Kindly."), "Quote")
        + f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{paragraph(run('Click here.'))}</w:sdt>"
    )
    styles = (
        '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="Mine"><w:basedOn w:val="berschrift1"/></w:style>'
    )
    assert lines_of(docx(body, styles, part), "letter.docx") == ["The rehearsal is off."]


def test_a_chat_pasted_into_word_is_read_by_author(by_author):
    chat = (paragraph(run(f"09/03/2025, 18:22 - {x}")) for x in ("Ana: hi", "Bo: Hello."))
    assert by_author(docx("".join(chat)), "chat.docx") == {"Ana": ["hi"], "Bo": ["Hello."]}


def test_a_mail_pasted_into_word_is_read_as_mail(by_author):
    lines = ["From: Ana <ana@example.org>", "To: Bo", "It works for me.", "> Kindly reply."]
    pasted = "".join(paragraph(run(html.escape(line))) for line in lines)
    assert by_author(docx(pasted), "mail.docx") == {"Ana": ["It works for me."]}


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize(
    "above",
    [
        [["author", "text"]],
        [["My export"], [], [" Sender Name", "MESSAGE "]],
        [["Absender", "Nachricht"]],
        [["kuka", "viesti"]],
        [],
    ],
)
def test_tables_with_authors(above, delimiter, by_author):
    assert by_author(table(above + ROWS, delimiter=delimiter), "a.csv") == BY_AUTHOR


@pytest.mark.parametrize("header", [[], [["lang", "participant", "text"]]])
def test_authors_are_told_from_languages_and_messages_from_headers(header, by_author):
    rows = [["de", "ana", "bis morgen"], ["fr", "bo", "comment"], ["fr", "bo", "bien sûr"]]
    found = by_author(table(header + rows + [["de", "ana", "na gut"]]), "a.csv")
    assert found == {"ana": ["bis morgen", "na gut"], "bo": ["comment", "bien sûr"]}


@pytest.mark.parametrize(
    "people", [("+34 612 345 678", "+4915112345"), ("@ana", "bo#12"), ("Ana 🌻", "Ek, Bo")]
)
def test_authors_with_no_header_above_them(people, by_author):
    rows = [[people[n % 2], line] for n, line in enumerate(CASUAL[:4])]
    assert set(by_author(table(rows), "a.csv")) == set(people)


def test_cells_of_many_lines_do_not_make_a_table_plain_text(by_author):
    rows = [["author", "text"], ["Ana", "\n".join(CASUAL[:9])], ["Bo", "\n".join(FORMAL[:9])]]
    assert list(by_author(table(rows), "a.csv")) == ["Ana", "Bo"]


def test_retweets_are_left_out(lines_of):
    assert lines_of("id,text\n1,RT @bo: Kindly.\n2,hello", "tweets.csv") == ["hello"]


def test_the_message_column_is_found_among_others(lines_of):
    rows = [
        [n, "2025-03-09", line, "https://example.org/a/long/link"] for n, line in enumerate(CASUAL)
    ]
    assert lines_of(table([["id", "when", "utterance", "link"], *rows]), "a.csv") == CASUAL


@pytest.mark.parametrize("header", [[], ["text"]])
def test_a_single_column_quoted_or_not(header, lines_of):
    assert lines_of(table([line] for line in header + CASUAL), "a.csv") == CASUAL
    assert lines_of("\n".join(["sep=,", *header, *CASUAL]), "b.csv") == CASUAL


def test_an_sms_backup_separates_sent_from_received():
    samples = read_pasted("name,type,body\nBo,sent,on my way, sorry\nBo,received,Noted.\n")
    with pytest.raises(AuthorNeededError):
        samples.choose()
    assert samples.choose(["me"]).lines == ["on my way, sorry"]


def test_a_stray_quotation_mark_does_not_swallow_other_peoples_rows(lines_of):
    with pytest.raises(InputError, match="quotation mark"):
        lines_of('author,text\nAna,"so\nBo,Kindly.\n', "a.csv")


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("%PDF-1.7\n", "a.pdf"),
        ("{\\rtf1 hello}", "a.rtf"),
        ("<p>hello</p>", "a.html"),
        ('window.YTD.tweets.part0 = [\n{"full_text": "hello there"}]', "tweets.txt"),
        ('msgid "Hello there"\nmsgstr ""\n', "a.po"),
        ({"mimetype": "x", "content.xml": "<a/>"}, "a.odt"),
        (b"\x89PNG\r\n\x1a\n" + bytes(200), "a.png"),
        ("not a zip", "a.docx"),
        (" \n\t\n", "blank.txt"),
        ("", "empty.csv"),
    ],
)
def test_what_cannot_be_read_is_refused(content, name, lines_of):
    with pytest.raises(InputError):
        lines_of(content, name)


@pytest.mark.parametrize(
    "column", ["id", "id\n1\n2\n3", '"user_id"\n"u1"\n"u2"', "date\n2025-03-09"]
)
def test_a_column_of_ids_or_dates_is_no_writing(column, lines_of):
    with pytest.raises(InputError, match="no column of messages"):
        lines_of(column, "a.csv")
