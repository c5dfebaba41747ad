"""HTML in wikitext. Known tags are removed and their content is kept. Unknown tags are text."""

import re

from wikiweave.corpus.wikitext.marks import BLOCK, GAP, ITEM, WRAP

_INLINE = (
    "abbr b bdi bdo big cite code data del dfn em font i ins kbd mark q rb rp rt rtc ruby s samp "
    "small span strike strong sub sup time tt u var wbr langconvert meta link"
)
_BLOCKS = "blockquote caption center div dl hr ol p pre td th tr ul h1 h2 h3 h4 h5 h6"
_SHOWN = {
    **{slash + name: GAP for name in _INLINE.split() for slash in ("", "/")},
    **{slash + name: BLOCK for name in _BLOCKS.split() for slash in ("", "/")},
    **dict.fromkeys(("li", "dd", "dt"), BLOCK + ITEM),
    **dict.fromkeys(("/li", "/dd", "/dt"), BLOCK),
    "br": WRAP,
    "/br": WRAP,
    "table": "\n{|\n",
    "/table": "\n|}\n",
}
_TAG = re.compile(r"<(/?[a-zA-Z][a-zA-Z0-9]*+)(?:[\s/][^<>]*+)?>")
# Without its tags, ten to the sixth would read as 106.
_EXPONENT = re.compile(r"<sup>(?<=\d<sup>)([-−+]?\d{1,9})</sup>")
_HEADING = re.compile(r"<[hH]([1-6])(?:\s[^<>]*+)?>((?:[^<]++|<(?!/?[hH][1-6]))*+)</[hH]\1\s*>")


def remove_html(text: str) -> str:
    if "<" not in text:
        return text
    text = _EXPONENT.sub(r"^\1", text)
    return _TAG.sub(_shown, _HEADING.sub(_wiki_heading, text))


def _shown(tag: re.Match[str]) -> str:
    return _SHOWN.get(tag[1].lower(), tag[0])


def _wiki_heading(heading: re.Match[str]) -> str:
    fence = "=" * int(heading[1])
    return f"\n{fence} {' '.join(heading[2].split())} {fence}\n"
