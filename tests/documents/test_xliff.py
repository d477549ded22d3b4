import pytest

from tests.documents import examples
from tests.documents.examples import xliff


def test_xliff_targets_follow_their_sources_with_the_same_codes(translated):
    result = translated("a.xlf", examples.XLIFF)
    assert result.texts == ["Row <g1>the <x2/> boat</g1> <g3>home</g3> & rest"]
    assert (
        '</source><target>Rów <g id="1">thé <x id="2"/> bóát</g> <bpt id="3">&lt;b></bpt>hómé'
        '<ept id="3">&lt;/b></ept> &amp; rést</target>'
    ) in result.text


def test_xliff_leaves_finished_units_and_reports_widths(translated):
    source = xliff(
        '<group translate="no"><trans-unit id="a"><source>Acme</source></trans-unit></group>',
        '<trans-unit id="b"><source>Quit</source><target>Ende</target></trans-unit>',
        '<trans-unit id="c" maxwidth="5" size-unit="char"><source>Save</source>'
        '<target state="new">Save</target><note>A button</note></trans-unit>',
    )
    result = translated("a.xlf", source, lambda _: "Speichern")
    (unit,) = result.units
    assert (unit.segment.note, unit.max_length) == ("A button", 5)
    assert result.text == source.replace('"new">Save', '"translated">Speichern')
    assert "only 5 fit" in result.warnings[0]


def test_xliff_2(translated):
    inline = '<pc id="1">{}</pc> <ph id="2"/> <mrk id="3" translate="no">Acme</mrk>'
    source = (
        '<xliff version="2.0" srcLang="en"><file><unit id="u"><segment state="initial">'
        f"<source>{inline.format('Go')}</source></segment></unit></file></xliff>"
    )
    assert translated("a.xliff", source).text == (
        source.replace('"en"', '"en" trgLang="de"')
        .replace("initial", "translated")
        .replace("</source>", f"</source><target>{inline.format('Gó')}</target>")
    )


def second(*units, attributes=""):
    return (
        f'<xliff version="2.0" srcLang="en" trgLang="de"><file id="f"{attributes}>'
        f"{''.join(units)}</file></xliff>"
    )


def unit(*sources, attributes=""):
    segments = "".join(f"<segment><source>{source}</source></segment>" for source in sources)
    return f'<unit id="u"{attributes}>{segments}</unit>'


def test_a_target_agrees_with_its_source_and_states_are_updated(translated):
    source = second(
        '<unit id="u"><segment state="initial" subState="a:b">'
        '<source xml:space="preserve">Go</source></segment><ignorable><source>etc</source>'
        "</ignorable></unit>",
        unit("Row"),
        attributes=' xml:lang="en"',
    )
    result = translated("a.xlf", source)
    assert result.texts == ["Go", "Row"]
    assert result.text.count('<segment state="translated">') == 2
    assert '<target xml:space="preserve" xml:lang="de">Gó</target>' in result.text


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        (unit('Acme <mrk id="1" translate="yes">boats</mrk>', attributes=' translate="no"'),
         ["<x1/><g2>boats</g2>"]),
        (unit('Ask <sm id="1" translate="no"/>Sea', "Cow", 'Ltd<em startRef="1"/> now'),
         ["Ask <x1/>", "<x1/> now"]),
    ],
)  # fmt: skip
def test_annotations_decide_what_is_translated(translated, content, texts):
    assert translated("a.xlf", second(content)).texts == texts


def test_codes_that_may_not_be_reordered_are_not(translated):
    source = second(unit('From <ph id="1" canReorder="firstNo"/> to <ph id="2" canReorder="no"/>'))
    assert translated("a.xlf", source, lambda _: "Nach <x2/> von <x1/>").refused
    assert not translated("a.xlf", source, lambda _: "<x1/> bis <x2/>").refused


@pytest.mark.parametrize(
    "target",
    [
        "<target><![CDATA[]]></target>",
        '<target state="needs-l10n" state-qualifier="x-a">a</target>',
    ],
)
def test_unfinished_targets(translated, target):
    result = translated("a.xlf", xliff(f"<trans-unit><source>Go</source>{target}</trans-unit>"))
    assert result.texts == ["Go"]
    assert "qualifier" not in result.text


def test_of_marked_segments_only_the_empty_ones_are_filled(translated):
    def marks(*texts):
        return " ".join(f'<mrk mtype="seg" mid="{n}">{text}</mrk>' for n, text in enumerate(texts))

    source = xliff(
        f"<trans-unit><source>Go. Row.</source><seg-source>{marks('Go.', 'Row.')}</seg-source>"
        f"<target>{marks('Los.', '')}</target>"
        "<alt-trans><source>Old</source><target/></alt-trans></trans-unit>"
    )
    result = translated("a.xlf", source)
    assert result.text == source.replace(marks("Los.", ""), marks("Los.", "Rów."))


def test_angulars_tags_are_pairs_and_subflows_are_prose(translated):
    source = xliff(
        '<trans-unit><source>Go <x id="START_LINK_1"/>home<x id="CLOSE_LINK"/> by '
        '<ph id="1">&lt;img alt="<sub>boat</sub>"></ph></source></trans-unit>'
    )
    result = translated("a.xlf", source)
    assert result.texts == ["boat", "Go <g1>home</g1> by <x2/>"]
    assert "<sub>bóát</sub>" in result.text
