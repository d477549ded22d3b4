import pytest
import yaml

from tests.documents import examples


def test_only_prose_is_sent(translated):
    assert translated("a.md", examples.MARKDOWN).texts == [
        "Low water",
        "Tides <g1>and</g1> <x2/>",
        "All of it",
        "a buoy",
        "Read <g1>the table</g1> or <g2>the map</g2>, then wait for <g3>slack</g3> water.<x4/> "
        "It costs $5 or $7, and <x5/> is *free*.",
        "Ask <g1>the pilot</g1> & <g2>hope</g2> <x3/>.",
        "Moor the boat, and tie it up well",
        "Use <g1>two</g1> ropes",
        "Day", "Flag <x1/>", "Low | high", "<g1>Go</g1> now",
        "Name", "Use", "Cleat", "Holds a rope",
        "Second part",
        "Made by <g1>hand</g1>",
        "Twice a day.",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("source", "translation", "written"),
    [
        ("A **red** [kite](k)", "<g2>Drachen</g2> in <g1>Rot</g1>", "[Drachen](k) in **Rot**"),
        ("A **red** kite", "Ein<g1> roter </g1>Drachen", "Ein **roter** Drachen"),
        ("Use _warm_ water", "<g1>温かい</g1>水", "*温かい*水"),
        ("Say **yes** now", "今<g1>「はい」</g1>と", "今<strong>「はい」</strong>と"),
        ("First of May", "1. Mai", r"1\. Mai"),
        ("# First of May", "1. Mai", "# 1. Mai"),
        ("Stars", "*Sterne* <b>", r"\*Sterne\* \<b>"),
        ("Odd\n---", "a|", "a&#124;\n---"),
        ("See [docs].\n\n[docs]: d", "Siehe <g1>Hilfe</g1>.", "Siehe [Hilfe][docs].\n\n[docs]: d"),
        ("---\ntitle: Go\n---\n", 'Los: "ja"', '---\ntitle: "Los: \\"ja\\""\n---\n'),
    ],
)
def test_a_translation_is_written_as_markdown_needs_it(translated, source, translation, written):
    assert translated("a.md", source, lambda _: translation).text == written


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_line_ends_make_no_difference(translated, newline):
    written = translated("a.md", examples.MARKDOWN.replace("\n", newline)).text
    assert written == translated("a.md", examples.MARKDOWN).text.replace("\n", newline)


def test_links_follow_their_headings(translated):
    source = "[1](#end) and [2](#end-1)\n\n# End\n\n# End\n\n[r]: #end\n"
    result = translated("a.md", source, {"End": "Das Ende!"})
    assert result.text.startswith("[1](#das-ende) and [2](#das-ende-1)\n")
    assert result.warnings == ["The link to #end no longer lands. Change it to #das-ende."]


def test_extensions_keep_their_syntax(translated):
    source = '## Go {#go}\n\n:::note Care\nSee [[Home]] :wave:\n:::\n\n!!! tip "Mind"\n    More.\n'
    assert translated("a.md", source).text == (
        '## Gó {#go}\n\n:::note Cáré\nSéé [[Home]] :wave:\n:::\n\n!!! tip "Mínd"\n    Móré.\n'
    )


def test_bilingual(translated):
    result = translated("a.md", "# One\n\nTwo.\n\n> - [ ] Three\n\n    code\n", bilingual=True)
    assert result.text == (
        "# One / Oné\n\nTwo.\n\nTwó.\n\n> - [ ] Three  \n>       Thréé\n\n    code\n"
    )


@pytest.mark.parametrize(
    "written",
    [
        "::: warning\nTáké cáré\n:::\n",
        "::: details Móré\n- Oné\n:::\n\n:::tip[Mínd]{#top}\nGó\n:::\n",
        '::: {.callout-note icon="false"}\nGó\n::: inner :::\n::::\n',
        "Térm\n: Méáns só\n: Or só\n\nNéxt\n\n:   Fírst\n\n    Sécónd\n",
        "::: tip [Séé](a) thís\n",
        "Oné\nTwó\n: Bóth\n",
        '=== "Línúx"\n\n    Usé ít.\n\n        make all\n=== "Mác"\n    - Gó\n\nDóné\n\n=== "Lást"',
        "import Tabs from '@theme/Tabs';\nimport {\n  Item,\n} from 'ui'\n\nGó\n",
        "export const Box = () => {\n  let a;\n\n  return a\n\n}\n\nímpórt thé fílé fróm hómé\n",
        "Cáll getUserName() ór os.path.join(), sét maxRetryCount, tág #project/idea ^abc123\n",
        "---\ndescription: >-\n  Fóldéd óvér\n  twó línés.\n\n  Móré\nslug: go\n---\n",
        "---\r\nsummary: |\r\n  Oné twó\r\n  thréé fóúr\r\ntags: [go]\r\n---\r\n",
    ],
)
def test_in_dialects_only_prose_changes(translated, written):
    source = written.translate(str.maketrans("áéíóú", "aeiou"))
    assert translated("a.md", source).text == written
    assert translated("a.md", source, str).text == source


def test_terms_and_definitions_are_units_of_their_own(translated):
    assert translated("a.md", "Term\n: means this\n  and that\n").texts == [
        "Term",
        "means this and that",
    ]
    assert translated("a.md", "One\n\nTwo", {"Two": ": zwei"}).text == "One\n\n\\: zwei"


@pytest.mark.parametrize(
    "value", [">\n  Low\n  water", "Low\n  water", '"Low\n  water"', "\n  Low\n  water"]
)
def test_front_matter_over_several_lines(translated, value):
    result = translated("a.md", f"---\ntitle: {value}\nslug: a\n---\n", {"Low water": "Ebbe: #1"})
    fields = yaml.safe_load(result.text.strip("-\n"))
    assert (fields["title"].strip(), fields["slug"]) == ("Ebbe: #1", "a")


@pytest.mark.parametrize(
    "source", ["---\ntitle:\n  en: Go\n---\n", '+++\ntitle = """\nGo\n"""\n+++\n']
)
def test_front_matter_that_stays_is_reported(translated, source):
    result = translated("a.md", source)
    assert result.text == source
    assert "title at line 2 was not translated" in result.warnings[0]


def test_markup_and_backslashes_in_text_stay_as_they_are(translated):
    source = "![A *red* `buoy`](a.png) or a\\ b"
    assert translated("a.md", source).text == "![A *réd* `buoy`](a.png) ór á\\ b"


def test_mdx_keeps_its_components_and_expressions(translated):
    assert translated("a.mdx", examples.MDX).texts == [
        "Tides",
        "Low water",
        "<g1>Go home</g1> or wait <x2/> hours, <x3/>",
        "An <g1>indented</g1> item, if a < b",
    ]
    assert translated("a.mdx", examples.MDX, bilingual=True).text.count("<Tabs") == 1


def test_a_translation_is_no_javascript(translated):
    assert translated("a.mdx", "If a < b", lambda _: "{a} <5").text == r"\{a\} \<5"
    assert translated("a.mdx", "Send it", lambda _: "export it").refused


def test_a_tag_may_close_at_the_start_of_a_line(translated):
    source = '<div>\n    <p>OK</p>\n    <a\n      href="/a"\n    >Learn more</a>\n    </div>\n'
    source += "\nOK\n==\n"
    assert translated("a.mdx", source).text == source.replace("Learn more", "Léárn móré")


def test_html_may_keep_the_markdown_within_it(translated):
    source = '<div translate="no">\n\n# Sea Cow\n\n</div>\n\n<p align="center">\n\nGo\n'
    assert translated("a.md", source).texts == ["Go"]


@pytest.mark.parametrize(
    "kept",
    [
        '<div translate="no">\n\nSea <div>Cow</div> `</div>`\n\nAcme</div>',
        "<svg>\n\n<path/></svg>",
        "<code>\n\nrope</code>",
        "<div>\n\n1</div>\n\n" * 102,
    ],
)
def test_an_html_block_may_end_within_a_paragraph(translated, kept):
    result = translated("a.md", f"Before\n\n{kept}\n\n# After\n")
    assert (result.texts, result.warnings) == (["Before", "After"], [])


def test_an_element_that_keeps_the_rest_of_the_file_is_reported(translated):
    [warning] = translated("a.md", "Before\n\n<iframe>\n\nAfter\n").warnings
    assert "from line 5 on" in warning
