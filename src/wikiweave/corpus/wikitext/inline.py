"""Markup that only changes how words look: bold, italics, external links and switches."""

import re

from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.sites.titles import URL_SCHEME
from wikiweave.corpus.wikitext.marks import GAP, WRAP

_QUOTE_RUN = re.compile("(''++)")
_EXTERNAL_LINK = re.compile(
    rf"\[(?i:{URL_SCHEME})[^\s\[\]<>\"\x01-\x03\x05\x06]++ *+([^\[\]\n{WRAP}]*+)\]"
)
_SWITCH = re.compile(r"__[^\W_][^\s_]{0,40}+(?:_[^\s_]{1,40}+){0,5}+__")
# Switches that extensions add, which MediaWiki's own messages lack.
_EXTENSION_SWITCHES = {"__disambig__", "__noglobal__", "__expected_unconnected_page__"}


def remove_switches(text: str, site: Site) -> str:
    def shown(found: re.Match[str]) -> str:
        word = found[0].lower()
        return "" if word in site.switches or word in _EXTENSION_SWITCHES else found[0]

    # One character is searched for many times as fast as two.
    return _SWITCH.sub(shown, text) if "_" in text and "__" in text else text


def unwrap_external_links(text: str) -> str:
    return _EXTERNAL_LINK.sub(lambda link: link[1] or GAP, text)


def remove_quotes(text: str) -> str:
    return "\n".join(
        WRAP.join(map(_without_quotes, block.split(WRAP))) if "'" in block else block
        for block in text.split("\n")
    )


def _without_quotes(line: str) -> str:
    if "'''" not in line:
        return line.replace("''", "")
    pieces = _QUOTE_RUN.split(line)
    texts = pieces[::2]
    runs = [len(run) for run in pieces[1::2]]
    for index, run in enumerate(runs):
        if run == 4 or run > 5:
            runs[index] = 3 if run == 4 else 5
            texts[index] += "'" * (run - runs[index])
    italics, bolds = sum(run != 3 for run in runs), sum(run != 2 for run in runs)
    if italics % 2 and bolds % 2 and 3 in runs:
        # One bold marker is really an apostrophe before italics, as in French l'''amour''.
        candidates = [index for index, run in enumerate(runs) if run == 3]
        texts[min(candidates, key=lambda index: _apostrophe_rank(texts[index]))] += "'"
    return "".join(texts)


def _apostrophe_rank(before: str) -> int:
    """Rank a position for an apostrophe: best after a word of one letter, worst after a space."""
    if before[-1:] == " ":
        return 2
    return 0 if before[-2:-1] == " " else 1
