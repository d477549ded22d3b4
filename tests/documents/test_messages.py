"""JSON, PO and XLIFF."""

import json
import shutil
import subprocess

import pytest

from assistant.errors import InputError
from tests.documents import examples
from tests.documents.examples import PO_HEADER, xliff

TEMPLATE = (
    '#, fuzzy\nmsgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=CHARSET\\n"\n'
    '"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"\n\n'
    '#, c-format\nmsgid "One oar"\nmsgid_plural "%d oars"\nmsgstr[0] ""\nmsgstr[1] ""\n'
)


def entry(text, flags="", target=""):
    return f"#, {flags}\n" * bool(flags) + f'msgid "{text}"\nmsgstr "{target}"\n\n'


def test_json_sends_prose_and_icu_branches(translated):
    assert translated("a.json", examples.JSON).texts == [
        'Hello <x1/>, see <g2>the map</g2> and "go"',
        "<x1/> boat",
        "<x1/> <g2>old</g2> boats",
        "You own <x1/> now",
    ]


@pytest.mark.parametrize(
    "value",
    ["YYYY-MM-DD", "en-US", "home.page.title", "fontSize", "12px", "#fade", "/a/b", "a.png",
     "2024-01-01T10:00:00Z", "{count}"],
)  # fmt: skip
def test_json_values_for_programs_stay(translated, value):
    assert translated("a.json", json.dumps({"a": value, "icon": "star"})).texts == []


@pytest.mark.parametrize(
    "content",
    [
        {"go": {"message": "Go", "description": "A button"}},
        {"go": {"defaultMessage": "Go", "description": "A button"}},
        {"go": "Go", "@go": {"description": "A button"}},
    ],
)
def test_descriptions_are_notes(translated, content):
    (unit,) = translated("messages.json", json.dumps(content)).units
    assert (unit.segment.text, unit.segment.note) == ("Go", "A button")


def test_a_translation_is_not_icu_syntax(translated):
    source = '["{n, plural, other {From {town}}}", "Of {town}"]'
    result = translated("a.json", source, {"From <x1/>": "#{ d'<x1/>", "Of <x1/>": "d'<x1/>"})
    assert json.loads(result.text) == ["{n, plural, other {'#{' d’{town}}}", "d’{town}"]


def test_plural_forms_that_icu_lacks_are_reported(translated):
    assert "few and many" in translated("a.json", examples.JSON, to="pl").warnings[0]
    assert translated("a.json", examples.JSON, to="fr").warnings == []


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", '{\n"a": }', "line 2"),
        ("a.json", '["{n, plural, one {a}"]', "brace"),
        ("a.po", 'msgid "a"\nmsgstr "b\n', "line 2"),
        ("a.po", PO_HEADER.replace("n != 1", "n / 0"), "Plural-Forms"),
        ("a.xlf", "<xliff><file></xliff>", "well-formed"),
        ("a.xlf", "<html/>", "not XLIFF"),
        ("a.pdf", "a", "Save it as"),
    ],
)
def test_bad_files_name_the_cause(translated, name, content, cause):
    with pytest.raises(InputError, match=cause):
        translated(name, content)


def test_a_template_gets_the_header_and_forms_of_its_language(translated):
    written = translated("a.pot", TEMPLATE, to="ru").text
    assert "fuzzy" not in written
    assert all(each in written for each in ("Language: ru", "nplurals=3", "charset=UTF-8"))
    assert written.count('] "%d óárs"') == 3  # the first form also serves 21
    assert 'msgstr[0] "Oné óár"' in translated("a.pot", TEMPLATE).text


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext")
@pytest.mark.parametrize("to", ["de", "fr", "pl", "ru", "ar", "ja"])
@pytest.mark.parametrize("content", [TEMPLATE, examples.PO, entry("No header\\n")])
def test_msgfmt_accepts_the_result(translated, content, to):
    written = translated("a.po", content, lambda text: f"{text} 9% {{ö", to=to).content
    subprocess.run(["msgfmt", "-c", "-o", "-", "-"], input=written, check=True, capture_output=True)


def test_only_empty_and_fuzzy_entries_are_filled(translated):
    done = entry("Done", target="Fertig") + '#~ msgid "Old"\n#~ msgstr "Alt"\n\n'
    source = PO_HEADER + done + entry("Late", "fuzzy, no-wrap", "Spät")
    assert translated("a.po", source).text == PO_HEADER + done + entry("Late", "no-wrap", "Láté")


def test_a_catalogue_for_another_language_is_translated_anew(translated):
    result = translated("a.po", PO_HEADER + entry("Done", target="Fertig"), lambda _: None, to="fr")
    assert "Fertig" not in result.text
    assert "Language: fr" in result.text
    assert "was for de" in result.warnings[0]


def test_one_failed_form_leaves_the_entry_empty(translated):
    result = translated("a.po", examples.PO, {"<x1/> oars": None})
    assert result.text.endswith('msgstr[0] ""\nmsgstr[1] ""\n')


@pytest.mark.parametrize(
    ("flag", "text", "target"),
    [
        ("c-format", "%s of %d", "%2$d in %1$s"),
        ("python-brace-format", "{} of {:d}", "{1:d} in {0}"),
        ("python-format", "%(a)s of %(b)d", "%(b)d in %(a)s"),
        ("python-format", "%s of %s", ""),
    ],
)
def test_moved_placeholders_keep_their_meaning(translated, flag, text, target):
    result = translated("a.po", PO_HEADER + entry(text, flag), lambda _: "<x2/> in <x1/>")
    assert result.text == PO_HEADER + entry(text, flag, target)
    assert bool(result.refused) == (not target)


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


def test_json_settings_stay_and_messages_under_the_same_keys_do_not(translated):
    content = {
        "items": [{"type": "hero", "textAlign": "center", "label": "go"}, {"type": "A fine one"}],
        "box": {"type": "button", "align": "left", "method": "POST"},
        "words": {"type": "Type", "size": "size", "kind": "sort", "left": "left"},
    }
    texts = translated("a.json", json.dumps(content)).texts
    assert texts == ["go", "A fine one", "Type", "size", "sort", "left"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("package.json", '{"name": "my app", "scripts": {"build": "make all"}}'),
        ("tsconfig.app.json", '{\n// strict\n"extends": "base",\n}'),
        ("package-lock.json", '{"name": "my app"}'),
        ("base.json", '{"compilerOptions": {"module": "commonjs"}}'),
    ],
)
def test_a_tools_file_stays_with_a_warning(translated, name, content):
    result = translated(name, content)
    assert (result.texts, result.text) == ([], content)
    assert "a tool's settings" in result.warnings[0]


def test_messages_about_packages_are_translated(translated):
    content = '{"version": "Version", "scripts": "Scripts"}'
    assert translated("package.json", content).texts == ["Version", "Scripts"]


def test_po_credits_are_left_for_people(translated):
    content = entry("translator-credits") + 'msgctxt "NAME OF TRANSLATORS"\n' + entry("Your names")
    assert translated("a.po", content).texts == []


@pytest.mark.parametrize(
    ("label", "sent", "translation", "written"),
    [
        ("E&xit now", "Exit now", "Jetzt beenden", "&Jetzt beenden"),
        ("E&xit now", "Exit now", "Exit now", "E&xit now"),
        ("Save &as...", "Save as...", "Datei als...", "Datei &als..."),
        ("Save &as...", "Save as...", "別名で保存...", "別名で保存(&A)..."),
        ("&Find or swap", "Find or swap", "Suchen & finden", "Suchen && &finden"),
        ("_Open %(a_b)s", "Open <x1/>", "<x1/> holen", "%(a_b)s h_olen"),
        ("Cu_t", "Cut", "Schnitt", "Schni_tt"),
        ("R&D, Q & A", "R&D, Q & A", "F&E", "F&E"),
        ("Bad user_name", "Bad user_name", "Kein user_name", "Kein user_name"),
        ("No _id field", "No _id field", "Kein _id", "Kein _id"),
        ("Drag&drop", "Drag&drop", "Ziehen", "Ziehen"),
        ("Go&nbsp;on", "Go<x1/>on", "Los<x1/>da", "Los&nbsp;da"),
    ],
)
def test_po_accelerators_are_set_again(translated, label, sent, translation, written):
    assert translated("a.po", entry(label), {sent: translation}).text.endswith(
        entry(label, target=written)
    )
