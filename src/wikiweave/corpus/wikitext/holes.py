"""The brackets, quotes and commas that are left around something that was removed."""

import re

from wikiweave.corpus.wikitext.marks import ANCHOR, BLOCK, GAP, ITEM, WRAP

_BRACKETS = (
    "() （） (） （) [] ［］ 【】 〔〕 〖〗 〈〉 《》 ⟨⟩ 「」 『』 ｢｣ ﴾﴿ ﴿﴾ ༼༽ "
    "“” ‘’ „“ „” ‚‘ ‚’ 〝〟 〝〞"
)
# One quotation's end and the next one's start look the same as these.
_QUOTES = "\"\" '' ＂＂ «» ‹› ”” ’’ ״״"
_REVERSED_QUOTES = "»« ›‹ »» ”“"
_UNMISTAKABLE, _SPACED, _TIGHT = (set(s.split()) for s in (_BRACKETS, _QUOTES, _REVERSED_QUOTES))
_OPENERS, _CLOSERS = (
    re.escape("".join(sorted({pair[side] for pair in _UNMISTAKABLE | _SPACED | _TIGHT})))
    for side in (0, 1)
)
_SPACES = f" \xa0\u2009\u202f{WRAP}"
_FILLING = f"{_SPACES}{GAP},;，、；،؛"
# A pattern that starts with one rare character is searched for several times as fast.
_BEFORE_CLOSER = re.compile(
    rf"{GAP}(?<=[{_OPENERS}{_FILLING}]{GAP})(?:[{_SPACES}]|&nbsp;)*+([{_CLOSERS}])"
)
MAX_HOLE_CHARACTERS = 100
MAX_PAIRS_AROUND_HOLE = 3

# What is left of `(…; born 1900)` when a template held the dots.
_AFTER_BRACKET = {
    bracket: re.compile(
        rf"({re.escape(bracket)})[ ,;:，、；：،؛]*+{GAP}[ ,;:，、；：،؛{GAP}]*+([)）]?)"
    )
    for bracket in "(（"
}
# And of `(Berlin, …)` and `Berlin, ….`
_BEFORE_END = re.compile(rf"{GAP}(?<=[ ,;，、；،؛]{GAP}){GAP}*+(?=[)）]|[,.،](?:\s|$)|[，、。])")


def remove_empty_pairs(text: str) -> str:
    """Return the text with a gap in place of each pair of brackets or quotes around only gaps."""
    for _ in range(MAX_PAIRS_AROUND_HOLE):
        kept: list[str] = []
        copied = 0
        for closer in _BEFORE_CLOSER.finditer(text):
            if (start := _opener(text, closer, copied)) is not None:
                kept += text[copied:start], GAP
                copied = closer.end()
        if not kept:
            break
        text = "".join([*kept, text[copied:]])
    return text


def _opener(text: str, closer: re.Match[str], earliest: int) -> int | None:
    gap, end = closer.span()
    before = text[max(gap - MAX_HOLE_CHARACTERS, earliest) : gap]
    start = gap - 1 - (len(before) - len(before.replace("&nbsp;", " " * 6).rstrip(_FILLING)))
    if start < earliest:
        return None
    pair = text[start] + closer[1]
    if pair in _UNMISTAKABLE:
        return start
    if pair in _SPACED or (pair in _TIGHT and not text[start + 1 : end - 1].strip(GAP)):
        previous, following = text[start - 1 : start], text[end : end + 1]
        # Chinese and Japanese put no spaces around quotes.
        is_unspaced = previous >= "\u2e80" and not text[start + 1 : end - 1].strip(GAP)
        opens = pair in ("«»", "‹›") or not previous.strip(f"{_SPACES}{GAP}\n([:{ITEM}{BLOCK}")
        if (opens and not following.isalnum() and following != ANCHOR) or is_unspaced:
            return start
    return None


def close_gaps(text: str) -> str:
    """Return the text without gaps, and without the separators that they leave stranded."""
    for bracket, pattern in _AFTER_BRACKET.items():
        if bracket in text:
            text = pattern.sub(lambda hole: GAP if hole[2] else hole[1], text)
    *ended, last = _BEFORE_END.split(text)
    return "".join([*(piece.rstrip(f" ,;，、；،؛{GAP}") for piece in ended), last]).replace(GAP, "")
