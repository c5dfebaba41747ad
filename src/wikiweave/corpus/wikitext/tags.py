"""Comments and extension tags, whose content is hidden from the rest of the syntax."""

import re

from wikiweave.corpus.wikitext.marks import BLOCK, GAP, WRAP, literal

_CODE = {"pre", "source", "syntaxhighlight"}
_FORMULAS = {"math", "chem", "ce"}
_HIDDEN = {
    *("ref", "references", "gallery", "imagemap", "timeline", "graph", "score", "hiero"),
    *("mapframe", "maplink", "indicator", "inputbox", "categorytree", "charinsert", "section"),
    *("templatestyles", "templatedata", "phonos", "quiz", "page-collection", "includeonly"),
}
_WITH_CONTENT = sorted({"nowiki", "poem", *_CODE, *_FORMULAS, *_HIDDEN})

_OPENER = re.compile(
    # Whole footnotes first, as most tags are plain footnotes.
    r"<(?:ref(?: [^<>]*+(?<!/))?>[^<]*+</ref>|ref [^<>]*+(?<=/)>"
    r"|(!--)"
    rf"|(?ai:({'|'.join(_WITH_CONTENT)})(?=[\s>]|/>)|(/?(?:noinclude|onlyinclude) ?/?>)))"
)
_CLOSERS = {name: re.compile(rf"</(?ai:{name})\s*+>") for name in _WITH_CONTENT}
_REST_OF_LINE_BLANK = re.compile(r"[ \t]*+\n")
_PLAIN_FORMULA = re.compile(r"[^\\{}^_\n]{1,40}")


def resolve_tags(text: str) -> str:
    kept: list[str] = []
    copied = position = 0
    tag_end = 0
    never_closed: set[str] = set()
    while opener := _OPENER.search(text, position):
        start, position = opener.span()
        if opener.lastindex is None:
            shown = GAP
        elif opener[1]:
            shown, position = "", _comment_end(text, start)
        elif opener[3]:
            shown = ""
        else:
            name = opener[2].lower()
            if 0 <= tag_end < position:
                tag_end = text.find(">", position)
            if tag_end < 0:
                continue
            if text[tag_end - 1] == "/":
                position = tag_end + 1
                # `[<nowiki/>]` is the author's own empty pair, and no hole.
                around = text[start - 1 : start] + text[position : position + 1]
                shown = "" if name == "nowiki" and around in ("()", "[]", '""') else GAP
            elif name not in never_closed and (closer := _CLOSERS[name].search(text, tag_end)):
                content = text[tag_end + 1 : closer.start()]
                shown, position = _shown(name, content, text[position:tag_end]), closer.end()
            elif name == "includeonly":
                shown, position = "", len(text)
            else:
                never_closed.add(name)
                continue
        kept += text[copied:start], shown
        copied = position
    kept.append(text[copied:])
    return "".join(kept)


def _comment_end(text: str, start: int) -> int:
    closer = text.find("-->", start + 4)
    if closer < 0:
        return len(text)
    # A comment on a line of its own takes the line with it, and splits no paragraph.
    blank = text[start - 1 : start] == "\n" and _REST_OF_LINE_BLANK.match(text, closer + 3)
    return blank.end() if blank else closer + 3


def _shown(name: str, content: str, attributes: str) -> str:
    if name == "includeonly":
        return ""
    if name == "nowiki" or (name in _CODE and "inline" in attributes):
        return GAP + literal(content) + GAP
    if name in _CODE:
        return BLOCK + BLOCK.join(map(literal, content.split("\n"))) + BLOCK
    if name == "poem":
        # It holds no closed poem, so this recurses once.
        return BLOCK + re.sub("\n[: ]*", WRAP, resolve_tags(content)) + BLOCK
    if name in _FORMULAS and _PLAIN_FORMULA.fullmatch(content):
        return GAP + literal(content) + GAP
    return GAP
