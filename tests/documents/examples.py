"""A small, awkward document of each kind."""

import io
import zipfile

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def run(text, properties=""):
    properties = f"<w:rPr>{properties}</w:rPr>" if properties else ""
    return f'<w:r>{properties}<w:t xml:space="preserve">{text}</w:t></w:r>'


def field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{result}{end}"


def docx(*paragraphs, **parts):
    def related(targets):
        links = "".join(
            f'<Relationship Id="{kind}" Type="{RELATIONSHIP}/{kind}" Target="{target}"/>'
            for kind, target in targets.items()
        )
        return f"<Relationships>{links}</Relationships>"

    body = "".join(f"<w:p>{paragraph}</w:p>" for paragraph in paragraphs)
    return zipped(
        {
            "_rels/.rels": related({"officeDocument": "/word/document.xml"}),
            "word/_rels/document.xml.rels": related({kind: f"{kind}.xml" for kind in parts}),
            "word/document.xml": f'<w:document xmlns:w="{W}"><w:body>{body}</w:body></w:document>',
        }
        | {
            f"word/{kind}.xml": f'<w:{kind} xmlns:w="{W}"><w:p>{paragraph}</w:p></w:{kind}>'
            for kind, paragraph in parts.items()
        }
    )


def epub(*bodies, language="de", extra=None):
    numbers = range(len(bodies))
    items = "".join(
        f'<item id="c{n}" href="text/c%20{n}.xhtml" media-type="application/xhtml+xml"/>'
        for n in reversed(numbers)
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="B/b.opf"/></container>',
            "mimetype": "application/epub+zip",
            "B/b.opf": '<package><metadata xmlns:dc="d"><dc:title>Tides</dc:title>'
            f"<dc:creator>Ona Reed</dc:creator><dc:language>{language}</dc:language></metadata>"
            f'<manifest>{items}<item id="n" href="toc.ncx" media-type="application/x-dtbncx+xml"/>'
            f"</manifest><spine>{spine}</spine></package>",
            "B/toc.ncx": "<ncx><docAuthor><text>Ona Reed</text></docAuthor>"
            "<navLabel><text>Low water</text></navLabel></ncx>",
        }
        | {
            f"B/text/c {n}.xhtml": f'<html xml:lang="{language}"><body>{body}</body></html>'
            for n, body in enumerate(bodies)
        }
        | (extra or {})
    )


def xliff(*units, language="de"):
    return (
        f'<xliff version="1.2"><file source-language="en" target-language="{language}"><body>'
        f"{''.join(units)}</body></file></xliff>"
    )


PO_HEADER = (
    'msgid ""\nmsgstr ""\n"Language: de\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n'
    '"Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
)

TEXT = (
    "NOTICE\r\n======\r\n\r\n"
    "The pool is shut on Monday while the tiles are being mended, so\r\n"
    "please use the river. Mr. Odd has approx. ten spare towels here.\r\n\r\n\r\n"
    "\t* Bring soap.  \r\n  2) See https://example.org/a_(b) or <x1/>.\r\n\r\n1999\r\nThe end"
)
MARKDOWN = """\
---
title: Low water
slug: low-water
---
# Tides *and* `moons` #

Read **[the table](t_1.md "All of it")** or [the map][m], then wait
for _slack_ water.[^a] It costs $5 or $7, and $x_1$ is \\*free\\*.\\
Ask <a href="a">the pilot</a> &amp; ~~hope~~ ![a buoy](b.png).

> [!NOTE]
> - [x] Moor the boat, and tie
>   it up well
>   1. Use *two* ropes

| Day | Flag `a\\|b` |
|-----|---|
|Low \\| high|**Go** now|

Name | Use
--|--
Cleat | Holds a rope

Second part
-----------

```sh
echo "stay here"
```

<div align="center">Made by <b>hand</b></div>

[m]: https://example.org/map
[^a]: Twice a day.
"""
MDX = """\
---
title: Tides
---
import {Tabs} from 'ui'

<Tabs onChange={(a) => a > 1 && say("it's {")}
  title="Low water">
  <Link to="/a">Go home</Link> or wait {hours} hours, <code>now or never</code>

    - An *indented* item, if a < b
</Tabs>

{/* don't

read this */}
"""
SRT = (
    "\ufeff1\r\n00:00:01,000 --> 00:00:02,000\r\n"
    "If the wind <b>turns to\r\nthe east</b> tonight,\r\n\r\n"
    "2\r\n00:00:02,100 --> 00:00:03,000\r\nwe shall stay in port.\r\n\r\n"
    "3\r\n00:00:04,000 --> 00:00:05,000\r\n<i>- Why?</i>\r\n- {\\an8}Ice.\r\n"
    "4\r\n00:00:06,000 --> 00:00:07,000\r\n\r\n5\r\n00:00:08,000 --> 00:00:09,000\r\n♪ Haul away ♪"
)
VTT = (
    "WEBVTT\n\nNOTE leave me\n\nfirst\n00:01.000 --> 00:02.000 line:0\n"
    "<v Ona>Salt &amp; tar are\n\n"
    "00:02.000 --> 00:03.000\n<v Ona><c.a>all</c> <00:02.200>we <00:02.500>need.\n"
)
HTML = """\
<!doctype html><html lang=de><meta charset=utf-8><title>Rope &amp; tar</title>
<script>if (a<b) say("<p>no</p>")</script>
Loose words <p class=a>A <b>new</b> <a href=/x/ title=Rope>rope, <i>very</i>
   long</a>,<br>for&nbsp;you <img alt='A coil'> from <span translate=no>Sea Cow</span>.
<ul><li>One<li>Two</ul><pre>stay here</pre><!-- and me -->
"""
JSON = r"""{"a": "Hello {{name}}, see <1>the map</1>\nand \"go\"", "n": 1.50,
 "b": ["You own {n, plural, one {# boat} other {# <b>old</b> boats}} now", "", "#fa0"]}"""
CSV = 'id;text\r\n007;"Wet; ""cold""\r\nand dark"\r\n\r\n008;Dry rope\r\n009;=A1\r\n'
TSV = 'id\ttext\n1\tA 5" nail\n2\tDry rope\n'
PO = PO_HEADER + (
    '#, c-format\nmsgid "%s has %d%% of a \\"boat\\"\\n"\nmsgstr ""\n\n'
    '#, python-brace-format\nmsgid "{n} oar"\nmsgid_plural "{n} oars"\nmsgstr[0] ""\nmsgstr[1] ""\n'
)
XLIFF = xliff(
    '<trans-unit id="a"><source>Row <g id="1">the <x id="2"/> boat</g> '
    '<bpt id="3">&lt;b></bpt>home<ept id="3">&lt;/b></ept> &amp; rest</source></trans-unit>'
)
DOCX = docx(
    run("The har")
    + '<w:bookmarkStart w:id="0"/>'
    + run("bour is ")
    + run("deep", "<w:b/>")
    + f'<w:bookmarkEnd w:id="0"/><w:hyperlink>{run(" and ")}{run("calm", "<w:i/>")}</w:hyperlink>',
    footer=run("Page ") + field(" PAGE ", run("1")),
)
EPUB = epub(
    '<h1 id="a">Low water</h1>'
    '<p><span>T</span>he sea <em id="e">left</em> us.<a href="#n">1</a></p>',
    "Loose <b>words<div>and a block</div>within</b> bold,<br/>then more",
)
ALL = {
    "a.txt": TEXT, "a.md": MARKDOWN, "a.mdx": MDX, "a.srt": SRT, "a.vtt": VTT, "a.html": HTML,
    "a.json": JSON, "a.csv": CSV, "a.tsv": TSV, "a.po": PO, "a.xlf": XLIFF, "a.docx": DOCX,
    "a.epub": EPUB,
}  # fmt: skip
