"""Template calls, which are dropped."""

from wikiweave.corpus.wikitext.braces import outermost_calls
from wikiweave.corpus.wikitext.marks import GAP


def drop_templates(text: str) -> str:
    kept: list[str] = []
    copied = 0
    for start, end in outermost_calls(text):
        kept += text[copied:start], GAP
        copied = end
    kept.append(text[copied:])
    return "".join(kept)
