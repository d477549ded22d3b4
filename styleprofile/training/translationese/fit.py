"""From two labelled sets of text to a detector."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.model_selection import GroupKFold

from styleprofile import languages
from styleprofile.errors import StyleError
from styleprofile.stylometry.analysis import analyze_lines
from styleprofile.training.translationese import linear
from styleprofile.training.translationese.autoencoder import fit_vae
from styleprofile.training.translationese.stacking import Folds, choose_ensemble, require_xgboost
from styleprofile.training.translationese.topics import fit_masker
from styleprofile.translationese import passages
from styleprofile.translationese.detector import Detector
from styleprofile.translationese.masking import Masker
from styleprofile.translationese.passages import Passage

LABELS = ("original", "translated")
FOLDS = 5
FEWEST_WORDS = 2000  # in each set
MOST_PASSAGES = 2000  # of each set, evenly spread
# Passages are as long as they can be while the smaller set still gives this many.
_WANTED_PASSAGES = 200
_PASSAGE_WORDS = (60, 250)


@dataclass(frozen=True)
class Fit:
    detector: Detector
    labels: np.ndarray  # of the passages
    held_out: np.ndarray  # each passage's log odds from parts that had not seen it

    @property
    def accuracy(self) -> float:
        """The mean over both labels, so that chance is a half."""
        return float(balanced_accuracy_score(self.labels, self.held_out > 0))


def train(
    first: Sequence[str],
    second: Sequence[str],
    lang: str,
    labels: tuple[str, str] = LABELS,
    report: Callable[[str], None] = lambda _step: None,
) -> Fit:
    """A detector that tells the `second` texts from the `first`."""
    require_xgboost()
    lang = languages.base(lang)
    words, sets = _cut((first, second), lang, labels)
    runs = [run for one in sets for run in one]
    is_second = np.arange(len(runs)) >= len(sets[0])
    # A fold is the same stretch of both sets. Neighbouring passages share a topic, and in
    # parallel sets a text shares one with its translation: neither may vouch for the other.
    stretches = np.concatenate([np.arange(len(one)) * FOLDS // len(one) for one in sets])

    report("Reading the passages")
    masker = fit_masker([" ".join(run) for run in runs])
    read = [passages.read(run, masker) for run in runs]
    report("Fitting the detector")
    fit = fit_detector(read, is_second, folds_by(stretches), masker, lang)
    report("Measuring the style of the passages")
    measured = [analyze_lines(run, lang).values for run in runs]
    detector = replace(
        fit.detector,
        labels=labels,
        note=f"This detector was right on {fit.accuracy:.0%} of its own held-out passages "
        f"of about {words} words. Expect less on other kinds of text.",
        measures=linear.fit_measures(fit.detector.latents(read), fit.held_out, measured),
    )
    return replace(fit, detector=detector)


def folds_by(groups: np.ndarray) -> Folds:
    """Folds that keep each group whole."""
    return list(GroupKFold(FOLDS).split(groups, groups=groups))


def fit_detector(
    read: Sequence[Passage], labels: np.ndarray, folds: Folds, masker: Masker, lang: str
) -> Fit:
    """All that the verdict needs. Every setting is chosen on `folds`."""
    embeddings = np.array([passage.embeddings for passage in read])
    wording, by_wording = linear.fit_wording([passage.masked for passage in read], labels, folds)
    probe, by_probe = linear.fit_probe(embeddings.reshape(len(read), -1), labels, folds)
    layer = most_telling_layer(embeddings, labels, folds)
    vae = fit_vae(embeddings[:, layer])
    latents = vae.encode(embeddings[:, layer])
    choice = choose_ensemble(latents, labels, folds)
    scores = np.c_[by_wording, by_probe, choice.held_out.mean(axis=1)]
    detector = Detector(
        lang=lang,
        labels=LABELS,
        note="",
        words=int(np.median([passage.words for passage in read])),
        masker=masker,
        wording=wording,
        probe=probe,
        layer=layer,
        vae=vae,
        ensemble=choice.ensemble,
        blend=linear.fit_blend(scores, labels),
        drift=linear.fit_slopes(latents, scores[:, :2]),
    )
    return Fit(detector, labels, detector.blend(scores))


def most_telling_layer(embeddings: np.ndarray, labels: np.ndarray, folds: Folds) -> int:
    """A sentence embedder's last layer is trained to forget the wording; earlier ones keep it."""
    held_out = (linear.fit_probe(layer, labels, folds)[1] for layer in embeddings.swapaxes(0, 1))
    return int(np.argmax([roc_auc_score(labels, scores) for scores in held_out]))


def _cut(
    sets: Sequence[Sequence[str]], lang: str, labels: tuple[str, str]
) -> tuple[int, list[list[list[str]]]]:
    """The words of a passage, and each set's runs of sentences."""
    # A repeated sentence would be met again in the held-out folds.
    sentences = [
        list(dict.fromkeys(one for text in texts for one in passages.sentences_of(text, lang)))
        for texts in sets
    ]
    sizes = [passages.count_words(*one) for one in sentences]
    for label, size in zip(labels, sizes, strict=True):
        if size < FEWEST_WORDS:
            raise StyleError(
                f"The {label} set has {size:,} words, not counting repeats. "
                f"Give at least {FEWEST_WORDS:,} in each set; 20,000 is much better."
            )
    words = int(np.clip(min(sizes) // _WANTED_PASSAGES, *_PASSAGE_WORDS))
    return words, [passages.cut(one, words, MOST_PASSAGES) for one in sentences]
