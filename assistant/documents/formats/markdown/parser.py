"""markdown-it, set up to tell where in a paragraph each piece of inline markup stands."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.helpers import parseLinkLabel
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from assistant.documents.formats.markdown.dialects import dialects_plugin
from assistant.documents.formats.markdown.mdx import mdx_plugin
from assistant.files.archives import MAX_DEPTH


class Span(NamedTuple):
    start: int
    end: int
    type: str  # a token's, such as "em_open" or "code_inline", or "image_open" and "image_close"


class Parser:
    """Parses one document, whose references it collects."""

    def __init__(self, is_mdx: bool) -> None:
        self.is_mdx = is_mdx
        self._parser = _parser(is_mdx)
        self._env: dict[str, Any] = {}

    def document(self, text: str) -> list[Token]:
        """Block tokens, whose inline content is not parsed."""
        return self._parser.parse(text, self._env)

    def is_one_paragraph(self, text: str) -> bool:
        found = self._parser.parse(text)
        is_one = len(found) == 3 and found[0].type == "paragraph_open"
        return is_one and found[1].content == text.strip()

    def spans(self, content: str) -> list[Span]:
        """The inline markup of `content`, in order. All between is text."""
        tokens: list[Token] = []
        found: list[tuple[int, int, int, str, list[Token]]] = []
        own = {"references": self._env.get("references", {}), "tokens": tokens, "found": found}
        self._parser.inline.parse(content, self._parser, own, tokens)
        return sorted(span for each in found for span in _spans(*each))


def _spans(start: int, end: int, label_end: int, rule: str, tokens: list[Token]) -> Iterator[Span]:
    if rule in ("link", "image"):
        yield Span(start, start + (2 if rule == "image" else 1), f"{rule}_open")
        yield Span(label_end, end, f"{rule}_close")
    elif rule in ("emphasis", "strikethrough"):
        # Each delimiter has a token, and only later is it known which of them pair up.
        width = 1 if rule == "emphasis" else 2
        for count, token in enumerate(reversed(tokens), 1):
            if token.nesting:
                at = end - count * width - (token.type == "strong_open")
                yield Span(at, at + len(token.markup), token.type)
    elif tokens and tokens[-1].type != "text":
        yield Span(start, end, rule if rule == "autolink" else tokens[-1].type)


def _recording(name: str, rule: RuleFuncInlineType) -> RuleFuncInlineType:
    def record(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if not silent and state.tokens is state.env["tokens"]:  # not in an image's description
            label_end = 0
            if name in ("link", "image"):
                label_end = parseLinkLabel(state, start + (name == "image"))
            state.env["found"].append((start, state.pos, label_end, name, state.tokens[count:]))
        return True

    return record


@cache
def _parser(is_mdx: bool) -> MarkdownIt:
    parser = (
        MarkdownIt("commonmark", {"maxNesting": MAX_DEPTH + 2})
        .enable(["table", "strikethrough"])
        .use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
        .use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
        .use(admon_plugin)
        .use(deflist_plugin)
        .use(dialects_plugin, is_mdx=is_mdx)
    )
    if is_mdx:
        parser.use(mdx_plugin)
    parser.core.ruler.disable(["inline", "text_join"])
    parser.inline.ruler2.disable("fragments_join")
    rules = parser.inline.ruler
    for name, rule in list(zip(rules.get_active_rules(), rules.getRules(""), strict=True)):
        if name not in ("text", "newline"):
            rules.at(name, _recording(name, rule))
    return parser
