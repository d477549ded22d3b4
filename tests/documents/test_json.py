import json

import pytest

from tests.documents import examples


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


@pytest.mark.parametrize("name", ["a.json", "a.jsonc"])
def test_comments_and_last_commas_stay(translated, name):
    source = '// a "note"\r\n{"a": /* say: { */ "Go // on",\r\n "b" /**/: ["Row, ]",], // ok\r\n}'
    assert translated(name, source).text == source.replace("Go // on", "Gó // ón").replace(
        "Row", "Rów"
    )


@pytest.mark.parametrize(
    ("message", "texts"),
    [
        ("Day {n, spellout} of {m,ordinal}", ["Day <x1/> of <x2/>"]),
        ("{n, PLURAL, one {A cat} other {Cats}}", ["A cat", "Cats"]),
        ("One oar|Some oars", ["One oar", "Some oars"]),
        ("{0} No oars|[1,*] :count oars", ["No oars", "<x1/> oars"]),
    ],
)
def test_the_syntax_of_a_message_is_not_sent(translated, message, texts):
    assert translated("a.json", json.dumps([message])).texts == texts


def test_an_older_choice_stays_with_a_warning(translated):
    result = translated("a.json", '["Found {0,choice,0#no file|1<{0} files}"]')
    assert result.texts == ["Found <x1/>"]
    assert "Write it as a plural" in result.warnings[0]


def test_an_apostrophe_quotes_no_tag(translated):
    result = translated("a.json", '["The <b>app</b>"]', lambda _: "L'<g1>appli</g1>")
    assert result.text == '["L’<b>appli</b>"]'
