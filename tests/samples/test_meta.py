import json

from assistant.samples import read_samples

THREAD = "your_instagram_activity/messages/inbox/bo_123"


def escaped(text):
    return text.encode().decode("latin-1")


def chat(*messages):
    return json.dumps({"participants": [{"name": "Bo"}], "messages": messages, "title": "Bo"})


def sent(text, name="Zoë Ek", **more):
    return {"sender_name": escaped(name), "timestamp_ms": 1, "content": escaped(text)} | more


def test_accents_and_emoji_are_restored(by_author):
    mended = sent("") | {"content": "déjà lu"}
    found = by_author(chat(sent("à demain 🌻"), mended, sent("Привет", "Bo")), "message_1.json")
    assert found == {"Zoë Ek": ["à demain 🌻", "déjà lu"], "Bo": ["Привет"]}


def test_only_typed_words_are_kept(by_author):
    link = {"link": "https://example.org/a"}
    messages = [
        {"sender_name": "Bo", "timestamp_ms": 1, "photos": [{"uri": "a.jpg"}]},
        sent("Du hast einen Anhang gesendet.", share=link),
        sent("Zoë hat das Gruppenbild geändert."),
        sent("Der Anruf wurde beendet.", call_duration=3),
        sent("Weg damit", is_unsent=True),
        sent("Reacted 😂 to your message "),
        sent("Liked a message"),
        sent("You set the quick reaction to 🌻."),
        sent("look at this https://example.org/a", share=link),
        sent("You missed a great night."),
    ]
    found = by_author(chat(*messages), "message_1.json")
    assert found == {"Zoë Ek": ["look at this", "You missed a great night."]}


def test_an_encrypted_chat(by_author):
    typed = {"senderName": "Zoë", "timestamp": 1, "text": "café?", "type": "text"}
    unsent = typed | {"text": "User unsent a message", "isUnsent": True}
    assert by_author(chat(typed, unsent), "Bo_1.json") == {"Zoë": ["café?"]}


def test_the_rest_of_a_download_is_passed_over(saved):
    download = {
        f"{THREAD}/message_1.json": chat(sent("hi")),
        f"{THREAD}/files/minutes.txt": "Somebody's notes.",
        "your_instagram_activity/media/posts_1.json": '[{"title": "a post"}]',
        "ads_information/ads_viewed.json": '{"ads": []}',
        "preferences/no-data.txt": "You have no data in this section",
    }
    samples = read_samples([saved(download, "instagram-zoe-2025-05-06.zip")])
    assert (samples.choose().lines, samples.skipped) == (["hi"], [])
