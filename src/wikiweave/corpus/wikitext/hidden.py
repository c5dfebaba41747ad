"""Elements that their style hides from readers, such as sort keys."""

import re
from collections import defaultdict

from wikiweave.corpus.wikitext.attributes import is_hidden
from wikiweave.corpus.wikitext.marks import BLOCK, GAP

HIDDEN_STYLE = 'style="display:none"'
TAG = re.compile(r"<(/?[a-zA-Z][a-zA-Z0-9]*+)([\s/][^<>]*+)?>")

_MAY_HIDE = re.compile(r"<[a-zA-Z][^<>:]*+:[^<>]*?(?i:none|hidden)")
_VOID = {"br", "hr", "wbr", "meta", "link", "img"}
# Their end tag is optional: the next of their kind ends them.
_SIBLINGS = {"li", "dd", "dt", "p", "td", "th", "tr"}
_BLOCKS = {"div", "table", "center", "blockquote", "ul", "ol", "dl", *_SIBLINGS}
_BLOCK_END = re.compile(r"\n(?:[ \t]*+\n|=)")
_INLINE_END = re.compile(r"\n(?:[ \t]*+\n|[=*#:;|!]|\{\|)")


def hidden(opening: str) -> str:
    """Return an opening tag, or a table's `{|` line, that hides all of its element."""
    tag = TAG.match(opening)
    return f"<{tag[1]} {HIDDEN_STYLE}>" if tag else f"{{| {HIDDEN_STYLE}"


def remove_hidden(text: str) -> str:
    """Return the text without hidden elements. An unclosed one ends with its paragraph."""
    if not _MAY_HIDE.search(text):
        return text
    tags = list(TAG.finditer(text))
    partners = _partners(tags)
    kept: list[str] = []
    copied = 0
    limits = {_BLOCK_END: 0, _INLINE_END: 0}
    for index, tag in enumerate(tags):
        if tag.start() < copied or tag[1][0] == "/" or not is_hidden(tag[2] or ""):
            continue
        name = tag[1].lower()
        if index in partners:
            end = tags[partners[index]].end()
        elif name == "table":
            # A template may close it, which the table layer finds out.
            continue
        else:
            edge = _BLOCK_END if name in _BLOCKS else _INLINE_END
            if limits[edge] < tag.end():
                found = edge.search(text, tag.end())
                limits[edge] = found.start() if found else len(text)
            end = _implied_end(tags, partners, index, limits[edge])
        kept += text[copied : tag.start()], BLOCK if name in _BLOCKS else GAP
        copied = end
    kept.append(text[copied:])
    return "".join(kept)


def _partners(tags: list[re.Match[str]]) -> dict[int, int]:
    """Return the index of each tag's other end. An empty element is its own."""
    partners: dict[int, int] = {}
    unclosed: dict[str, list[int]] = defaultdict(list)
    for index, tag in enumerate(tags):
        name = tag[1].lower()
        if name in _VOID or tag[0].endswith("/>"):
            partners[index] = index
        elif name[0] != "/":
            unclosed[name].append(index)
        elif openers := unclosed[name[1:]]:
            opener = openers.pop()
            partners[opener], partners[index] = index, opener
    return partners


def _implied_end(
    tags: list[re.Match[str]], partners: dict[int, int], opener: int, limit: int
) -> int:
    """Return where an element around this one ends, or the next of its kind starts."""
    name = tags[opener][1].lower()
    for index in range(opener + 1, len(tags)):
        tag = tags[index]
        if tag.start() >= limit:
            break
        if partners.get(index, index) < opener or (name in _SIBLINGS and tag[1].lower() == name):
            return tag.start()
    return limit
