"""Wikitext as a tree of template calls and parameters, by the rules of MediaWiki's preprocessor."""

import re
from typing import NamedTuple, TypeAlias

from wikiweave.corpus.wikitext.expansion.budget import MAX_DEPTH, LimitError

_SYNTAX = r"\{\{++|\}\}++|\[\[++|\]\]++|\||\n=++(?:[^\n=|{}\[\]]*+=++(?=[ \t]*+\n))?|="
_TOKENS = re.compile(f"({_SYNTAX})")
_TOKENS_WITH_VARIANTS = re.compile(rf"({_SYNTAX}|-\{{(?!\{{)|\}}-)")
_NOT_INCLUDED = re.compile(
    r"<!--.*?(?:-->|\Z)|<noinclude\s*+/>|<noinclude\s*+>.*?(?:</noinclude\s*+>|\Z)|</?includeonly\s*+>",
    re.DOTALL | re.IGNORECASE,
)
# Most calls in articles are so simple that splitting will do.
_FLAT_CALL = re.compile(r"(\n?)\{\{([^{}\[\n]*+)\}\}")
_ONLY_INCLUDED = re.compile(r"<onlyinclude>(.*?)(?:</onlyinclude>|\Z)", re.DOTALL)

Tree: TypeAlias = str | tuple["str | Call | Parameter", ...]


class Argument(NamedTuple):
    name: Tree | None
    value: Tree

    @property
    def whole(self) -> Tree:
        """For a function to which `=` means nothing."""
        if self.name is None:
            return self.value
        return _tree([*_nodes(self.name), "=", *_nodes(self.value)])


class Call(NamedTuple):
    name: Tree
    arguments: tuple[Argument, ...]
    starts_line: bool


class Parameter(NamedTuple):
    name: Tree
    default: Tree | None


class _Open:
    """Brackets that wait for their partners."""

    __slots__ = ("bracket", "count", "name", "nodes", "parts", "starts_line")

    def __init__(self, bracket: str, count: int, starts_line: bool = False) -> None:
        self.bracket, self.count, self.starts_line = bracket, count, starts_line
        self.parts: list[Argument] = []
        self.name: Tree | None = None
        self.nodes: list[str | Call | Parameter] = []

    def end_part(self) -> None:
        self.parts.append(Argument(self.name, _tree(self.nodes)))
        self.name, self.nodes = None, []

    def as_text(self) -> list[str | Call | Parameter]:
        if not self.parts:
            return [self.bracket * self.count, *self.nodes]
        self.end_part()
        first, *others = (_nodes(part.whole) for part in self.parts)
        return [self.bracket * self.count, *first, *(n for own in others for n in ("|", *own))]


def included(template: str) -> str:
    """Return the part of a template's page that a call of it shows."""
    if "<" not in template:
        return template
    if "<onlyinclude>" in template and "</onlyinclude>" in template:
        template = "".join(_ONLY_INCLUDED.findall(template))
    # Comments are left to the tags' layer, which also removes the lines that they fill.
    return _NOT_INCLUDED.sub(lambda found: found[0] * found[0].startswith("<!--"), template)


def parse_tree(text: str, has_variants: bool = False) -> Tree:
    """Brackets without a partner are text. Pipes inside a link or a variant divide nothing."""
    if "{{" not in text:
        return text
    if flat := _FLAT_CALL.fullmatch(text):
        name, *arguments = flat[2].split("|")
        return flat[1], Call(name, tuple(map(_flat_argument, arguments)), bool(flat[1]))
    pieces = (_TOKENS_WITH_VARIANTS if has_variants and "}-" in text else _TOKENS).split(text)
    top = _Open("", 0)
    stack = [top]
    top.nodes.append(pieces[0])
    for at in range(1, len(pieces), 2):
        token = pieces[at]
        first, in_call = token[0], top.bracket == "{"
        if first == "|" and in_call:
            top.end_part()
        elif in_call and top.parts and top.name is None and token in ("=", "\n="):
            top.name, top.nodes = _tree([*top.nodes, token[:-1]]), []
        elif first in "{-" or (first == "[" and top.bracket):
            if len(stack) > 2 * MAX_DEPTH:
                raise LimitError(f"nested over {MAX_DEPTH} deep")
            opened = (token, 1) if first == "-" else (first, len(token))
            stack.append(top := _Open(*opened, pieces[at - 1].endswith("\n")))
        elif first in "}]":
            top = _close(stack, token)
        else:
            top.nodes.append(token)
        top.nodes.append(pieces[at + 1])
    return _tree([node for unclosed in stack for node in unclosed.as_text()])


def _flat_argument(written: str) -> Argument:
    name, equals, value = written.partition("=")
    return Argument(name, value) if equals else Argument(None, name)


def _close(stack: list[_Open], token: str) -> _Open:
    left, top = len(token), stack[-1]
    while top.bracket == "-{" and token.startswith("}}"):
        # An unclosed variant does not keep its call open.
        stack.pop()
        stack[-1].nodes += top.as_text()
        top = stack[-1]
    if token == "}-" or token[0] == "]":
        if top.bracket == ("-{" if token == "}-" else "["):
            stack.pop()
            stack[-1].nodes += top.as_text()
        stack[-1].nodes.append(token)
        return stack[-1]
    while top.bracket == "{" and left >= 2:
        paired = min(left, top.count, 3)
        top.end_part()
        (_, name), *arguments = top.parts
        node: Call | Parameter
        if paired == 3:
            node = Parameter(name, arguments[0].whole if arguments else None)
        else:
            node = Call(name, tuple(arguments), top.starts_line)
        left, top.count, top.parts = left - paired, top.count - paired, []
        if top.count < 2:
            stack.pop()
            stack[-1].nodes.append("{" * top.count)
            top = stack[-1]
        top.nodes.append(node)
    top.nodes.append("}" * left)
    return top


def _tree(nodes: list[str | Call | Parameter]) -> Tree:
    if len(nodes) == 1 and isinstance(nodes[0], str):
        return nodes[0]
    merged: list[str | Call | Parameter] = []
    texts: list[str] = []
    for node in nodes:
        if isinstance(node, str):
            texts.append(node)
        else:
            merged += "".join(texts), node
            texts = []
    return tuple(filter(None, [*merged, "".join(texts)])) if merged else "".join(texts)


def _nodes(tree: Tree) -> tuple[str | Call | Parameter, ...]:
    return (tree,) if isinstance(tree, str) else tree
