import pytest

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
