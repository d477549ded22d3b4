"""Any number of distinct English sentences with their German, for a stand-in server to answer.

The parts are model-written. The German is real, because every reply goes through the real checks.
"""

import random
import re
from itertools import product

_WHO = {
    "The baker": "Der Bäcker", "My sister": "Meine Schwester", "The captain": "Der Kapitän",
    "Our neighbour": "Unser Nachbar", "The teacher": "Die Lehrerin", "A farmer": "Ein Bauer",
    "The doctor": "Der Arzt", "His uncle": "Sein Onkel", "The mayor": "Der Bürgermeister",
    "A student": "Ein Student", "The gardener": "Der Gärtner", "Her mother": "Ihre Mutter",
    "The priest": "Der Priester", "A soldier": "Ein Soldat", "The cook": "Der Koch",
    "The lawyer": "Der Anwalt", "A child": "Ein Kind", "The king": "Der König",
    "The fisherman": "Der Fischer", "My grandfather": "Mein Großvater",
}  # fmt: skip
_DID = {
    "bought": "kaufte", "sold": "verkaufte", "found": "fand", "lost": "verlor", "stole": "stahl",
    "repaired": "reparierte", "hid": "versteckte", "cleaned": "reinigte",
    "destroyed": "zerstörte", "photographed": "fotografierte",
}  # fmt: skip
_WHAT = {
    "a bicycle": "ein Fahrrad", "the table": "den Tisch", "a clock": "eine Uhr",
    "the piano": "das Klavier", "a boat": "ein Boot", "the lamp": "die Lampe",
    "a coat": "einen Mantel", "the key": "den Schlüssel", "a mirror": "einen Spiegel",
    "the suitcase": "den Koffer", "a violin": "eine Geige", "the carpet": "den Teppich",
    "a knife": "ein Messer", "the telephone": "das Telefon", "a chair": "einen Stuhl",
    "the book": "das Buch", "a hat": "einen Hut", "the camera": "die Kamera",
    "a bottle": "eine Flasche", "the car": "das Auto", "a tent": "ein Zelt",
    "the ring": "den Ring", "a bed": "ein Bett", "the computer": "den Computer",
    "a sword": "ein Schwert",
}  # fmt: skip
_WHERE = {
    "in the forest": "im Wald", "at the station": "am Bahnhof", "in the kitchen": "in der Küche",
    "on the beach": "am Strand", "in the church": "in der Kirche", "in the village": "im Dorf",
    "at the airport": "am Flughafen", "in the museum": "im Museum", "in the cellar": "im Keller",
    "on the bridge": "auf der Brücke", "in the hospital": "im Krankenhaus",
    "at the market": "auf dem Markt", "in the library": "in der Bibliothek",
    "on the island": "auf der Insel", "in the garden": "im Garten", "in the hotel": "im Hotel",
    "at the harbour": "am Hafen", "in the factory": "in der Fabrik", "by the river": "am Fluss",
    "in the mountains": "in den Bergen",
}  # fmt: skip
_SLOTS = _WHO, _DID, _WHAT, _WHERE
_SENTENCE = re.compile(" ".join(f"({'|'.join(slot)})" for slot in _SLOTS) + r"( for [^.\n]+)?\.")
# Who, did, what, where and for whom, in three German word orders.
_ORDERS = "{0} {1} {2} {3}{4}.", "{0} {1} {3} {2}{4}.", "{3} {1} {0} {2}{4}."


def sentences(count: int, seed: int = 0) -> list[str]:
    """Up to 100,000, no two alike."""
    everything = [" ".join(parts) + "." for parts in product(*_SLOTS)]
    return random.Random(seed).sample(everything, count)


def german(text: str, version: int = 0) -> str:
    """`text` with each of our sentences in German, in one of three versions."""

    def translated(found: re.Match[str]) -> str:
        who, *rest = (slot[part] for slot, part in zip(_SLOTS, found.groups(), strict=False))
        whom = (found[5] or "").replace(" for ", " für ")
        words = _ORDERS[version].format(who[0].lower() + who[1:], *rest, whom)
        return words[0].upper() + words[1:]

    return _SENTENCE.sub(translated, text)


def versions(text: str, prompt: str) -> list[str]:
    """As many versions of `text` as ownvoice's prompt asks for."""
    asked = re.search(r"Reply with (\d+) versions", prompt)
    return [german(text, version) for version in range(min(3, int(asked[1]) if asked else 1))]
