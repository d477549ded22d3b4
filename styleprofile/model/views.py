"""Sets sentences against a person: one number for each way of looking at them."""

from dataclasses import dataclass

import numpy as np

from styleprofile.habits.catalogue import measure, observe
from styleprofile.model import discriminant, habit_odds, matcher, ngrams
from styleprofile.model.habit_odds import Habits, UsualShares
from styleprofile.model.person import Person, learn
from styleprofile.model.rows import Rows, Weights
from styleprofile.model.sentences import Sentences

# Columns of `Views.values`.
SIAMESE, MATCHER, HABITS, LENGTH, LAYERS = 0, 1, 2, slice(3, 5), slice(5, None)
CONTEXT = ("always", "size", "foreign", "familiarity", "strangeness", "length")

FEWEST_TO_HOLD_OUT = 12
_MOST_HELD_OUT = 40
_STRONGEST_REGISTER = 2.5


@dataclass(frozen=True)
class Views:
    values: np.ndarray  # [texts, views]
    context: np.ndarray  # [texts, context]: what decides how far each view can be trusted
    clash: np.ndarray  # [texts]: log-odds, zero or less, for using the person's rarer register


@dataclass(frozen=True)
class Viewer:
    weights: Weights
    backgrounds: matcher.Backgrounds
    usual: UsualShares

    def views(self, person: Person, habits: Habits, sentences: Sentences) -> Views:
        """For sentences in one language."""
        lang, usage = sentences.langs[0], person.usage
        grams = ngrams.hashed(sentences.texts)
        seen = matcher.sightings(usage, self.backgrounds, grams, lang)
        odds = (
            habit_odds.odds(observe(t, lang), habits, self.usual, lang) for t in sentences.texts
        )
        length = np.log(grams.lengths / 80).clip(min=-2)
        values = [
            sentences.style @ person.mean,
            _tempered(matcher.evidence(self.weights, Rows(grams.lengths), seen)),
            _tempered(np.array([sum(ratios.values()) for ratios in odds])),
            length,
            np.hypot(length - np.log(usage.line_length / 80), 0.5),
            discriminant.leanings(sentences.layers, person.direction(lang)),
        ]
        written = usage.lines.get(lang, 0)
        foreign = (1 - written / usage.size) * 10 / (10 + written)
        size = max(np.log(usage.size / 100), -3)
        context = np.broadcast_arrays(
            1, size, foreign, usage.familiarity, person.strangeness, length
        )
        clash = _clash(person.registers, sentences.register)
        return Views(np.column_stack(values), np.column_stack(context), clash)

    def held_out(self, sentences: Sentences) -> Views | None:
        """The last of a person's lines in their main language, set against the others."""
        langs = np.array(sentences.langs)
        tags, counts = np.unique(langs, return_counts=True)
        if counts.max() < FEWEST_TO_HOLD_OUT:
            return None
        main = np.flatnonzero(langs == tags[counts.argmax()])
        unseen = main[-min(len(main) // 4, _MOST_HELD_OUT) :]
        rest = sentences.at(np.setdiff1d(np.arange(len(sentences)), unseen))
        return self.views(learn(rest, self.backgrounds), habits_in(rest), sentences.at(unseen))


def habits_in(sentences: Sentences) -> Habits:
    lines = list(zip(sentences.texts, sentences.langs, strict=True))
    return {
        lang: measure((text for text, tag in lines if tag == lang), lang)
        for lang in dict.fromkeys(sentences.langs)
    }


def _tempered(log_odds: np.ndarray) -> np.ndarray:
    """Much evidence of one kind is seldom as good as it looks."""
    return 3 * np.arcsinh(log_odds / 3)


def _clash(own: np.ndarray, marked: np.ndarray) -> np.ndarray:
    formality = np.log((own[0] + 1) / (own[1] + 1)).clip(-_STRONGEST_REGISTER, _STRONGEST_REGISTER)
    usual, other = marked.T if formality > 0 else marked.T[::-1]
    return -abs(formality) * other * (1 - usual / 2)
