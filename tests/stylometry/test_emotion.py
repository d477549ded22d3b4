import pytest

from styleprofile.errors import DownloadError
from styleprofile.stylometry import emotion
from styleprofile.stylometry.analysis import analyze
from styleprofile.stylometry.emotion import tone, tone_drift


def test_tone_follows_the_text():
    glad, flat, sad = (
        tone([text])
        for text in ("What a wonderful day!", "The desk is brown.", "I feel hopeless and alone.")
    )
    assert glad["valence"] > 3.5 > flat["valence"] > 2.5 > sad["valence"]
    assert glad["arousal"] > flat["arousal"]
    assert glad["dominance"] > sad["dominance"]


@pytest.mark.parametrize(
    ("source", "candidate", "drift"),
    [
        ("I love this place.", "Ich liebe diesen Ort.", None),
        ("Awesome!", "Toll!", None),
        ("Thanks, that was really kind.", "merci, c'était vraiment gentil :)", None),
        ("I am so sorry for your loss.", "Siento mucho tu pérdida.", None),
        ("123", "", None),
        ("See you soon \ud83d", "Bis bald \ud83d", None),
        ("I love this place.", "Ich hasse diesen Ort.", "sounds more negative than your text"),
        ("That was awful.", "C'était merveilleux.", "sounds more positive than your text"),
        (
            "Please send me the report by the end of the week.",
            "Schick mir den Bericht SOFORT bis Ende der Woche!!!",
            "sounds more excited than your text",
        ),
    ],
)
def test_drift(source, candidate, drift):
    assert tone_drift(source, candidate) == drift


def test_without_the_embedder_emotion_says_why(monkeypatch):
    def offline():
        raise DownloadError("Check the connection.")

    monkeypatch.setattr(emotion, "local_embedder", offline)
    analysis = analyze("It rains.", "en", parse=False, emotion=True)
    assert analysis.emotion.reason == "Check the connection."
