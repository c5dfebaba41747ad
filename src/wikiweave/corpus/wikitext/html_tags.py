"""HTML in wikitext. Known tags are removed and their content is kept. Unknown tags are text."""

import re

from wikiweave.corpus.wikitext.exponents import mark_exponents
from wikiweave.corpus.wikitext.hidden import TAG, remove_hidden
from wikiweave.corpus.wikitext.marks import BLOCK, GAP, ITEM, WRAP

_INLINE = (
    "abbr b bdi bdo big cite code data del dfn em font i ins kbd mark q rb rp rt rtc ruby s samp "
    "small span strike strong sub sup time tt u var wbr langconvert meta link"
)
_BLOCKS = "blockquote center div dl hr ol p pre ul h1 h2 h3 h4 h5 h6"
_SHOWN = {
    **{slash + name: GAP for name in _INLINE.split() for slash in ("", "/")},
    **{slash + name: BLOCK for name in _BLOCKS.split() for slash in ("", "/")},
    **dict.fromkeys(("li", "dd", "dt"), BLOCK + ITEM),
    **dict.fromkeys(("/li", "/dd", "/dt"), BLOCK),
    "br": WRAP,
    "/br": WRAP,
    # Tables become wikitext, so that one layer finds where they end.
    **dict.fromkeys(("td", "th", "caption"), "\n| "),
    **dict.fromkeys(("tr", "/tr", "/td", "/th", "/caption"), "\n|-\n"),
    "/table": "\n|}\n",
}
# One search spares most pages three: a heading, an exponent, or a tag with a style.
_SPECIAL = re.compile(r"<(?:[hH][1-6]|[sS][uU][pPbB]|[a-zA-Z][^<>:]*+:)")
_HEADING = re.compile(r"<[hH]([1-6])(?:\s[^<>]*+)?>((?:[^<]++|<(?!/?[hH][1-6]))*+)</[hH]\1\s*>")


def remove_html(text: str) -> str:
    if "<" not in text:
        return text
    if _SPECIAL.search(text):
        text = _HEADING.sub(_wiki_heading, mark_exponents(remove_hidden(text)))
    return TAG.sub(_shown, text)


def _shown(tag: re.Match[str]) -> str:
    name = tag[1].lower()
    if name == "table":
        return "\n{| " + (tag[2] or "").replace("\n", " ") + "\n"
    return _SHOWN.get(name, tag[0])


def _wiki_heading(heading: re.Match[str]) -> str:
    fence = "=" * int(heading[1])
    return f"\n{fence} {' '.join(heading[2].split())} {fence}\n"
