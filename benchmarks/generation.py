"""The quality of the small translators, and the embedded models' rows for `benchmarks.speed`."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from threading import Event

import numpy as np

from assistant.brief import Brief, Voice
from assistant.models.base import Draft
from assistant.models.embedded import EmbeddedModel, catalogue, chat, relay
from assistant.models.embedded.checkpoint import Checkpoint
from assistant.request import Segment
from benchmarks import common
from styleprofile import languages
from styleprofile.profile import Line

N = 6
SPEED_HEADER = ("Work", "Beside", "ownvoice", "The other", "Times faster")
# Model-written.
TEXTS = (
    "Could you send me the report before the meeting on Friday?",
    "I cannot come tomorrow, because my car has broken down.",
    "We looked at three flats, but none of them had a balcony.",
    "Thank you for the lovely evening, and for the book that you lent me.",
)
LINES = ("ok see u there", "gonna grab food, brb", "that film was kinda meh", "yeah sounds good")
VOICE = Voice(
    ("starts sentences in lower case", "leaves off the final full stop"),
    casual=True,
    samples=tuple(Line(text=text, lang="en") for text in LINES),
)


def speed_row(name: str) -> list[str]:
    """Seconds for six drafts of a sentence, with both loaded, in the columns of SPEED_HEADER."""
    import transformers

    checkpoint = Checkpoint(name)
    folder = checkpoint.download(lambda _line: None, Event())
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    translates = checkpoint.is_seq2seq() or checkpoint.is_hy_mt()
    mode, to = ("translate", "de") if translates else ("rewrite", "en")
    briefs = [Brief(mode, (Segment(text),), "en", to, N, VOICE) for text in TEXTS]
    ours = EmbeddedModel(name)

    if checkpoint.is_seq2seq():
        plain = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder, dtype="float32")
        decoding = {"num_beams": N}
    else:
        plain = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype="float32")
        sampling = chat.HY_MT_SAMPLING if checkpoint.is_hy_mt() else chat.SAMPLING
        decoding = {"do_sample": True, **vars(sampling)}

    def theirs(brief: Brief) -> None:
        (prompt,) = ours.prompts(brief)
        if checkpoint.is_seq2seq():
            inputs = tokenizer(prompt[0]["content"], return_tensors="pt")
        else:
            inputs = tokenizer.apply_chat_template(
                prompt, add_generation_prompt=True, enable_thinking=False, return_tensors="pt"
            )
        transformers.set_seed(0)
        # No more tokens than ownvoice allows a sentence of this length.
        plain.generate(**inputs, **decoding, num_return_sequences=N, max_new_tokens=32)

    def seconds(run: Callable[[Brief], object], brief: Brief) -> float:
        start = time.perf_counter()
        run(brief)
        return time.perf_counter() - start

    # Loads both, with a prompt that leaves ours no prefix to reuse for the first sentence.
    warm_up = Brief(mode, (Segment("Hello."),), "en", "fr", N)
    runs = (lambda brief: list(ours.generate(brief, Event())), theirs)
    times = [[seconds(run, brief) for run in runs] for brief in (warm_up, *briefs)]
    own, other = np.mean(times[1:], axis=0)
    work, beside = f"{N} candidates from {name}", "transformers' `generate` in float32"
    return [work, beside, f"{own:.2f} s", f"{other:.2f} s", f"{other / own:.1f}"]


def pair_rows(data: Path, count: int) -> Iterator[list[str]]:
    """chrF of the first draft, on short news sentences that exist in all four languages."""
    by_source: dict[str, dict[str, str]] = defaultdict(dict)
    for row in common.rows(data, "selection/translators"):
        if row["set"] in ("ntrex", "wmt19") and 30 <= len(row["source"]) <= 100:
            by_source[row["source"]] |= {"en": row["source"], row["lang"]: _reference(row)}
    whole = [versions for versions in by_source.values() if len(versions) == 4]
    items = whole[:: len(whole) // count][:count]
    models = {name: EmbeddedModel(name) for name in catalogue.MODELS}
    for source in catalogue.SMALL_SOURCES:
        sources = [item[source] for item in items]
        english = _best(models[catalogue.INTO_ENGLISH], sources, source, "en")
        for target in sorted(set(catalogue.SMALL_TARGETS) - {source}):
            found = _best(models[catalogue.FROM_ENGLISH], english, "en", target)
            wanted = [item[target] for item in items]
            yield [f"{source} to {target}", _chrf(found, wanted), _chrf(sources, wanted)]


def address_rows(data: Path) -> Iterator[list[str]]:
    """How often the rules turn a formal translation into exactly its informal twin."""
    tests = [row for row in common.rows(data, "selection/formality") if row["split"] == "test"]
    for lang, informal in relay.INFORMAL.items():
        pairs = [r for r in tests if r["pair"] == f"en-{lang}" and r["formal"] != r["informal"]]
        same = [
            "".join(informal(part, r["source"]) for part in languages.sentences(r["formal"], lang))
            == r["informal"]
            for r in pairs
        ]
        yield [lang, str(len(same)), f"{np.mean(same):.0%}"]


def _reference(row: dict) -> str:
    return next(iter(row["versions"].values()))


def _best(model: EmbeddedModel, texts: list[str], source: str, target: str) -> list[str]:
    if source == target:
        return texts
    brief = Brief("translate", tuple(map(Segment, texts)), source, target, n=1)
    return [event.text for event in model.generate(brief, Event()) if isinstance(event, Draft)]


def _chrf(texts: Sequence[str], references: Sequence[str]) -> str:
    from sacrebleu import corpus_chrf

    return f"{corpus_chrf(texts, [references]).score:.0f}"


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--sentences", type=int, default=40, help="for each language pair")
    options = parser.parse_args()
    header = "Pair", "chrF", "chrF of a copy"
    common.print_table(header, pair_rows(options.data, options.sentences))
    common.print_table(("Language", "Pairs", "Exact"), address_rows(options.data))


if __name__ == "__main__":
    main()
