"""Links, addresses, code, placeholders and inline markers must arrive exactly as they were."""

from collections import Counter

import regex

from assistant.checks.comparison import Comparison
from assistant.checks.fault import Doubt, Fault, Findings
from assistant.checks.text import Text
from assistant.segments import markup

_BARE_DOMAIN = regex.compile(r"(?<![\w.-])(?:[a-z0-9-]+\.)+(?:com|org|net|io|edu|gov)(?![a-z])")
# Chinese and Japanese put no space between a link and the next word.
_LINK = regex.compile(r"(?:https?://|www\.)[^\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}。，、）」]*")
_ADDRESS = regex.compile(r"[\p{Latin}\d_.+-]*@[\p{Latin}\d_.-]+")


def check(pair: Comparison) -> Findings:
    source, candidate = pair.source.text, pair.candidate.text
    if not markup.is_intact(source.marked, candidate.marked):
        yield Fault("markup", "its formatting or a placeholder is lost or damaged")
    wanted, given = _items(source), _items(candidate)
    for (kind, item), count in wanted.items():
        # A placeholder is filled in at each place; a link need only be given once.
        if candidate.plain.count(item) < (count if kind == "placeholder" else 1):
            yield _finding(kind, f"the {kind} {item} is missing or changed")
            return
    for (kind, item), count in given.items():
        allowed = source.plain.count(item)
        if kind != "code" and allowed < (count if kind == "placeholder" else 1):
            yield _finding(kind, f"the {kind} {item} is not in the source")
            return


def _finding(kind: str, detail: str) -> Fault | Doubt:
    return Doubt("name") if kind == "hashtag" else Fault(kind, detail)  # some translate hashtags


def _items(text: Text) -> Counter[tuple[str, str]]:
    found = Counter(map(_classified, text.verbatim))
    if "." in text.prose[:-1]:
        found.update(("link", domain) for domain in _BARE_DOMAIN.findall(text.prose))
    return Counter({key: count for key, count in found.items() if key[0] != "entity"})


def _classified(item: str) -> tuple[str, str]:
    if item[0] == "`":
        return "code", item.strip("`")
    if link := _LINK.match(item) or _ADDRESS.search(item):
        return "link", link[0].rstrip(".")
    return {"#": "hashtag", "&": "entity"}.get(item[0], "placeholder"), item
