"""python -m assistant.ranking.fitting --data DATA [--only probes meaning ranker]"""

import argparse
import json
import random
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from assistant import ranking
from assistant.checks import weights
from assistant.ranking.fitting import corpus, meaning, probes, ranker
from assistant.ranking.fitting.mistakes import Spoiler

# How many sound pairs of each kind are used, and how many of those are also spoilt.
_SHARES = {
    "conversations": (4000, 2000),
    "blog posts": (4000, 1700),
    "free translations": (4000, 900),
    "drafts": (800, 400),
    "paragraphs": (300, 300),
    "text messages": (900, 300),
}


def fit_probes(data: Path) -> None:
    pairs = _both_ways([*corpus.conversations(data), *corpus.blog_posts(data)])
    _save("probes", probes.fit(data, pairs))


def fit_meaning(data: Path) -> None:
    kinds = {
        "conversations": _both_ways(list(corpus.conversations(data))),
        "blog posts": _both_ways(list(corpus.blog_posts(data))),
        "free translations": _both_ways(list(corpus.free_translations())),
        "drafts": [
            corpus.Pair(drafts.source_lang, drafts.source, drafts.lang, text)
            for drafts in corpus.drafts(data)
            for text in drafts.styled[::2]
        ],
    }
    spoiler = Spoiler([pair for pairs in kinds.values() for pair in pairs])
    sentences = kinds["conversations"] + kinds["blog posts"]
    kinds["paragraphs"] = list(meaning.paragraphs(sentences, _SHARES["paragraphs"][0]))
    chance = random.Random(0)
    chatty = [pair for pair in kinds["conversations"] if pair.lang in ("en", "fr")]
    texted = [meaning.texted(pair, chance) for pair in chatty if len(pair.text) < 110]
    kinds["text messages"] = [pair.reversed() if chance.random() < 0.3 else pair for pair in texted]
    groups = []
    for kind, (used, spoilt) in _SHARES.items():
        chosen = random.Random(0).sample(kinds[kind], min(used, len(kinds[kind])))
        groups += [
            meaning.group(p, spoiler if at < spoilt else None) for at, p in enumerate(chosen)
        ]
    _save("meaning", meaning.fit_score([group for group in groups if len(group) > 1]))
    _save("gate", meaning.fit_gate(groups))


def fit_ranker(data: Path) -> None:
    ranking.WEIGHTS.write_text(json.dumps(ranker.fit(data), indent=2) + "\n")


def _both_ways(pairs: list[corpus.Pair]) -> list[corpus.Pair]:
    return pairs + [pair.reversed() for pair in pairs]


def _save(name: str, arrays: Mapping[str, np.ndarray]) -> None:
    rounded = {key: np.asarray(array, float).round(4).tolist() for key, array in arrays.items()}
    (weights.FOLDER / f"{name}.json").write_text(json.dumps(rounded) + "\n")
    weights.shipped.cache_clear()


def main() -> None:
    stages = {"probes": fit_probes, "meaning": fit_meaning, "ranker": fit_ranker}
    parser = argparse.ArgumentParser(description="Fit the shipped weights again, in place.")
    parser.add_argument("--data", type=Path, required=True, help="holds authors/ and selection/")
    parser.add_argument("--only", nargs="+", choices=stages, default=stages)
    options = parser.parse_args()
    for name, stage in stages.items():  # each builds on those before it
        if name in options.only:
            print(f"Fitting {name}", flush=True)
            stage(options.data)


if __name__ == "__main__":
    main()
