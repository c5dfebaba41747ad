"""What a template can show at all, from its source alone. Most need never be expanded."""

import re
from enum import Enum, auto

from wikiweave.corpus.sites.site import CATEGORY_NAMESPACE, FILE_NAMESPACE
from wikiweave.corpus.wikitext.expansion.boxes import BOX_NAMES
from wikiweave.corpus.wikitext.expansion.conditions import CONDITIONS
from wikiweave.corpus.wikitext.expansion.expander import Expander
from wikiweave.corpus.wikitext.expansion.pages import TEMPLATES_IN_MEMORY, PageName, Template
from wikiweave.corpus.wikitext.expansion.tree import Call, Parameter, Tree

MAX_SKETCH_CHARACTERS = 50_000
MAX_SKETCH_DEPTH = 12
_TEXT = "\ue000"
# Stand around what is shown only under some condition.
_IF, _END = "\x10", "\x11"
_UNCERTAIN = "\x12"
_OPENERS = re.compile(r"(?:^|[\n\x10])[ :]*+\{\||<table|<div|<span", re.IGNORECASE)
_CLOSERS = re.compile(r"(?:^|[\n\x10])[ ]*+\|\}|</table|</div|</span", re.IGNORECASE)
_TABLE_OPENERS = re.compile(r"\{\||<table", re.IGNORECASE)
_TABLE_CLOSERS = re.compile(r"\|\}|</table", re.IGNORECASE)
_HEADING = re.compile(r"(?:^|[\n\x10])=|<h[1-6]")
_CONDITIONAL = re.compile(f"{_IF}[^{_IF}{_END}]*+{_END}")
_PREFIXED_LINK = re.compile(r"\[\[:?([^\[\]|:]{1,40}+):")
_BLOCK = re.compile(r"^\s*+:|<(?:div|center|table)|\{\||\n\n|\n-{4}")
_EDIT_LINK = re.compile(r"action=(?:edit|history)")
_HATNOTE = re.compile(r"\s*+:++\s*+(?:''|<i>|<small>|\[\[[^\[\]]*+\]\]\s*+'')")
_NAVIGATION_BOX = re.compile(r"""(?:<table|\{\|)[^<>\n]{0,200}?class=["']?navbox""")
_SUBST = re.compile(r"^\s*(?:safe)?subst:")
_SISTER_PROJECTS = re.compile(r"commons|wik[it].*|meta|species|voy|[bcmnqsv]")


class Kind(Enum):
    SILENT = auto()
    """It shows no text, as an infobox or a category does."""
    NOTICE = auto()
    """On a line of its own, it speaks of the article and not of its subject."""
    TEXT = auto()
    STRUCTURE = auto()
    """It may open or close a table or make a heading, so it matters even inside a table."""


class Survey:
    """A template's *sketch* has every branch of its conditions, and a mark for other text."""

    def __init__(self, expander: Expander) -> None:
        self._expander, self._pages = expander, expander.pages
        self._sketches: dict[PageName, str] = {}
        self._open: set[PageName] = set()

    def kind(self, template: Template) -> Kind:
        sketch = self._sketch_of(template)
        plain = sketch.replace(_IF, "").replace(_END, "")
        opened, closed = (len(edge.findall(plain)) for edge in (_TABLE_OPENERS, _TABLE_CLOSERS))
        if opened != closed or "__DISAMBIG__" in plain or _HEADING.search(sketch):
            return Kind.STRUCTURE
        if not sketch:
            return Kind.SILENT
        if not self._is_notice(sketch):
            return Kind.TEXT
        is_block = _BLOCK.search(sketch) is not None
        return (
            Kind.SILENT if is_block or _TEXT not in self._expander.visible(plain) else Kind.NOTICE
        )

    def _is_notice(self, sketch: str) -> bool:
        """Whether it always invites editing, points to the project's own pages, or is a hatnote."""
        for _ in range(MAX_SKETCH_DEPTH):
            sketch = _CONDITIONAL.sub("", sketch)
        prefixes = (prefix.strip().lower() for prefix in _PREFIXED_LINK.findall(sketch))
        is_about_the_project = any(
            self._pages.namespaces.get(prefix) not in (None, FILE_NAMESPACE, CATEGORY_NAMESPACE)
            or _SISTER_PROJECTS.fullmatch(prefix)
            for prefix in prefixes
        )
        # An indented quotation has no words of the template's own.
        is_hatnote = _HATNOTE.match(sketch) and any(
            map(str.isalpha, self._expander.visible(sketch))
        )
        return is_about_the_project or bool(is_hatnote or _EDIT_LINK.search(sketch))

    def _sketch_of(self, template: Template) -> str:
        """Empty for one that shows nothing."""
        if (sketch := self._sketches.get(template.name)) is not None:
            return sketch
        if template.name in self._open or len(self._open) > MAX_SKETCH_DEPTH:
            return _TEXT
        self._open.add(template.name)
        try:
            sketch = self._sketch(template.body)
        finally:
            self._open.remove(template.name)
        plain = sketch.replace(_IF, "").replace(_END, "")
        # A navigation box's branches only choose how it is framed.
        is_uncertain = _UNCERTAIN in sketch and not _NAVIGATION_BOX.search(plain)
        plain = plain.replace(_UNCERTAIN, "")
        matters = is_uncertain or "__DISAMBIG__" in sketch or _HEADING.search(sketch)
        if not (matters or not _is_balanced(sketch) or self._expander.visible(plain)):
            sketch = ""
        if len(self._sketches) >= TEMPLATES_IN_MEMORY:
            self._sketches.clear()
        self._sketches[template.name] = sketch
        return sketch

    def _sketch(self, tree: Tree | None) -> str:
        if tree is None or isinstance(tree, str):
            return tree or ""
        texts, size = [], 0
        for node in tree:
            texts.append(node if isinstance(node, str) else self._node(node))
            if (size := size + len(texts[-1])) > MAX_SKETCH_CHARACTERS:
                return _UNCERTAIN
        return "".join(texts)

    def _node(self, node: Call | Parameter) -> str:
        if isinstance(node, Parameter):
            return self._sketch(node.default) or _TEXT if _is_prefix(node) else _TEXT
        name = self._sketch(_without_prefix(node.name)).strip()
        head, colon, rest = name.partition(":")
        word = self._expander.word(head) if colon or not node.arguments else None
        if word in CONDITIONS:
            return self._branches(word, node)
        if word in ("!", "="):
            return "|" if word == "!" else "="
        if word == "invoke":
            return "" if BOX_NAMES.search(rest) else _TEXT
        if word in ("defaultsort", "displaytitle"):
            return ""
        if word == "ns":
            return self._expander.named_call(name, (), self._expander.article)
        if word in ("fullurl", "localurl", "canonicalurl"):
            return "//" + "".join(self._sketch(argument.whole) for argument in node.arguments)
        is_constant = isinstance(_without_prefix(node.name), str) and not word
        template = self._pages.template(name) if is_constant else None
        sketch = self._sketch_of(template) if template else _TEXT
        return f"\n{sketch}" if sketch.startswith("{|") else sketch

    def _branches(self, word: str | None, call: Call) -> str:
        arguments = call.arguments[word == "ifeq" :]
        if word == "switch":
            trees = [a.value for a in arguments if a.name is not None or a is arguments[-1]]
        else:
            trees = [argument.whole for argument in arguments]
        branches, size = [_TEXT] * (word == "iferror"), 0
        for tree in trees:
            branches.append(branch := self._sketch(tree).strip())
            if (size := size + len(branch)) > MAX_SKETCH_CHARACTERS:
                return _UNCERTAIN
        uncertain = _UNCERTAIN * (not all(map(_is_balanced, branches)))
        starts = ("\n" * branch.startswith("{|") + branch for branch in branches if branch)
        return uncertain + "".join(f"{_IF}{branch}{_END}" for branch in starts)


def _is_balanced(sketch: str) -> bool:
    return len(_OPENERS.findall(sketch)) == len(_CLOSERS.findall(sketch))


def _is_prefix(parameter: Parameter) -> bool:
    """`{{{|safesubst:}}}` is how templates let themselves be substituted."""
    return isinstance(parameter.default, str) and parameter.default.strip().endswith("subst:")


def _without_prefix(name: Tree) -> Tree:
    if isinstance(name, str):
        return _SUBST.sub("", name)
    first, *rest = name
    if isinstance(first, str):
        return (_SUBST.sub("", first), *rest)
    if isinstance(first, Parameter) and (_is_prefix(first) or first.default == ""):
        return rest[0] if len(rest) == 1 and isinstance(rest[0], str) else tuple(rest)
    return name
