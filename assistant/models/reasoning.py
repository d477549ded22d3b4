"""The thinking that some models write into their replies."""

import re

_NAME = "(?:think|thinking|thought|reasoning)"
_TAG = re.compile(rf"(?i)</?{_NAME}>")
_FIRST_BLOCK = re.compile(rf"(?is)\A\s*<{_NAME}>.*?(?:</{_NAME}>|\Z)")
# Many chat templates open the block themselves, so that the reply only closes it.
_UP_TO_LAST_END = re.compile(rf"(?is)\A.*</{_NAME}>")


def without_reasoning(reply: str, source: str) -> str:
    """The answer alone. Tags that may be a rendering of the source's own stay."""
    if not _TAG.search(source):
        reply = _UP_TO_LAST_END.sub("", reply)
    return reply if _FIRST_BLOCK.match(source) else _FIRST_BLOCK.sub("", reply)
