"""Which model does which job by default. docs/embedded-model.md has the measurements."""

from assistant.brief import Brief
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

WRITER = "Qwen/Qwen3-1.7B"  # for writing and rewriting, which a translator cannot do

# These stand in where the two above cannot be downloaded.
SMALL_WRITER = "HuggingFaceTB/SmolLM2-360M-Instruct"
FROM_ENGLISH = "google-t5/t5-base"
INTO_ENGLISH = "google/flan-t5-base"
SMALL_SOURCES = ("en", "de", "fr", "es")
SMALL_TARGETS = ("en", "de", "fr")

MODELS = (TRANSLATOR, WRITER, FROM_ENGLISH, INTO_ENGLISH, SMALL_WRITER)


def first_choice(brief: Brief) -> str:
    return TRANSLATOR if brief.mode == "translate" else WRITER


def stand_ins(brief: Brief) -> list[tuple[str, str]]:
    """Each small model on the way, with the language that it gives. Empty if none will do."""
    source, target = base(brief.source_lang), base(brief.target_lang)
    if brief.mode != "translate":
        return [(SMALL_WRITER, target)]
    if source not in SMALL_SOURCES or target not in SMALL_TARGETS:
        return []
    return [(INTO_ENGLISH, "en")] * (source != "en") + [(FROM_ENGLISH, target)] * (target != "en")
