"""A whole training run.

The networks are trained twice. A rehearsal leaves out some authors and genres, so that the fusion
learns how far each view holds for strangers. The networks that ship then learn from everyone.
"""

import hashlib
import json
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from styleprofile.embedders.base import Embedder
from styleprofile.embedders.local import local_embedder
from styleprofile.files import write_atomically
from styleprofile.model import encoder, folder, sentences
from styleprofile.model.person import learn
from styleprofile.model.views import Viewer, Views, habits_in
from styleprofile.training.style import plots, statistics
from styleprofile.training.style.cases import Case, Cases
from styleprofile.training.style.corpus import Voice, by_peers
from styleprofile.training.style.fusing import Trial, fit_fusion
from styleprofile.training.style.matching import fit_matcher
from styleprofile.training.style.material import Inputs, Material, gather
from styleprofile.training.style.pairs import pair_test
from styleprofile.training.style.register import fit_register
from styleprofile.training.style.siamese import fit_siamese
from styleprofile.training.style.validation import ablation
from styleprofile.training.style.workshop import Progress, Workshop

_CHECKPOINTS = "checkpoints"
_PRACTICE_CASES = 5000
_RULE_MADE_IN_PRACTICE = 0.15
_PAIRS_TO_ONE_HELD_OUT = 10


@dataclass(frozen=True)
class _Trained:
    """The networks, and their outputs for every line."""

    viewer: Viewer
    styles: np.ndarray
    registers: np.ndarray


def train(
    inputs: Inputs,
    out: Path,
    *,
    use_cohere: bool = False,
    seed: int = 0,
    effort: float = 1.0,
    progress: Progress = lambda stage, done, total: None,
) -> dict[str, Any]:
    """Write a model to `out`, with its report and plots. Run it again to resume."""
    fingerprint = _fingerprint(inputs, use_cohere, seed, effort)
    workshop = Workshop(out / _CHECKPOINTS / fingerprint, seed, effort, progress)
    embedder = _embedder(out, use_cohere)
    material = gather(inputs, embedder, workshop)
    voices = material.corpus.voices
    taught = [voice for voice in voices if voice.real not in material.held_out]
    held = [voice for voice in voices if voice.real in material.held_out]
    pairs = material.register_pairs
    is_held = np.arange(len(pairs)) % _PAIRS_TO_ONE_HELD_OUT == 0

    rehearsal = _fit_networks("rehearsal", material, taught, pairs[~is_held], workshop)
    practice, exams = _trials(rehearsal, material, held, workshop)
    seen, unseen = material.triplets_of(taught), material.triplets_of(held)
    separations = pair_test(
        seen, unseen, material.embedded, rehearsal.styles, workshop.random("pairs")
    )
    progress("validation", 0, 1)
    report = {
        "settings": {"embedder": embedder.name, "seed": seed, "effort": effort},
        "data": _data(material),
        "pairs": {name: separation.figures for name, separation in separations.items()},
        "register": _register_accuracy(rehearsal, pairs[is_held]),
        "validation": ablation(practice, exams, material.unseen_sources, seed),
    }
    progress("validation", 1, 1)

    final = _fit_networks("final", material, voices, pairs, workshop)
    viewer = _knowing(material.real, final, material, workshop)
    viewer = replace(viewer, backgrounds=material.backgrounds.shipped())
    folder.write(out, embedder.name, viewer, fit_fusion(practice, seed))
    plots.plot_losses(out / "losses.png", workshop.losses)
    plots.plot_separation(out / "separation.png", separations)
    report = json.loads(json.dumps(report), parse_float=lambda number: round(float(number), 4))
    write_atomically(out / "report.json", json.dumps(report, indent=1).encode() + b"\n")
    shutil.rmtree(out / _CHECKPOINTS)
    return report


def _fit_networks(
    name: str, material: Material, voices: Sequence[Voice], pairs: np.ndarray, workshop: Workshop
) -> _Trained:
    corpus, embedded = material.corpus, material.embedded
    augmented = [material.augmented.get(voice, voice) for voice in voices]
    triplets = material.triplets_of(voices)
    weights = {
        **embedded.scaling,
        **fit_siamese(f"{name} siamese", augmented, triplets, embedded, workshop),
        **fit_register(f"{name} register", corpus, voices, pairs, embedded, workshop),
        **fit_matcher(f"{name} matcher", corpus, voices, material.backgrounds, workshop),
    }
    styles = embedded.through(encoder.siamese, weights)
    registers = embedded.through(encoder.register, weights)
    usual = statistics.usual_shares(corpus, voices)
    return _Trained(Viewer(weights, {}, usual), styles, registers)


def _knowing(
    voices: Iterable[Voice], trained: _Trained, material: Material, workshop: Workshop
) -> Viewer:
    """The trained viewer, with the languages and genres of those voices."""
    langs, paired = np.array(material.corpus.langs), material.register_pairs.ravel()
    genres = [
        *(np.concatenate([voice.lines for voice in peers]) for peers in by_peers(voices).values()),
        *(paired[langs[paired] == lang] for lang in np.unique(langs[paired])),
    ]
    genres = statistics.even_samples(genres, workshop.random("sample"))
    lines = np.concatenate(genres)
    weights = {
        **trained.viewer.weights,
        **statistics.discriminant_space(material.embedded.layers, genres),
        **statistics.language_means(trained.styles[lines], langs[lines]),
    }
    return replace(trained.viewer, weights=weights)


def _trials(
    trained: _Trained, material: Material, held: Sequence[Voice], workshop: Workshop
) -> tuple[list[Trial], list[Trial]]:
    """Cases of every kind to fit the fusion on, and full enrolments to test it."""
    cases = Cases(held, _RULE_MADE_IN_PRACTICE)
    random = workshop.random("cases")
    practice = [cases.draw(random) for _ in range(max(workshop.scaled(_PRACTICE_CASES), 30))]
    exams = [
        cases.make(enrolled, voice, random, own=30, others=60)
        for voice in cases.voices
        for enrolled in (voice, *cases.other_languages(voice))
    ]
    every = practice + exams

    # A held-out genre must be new to every part, down to the means that are subtracted.
    unseen = material.unseen_sources
    known = [v for v in material.real if v.source in unseen or v not in material.held_out]
    viewers = {
        source: _knowing((v for v in known if v.source != source), trained, material, workshop)
        for source in (None, *unseen)
    }

    def read(viewer: Viewer, lines: np.ndarray) -> sentences.Sentences:
        texts, langs = material.corpus.at(lines), [material.corpus.langs[at] for at in lines]
        outputs = trained.styles[lines], material.embedded.layers[lines], trained.registers[lines]
        return sentences.finished(viewer.weights, texts, langs, *outputs)

    def view(case: Case) -> tuple[Views, Views | None]:
        source = case.probed.real.source
        backgrounds = material.backgrounds.for_case(case, unseen_genre=source in unseen)
        viewer = replace(viewers.get(source, viewers[None]), backgrounds=backgrounds)
        enrolment, probes = read(viewer, case.enrolment), read(viewer, case.probes)
        seen = viewer.views(learn(enrolment, backgrounds), habits_in(enrolment), probes)
        return seen, viewer.held_out(enrolment)

    viewed = workshop.each("practice", lambda at: view(every[at]), len(every))
    trials = [Trial(case, *seen) for case, seen in zip(every, viewed, strict=True)]
    return trials[: len(practice)], trials[len(practice) :]


def _register_accuracy(trained: _Trained, pairs: np.ndarray) -> float | None:
    formality = trained.registers[pairs] @ [1, -1]
    return float(np.mean(formality[:, 0] > formality[:, 1])) if len(pairs) else None


def _data(material: Material) -> dict[str, Any]:
    real = material.real
    return {
        "sources": sorted({voice.source for voice in real}),
        "held-out sources": sorted(material.unseen_sources),
        "languages": sorted({voice.lang for voice in real}),
        "authors": len({(voice.source, voice.author) for voice in real}),
        "held-out authors": len({(voice.source, voice.author) for voice in material.held_out}),
        "lines": sum(len(voice.lines) for voice in real),
        "rule-made lines": sum(len(v.lines) for v in material.corpus.voices if v.model),
        "borrowed lines": sum(len(a.lines) - len(v.lines) for v, a in material.augmented.items()),
        "register pairs": len(material.register_pairs),
    }


def _embedder(out: Path, use_cohere: bool) -> Embedder:
    if not use_cohere:
        return local_embedder()
    from styleprofile.embedders.cohere import CohereEmbedder

    out.mkdir(parents=True, exist_ok=True)
    return CohereEmbedder(cache=out / "cohere-vectors.sqlite")


def _fingerprint(inputs: Inputs, *settings: object) -> str:
    """Changes with the inputs and settings, so that no run resumes from another's checkpoints."""
    digest = hashlib.sha256(repr((inputs, settings)).encode())
    for path in (*inputs.corpus, inputs.register_pairs, *map(Path, inputs.pools)):
        if path and path.is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
