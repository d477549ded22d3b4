import pytest

from tests.documents import examples


def test_sentences_are_whole_and_attributes_are_read(translated):
    assert translated("a.html", examples.HTML).texts == [
        "Rope & tar",
        "Loose words",
        "Rope",
        "A coil",
        "A <g1>new</g1> <g2>rope, <g3>very</g3> long</g2>,<x4/>for\xa0you <x5/> from <x6/>.",
        "One",
        "Two",
    ]


@pytest.mark.parametrize(
    ("source", "texts"),
    [
        ("<a href=/>Home</a> | <a href=/a/>About us</a>", ["Home", "About us"]),
        ("<p translate=no>Acme<p>Next", ["Next"]),
        ('<li class="a notranslate">Acme<li>Next', ["Next"]),
        ('<div translate=no><p>No<p translate="yes">Yes</div>', ["Yes"]),
        ("<html lang=en>Say <i lang=fr>merci</i> now", ["Say <x1/> now"]),
        ("<button><svg><title>Cross</title><path/></svg> Close</button>", ["Cross", "Close"]),
        ("One.<br>\nTwo<br><br>Three", ["One.", "Two", "Three"]),
        ("Un<wbr>broken <?php echo '<b>' ?>", ["Unbroken<x1/>"]),
        ("<input value=id><input type=submit value=Send><textarea>a <b></textarea>", ["Send"]),
        ('No <i epub:type="pagebreak" title="iv">iv</i> more', ["No <x1/> more"]),
        ('<textarea placeholder="Note">Dear</textarea><pre title=Tip>a</pre>', ["Note", "Tip"]),
        ("<div translate=no><p translate>Yes</div>", ["Yes"]),
        ("<table><tr><td translate=no>Acme<tbody><tr><td>Next", ["Next"]),
        ("<script><!-- say('<script></script>'); stay() --></script>Go", ["Go"]),
        ("<xmp>a <b> c</xmp><iframe>old</iframe><!-- a --!>Go</ stay>", ["Go"]),
        ("<th abbr=Short aria-valuetext=Low>Long", ["Short", "Low", "Long"]),
        ("<svg><foreignObject><p>Inside</p></foreignObject></svg>", ["Inside"]),
        ("Take <m:math><m:mi>sin</m:mi></m:math> {# a note #} now", ["Take <x1/> <x2/> now"]),
        ("Type &lt;g1&gt; here", ["Type <x1/> here"]),
    ],
)
def test_what_is_a_unit(translated, source, texts):
    assert translated("a.html", source).texts == texts


def test_cdata_is_text_in_xhtml_alone(translated):
    page = "<p><![CDATA[Salt & tar]]></p><p><![CDATA[1 < 2]]></p><pre><![CDATA[Rope]]></pre>"
    result = translated("a.xhtml", page, {"Salt & tar": "Salz & ]]> Teer"})
    assert result.text == page.replace("<![CDATA[Salt & tar]]>", "Salz &amp; ]]&gt; Teer")
    assert translated("a.html", page).text == page


def test_markup_and_its_attributes_move_with_their_words(translated):
    result = translated(
        "a.html",
        "<p>A <b>red</b> <a title=Kite>kite</a>",
        {"A <g1>red</g1> <g2>kite</g2>": "Un <g2>cerf</g2> <g1>rouge</g1>", "Kite": 'Le "cerf"'},
    )
    assert result.text == '<p>Un <a title="Le &quot;cerf&quot;">cerf</a> <b>rouge</b>'


def test_language_direction_and_charset_follow_the_translation(translated):
    page = '<html lang="fr"><meta charset="windows-1252"><p>Le café est fermé.'.encode("cp1252")
    result = translated("a.html", page, lambda _: "مغلق", to="ar")
    assert result.text == '<html lang="ar" dir="rtl"><meta charset="UTF-8"><p>مغلق'


def test_icon_ligatures_stay(translated):
    page = '<i class="big material-icons" title="Start">home</i> Go <mat-icon>menu</mat-icon>'
    assert translated("a.html", page).texts == ["Start", "Go"]
    icon = '<span class="material-symbols-outlined">delete</span>'
    assert translated("a.md", f"Press {icon} now").text == f"Préss {icon} nów"


def test_a_form_submits_what_it_did(translated):
    page = '<select><option selected> A  "b"\n<option value=l>Large<option>XL</select>'
    assert translated("a.html", page, {'A  "b"': "Klein", "Large": "Groß"}).text == (
        '<select><option selected value="A &quot;b&quot;"> Klein\n'
        "<option value=l>Groß<option>XL</select>"
    )
    button = translated("a.html", "<input type=submit name=action value=Save>")
    assert not button.texts
    assert "the form submits its text" in button.warnings[0]


def test_an_attribute_is_never_written_twice(translated):
    assert translated("a.html", "<option value>Pick").text == "<option value>Píck"
    assert translated("a.html", "<html lang=en dir>", to="he").text == '<html lang=he dir="rtl">'


@pytest.mark.parametrize("kept", ["<code>ls</code>", '<b translate="no">Acme</b>'])
@pytest.mark.parametrize("name", ["a.html", "a.md"])
def test_what_is_kept_moves_with_both_its_tags(translated, name, kept):
    assert translated(name, f"{kept} helps", lambda _: "Mit <x1/> gut").text == f"Mit {kept} gut"
    assert translated(name, f"使用{kept}", lambda _: "<x1/> nutzen").text == f"{kept} nutzen"
