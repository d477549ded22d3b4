import shutil
import subprocess

import pytest

from tests.documents import examples
from tests.documents.examples import PO_HEADER

TEMPLATE = (
    '#, fuzzy\nmsgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=CHARSET\\n"\n'
    '"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"\n\n'
    '#, c-format\nmsgid "One oar"\nmsgid_plural "%d oars"\nmsgstr[0] ""\nmsgstr[1] ""\n'
)


def entry(text, flags="", target=""):
    return f"#, {flags}\n" * bool(flags) + f'msgid "{text}"\nmsgstr "{target}"\n\n'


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


@pytest.mark.parametrize(
    ("flag", "kept"),
    [("c-format", "%1$*2$d"), ("c-format", "%08<PRIx64>"), ("c-format", "%Id"), ("go-format", "%v"),
     ("php-format", "%b"), ("python-format", "%(a b)s"), ("ruby-format", "%<a>s"),
     ("java-printf-format", "%tY"), ("boost-format", "%1%"), ("java-format", "{0,number,#}")],
)  # fmt: skip
def test_each_format_flag_has_its_placeholders(translated, flag, kept):
    result = translated("a.po", PO_HEADER + entry(f"Go {kept} on", flag), lambda _: "Los <x1/>")
    assert result.text == PO_HEADER + entry(f"Go {kept} on", flag, f"Los {kept}")


def test_an_apostrophe_quotes_nothing_in_java(translated):
    result = translated("a.po", entry("The {0}", "java-format"), lambda _: "L'un <x1/>")
    assert 'msgstr "L’un {0}"' in result.text


def test_a_header_may_stand_anywhere(translated):
    source = f'domain "a"\n{entry("Done", target="Fertig")}{PO_HEADER}'
    assert translated("a.po", source).text == source


def test_a_templates_own_plural_rule_gives_way(translated):
    source = examples.PO.replace("Language: de", "Language: ")
    assert "msgstr[2]" in translated("a.pot", source, to="pl").text


def test_a_missing_plural_form_is_added(translated):
    source = PO_HEADER + 'msgid "Oar"\nmsgid_plural "Oars"\nmsgstr [0] "Ruder"\n'
    assert translated("a.po", source).text.endswith('msgstr[0] "Ruder"\nmsgstr[1] "Oárs"\n')


@pytest.mark.parametrize(
    ("language", "to", "is_kept"),
    [("de_DE.UTF-8", "de", True), ("German", "de", True), ("nb", "no", True), ("pt", "pt-BR", True),
     ("zh_TW", "zh-Hant", True), ("sr@latin", "sr-Latn", True),
     ("pt_BR", "pt-PT", False), ("zh_CN", "zh-Hant", False), ("sr", "sr-Latn", False),
     ("zh_TW", "zh", False), ("sr@latin", "sr", False), ("zh_CN", "zh", True), ("iw", "he", True)],
)  # fmt: skip
def test_finished_entries_stay_only_for_their_own_variant(translated, language, to, is_kept):
    source = PO_HEADER.replace(": de", f": {language}") + entry("Done", target="Fertig")
    assert ("Fertig" in translated("a.po", source, to=to).text) == is_kept


def test_the_charset_of_the_header_counts(translated):
    source = PO_HEADER.replace("UTF-8", "windows-1250") + entry("Open", target="Otevřít")
    written = translated("a.po", (source + entry("Go")).encode("cp1250")).content
    assert written.decode("cp1250") == source + entry("Go", target="Gó")
