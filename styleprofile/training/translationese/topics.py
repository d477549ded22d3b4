"""Finding the words to mask: topic words by latent Dirichlet allocation."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import regex

from styleprofile.translationese.masking import WORD, Masker

TOPICS = 20
WORDS_A_TOPIC = 20
# A word in more of the texts than this belongs to the language and to no topic.
_EVERYDAY_SHARE = 0.15
_CONTENT_WORD = regex.compile(r"\b\p{L}{4,}\b(?!')")  # pronouns come in bursts too, but are short


def fit_masker(texts: Sequence[str]) -> Masker:
    """A masker for texts like these. It sees no labels."""
    spread = Counter(word for text in texts for word in set(WORD.findall(text)))
    ordinary = frozenset(word for word, count in spread.items() if count > 2 and word.islower())
    without_names = Masker(ordinary)
    return Masker(ordinary, _topic_words([without_names.mask(text) for text in texts]))


def _topic_words(texts: Sequence[str]) -> frozenset[str]:
    from sklearn.decomposition import LatentDirichletAllocation
    from sklearn.feature_extraction.text import CountVectorizer

    counter = CountVectorizer(analyzer=_CONTENT_WORD.findall)
    counts = counter.fit_transform(texts)
    spread, total = counts.getnnz(axis=0), counts.sum(axis=0).A1
    # Topic words come in bursts: a text that has one tends to have it again. Words such as
    # "however" are rare too, but fall evenly, and they are the evidence that we are after.
    by_chance = len(texts) * -np.expm1(-total / len(texts))
    possible = (spread > 2) & (spread < _EVERYDAY_SHARE * len(texts)) & (by_chance > 1.25 * spread)
    words = counter.get_feature_names_out()[possible]
    if not len(words):
        return frozenset()
    topics = LatentDirichletAllocation(TOPICS, max_iter=8, random_state=0).fit(counts[:, possible])
    return frozenset(words[np.argsort(-topics.components_)[:, :WORDS_A_TOPIC]].ravel())
