"""What the person's edits and picks say about the candidates."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

import regex

from styleprofile.languages import UNSPACED, base
from styleprofile.profile import Correction

_TOKEN = regex.compile(rf"[{UNSPACED}]|\w+(?:['’]\w+)*|[^\w\s]")
_END = "\n"
# A pick takes a whole text, and says little about any one of its words.
_WEIGHTS = {"edit": 1.0, "pick": 0.2}
_LONGEST_CHANGE = 4  # tokens
_LONGEST_TEXT = 400  # tokens
_TELLING_LETTERS = 4
_RECENT = 200

Phrase = str  # tokens, with a space before and after each


def learnt(corrections: Sequence[Correction], texts: Sequence[str], lang: str) -> list[float]:
    """For each text, from -1 to 1: whether it has what they changed things to, or from."""
    spaced = [_phrase(_tokens(text)) for text in texts]
    liked: dict[tuple[Phrase, Phrase], float] = defaultdict(float)
    for correction in corrections[-_RECENT:]:
        if base(correction.lang) == lang:
            for old, new in _changes(correction.before, correction.after):
                liked.pop((new, old), None)  # they have changed their mind
                liked[old, new] += _WEIGHTS[correction.kind]
    totals = [0.0] * len(texts)
    for (old, new), weight in liked.items():
        if not any(old in text for text in spaced) or not any(new in text for text in spaced):
            continue  # these candidates do not pose that choice
        for at, text in enumerate(spaced):
            # One phrase may hold the other, as "thanks a lot" holds "thanks".
            has_new = new in (text.replace(old, " ") if new in old else text)
            has_old = old in (text.replace(new, " ") if old in new else text)
            totals[at] += weight * (has_new - has_old)
    return [max(-1.0, min(1.0, total)) for total in totals]


@lru_cache(maxsize=2 * _RECENT)
def _changes(before: str, after: str) -> list[tuple[Phrase, Phrase]]:
    """Each replaced phrase and its replacement. One too slight to stand alone gets a neighbour."""
    if before == after:
        return []
    old, new = _tokens(before), _tokens(after)
    changes = [(_phrase(old), _phrase(new))]
    matcher = SequenceMatcher(None, old[:_LONGEST_TEXT], new[:_LONGEST_TEXT], autojunk=False)
    for kind, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        went, came = old[old_from:old_to], new[new_from:new_to]
        if kind == "equal" or max(len(went), len(came)) > _LONGEST_CHANGE:
            continue
        if not (went and came) or _is_slight(went + came, at_start=not old_from):
            if old_to < len(old) and (old[old_to] == _END or not old_from or (went and came)):
                went, came = [*went, old[old_to]], [*came, old[old_to]]
            elif old_from:
                went, came = [old[old_from - 1], *went], [old[old_from - 1], *came]
        changes.append((_phrase(went), _phrase(came)))
        # "Liebe Grüße" to "Viele Grüße aus Köln" also says that they prefer "Viele".
        if len(went) == len(came) > 1:
            changes += [
                (_phrase([one]), _phrase([other]))
                for one, other in zip(went, came, strict=True)
                if one != other and not _is_slight([one, other], at_start=False)
            ]
    return list(dict.fromkeys(changes))


def _is_slight(tokens: list[str], at_start: bool) -> bool:
    """Whether a change is of short words, such as articles, that only follow their context."""
    words = [token for token in tokens if token.isalpha()]
    return bool(words) and not at_start and all(len(w.encode()) < _TELLING_LETTERS for w in words)


def _tokens(text: str) -> list[str]:
    return [*_TOKEN.findall(text), _END]


def _phrase(tokens: Sequence[str]) -> Phrase:
    return f" {' '.join(tokens)} "
