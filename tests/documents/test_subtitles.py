import re

import pytest

from assistant.errors import InputError
from tests.documents import examples

SENTENCE = "If the wind <g1>turns to the east</g1> tonight, we shall stay in port."


def srt(*texts, step=2):
    return "\n".join(
        f"{n + 1}\n00:00:{n * step:02},000 --> 00:00:{n * step + 1:02},900\n{text}\n"
        for n, text in enumerate(texts)
    )


def cues(text):
    return re.findall(r"-->.*\n((?:.+\n)*)", text)


def test_a_sentence_over_cues_is_one_unit(translated):
    result = translated("a.srt", examples.SRT)
    assert result.texts == [SENTENCE, "Why?", "Ice.", "Haul away"]
    assert [unit.place for unit in result.units] == ["cues 1 to 2", "cue 3", "cue 3", "cue 5"]


def test_a_long_pause_or_a_new_voice_ends_a_sentence(translated):
    assert len(translated("a.srt", srt("I said", "that we go", step=20)).texts) == 2
    assert len(translated("a.vtt", examples.VTT).texts) == 1
    assert len(translated("a.vtt", examples.VTT.replace("Ona><c", "Eli><c")).texts) == 2


@pytest.mark.parametrize(
    ("translation", "expected"),
    [
        ("<g1>Dreht</g1> er, dann bleiben wir.", ["<b>Dreht</b> er,", "dann bleiben wir."]),
        ("<g1>aaaa bbbb</g1>", ["<b>aaaa</b>", "<b>bbbb</b>"]),
        ("<g1>Nein</g1>", ["<b>Nein</b>", "<b>Nein</b>"]),
        ("<g1>風</g1>が変われば、港に残ります。", ["<b>風</b>が変われば、", "港に残ります。"]),
    ],
)  # fmt: skip
def test_every_cue_gets_its_share(translated, translation, expected):
    source = srt("If it <b>turns</b> east,", "we shall stay in port.")
    written = translated("a.srt", source, lambda _: translation).text
    assert [cue.strip() for cue in cues(written)] == expected


def test_a_short_translation_leaves_no_blank_line(translated):
    written = translated(
        "a.srt", srt("<i>It is not</i>\n<i>so at all.</i>"), lambda _: "Nein."
    ).text
    assert cues(written) == ["<i>Nein.</i><i></i>\n"]


def test_times_within_a_cue_keep_their_order(translated):
    written = translated("a.vtt", examples.VTT, lambda _: "a & b <g1>c</g1> <x3/>d <x2/>e").text
    assert re.findall(r"<(00:[\d.]+)>", written) == ["00:02.200", "00:02.500"]
    assert written.count("&amp;") == 1


def test_the_header_names_the_new_language(translated):
    source = "WEBVTT\r\nLanguage: en\r\n\r\n00:01.000 --> 00:02.000\r\nGo.\r\n"
    assert translated("a.vtt", source).text == source.replace("en", "de").replace("Go", "Gó")


def test_bilingual(translated):
    written = translated("a.srt", srt("If it turns,", "we stay.", "42"), bilingual=True).text
    assert cues(written) == ["If it turns,\nIf ít túrns,\n", "we stay.\nwé stáy.\n", "42\n"]


@pytest.mark.parametrize("name", ["a.srt", "a.vtt"])
def test_text_without_cues_is_refused(translated, name):
    with pytest.raises(InputError, match="no cue times"):
        translated(name, "Just a letter.")


def test_a_cue_with_a_damaged_time_is_refused(translated):
    with pytest.raises(InputError, match="line 6"):
        translated("a.srt", srt("One.", "Two.").replace("00:00:02,000", "00:OO:02,000"))


def test_rolling_captions_are_translated_once(translated):
    source = (
        "WEBVTT\n\n00:01.000 --> 00:02.000\n \nwe<00:01.500><c> sail</c>\n\n"
        "00:02.000 --> 00:02.010\nwe sail\n \n\n00:02.010 --> 00:03.000\nwe sail\nat noon\n"
    )
    result = translated(
        "a.vtt", source, {"we<x1/><g2> sail</g2> at noon": "wir<x1/><g2> gehen</g2> um zwölf"}
    )
    written = source.replace("we", "wir").replace("sail", "gehen").replace("at noon", "um zwölf")
    assert result.text == written


@pytest.mark.parametrize("sign", ["<br>", "\\N"])
def test_a_line_break_within_a_line_stays_between_its_words(translated, sign):
    assert cues(translated("a.srt", srt(f"Go on{sign}now")).text) == [f"Gó ón{sign}nów\n"]


def test_notes_and_metadata_are_not_speech(translated):
    source = (
        "WEBVTT\n\nNOTE\n00:01.000 -> 00:02.000 was cut\nby me\n\n"
        '00:01.000 --> 00:02.000\n{"kind": "boat"}\n\n00:08.000 --> 00:09.000\na.jpg#xywh=0,0,9,9\n'
    )
    assert translated("a.vtt", source).texts == []
