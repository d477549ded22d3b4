"""What MDX adds to Markdown: JSX tags and JavaScript expressions, around blocks or among words."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block, lheading
from markdown_it.rules_inline import StateInline

from assistant.documents.formats.markdown.dialects import line_of
from assistant.documents.prose.pieces import Kind, Part, Piece
from assistant.documents.tagged.hypertext import TEXT_ATTRIBUTES, Hypertext
from assistant.documents.tagged.open_elements import BLOCKS
from assistant.documents.tagged.tokens import Token

_TAG = re.compile(r"<(?P<slash>/?)(?P<name>[A-Za-z_$][\w$.:-]*+|(?=>))(?=[\s/>{])")
_IN_TAG = re.compile(r""""[^"]*+"|'[^']*+'|[{<>]""")
_IN_JAVASCRIPT = re.compile(
    r"""[{}] | \\. | /\*.*?(?:\*/|\Z) | (?<![^\s{])//[^\n]*+ | `(?:[^`\\]|\\.)*+`
      | "(?:[^"\\\n]|\\.)*+" | (?<!\w)'(?:[^'\\\n]|\\.)*+'  # but not the one in <b>it's</b>
    """,
    re.VERBOSE | re.DOTALL,
)
_KEPT = re.compile(
    r"""<(?:code|kbd|pre|samp|script|style|var|Code|CodeBlock|Kbd)[\s>]
      | <[^<>]*?\s(?:translate=["']no|className=["'][^"'<>]{0,200}notranslate)""",
    re.VERBOSE,
)
_TEXT_PROPERTIES = TEXT_ATTRIBUTES | {"caption", "description", "summary"}
_UNDERLINE = re.compile(r"(?:-++|=++)[ \t]*+")
_SPACES = re.compile(r"[ \t]*+")


class UnclosedError(Exception):
    """An expression, or an element whose content stays, never ends. The argument is its start."""


def mdx_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.disable(["code"])
    parser.block.ruler.before("table", "jsx", _block, {"alt": ["paragraph", "blockquote", "list"]})
    parser.block.ruler.at("lheading", _paragraph)
    parser.block.ruler.at("html_block", _comment)
    parser.inline.ruler.before("html_inline", "jsx", _inline)


def piece(raw: str, hypertext: Hypertext) -> Piece:
    """A tag, whose descriptive properties are prose, or an expression."""
    tag = _TAG.match(raw)
    if not tag:
        return Piece(Kind.CODE if raw.startswith("{/*") else Kind.WORD, raw, raw)
    if _KEPT.match(raw):
        return Piece(Kind.WORD, raw, re.sub(r"<[^<>]*+>", "", raw))
    parts: list[Part] = []
    done = 0
    for start, end in _outside_expressions(raw, 0):
        stretch = Token("open", raw[start:end], 0)
        parts += [raw[done:start], hypertext.with_attributes(stretch, _TEXT_PROPERTIES)]
        done = end
    if tag["name"] in BLOCKS:
        return Piece(Kind.WALL, parts)
    if raw.endswith("/>"):
        return Piece(Kind.BREAK if tag["name"] == "br" else Kind.WORD, parts)
    # Like links, components side by side each hold a text of their own.
    name = "a" if tag["name"][:1].isupper() else tag["name"]
    return Piece(Kind.CLOSE if tag["slash"] else Kind.OPEN, parts, name)


def _block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Lines that hold nothing but tags and expressions."""
    stop, is_all = _leading_jsx(state, start)
    if not is_all or stop > end:
        return False
    if not silent:
        _push(state, "jsx", start, stop)
    return True


def _paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Unlike in Markdown, a block ends it however far that is indented."""
    stop = min(_leading_jsx(state, start)[0], end)
    interrupting = state.md.block.ruler.getRules("paragraph")
    outer, state.parentType = state.parentType, "paragraph"
    while stop < end and not state.isEmpty(stop):
        if _UNDERLINE.fullmatch(line_of(state, stop)):
            break
        if state.sCount[stop] >= 0 and any(rule(state, stop, end, True) for rule in interrupting):
            break
        stop = min(_leading_jsx(state, stop)[0], end)
    if not lheading(state, start, min(stop + 1, end), silent):
        _push(state, "paragraph", start, stop)
    state.parentType = outer
    return True


def _push(state: StateBlock, kind: str, start: int, stop: int) -> None:
    state.line = stop
    state.push(f"{kind}_open", "", 1)
    inline = state.push("inline", "", 0)
    inline.content = state.getLines(start, stop, state.blkIndent, False).strip()
    inline.map = [start, stop]
    state.push(f"{kind}_close", "", -1)


def _leading_jsx(state: StateBlock, line: int) -> tuple[int, bool]:
    """The line after the tags and expressions that start this one, and whether no words follow."""
    text = state.src
    first = at = state.bMarks[line] + state.tShift[line]
    while after := _end(text, at):
        spaces = _SPACES.match(text, after)
        assert spaces
        at = spaces.end()
    return line + text.count("\n", first, at) + 1, at > first and text[at : at + 1] in ("\n", "")


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Docusaurus lets HTML comments through, which MDX itself does not."""
    is_comment = line_of(state, start).startswith("<!--")
    return is_comment and html_block(state, start, end, silent)


def _inline(state: StateInline, silent: bool) -> bool:
    end = _end(state.src, state.pos)
    if not end or end > state.posMax:
        return False
    if not silent:
        state.push("jsx", "", 0)
    state.pos = end
    return True


def _end(text: str, start: int) -> int | None:
    """Of the expression or tag that starts here. An element such as `<code>` is taken whole."""
    if text.startswith("{", start):
        return _expression_end(text, start)
    tag = _TAG.match(text, start)
    stretches = list(_outside_expressions(text, start)) if tag else []
    end = stretches[-1][1] if stretches else start
    if not tag or not text.endswith(">", start, end):
        return None
    if text.endswith("/>", start, end) or not _KEPT.match(text, start, end):
        return end
    depth = 1
    namesakes = re.compile(rf"<(/?){re.escape(tag['name'])}(?:\s[^<>]*+)?(?<!/)>")
    for same in namesakes.finditer(text, end):
        depth += -1 if same[1] else 1
        if not depth:
            return same.end()
    raise UnclosedError(text[start : start + 40])


def _outside_expressions(text: str, start: int) -> Iterator[tuple[int, int]]:
    """The stretches of a tag between its expressions. The last ends with `>`, if the tag does."""
    at = start + 1
    while (sign := _IN_TAG.search(text, at)) and sign[0] != "<":
        at = sign.end()
        if sign[0] == ">":
            yield start, at
            return
        if sign[0] == "{":
            yield start, sign.start()
            start = at = _expression_end(text, sign.start())


def _expression_end(text: str, start: int) -> int:
    depth = 0
    for sign in _IN_JAVASCRIPT.finditer(text, start):
        depth += (sign[0] == "{") - (sign[0] == "}")
        if not depth:
            return sign.end()
    raise UnclosedError(text[start : start + 40])
