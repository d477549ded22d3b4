"""Which language a text is in, or each piece of a longer one."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from assistant.request import Request
from assistant.segments import markup
from styleprofile import languages
from styleprofile.habits.catalogue import VERBATIM
from styleprofile.stylometry.lexical import lexicon

_JUDGED_TOGETHER = 500
_TOO_SHORT_TO_MIX = 60  # characters
_CLEAR_LEAD = 15.0  # in the detector's log-likelihood
_FEW_WORDS = 4
_WORD_WEIGHT = 4.0  # chosen on short clauses of the training corpora
_RARE_RANK, _RANK_OFFSET = 30_000, 50


def has_prose(text: str) -> bool:
    """Whether there is anything to translate, beyond markers, numbers, links and emoji."""
    return any(map(str.isalpha, _prose(text)))


def detect_source(text: str, request: Request, also_likely: Sequence[str] = ()) -> str:
    """The language of `text`. Where it is too short to tell, the person's own is likelier."""
    own = request.profile.languages if request.profile else ["en"]
    target = languages.base(request.to)
    likely = {*own, *also_likely} - {target} if request.mode == "translate" else {target}
    return language_of(text, sorted(likely))


def language_of(text: str, likely: Sequence[str] = ()) -> str:
    """Like `languages.detect`, but a few words are also looked up: their letters say too little."""
    text = _prose(text)
    found = languages.detect(text, likely)
    if found not in languages.BEST_TESTED or len(text.split()) > _FEW_WORDS:
        return found
    scores = languages.with_priors(text, likely)
    return max(
        languages.BEST_TESTED,
        key=lambda lang: scores[lang] + _WORD_WEIGHT * _commonness(text, lang),
    )


def piece_languages(pieces: Sequence[str], request: Request) -> list[str]:
    """The language of each piece. It is the target's only on clear evidence: such a piece stays."""
    if request.source_lang or not pieces:
        return [request.source_lang or ""] * len(pieces)
    size = math.ceil(len(pieces) / math.ceil(len(pieces) / _JUDGED_TOGETHER))
    lines = list(map(_prose, pieces))
    groups = (lines[start : start + size] for start in range(0, len(lines), size))
    return [lang for group in groups for lang in _line_languages(group, request)]


def _commonness(text: str, lang: str) -> float:
    """How much likelier than rare words the text's are, in log-odds by Zipf's law."""
    listed = lexicon(lang)
    assert listed
    ranks = (listed.rows.get(word) for word in re.findall(r"\w+", text.lower()))
    return sum(math.log(_RARE_RANK / (rank + _RANK_OFFSET)) for rank in ranks if rank is not None)


def _prose(text: str) -> str:
    return VERBATIM.sub("", markup.plain(text))


def _line_languages(lines: list[str], request: Request) -> list[str]:
    target, whole = languages.base(request.to), " ".join(lines)
    if len(whole) < _TOO_SHORT_TO_MIX:
        found = [detect_source(whole, request, also_likely=["en"])] * len(lines)
    else:
        found = languages.detect_lines(lines)
    for index, line in enumerate(lines):
        # A lone foreign line takes its neighbours' language, and would be left untranslated.
        if found[index] == target and _is_in(line, own := languages.detect(line), over=target):
            found[index] = own
    # A whole text in the target language is taken at its word. In a mixed one, each line that is
    # to stay must beat the language of the rest.
    others = Counter(lang for lang in found if lang != target)
    if not others and (target == "en" or _is_in(whole, target, over="en")):
        return found
    usual = max(others, key=others.__getitem__, default="en")
    rivals = (usual if lang == target else lang for lang in found)
    return [
        target if _is_in(line, target, over=rival) else rival
        for line, rival in zip(lines, rivals, strict=True)
    ]


def _is_in(text: str, lang: str, *, over: str) -> bool:
    scores = languages.likelihoods(text)
    lead = scores.get(lang, -math.inf) - scores.get(over, -math.inf)
    return lead > _CLEAR_LEAD and languages.detect(text) == lang
