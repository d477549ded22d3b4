"""Which model does which job by default. docs/embedded-model.md has the measurements."""

from styleprofile.languages import base

TRANSLATOR = "tencent/Hy-MT2-1.8B"
# As its maker lists them.
TRANSLATOR_LANGUAGES = frozenset(
    {
        *("zh", "en", "fr", "pt", "es", "ja", "tr", "ru", "ar", "ko", "th", "it", "de", "vi"),
        *("ms", "id", "tl", "fil", "hi", "pl", "cs", "nl", "km", "my", "fa", "gu", "ur", "te"),
        *("mr", "he", "bn", "ta", "uk", "bo", "kk", "mn", "ug", "yue"),
    }
)

WRITER = "HuggingFaceTB/SmolLM2-360M-Instruct"

# The small translators stand in where TRANSLATOR cannot be downloaded.
FROM_ENGLISH = "google-t5/t5-base"
INTO_ENGLISH = "google/flan-t5-base"
SMALL_SOURCES = ("en", "de", "fr", "es")
SMALL_TARGETS = ("en", "de", "fr")


def small_route(source_lang: str, target_lang: str) -> list[tuple[str, str]]:
    """Each small translator on the way, with the language that it gives. Empty if there is none."""
    source, target = base(source_lang), base(target_lang)
    if source not in SMALL_SOURCES or target not in SMALL_TARGETS:
        return []
    return [(INTO_ENGLISH, "en")] * (source != "en") + [(FROM_ENGLISH, target)] * (target != "en")
