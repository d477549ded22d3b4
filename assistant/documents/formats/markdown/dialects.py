"""Block rules for what site generators add to Markdown: containers, tabs and JavaScript."""

import re
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

# `::: warning Title`, `:::tip[Title]{#id}`, `::: {.note}`, and the bare `:::` that closes them.
_CONTAINER = re.compile(
    r":{3,}+[ \t]*+[^\s\[{]*+(?:\[(?P<label>.*)\]|[ \t]*+(?:\{[^}]*+\})?(?P<title>.*))"
)
_TAB = re.compile(r'===[!+]{0,2} "(.*)"[ \t]*')  # as MkDocs has them
KEYWORDS = ("import ", "export ")
# In plain Markdown a sentence may start with one of them too.
_STATEMENT = re.compile(
    r"""import\ (?:["']|[\w$*{},\ ]{1,999}\ from\ ["']|[\w$,\ ]{0,80}\{[\w$,\ ]*+$)
      | export\ (?:[{*]|(?:const|let|var)\ [\w$]++\ ?[=:]|default\ (?:[({]|[\w$]++;?$)
          | (?:default\ )?(?:(?:async\ )?function\ ?[\w$]*+\ ?\(|class\ [\w$.\ ]++\{))""",
    re.VERBOSE,
)


def dialects_plugin(parser: MarkdownIt, is_mdx: bool) -> None:
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "container", _container, {"alt": interrupts})
    parser.block.ruler.before("table", "tab", _tab, {"alt": interrupts})
    parser.block.ruler.before("table", "statement", partial(_statement, is_mdx))


def _container(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    """One line of colons. What stands between two of them is ordinary Markdown."""
    fence = _CONTAINER.match(line_of(state, start))
    if not fence or state.is_code_block(start):
        return False
    if not silent:
        _push_title(state, start, (fence["label"] or fence["title"] or "").rstrip(": \t"))
    return True


def _tab(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A title, and below it Markdown that is indented without being code."""
    tab = _TAB.fullmatch(line_of(state, start))
    if not tab or state.is_code_block(start):
        return False
    if not silent:
        _push_title(state, start, tab[1])
        state.push("tab_open", "div", 1)
        outer, state.blkIndent = state.blkIndent, state.sCount[start] + 4
        state.md.block.tokenize(state, start + 1, end)
        state.blkIndent = outer
        state.push("tab_close", "div", -1)
    return True


def _push_title(state: StateBlock, line: int, text: str) -> None:
    state.line = line + 1
    state.push("container_title_open", "p", 1)
    title = state.push("inline", "", 0)
    title.content = text.strip()
    title.map = [line, state.line]
    state.push("container_title_close", "p", -1)


def _statement(is_mdx: bool, state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """An import or export. It ends at a blank line, unless its body goes on after that."""
    line = line_of(state, start)
    is_one = line.startswith(KEYWORDS) if is_mdx else _STATEMENT.match(line)
    if state.level or state.sCount[start] or not is_one:
        return False
    if not silent:
        after = (n for n in range(start + 1, end) if state.isEmpty(n - 1) and not state.sCount[n])
        state.line = next((n for n in after if line_of(state, n)[:1] not in ")]}"), end)
        state.push("statement", "", 0)
    return True


def line_of(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]
